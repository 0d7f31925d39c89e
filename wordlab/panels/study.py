"""Two small panels for the chapters: four rankings side by side, and a spelling corrector."""

from typing import TYPE_CHECKING, Any

import ipywidgets as w
from markupsafe import Markup

from ..errors import check_type
from ..vectors import COMBINES, METRICS, Vectors
from .entry import Entry
from .frame import Panel, box
from .markup import div, span, tag

if TYPE_CHECKING:
    from ..spelling import Speller


class _Study(Panel):
    """A box whose text stays, over a board that shows what became of it."""

    def __init__(self, ui: str | None) -> None:
        super().__init__(ui)
        self.text = ""
        self.result: Any = []
        self.entry = Entry(self.enter)
        self.entry.clears = False

    def study(self, text: str) -> Any:
        raise NotImplementedError

    def enter(self, text: str) -> bool:
        def look() -> None:
            self.result, self.text = self.study(text), text

        return self.act(look)


class Explorer(_Study):
    name = "explore"

    def __init__(self, vectors: Vectors, ui: str | None) -> None:
        super().__init__(ui)
        self.vectors = vectors
        self.unit = self.label(w.Checkbox(False, indent=False), "unit")
        self.unit.observe(lambda _: self.enter(self.text), "value")
        self.lay_out([self.unit], box("controls", self.entry), self.message, self.board)

    def study(self, text: str) -> Any:
        words = text.replace(",", " ").split()
        return [
            (m, c, self.vectors.nearest(words, metric=m, combine=c, unit=self.unit.value))
            for m in METRICS
            for c in COMBINES
            if words
        ]

    def draw(self) -> Markup:
        columns = []
        for metric, combine, ranking in self.result:
            usual = dict(self.result[0][2])
            items = [
                tag("li", "" if word in usual else "odd", word, span("faint", f" {score:.2f}"))
                for word, score in ranking
            ]
            head = tag("b", "", self.say(f"clues.{metric}"), ", ", self.say(f"clues.{combine}"))
            columns.append(div("card main", head, tag("ol", "", items)))
        notes = [
            div("faint", self.say("clues.stand_in", word=word, other=other))
            for word in self.text.replace(",", " ").split()
            if (other := self.vectors.stand_in(word))
        ]
        asked = self.say("nearest_to", clues=self.text) if self.text else ""
        return div("", asked) + div("columns", columns) + div("", notes)


class Proofreader(_Study):
    name = "proofread"

    def __init__(self, speller: "Speller", ui: str | None) -> None:
        super().__init__(ui)
        self.speller = speller
        self.lay_out([], box("controls", self.entry), self.message, self.board)

    def study(self, text: str) -> Any:
        return self.speller.corrections(text, unknown=True)

    def draw(self) -> Markup:
        if not self.text:
            return Markup()
        parts: list[Any] = []
        notes, done = [], 0
        for fix in self.result:
            parts.append(self.text[done : fix.start])
            done = fix.end
            if not fix.suggestions:
                parts.append(tag("u", "", fix.word))
                notes.append(self.say("unknown", word=fix.word))
                continue
            parts += [tag("del", "", fix.word), tag("ins", "", fix.suggestions[0])]
            if rest := fix.suggestions[1:]:
                notes.append(self.say("or", word=fix.word, rest=rest))
        lines = [div("faint", note) for note in (notes if self.result else [self.say("clean")])]
        return div("card sentence", parts, self.text[done:]) + div("", lines)


def explore(vectors: Vectors, *, clues: str = "", ui: str | None = None) -> Explorer:
    """A panel that ranks the neighbours of typed clues by both measures, for mean and for sum."""
    check_type("vectors", vectors, Vectors, 'Vectors.load("fr")')
    panel = Explorer(vectors, ui)
    panel.enter(clues)
    return panel


def proofread(speller: "Speller", *, text: str = "", ui: str | None = None) -> Proofreader:
    """A panel that corrects what you type."""
    from ..spelling import Speller

    check_type("speller", speller, Speller, 'Speller.load("fr")')
    panel = Proofreader(speller, ui)
    panel.enter(text)
    return panel
