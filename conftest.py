from importlib.util import find_spec

# Without gensim some of chapter 5's cells skip, so their outputs differ from the stored ones.
collect_ignore = [] if find_spec("gensim") else ["notebooks/05_word_vectors.ipynb"]
