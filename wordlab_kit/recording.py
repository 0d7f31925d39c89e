"""Running a student's search for the viewer: its steps, and a verdict on what it returned."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.ladder.steps import Step

from .watchdog import EndlessLoop, Watchdog, explain


class Visit(NamedTuple):
    """A step, with a copy of the frontier as it then was."""

    word: str
    parent: str | None
    frontier: tuple[str, ...]


@dataclass(frozen=True)
class Recording:
    """A search's steps, and its `ending`: "path", or a reason why there is none, with `detail`."""

    steps: list[Visit]
    ending: str
    detail: str = ""
    path: tuple[str, ...] = ()


def follow(search: Iterator[Step], visits: list[Visit], most: int) -> Any:
    """Add up to `most` of the steps of `search` to `visits`, and return what it returns."""
    while len(visits) < most:
        try:
            step = next(search)
        except StopIteration as end:
            return end.value
        if not isinstance(step, Step) or not isinstance(step.word, str):
            raise WordlabError(
                _("A search yields Step(word, parent, frontier), not {step!r:.60}.", step=step)
            )
        visits.append(Visit(step.word, step.parent, tuple(map(_word_in, step.frontier))))
    return None


def record(search: Iterator[Step], cap: int) -> Recording:
    """Run `search` for at most `cap` steps. If it fails, the steps until then are kept."""
    visits: list[Visit] = []
    try:
        with Watchdog():
            result = follow(search, visits, cap + 1)
            if isinstance(result, Iterator):  # such as reversed(path)
                result = list(result)
    except NotImplementedError:
        return Recording(visits, "stub")
    except (Exception, EndlessLoop) as error:
        return Recording(visits, "error", explain(error))
    if len(visits) > cap:
        return Recording(visits[:cap], "cap")
    return _judged(result, visits)


def _judged(result: Any, visits: list[Visit]) -> Recording:
    """Is what the search returned a ladder?"""
    if isinstance(result, str):
        return Recording(visits, "word")
    if isinstance(result, Mapping):
        return Recording(visits, "parents")
    words = isinstance(result, Iterable) and all(isinstance(word, str) for word in result)
    if result is not None and (not words or isinstance(result, set)):
        return Recording(visits, "other", f"{result!r:.60}")
    path = tuple(() if result is None else result)
    if not path:
        return Recording(visits, "none")
    starts = [visit.word for visit in visits if visit.parent is None]
    if starts and path[0] not in starts:
        return Recording(visits, "start", starts[0])
    # Where words may shrink, a step can be any edit that the search itself took.
    taken = {(visit.parent, visit.word) for visit in visits}
    for a, b in pairwise(path):
        if not (one_edit_apart(a, b) or (len(a) != len(b) and (a, b) in taken)):
            return Recording(visits, "jump", f"{a} → {b}")
    return Recording(visits, "path", path=path)


def one_edit_apart(a: str, b: str) -> bool:
    """Does changing, adding or dropping one letter turn `a` into `b`?"""
    return Levenshtein.distance(a, b) == 1


def _word_in(entry: Any) -> str:
    if isinstance(entry, tuple | list):
        return next((part for part in entry if isinstance(part, str)), str(entry))
    return str(entry)
