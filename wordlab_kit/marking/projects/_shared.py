"""What the checks of the ladder, spelling and rack projects share."""

from collections.abc import Callable, Iterator, KeysView, Mapping
from copy import deepcopy
from functools import cached_property
from random import Random
from typing import Any, Self

from wordlab import rack, spelling
from wordlab.i18n import _
from wordlab.ladder import edges, game, graph, puzzles, search
from wordlab.lexicon import Lexicon

from ..trial import Trial


def english(count: int) -> list[str]:
    """The familiar words among the `count` most frequent, in order."""
    return Lexicon.load("en").familiar(count)


def strings(rng: Random, alphabet: str, count: int, lengths: range = range(1, 5)) -> list[str]:
    """Up to `count` different made-up words. A tiny alphabet makes corner cases common."""
    made = ("".join(rng.choices(alphabet, k=rng.choice(lengths))) for _word in range(count))
    return list(dict.fromkeys(made))


def refuse_solvers(trial: Trial) -> None:
    solvers = [
        graph,
        search,
        edges,
        game,
        puzzles,
        rack,
        spelling,
        "networkx",
        "scipy",
        "rapidfuzz",
    ]
    trial.forbid(solvers, _("Write the algorithm yourself, without a library's solver."))


def award_tier(
    trial: Trial,
    work: float,
    tiers: Mapping[int, int],
    least: int,
    advice: Callable[[int], str] = lambda n: _("More marks need at most {n}%.", n=n),
) -> None:
    """Give the most marks whose limit in `tiers` is at least `work`, or else `least`."""
    marks = max((marks for marks, limit in tiers.items() if work <= limit), default=least)
    higher = min((more for more in tiers if more > marks), default=0)
    trial.award(marks, advice(tiers[higher]) if higher else "")


class Counted(dict[str, Any]):
    """A dictionary that counts its `reads`, since a loop inside a built-in runs no lines."""

    def __init__(self, entries: dict[str, Any]) -> None:
        super().__init__(deepcopy(entries))
        self.reads = 0

    def limit_reads(self, trial: Trial, allowed: int, advice: str) -> None:
        if self.reads > allowed:
            work = _(
                "It read the dictionary {used:,} times, and {allowed:,} are allowed.",
                used=self.reads,
                allowed=allowed,
            )
            trial.too_slow(work, advice)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it is a copy already, and a trial's own copy would hide the count

    def __getitem__(self, key: str) -> Any:
        self.reads += 1
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        self.reads += 1
        return super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        self.reads += 1
        return super().get(key, default)

    def __iter__(self) -> Iterator[str]:
        self.reads += len(self)
        return super().__iter__()

    def keys(self) -> Any:
        return KeysView(self)  # goes through the methods above, so `in` is still one read

    def values(self) -> Any:
        self.reads += len(self)
        return super().values()

    def items(self) -> Any:
        self.reads += len(self)
        return super().items()


class Node:
    """A node of a trie, made on demand from the `endings` below it.

    To read its children is to open it, which puts it in the set `opened`.
    """

    def __init__(self, endings: list[str], opened: set["Node"], values: Mapping[str, int]) -> None:
        self.endings, self.opened, self._values = endings, opened, values
        self.is_word = "" in endings
        self.longest = max(map(len, endings), default=0)
        self.letters = frozenset("".join(endings))
        self.most = max((sum(values.get(c, 0) for c in ending) for ending in endings), default=0)

    def __repr__(self) -> str:
        if len(self.endings) <= 30:
            return _("<trie of {words}>", words=self.endings)
        return _("<trie of {count:,} words>", count=len(self.endings))

    @property
    def children(self) -> dict[str, "Node"]:
        self.opened.add(self)
        return dict(self._children)

    @cached_property
    def _children(self) -> dict[str, "Node"]:
        groups: dict[str, list[str]] = {}
        for ending in filter(None, self.endings):
            groups.setdefault(ending[0], []).append(ending[1:])
        return {c: Node(rest, self.opened, self._values) for c, rest in groups.items()}
