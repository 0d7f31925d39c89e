"""The garbled messages on which the spelling project's searches are tried."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import inf, log
from random import Random
from typing import Any

from wordlab import bundled
from wordlab.i18n import _

from ..cases import english
from ..trial import Trial

Reading = tuple[int, str, int]  # where it ends, the word, and the cost of the slip


class Message:
    """The readings that start at each place of a text. It counts the pair costs `asked` for."""

    def __init__(self, readings: list[list[Reading]], pairs: Callable[[str, str], int]) -> None:
        self.readings, self._pairs, self.asked = readings, pairs, 0

    def pair_cost(self, before: str, word: str) -> int:
        self.asked += 1
        return self._pairs(before, word)

    def least(self) -> float:
        totals: list[dict[str, float]] = [{"": 0}, *({} for _place in self.readings)]
        for here, readings in zip(totals, self.readings):
            for (before, total), (end, word, slip) in product(here.items(), readings):
                cost = total + self.pair_cost(before, word) + slip
                totals[end][word] = min(cost, totals[end].get(word, inf))
        return min(totals[-1].values(), default=inf)

    def cost(self, trial: Trial, path: Any) -> float:
        """The cost of the student's readings, which must cover the text, or be None."""
        if path is None:
            return inf
        place, before, total = 0, "", 0
        for reading in path:
            shaped = isinstance(reading, tuple | list) and len(reading) == 3
            trial.expect(shaped, _("Return a list of (end, word, slip), one for each reading."))
            end, word, slip = reading
            offered = place < len(self.readings) and (end, word, slip) in self.readings[place]
            if not offered:
                trial.expect(
                    False, _("{word!r} is not on offer at place {place}.", word=word, place=place)
                )
            place, before, total = end, word, total + self._pairs(before, word) + slip
        trial.expect(place == len(self.readings), _("The words stop before the end."))
        return total

    def expect_cheapest(self, trial: Trial, path: Any) -> None:
        least = self.least()
        trial.expect(path is None or least < inf, _("No words cover the whole text: return None."))
        cost = self.cost(trial, path)
        trial.expect(cost < inf or least == inf, _("It returned None, but there is an answer."))
        pairs = f"\n  {self._pairs.__doc__}" if self._pairs.__doc__ else ""
        complaint = _("That costs {cost}, and there is a cheaper answer.", cost=cost)
        trial.expect(cost == least, complaint + pairs)


def made_up_pairs(rng: Random) -> Callable[[str, str], int]:
    return _pairs_of({pair: rng.randint(0, 20) for pair in product(["", *"abc"], "abc")})


def outsiders(rng: Random) -> Iterator[tuple[list[dict[str, int]], Callable[[str, str], int]]]:
    """Options and pair costs, where the word that wins is the last of many, and far behind.

    A search that keeps only a few words, or only those near the leader, loses it.
    """
    for count, first in product((4, 8, 70), (True, False)):
        slips = {f"w{n}": 100 * n + rng.randint(0, 9) for n in rng.sample(range(count), count)}
        outsider = max(slips, key=slips.__getitem__)
        dear = 200 * count
        table = {(word, "z"): dear * (word != outsider) for word in slips}
        if not first:  # the same trap, for a search that starts from the end
            table = {("a", word): cost for (word, _z), cost in table.items()}
        yield [{"a": 0}, slips, {"z": 0}], _pairs_of(table)


def _pairs_of(table: dict[tuple[str, str], int]) -> Callable[[str, str], int]:
    def pairs(before: str, word: str) -> int:
        return table.get((before, word), 0)

    pairs.__doc__ = _("The pairs cost {table}", table=table) if len(table) <= 12 else None
    return pairs


def damage(rng: Random, word: str) -> str:
    """Drop a letter, or change one."""
    i = rng.randrange(len(word))
    return word[:i] + rng.choice(["", rng.choice("aeinorst")]) + word[i + 1 :]


def real_messages(rng: Random, count: int) -> Iterator[Message]:
    """Twelve words that follow each other in the held-out text, damaged and run together."""
    rank = {word: place for place, word in enumerate(english(10_000))}
    after, held_out = _counts("pairs.tsv.gz", rank), _counts("pairs_held_out.tsv.gz", rank)
    totals = {before: seen.total() for before, seen in after.items()}

    @cache
    def pairs(before: str, word: str) -> int:
        extra = 4 * len(after[before]) or 1
        seen = after[before][word] + extra * 0.1 / (rank[word] + 10)
        return round(log((totals.get(before, 0) + extra) / seen))

    index = defaultdict(set)  # words that share a deletion are an edit or two apart
    for word in rank:
        for key in _deletions(word):
            index[key].add(word)
    for _message in range(count):
        text = word = ""
        for _word in range(12):
            (word,) = rng.sample(sorted((held_out[word] or held_out[""]).elements()), 1)
            text += damage(rng, word) if len(word) > 3 and rng.random() < 0.7 else word
        readings: list[list[Reading]] = [[] for _letter in text]
        for start, size in product(range(len(text)), range(1, 20)):
            if len(piece := text[start : start + size]) == size:
                keys = _deletions(piece) if size > 2 else []
                near = {w for key in keys for w in index.get(key, ())} | (rank.keys() & {piece})
                for word in sorted(near):
                    readings[start].append((start + size, word, 0 if word == piece else 10))
        yield Message(readings, pairs)


def _deletions(word: str) -> list[str]:
    return [word[:i] + word[i + 1 :] for i in range(len(word) + 1)]


def _counts(file: str, known: dict[str, int]) -> defaultdict[str, Counter[str]]:
    after: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for before, word, count in (line.split("\t") for line in bundled.lines("en", file)):
        if word in known:
            after[before][word] = int(count)
    return after
