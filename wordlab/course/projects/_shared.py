"""What the checks of the ladder, spelling and rack projects share."""

from collections.abc import Mapping
from functools import cached_property
from random import Random

from ...lexicon import Lexicon
from ..trial import Trial


def english(count: int) -> list[str]:
    """The familiar words among the `count` most frequent, in order."""
    return Lexicon.load("en").familiar(count)


def strings(rng: Random, alphabet: str, count: int, lengths: range = range(1, 5)) -> list[str]:
    """Up to `count` different made-up words. A tiny alphabet makes corner cases common."""
    made = ("".join(rng.choices(alphabet, k=rng.choice(lengths))) for _ in range(count))
    return list(dict.fromkeys(made))


def refuse_solvers(trial: Trial) -> None:
    solvers = r"^(wordlab\.(ladder\.(?!steps)|rack|spelling)|networkx|scipy|rapidfuzz)"
    trial.forbid(solvers, "Write the algorithm yourself, without a library's solver.")


def award_tier(
    trial: Trial, work: float, tiers: Mapping[int, int], least: int, unit: str = "%"
) -> None:
    """Give the most marks whose limit in `tiers` is at least `work`, or else `least`."""
    marks = max((marks for marks, limit in tiers.items() if work <= limit), default=least)
    higher = min((more for more in tiers if more > marks), default=0)
    trial.award(marks, f"More marks need at most {tiers[higher]:,}{unit}." if higher else "")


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
        few = len(self.endings) <= 30
        return f"<trie of {self.endings if few else f'{len(self.endings):,} words'}>"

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
