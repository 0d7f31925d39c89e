"""A spelling corrector, the engine of chapter 3. Of the words near a typo it picks the one with
the lowest `cost of meaning the word + cost of the slip`, where a cost is -ln(probability).

Read in this order:

1. `channel.py`: that idea, the noisy channel.
2. `slips.py`: the cost of a slip, a weighted edit distance.
3. `bigrams.py`: the cost of meaning a word, after the word before.
4. `speller.py`: whether to change a word, to doubt it or to leave it.
5. `candidates.py` and `sounds.py`: finding the near words without a scan.
6. `dictionary.py` and `tokens.py`: which words are real, and where they are in a text.
"""

from .speller import Correction, Speller

__all__ = ["Correction", "Speller"]
