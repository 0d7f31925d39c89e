"""Two small panels for the chapters: four rankings side by side, and a spelling corrector."""

from typing import TYPE_CHECKING, Any

import ipywidgets as w
from markupsafe import Markup

from wordlab.arguments import check_type
from wordlab.i18n import N_, Message, _, local
from wordlab.vectors import COMBINES, METRICS, Vectors

from ..markup import div, html, span, tag
from ..narration import MEASURE_LABELS, score_label
from .entry import Entry
from .frame import Panel, Prompts, box

if TYPE_CHECKING:
    from wordlab.spelling import Correction, Speller


class _Explorer(Panel):
    """A box whose text stays, over a board that shows what became of it."""

    def __init__(self, ui: str | None) -> None:
        super().__init__(ui)
        self.text = ""
        self.result: Any = []
        self.entry = Entry(self.enter)
        self.entry.clears = False

    def look_at(self, text: str) -> Any:
        raise NotImplementedError

    def enter(self, text: str) -> bool:
        def look() -> None:
            self.result, self.text = self.look_at(text), text

        return self.act(look)


class Rankings(_Explorer):
    name = "explore"
    title = N_("Four rankings")

    def __init__(self, vectors: Vectors, ui: str | None) -> None:
        super().__init__(ui)
        self.vectors = vectors
        self.unit = self.label(w.Checkbox(False, indent=False), N_("Scale all vectors to length 1"))
        self.unit.observe(lambda _: self.enter(self.text), "value")
        self.lay_out([self.unit], box("controls", self.entry), self.message, self.board)

    def prompts(self) -> Prompts:
        return Prompts(N_("Type a few clues"), N_("Rank"))

    def status(self) -> str:
        return _("Type clues and press Enter. Bold words are those that the first column lacks.")

    def look_at(self, text: str) -> Any:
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
                tag(
                    "li",
                    "" if word in usual else "odd",
                    word,
                    span("faint", f" {local(score):.2f}"),
                )
                for word, score in ranking
            ]
            head = tag("b", "", _(MEASURE_LABELS[metric]), ", ", _(MEASURE_LABELS[combine]))
            measure = div("faint measure", score_label(metric, combine))
            columns.append(div("card main", head, measure, tag("ol", "", items)))
        notes = [
            div(
                "faint",
                html(_("<i>{other}</i> stands in for <i>{word}</i>", word=word, other=other)),
            )
            for word in self.text.replace(",", " ").split()
            if (other := self.vectors.stand_in(word))
        ]
        asked = html(_("Nearest to: <b>{clues}</b>", clues=self.text)) if self.text else ""
        return div("", asked) + div("columns", columns) + div("", notes)


class Proofreader(_Explorer):
    name = "proofread"
    title = N_("Spelling corrector")

    def __init__(self, speller: "Speller", ui: str | None) -> None:
        super().__init__(ui)
        self.speller = speller
        self.lay_out([], box("controls", self.entry), self.message, self.board)

    def prompts(self) -> Prompts:
        return Prompts(N_("Type a sentence, with mistakes"), N_("Correct"), N_("Correct"))

    def status(self) -> str:
        return _("Type a sentence and press Enter.")

    def look_at(self, text: str) -> Any:
        return self.speller.corrections(text, unknown=True)

    def draw(self) -> Markup:
        if not self.text:
            return Markup()
        parts: list[Any] = []
        notes: list[str] = []
        done = 0
        for fix in self.result:
            parts.append(self.text[done : fix.start])
            done = fix.end
            if fix.sure:
                parts += [tag("del", "", fix.word), tag("ins", "", fix.suggestions[0])]
            else:
                parts.append(tag("u", "", fix.word))
            if note := self._note(fix):
                notes.append(html(note))
        lines = [
            div("faint", note) for note in (notes if self.result else [_("Nothing to correct.")])
        ]
        return div("card sentence", parts, self.text[done:]) + div("", lines)

    def _note(self, fix: "Correction") -> Message | None:
        """Why a word is in doubt, or what else a changed word could be."""
        word, guesses = fix.word, fix.suggestions
        if not guesses:
            return _(
                "<i>{word}</i> is not a known word, and no known word is close to it.", word=word
            )
        if not fix.sure:
            return _("<i>{word}</i> may be right. If not: {guesses}", word=word, guesses=guesses)
        if rest := guesses[1:]:
            return _("<i>{word}</i> could also be: {rest}", word=word, rest=rest)
        return None


def explore(vectors: Vectors, *, clues: str = "", ui: str | None = None) -> Rankings:
    """A panel that ranks the neighbours of typed clues by both measures, for mean and for sum."""
    check_type("vectors", vectors, Vectors, 'Vectors.load("fr")')
    panel = Rankings(vectors, ui)
    panel.enter(clues)
    return panel


def proofread(speller: "Speller", *, text: str = "", ui: str | None = None) -> Proofreader:
    """A panel that corrects what you type."""
    from wordlab.spelling import Speller

    check_type("speller", speller, Speller, 'Speller.load("fr")')
    panel = Proofreader(speller, ui)
    panel.enter(text)
    return panel
