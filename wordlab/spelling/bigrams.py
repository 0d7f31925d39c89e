"""The language model: how likely a word is, from its rank and from the word before."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable

TEXT_SHARE = 0.2  # how much of a word's frequency comes from the counts, and not from its rank
TAIL = 20_000  # Zipf's law holds up to about this rank. Then frequencies fall twice as steeply
CAUTION = 4  # the higher, the more it takes for the pairs to outweigh a word's own frequency


class Bigrams:
    def __init__(self, pairs: Iterable[tuple[str, str, int]]) -> None:
        """Each of `pairs` is the word before, a word, and how often the two were seen."""
        self.after: dict[str, dict[str, int]] = defaultdict(dict)
        self.counts: Counter[str] = Counter()
        for before, word, count in pairs:
            seen = self.after[before]
            seen[sys.intern(word)] = seen.get(word, 0) + count
            self.counts[word] += count
        self._total = self.counts.total() or 1
        self._totals = {before: sum(seen.values()) for before, seen in self.after.items()}

    def cost(self, word: str, rank: int, before: str | None = None) -> float:
        """The cost of meaning `word`, the `rank`-th most frequent, after `before`."""
        by_rank = 0.1 / (rank + 10) / (1 + rank / TAIL)
        chance = (1 - TEXT_SHARE) * by_rank + TEXT_SHARE * self.counts.get(word, 0) / self._total
        if before is not None and (seen := self.after.get(before)):
            # Witten-Bell smoothing: the more different words have followed, the likelier a new one.
            unseen = CAUTION * len(seen)
            chance = (seen.get(word, 0) + unseen * chance) / (self._totals[before] + unseen)
        return -math.log(chance)
