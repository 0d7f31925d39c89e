"""The search viewer: replays any search that yields its steps."""

import inspect
from collections.abc import Generator, Iterator, Mapping
from itertools import combinations, islice
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _
from wordlab.ladder.steps import Step

from ..markup import div, html, span, tag
from ..plots import grid_layout
from ..recording import Frontier, Recording, Visit, one_edit_apart, record
from .entry import Entry
from .frame import Panel, box, styled

Search = Generator[Step, None, Any]
_STATES = {
    "unseen": N_("not seen"),
    "frontier": N_("frontier"),
    "visited": N_("visited"),
    "current": N_("now"),
    "path": N_("path"),
}
_WORDS_DRAWN = 40
_STEPS_SEARCHED = 10_000  # for the words to draw
_ROWS, _ROW_HEIGHT, _LETTER_WIDTH = 10, 35, 8


class Viewer(Panel):
    name = "replay"
    title = N_("Search viewer")

    def __init__(self, recordings: dict[str, Recording], ui: str | None) -> None:
        super().__init__(ui)
        self.recordings = recordings
        self.words, self._all_drawn = _legible(list(recordings.values()))
        self._edges = [pair for pair in combinations(self.words, 2) if one_edit_apart(*pair)]
        self._width = 820 // len(recordings)
        widest = _LETTER_WIDTH * max(map(len, self.words), default=4) + 24
        self._columns = max(2, min(10, self._width // widest))
        self._places = grid_layout(self.words, self._edges, self._columns, _ROWS)
        # One frame for each step, and a last one for the outcome.
        last = max(len(recording.steps) for recording in recordings.values()) + 1
        self.slider = w.IntSlider(1, min=1, max=last)
        self.player = w.Play(1, min=1, max=last, interval=400, show_repeat=False)
        self._link = w.jslink((self.player, "value"), (self.slider, "value"))
        self.watch(self.slider, lambda: None)
        buttons = [
            self.button("back", N_("◀ Step"), lambda: self._move(-1)),
            self.button("forward", N_("Step ▶"), lambda: self._move(1)),
            self.button("to_end", N_("To the end"), lambda: self._move(last)),
        ]
        controls = box("controls", self.player, *buttons, self.slider)
        guard = styled(Entry(lambda _: True), "hidden")  # it keeps keys from acting on the notebook
        self.lay_out([], controls, self.board, self.message, guard)

    def close(self) -> None:
        self._link.close()
        super().close()

    def status(self) -> str:
        if not self._all_drawn:
            return _("Only the words nearest the path are drawn. The counts include them all.")
        return _(
            "Press play, step, or drag the slider. Heavy lines lead back to each word’s parent."
        )

    def draw(self) -> Markup:
        sample = _("word")
        key = [
            span("", tag("svg", "", _node(sample, state, 30, 12)), " ", _(label))
            for state, label in _STATES.items()
        ]
        frames = [self._frame(name, recording) for name, recording in self.recordings.items()]
        return div("columns", frames) + div("key", key)

    def _move(self, frames: int) -> None:
        self.slider.value += frames

    def _frame(self, name: str, recording: Recording) -> Markup:
        steps = recording.steps[: self.slider.value]
        parents = {word: parent for word, parent, frontier in steps}
        now = steps[-1] if steps else Visit("", None, Frontier())
        waiting = [w for w in dict.fromkeys(now.frontier) if w not in parents]
        known = now.frontier.entries is not None
        states = dict.fromkeys(waiting, "frontier") | dict.fromkeys(parents, "visited")
        lines = dict.fromkeys(self._edges, "") | {(a, b): "tree" for a, b in parents.items() if b}
        if self.slider.value > len(recording.steps):
            path = recording.path
            states |= dict.fromkeys(path, "path")
            lines |= dict.fromkeys(zip(path, path[1:]), "path")
            caption = div("verdict", html(recording.verdict()))
        else:
            states[now.word] = "current"
            words = (" ".join(waiting[:20]) or "—") if known else _("too large to be kept")
            text = html(_("At <b>{word}</b>. Frontier: {words}", word=now.word, words=words))
            caption = div("faint", text, title=text.striptags())
        facts = {"visited": len(parents), "frontier": len(waiting) if known else "?"}
        counts = html(_("visited {visited}, frontier {frontier}", **facts))
        return div(
            "main card",
            div("name", tag("b", "", name), span("", counts)),
            self._picture(states, lines),
            caption,
        )

    def _picture(self, states: dict[str, str], lines: dict[tuple[str, str], str]) -> Markup:
        across = self._width / self._columns
        at = {
            w: ((x + 0.5) * across, (y + 0.5) * _ROW_HEIGHT) for w, (x, y) in self._places.items()
        }
        parts = [
            tag("line", kind, x1=at[a][0], y1=at[a][1], x2=at[b][0], y2=at[b][1])
            for (a, b), kind in sorted(lines.items(), key=lambda line: line[1] == "path")
            if a in at and b in at
        ]
        parts += [_node(word, states.get(word, "unseen"), *at[word]) for word in self.words]
        height = max([_ROWS * _ROW_HEIGHT] + [y + _ROW_HEIGHT / 2 for _, y in at.values()])
        return tag("svg", "", parts, viewBox=f"0 0 {self._width} {height}", role="img")


def replay(
    *searches: Search | Mapping[str, Search], max_steps: int = 100_000, ui: str | None = None
) -> Viewer:
    """Replay one search, or two side by side: `replay(a, b)` or `replay({"name": a, ...})`.

    A search is a running generator that yields a `Step` for each word that it visits and returns
    its path. One that has not ended after `max_steps`, or after a few seconds, is stopped. The
    path must end at the search's argument `goal`, or at the second of two words that it was given.
    """
    check_int("max_steps", max_steps, 1, 1_000_000)
    named: dict[str, Any] = {}
    for search in searches:
        name = getattr(search, "__name__", "search")
        if isinstance(search, Mapping):
            named |= search
        else:
            named[f"{name} (2)" if name in named else name] = search
    _check_searches(list(named.values()))
    return Viewer({name: record(search, max_steps) for name, search in named.items()}, ui)


class _NotASearch(WordlabError):
    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a traceback, which would be mostly the viewer's code."""
        return [str(self)]


def _check_searches(searches: list[Any]) -> None:
    if not all(isinstance(search, Iterator) or callable(search) for search in searches):
        message = _(
            "That search returned its answer without yielding a step. Is a `yield` missing? "
            "For each word that it visits, it must `yield Step(word, parent, frontier)`."
        )
        raise _NotASearch(message)
    if not 1 <= len(searches) <= 2 or not all(isinstance(s, Iterator) for s in searches):
        message = _(
            "replay takes one or two searches that yield their steps. Call each one: "
            'replay(breadth_first(graph.neighbors, "lion", "peur")).'
        )
        raise _NotASearch(message)
    states = [inspect.getgeneratorstate(s) for s in searches if inspect.isgenerator(s)]
    if inspect.GEN_CLOSED in states or (len(searches) == 2 and searches[0] is searches[1]):
        raise _NotASearch(_("That search has run already, and runs only once. Call it again."))


def _node(word: str, state: str, x: float, y: float) -> Markup:
    width = _LETTER_WIDTH * len(word) + 12
    frame = tag("rect", "", x=x - width / 2, y=y - 10, width=width, height=20, rx=2)
    return tag("g", state, frame, tag("text", "", word, x=x, y=y))


def _legible(recordings: list[Recording]) -> tuple[list[str], bool]:
    """The words to draw, and whether they are all: the paths first, then the words around them."""
    met = dict.fromkeys(visit.word for r in recordings for visit in r.steps[:_STEPS_SEARCHED])
    for recording in recordings:
        # A word that waits is visited later, or else is still waiting at the end.
        for visit in recording.steps[:_WORDS_DRAWN] + recording.steps[-1:]:
            met.update(dict.fromkeys(islice(visit.frontier, _STEPS_SEARCHED)))
    paths = sorted((recording.path for recording in recordings), key=len)
    drawn = list(dict.fromkeys([*list(met)[:1], *(word for path in paths for word in path)]))
    met.update(dict.fromkeys(drawn))
    if len(met) <= _WORDS_DRAWN:
        return list(dict.fromkeys([*drawn, *met])), True
    # Each drawn word in turn brings in one neighbour, so that they spread along the whole path.
    neighbors = {}
    while len(drawn) < _WORDS_DRAWN:
        before = len(drawn)
        for word in drawn[:before]:
            if word not in neighbors:
                neighbors[word] = [other for other in met if one_edit_apart(word, other)]
            drawn += [other for other in neighbors[word] if other not in drawn][:1]
        if len(drawn) == before:
            break
    return drawn[:_WORDS_DRAWN], False
