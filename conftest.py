import os
from importlib.util import find_spec

os.environ["LANGUAGE"] = "en"  # the commands speak the system's language

# Without gensim some of chapter 5's cells skip, so their outputs differ from the stored ones.
collect_ignore = [] if find_spec("gensim") else ["notebooks/05_word_vectors.ipynb"]
