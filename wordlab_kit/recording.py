"""Running a student's search for the viewer: its steps, and a verdict on what it returned."""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from wordlab.errors import WordlabError
from wordlab.i18n import Message, _, ngettext
from wordlab.ladder.steps import Step
from wordlab.text import fold

from .watchdog import EndlessLoop, Watchdog, explain

ENTRIES_KEPT = 10_000_000  # of all the frontiers together: 80 MB, copied in a tenth of a second


class Frontier:
    """A copy of a frontier, which gives its words. `entries` is None if it was not kept."""

    def __init__(self, entries: tuple[Any, ...] | None = ()) -> None:
        self.entries = entries

    def __iter__(self) -> Iterator[str]:
        return map(_word_in, self.entries or ())


class Visit(NamedTuple):
    """A step, with the frontier as it then was."""

    word: str
    parent: str | None
    frontier: Frontier


@dataclass(frozen=True)
class Recording:
    """A search's steps, and how it ended: with a `result`, an `error`, or else cut at the cap."""

    steps: list[Visit]
    start: str | None = None
    goal: str | None = None
    ended: bool = False
    result: Any = None
    error: str = ""
    stub: bool = False

    @property
    def path(self) -> tuple[str, ...]:
        """The ladder that it returned, if it is one."""
        return () if self._fault() else tuple(self.result)

    def verdict(self) -> Message:
        if fault := self._fault():
            return self._unfolded_goal() or fault
        steps = len(self.result) - 1
        if self.goal is not None:
            return _("<b>Ladder found.</b> Steps: {steps}", steps=steps)
        ends = {"start": self.result[0], "end": self.result[-1]}
        return _("<b>A ladder from {start} to {end}.</b> Steps: {steps}", steps=steps, **ends)

    def _fault(self) -> Message | None:
        if self.stub:
            return _("<b>Not done yet.</b>")
        if self.error:
            return _("<b>It failed:</b> {error}", error=self.error)
        if not self.ended:
            return self._cut_short()
        if self.result is None or (isinstance(self.result, list) and not self.result):
            return self._no_path()
        return _wrong_kind(self.result) or self._wrong_path()

    def _cut_short(self) -> Message:
        words = len({visit.word for visit in self.steps})
        if len(self.steps) < 2 * words:
            return ngettext(
                "<b>Stopped after {n:,} step,</b> while it was still finding new words. "
                "To see more, give a larger <code>max_steps=</code>.",
                "<b>Stopped after {n:,} steps,</b> while it was still finding new words. "
                "To see more, give a larger <code>max_steps=</code>.",
                len(self.steps),
            )
        return ngettext(
            "<b>Stopped after {steps:,} steps</b> on {n:,} word: it visits it again and again.",
            "<b>Stopped after {steps:,} steps</b> on {n:,} words: it visits them again and again.",
            words,
            steps=len(self.steps),
        )

    def _no_path(self) -> Message:
        if self.goal is None or self.goal in self._met():
            return _("<b>No ladder found.</b> If one exists, is a <code>return</code> missing?")
        return _("<b>No ladder found:</b> it ended without visiting {goal}.", goal=self.goal)

    def _wrong_path(self) -> Message | None:
        path = self.result
        roots = [visit.word for visit in self.steps if visit.parent is None]
        starts = [self.start] if self.start else roots
        if starts and fold(path[0]) not in map(fold, starts):
            return _(
                "<b>Not a ladder:</b> it does not begin at {detail}. "
                "Is it backwards, or cut short?",
                detail=starts[0],
            )
        # Where words may shrink, a step can be any edit that the search itself took.
        taken = {(visit.parent, visit.word) for visit in self.steps}
        for a, b in pairwise(path):
            if not (one_edit_apart(a, b) or (len(a) != len(b) and (a, b) in taken)):
                return _(
                    "<b>Not a ladder:</b> {detail} is not one step. "
                    "Is this the order of the visits?",
                    detail=f"{a} → {b}",
                )
        if self.goal is not None and fold(path[-1]) != fold(self.goal):
            ends = {"end": path[-1], "goal": self.goal}
            return _("<b>Not a ladder:</b> it ends at {end}, and the goal is {goal}.", **ends)
        return None

    def _unfolded_goal(self) -> Message | None:
        """A graph's words are folded, so a right search can walk past "bebe" in want of "bébé"."""
        met = self._met()
        if self.goal is None or self.goal in met or fold(self.goal) not in met:
            return None
        return _(
            "<b>It could not recognise its goal.</b> The graph’s words have no capital or accent: "
            "ask for <code>{folded}</code>, not <code>{goal}</code>.",
            folded=fold(self.goal),
            goal=self.goal,
        )

    def _met(self) -> set[str]:
        last = self.steps[-1].frontier if self.steps else ()
        return {visit.word for visit in self.steps}.union(last)


