"""The search viewer: replays any search that yields its steps."""

from collections.abc import Generator, Iterator, Mapping
from itertools import combinations
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import N_, Message, _
from wordlab.ladder.steps import Step

from ..markup import div, html, span, tag
from ..plots import grid_layout
from ..recording import Recording, one_edit_apart, record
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
_ROWS, _ROW_HEIGHT, _LETTER_WIDTH = 10, 35, 8


class Viewer(Panel):
    name = "replay"
    title = N_("Search viewer")

    def __init__(self, recordings: dict[str, Recording], cap: int, ui: str | None) -> None:
        super().__init__(ui)
        self.recordings, self._cap = recordings, cap
        self.words, self._total = _legible(list(recordings.values()))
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
        if len(self.words) < self._total:
            return html(
                _(
                    "Drawn: {shown} of the {total} words met, those nearest the path.",
                    shown=len(self.words),
                    total=self._total,
                )
            )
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
        word, parent, frontier = steps[-1] if steps else ("", None, ())
        waiting = [w for w in dict.fromkeys(frontier) if w not in parents]
        states = dict.fromkeys(waiting, "frontier") | dict.fromkeys(parents, "visited")
        lines = dict.fromkeys(self._edges, "") | {(a, b): "tree" for a, b in parents.items() if b}
        if self.slider.value > len(recording.steps):
            path = recording.path
            states |= dict.fromkeys(path, "path")
            lines |= dict.fromkeys(zip(path, path[1:]), "path")
            caption = div("verdict", html(_verdict(recording, self._cap)))
        else:
            states[word] = "current"
            text = html(
                _(
                    "At <b>{word}</b>. Frontier: {words}",
                    word=word,
                    words=" ".join(waiting[:20]) or "—",
                )
            )
            caption = div("faint", text, title=text.striptags())
        counts = html(
            _("visited {visited}, frontier {frontier}", visited=len(parents), frontier=len(waiting))
        )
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
    *searches: Search | Mapping[str, Search], max_steps: int = 2_000, ui: str | None = None
) -> Viewer:
    """Replay one search, or two side by side: `replay(a, b)` or `replay({"name": a, ...})`.

    A search is a running generator that yields a `Step` for each word that it visits and returns
    its path. One that has not ended after `max_steps`, or after a few seconds, is stopped.
    """
    check_int("max_steps", max_steps, 1, 20_000)
    named: dict[str, Any] = {}
    for search in searches:
        name = getattr(search, "__name__", "search")
        if isinstance(search, Mapping):
            named |= search
        else:
            named[f"{name} (2)" if name in named else name] = search
    if any(isinstance(search, list | tuple | None) for search in named.values()):
        message = _(
            "That search returned its answer without yielding a step. Is a `yield` missing? "
            "For each word that it visits, it must `yield Step(word, parent, frontier)`."
        )
        raise WordlabError(message)
    if not 1 <= len(named) <= 2 or not all(isinstance(s, Iterator) for s in named.values()):
        message = _(
            "replay takes one or two searches that yield their steps. Call each one: "
            'replay(breadth_first(graph.neighbors, "lion", "peur")).'
        )
        raise WordlabError(message)
    return Viewer({name: record(s, max_steps) for name, s in named.items()}, max_steps, ui)


def _verdict(recording: Recording, cap: int) -> Message:
    match recording.ending:
        case "path":
            return _("<b>Ladder found.</b> Steps: {steps}", steps=len(recording.path) - 1)
        case "none":
            return _("<b>No ladder found.</b> If one exists, is a <code>return</code> missing?")
        case "word":
            return _(
                "<b>Not a ladder:</b> it returned one word. Return the list of words from start to "
                "goal."
            )
        case "parents":
            return _(
                "<b>Not a ladder:</b> it returned a dictionary. Follow the parents back from the "
                "goal."
            )
        case "other":
            return _(
                "<b>Not a ladder:</b> it returned {detail}, which is not a list of words.",
                detail=recording.detail,
            )
        case "jump":
            return _(
                "<b>Not a ladder:</b> {detail} is not one step. Is this the order of the visits?",
                detail=recording.detail,
            )
        case "start":
            return _(
                "<b>Not a ladder:</b> it does not begin at {detail}. "
                "Is it backwards, or cut short?",
                detail=recording.detail,
            )
        case "cap":
            return _("<b>Stopped after {cap} steps.</b> Does it ever end?", cap=cap)
        case "stub":
            return _("<b>Not done yet.</b>")
    return _("<b>It failed:</b> {error}", error=recording.detail)


def _node(word: str, state: str, x: float, y: float) -> Markup:
    width = _LETTER_WIDTH * len(word) + 12
    frame = tag("rect", "", x=x - width / 2, y=y - 10, width=width, height=20, rx=2)
    return tag("g", state, frame, tag("text", "", word, x=x, y=y))


def _legible(recordings: list[Recording]) -> tuple[list[str], int]:
    """The words to draw, and how many were met: the paths first, then the words around them."""
    met = dict.fromkeys(visit.word for r in recordings for visit in r.steps)
    for recording in recordings:
        for visit in recording.steps:
            met.update(dict.fromkeys(visit.frontier))
    paths = sorted((recording.path for recording in recordings), key=len)
    drawn = list(dict.fromkeys([*list(met)[:1], *(word for path in paths for word in path)]))
    met.update(dict.fromkeys(drawn))
    if len(met) <= _WORDS_DRAWN:
        return list(dict.fromkeys([*drawn, *met])), len(met)
    # Each drawn word in turn brings in one neighbour, so that they spread along the whole path.
    while len(drawn) < _WORDS_DRAWN:
        before = len(drawn)
        for word in drawn[:before]:
            drawn += [w for w in met if one_edit_apart(word, w) and w not in drawn][:1]
        if len(drawn) == before:
            break
    return drawn[:_WORDS_DRAWN], len(met)
