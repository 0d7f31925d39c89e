"""Find the words that sound like a typo, however many edits away: the idea of Soundex.

A word's key keeps its consonants, and spells alike those that sound alike. In French,
"fotografie" and "photographie" both have the key "ftgrf".
"""

from collections import defaultdict

from rapidfuzz.distance import OSA

from .. import bundled
from .tokens import rules

# After a language's own rules: a double letter is single, a first vowel is "A", the others go.
_LAST_RULES = r"(.)(?=\1)> ^[aeiouy]+>A [aeiouy]>"


class SoundAlikes:
    """
    >>> SoundAlikes(["photographie", "bateau", "bouton"], "fr").like("fotografie")
    {'photographie': 4}
    """

    def __init__(self, words: list[str], language: str | None) -> None:
        self._rules = rules(f"{bundled.setting(language, 'key')} {_LAST_RULES}")
        self._by_key = defaultdict(list)
        keys = self._key("\n".join(words)).split("\n")  # all at once, which is quicker
        for word, key in zip(words, keys):
            self._by_key[key].append(word)

    def like(self, word: str) -> dict[str, int]:
        """The words that have the key of `word`, and how many edits away each is."""
        return {other: OSA.distance(word, other) for other in self._by_key.get(self._key(word), [])}

    def _key(self, word: str) -> str:
        for pattern, replacement in self._rules:
            word = pattern.sub(replacement, word)
        return word
