"""The noisy channel: a typo stands for the word that costs least to mean and then to mistype.

Without its short cuts, this file is one line:

    min(words, key=lambda word: bigrams.cost(word, before) + slip_cost(word, typed))

A slip is slow to price, so there are two short cuts. We search near the typo first, and go
further only while we have no good reading. And we pass over a word that could not win even if
its slips were of the cheapest kind, which is called branch and bound.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .bigrams import Bigrams
from .candidates import NearWords
from .dictionary import Dictionary
from .slips import ADD, APOSTROPHE, DOUBLING, SOUND, SPACE, SWAP, first_letter_cost, slip_cost
from .sounds import SoundAlikes

COMMON = 30_000  # how many of the most frequent words count as common
BY_SOUND = 150_000  # how many of them can be found by their sound
SHORTLIST = 20  # how many of a search's words are tried
MARGIN = 9.0  # a reading that costs this much more than the best is not worth suggesting
CONTEXT = 6.0  # about the most that the word before takes off the cost of meaning a word
SMALL_WORD = 100  # only a word up to this rank is run together with any other: "mycat"


class Search(NamedTuple):
    find: Callable[[str], dict[str, int]]  # from a folded typo to folded words, and their edits
    unless_under: float  # it is not worth making once some reading costs less than this
    by_sound: bool = False

    def order(self, rank: int, edits: int) -> tuple[int, int]:
        """The nearest words go first. By sound, an edit only counts as being ten times as rare."""
        return (0, (rank + 10) * 10**edits) if self.by_sound else (edits, rank)

    def least_slips(self, edits: int, same_length: bool) -> float:
        """No edit is cheaper than a doubling, but one sound can take three: "o" for "eau"."""
        if self.by_sound:
            return SOUND + DOUBLING * max(0, edits - 3)
        if edits == 1 and same_length:  # a change or a swap
            return min(SOUND, SWAP)
        return DOUBLING * edits


class Best:
    """The cheapest readings so far. To be among the first `k`, one must cost less than `limit`."""

    def __init__(self, k: int, limit: float) -> None:
        self.costs: dict[str, float] = {}
        self.cheapest = math.inf
        self.limit = limit
        self._k = k

    def offer(self, reading: str, cost: float) -> None:
        if cost >= min(self.limit, self.costs.get(reading, math.inf)):
            return
        self.costs[reading] = cost
        in_order = sorted(self.costs.values())
        self.cheapest = in_order[0]
        self.limit = min(self.limit, self.cheapest + MARGIN)
        if len(in_order) >= self._k:
            self.limit = min(self.limit, in_order[self._k - 1])


class Channel:
    def __init__(self, dictionary: Dictionary, bigrams: Bigrams) -> None:
        self._dictionary, self._bigrams = dictionary, bigrams
        self._ranks = dictionary.ranks
        self._fold = dictionary.lexicon.fold
        self._language = dictionary.lexicon.language
        self._elided = {word[:-1] for word in bigrams.after if word.endswith("'")}  # the l of l'
        words = sorted(self._ranks, key=self._ranks.__getitem__)
        common, every = NearWords(words[:COMMON]), NearWords(words)
        sounds = SoundAlikes(words[:BY_SOUND], self._language)
        self._searches = [
            Search(partial(every.within, edits=1), unless_under=0),
            Search(sounds.like, unless_under=17, by_sound=True),
            Search(partial(common.within, edits=2), unless_under=25),
            Search(partial(every.within, edits=2), unless_under=29),
            Search(partial(common.within, edits=3), unless_under=32),
        ]

    def readings(self, typed: str, before: str | None, k: int, limit: float) -> dict[str, float]:
        """What `typed` may stand for, with costs. The `k` cheapest under `limit` are among them."""
        best = Best(k, limit)
        for reading, cost in self._as_two_words(typed, before):
            best.offer(reading, cost)
        folded = self._fold(typed)
        tried: set[str] = set()
        for search in self._searches:
            if min(best.cheapest, limit) < search.unless_under:
                break
            edits = search.find(folded)
            words = [word for word in edits if word not in tried]
            words.sort(key=lambda word: search.order(self._ranks[word], edits[word]))
            for word in words[:SHORTLIST]:
                tried.add(word)
                least_slips = search.least_slips(edits[word], len(word) == len(folded))
                self._try(word, least_slips, typed, before, best)
        return best.costs

    def _try(
        self, word: str, least_slips: float, typed: str, before: str | None, best: Best
    ) -> None:
        """Offer each spelling of a folded `word`, unless a quick estimate rules it out."""
        if word[0] != typed[0]:
            least_slips += first_letter_cost(word, typed, self._language)
        least_to_mean = self._bigrams.cost(word, self._ranks[word])
        if before is not None:
            least_to_mean -= CONTEXT
        if least_to_mean + least_slips >= best.limit:
            return
        for shown, meant, rank in self._dictionary.spellings(word):
            to_mean = self._bigrams.cost(meant, rank, before)
            if to_mean + least_slips < best.limit:
                slips = slip_cost(meant, typed, self._language, best.limit - to_mean)
                best.offer(shown, to_mean + slips)

    def _as_two_words(self, typed: str, before: str | None) -> Iterator[tuple[str, float]]:
        """The readings that put back an apostrophe or a space: "l'école", "to the"."""
        for place in range(1, len(typed)):
            head, rest = typed[:place], typed[place:]
            if head in self._elided and self._fold(rest) in self._ranks:
                yield from self._pairs(head + "'", rest, before)
            if head in self._bigrams.after and self._fold(rest) in self._ranks:
                yield from self._pairs(head, rest, before)

    def _pairs(self, first: str, rest: str, before: str | None) -> Iterator[tuple[str, float]]:
        """The readings that are the word `first`, then a spelling of `rest`."""
        gap = "" if first.endswith("'") else " "
        first_rank = self._ranks.get(self._fold(first), COMMON)
        for shown, second, rank in self._dictionary.spellings(self._fold(rest)):
            if second in self._bigrams.after[first]:
                slips = SPACE if gap else APOSTROPHE
            elif gap and min(first_rank, rank) < SMALL_WORD:
                slips = ADD
            else:
                continue
            slips += slip_cost(second, rest, self._language)
            to_mean = self._bigrams.cost(first, first_rank, before)
            to_mean += self._bigrams.cost(second, rank, first)
            yield first + gap + shown, to_mean + slips