def record(search: Iterator[Step], cap: int) -> Recording:
    """Run `search` for at most `cap` steps. If it fails, the steps until then are kept."""
    visits: list[Visit] = []
    start, goal = _ends(search)
    try:
        with Watchdog():
            result = follow(search, visits, cap + 1)
            if isinstance(result, Iterable) and not isinstance(result, str | Mapping | Set):
                result = list(result)  # from a deque, say, or from reversed(path)
    except NotImplementedError:
        return Recording(visits, stub=True)
    except (Exception, SystemExit, EndlessLoop) as error:
        return Recording(visits, start, goal, error=explain(error))
    return Recording(visits[:cap], start, goal, ended=len(visits) <= cap, result=result)


def one_edit_apart(a: str, b: str) -> bool:
    """Does changing, adding or dropping one letter turn `a` into `b`, as written or once folded?"""
    return Levenshtein.distance(a, b) == 1 or Levenshtein.distance(fold(a), fold(b)) == 1


def _ends(search: Iterator[Step]) -> tuple[str | None, str | None]:
    """The start and the goal that a generator was called with, where its arguments tell."""
    if not inspect.isgenerator(search) or inspect.getgeneratorstate(search) != inspect.GEN_CREATED:
        return None, None
    code, values = search.gi_code, inspect.getgeneratorlocals(search)
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    words = {name: values[name] for name in names if isinstance(values[name], str)}
    if "goal" in words:
        return words.get("start"), words["goal"]
    match list(words.values()):
        case [start, goal] if len(fold(start)) == len(fold(goal)):
            return None, goal
    return words.get("start"), None


def follow(search: Iterator[Step], visits: list[Visit], most: int) -> Any:
    """Add up to `most` of the steps of `search` to `visits`, and return what it returns.

    This runs on the student's clock, so a frontier is only copied, and read when it is shown.
    """
    room = ENTRIES_KEPT
    while len(visits) < most:
        try:
            step = next(search)
        except StopIteration as end:
            return end.value
        if not _is_sound(step):
            raise WordlabError(
                _("A search yields Step(word, parent, frontier), not {step!r:.60}.", step=step)
            )
        entries = tuple(_entries(step.frontier)) if room > 0 else None
        room -= len(entries or ())
        visits.append(Visit(step.word, step.parent, Frontier(entries)))
    return None


def _is_sound(step: Any) -> bool:
    return (
        isinstance(step, Step)
        and isinstance(step.word, str)
        and isinstance(step.parent, str | None)
        and isinstance(_entries(step.frontier), Iterable)
    )


def _entries(frontier: Any) -> Any:
    return getattr(frontier, "queue", frontier)  # a queue.Queue cannot be iterated


def _wrong_kind(result: Any) -> Message | None:
    if isinstance(result, str):
        return _(
            "<b>Not a ladder:</b> it returned one word. Return the list of words from start to "
            "goal."
        )
    if isinstance(result, Mapping):
        return _(
            "<b>Not a ladder:</b> it returned a dictionary. Follow the parents back from the goal."
        )
    if isinstance(result, list) and all(isinstance(word, str) for word in result):
        return None
    return _(
        "<b>Not a ladder:</b> it returned {detail}, which is not a list of words.",
        detail=f"{result!r:.60}",
    )


def _word_in(entry: Any) -> str:
    """The word of a frontier's entry: "cord", (3, "cord", "cold") or the path ["cold", "cord"]."""
    if isinstance(entry, tuple | list):
        is_path = isinstance(entry, list) and all(isinstance(part, str) for part in entry)
        parts = reversed(entry) if is_path else entry
        return _word_in(next((part for part in parts if isinstance(part, str | list)), str(entry)))
    return str(entry)
