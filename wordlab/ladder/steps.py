"""What a search yields as it goes, and a recording of one."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any

from ..errors import WordlabError


@dataclass(frozen=True)
class Step:
    """A search is at `word`, which it reached from `parent`. `frontier` holds the waiting words.

    The frontier may be the search's own stack, queue or heap, with words or tuples that hold one.
    """

    word: str
    parent: str | None
    frontier: Iterable[Any] = ()


@dataclass(frozen=True)
class Recording:
    """A search's steps, and how it ended: "path", "none", "cap", "stub" or "error"."""

    steps: tuple[tuple[str, str | None, tuple[str, ...]], ...]
    ending: str
    path: tuple[str, ...] = ()
    error: str = ""


def record(search: Generator[Step, None, Any], cap: int) -> Recording:
    """Run `search` for at most `cap` steps. If it fails, the steps until then are kept."""
    steps: list[tuple[str, str | None, tuple[str, ...]]] = []
    try:
        while True:
            step = next(search)
            if len(steps) == cap:
                return Recording(tuple(steps), "cap")
            if not isinstance(step, Step) or not isinstance(step.word, str):
                raise WordlabError(
                    f"A search yields Step(word, parent, frontier), not {step!r:.40}."
                )
            steps.append((step.word, step.parent, tuple(map(_word_in, step.frontier))))
    except StopIteration as end:
        path = tuple(map(str, end.value)) if isinstance(end.value, Iterable) else ()
        return Recording(tuple(steps), "path" if path else "none", path)
    except NotImplementedError:
        return Recording(tuple(steps), "stub")
    except Exception as error:
        return Recording(tuple(steps), "error", error=f"{type(error).__name__}: {error}")


def _word_in(entry: Any) -> str:
    if isinstance(entry, tuple | list):
        return next((part for part in entry if isinstance(part, str)), str(entry))
    return str(entry)
