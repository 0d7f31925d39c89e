"""A league's results as a page for the class, and as CSV for the teacher."""

from dataclasses import dataclass
from pathlib import Path

import jinja2
import pandas as pd

from wordlab import i18n
from wordlab.i18n import _, ngettext

from ..hand_ins import tables
from .entrants import Entrant
from .results import Results
from .review import borrowed

REFERENCE = " (reference)"  # ends a bundled bot's name. Saved games hold it, in any language.


def shown_name(name: str) -> str:
    bot = name.removesuffix(REFERENCE)
    return name if bot == name else _("{bot} (reference)", bot=bot)


@dataclass
class Report:
    result: Results
    entrants: dict[str, Entrant]
    clones: dict[str, str]  # the bundled bot that an entrant plays like
    pseudonyms: dict[str, str]  # none, unless they were asked for

    def notes(self, name: str) -> list[str]:
        """What the teacher should look at."""
        found = [self.entrants[name].note]
        if names := borrowed(self.entrants[name].submission):
            found.append(_("It uses wordlab's own bots ({names}).", names=names))
        if name in self.clones:
            found.append(_("It plays exactly as {bot} does.", bot=shown_name(self.clones[name])))
        return list(filter(None, found))

    def csv_bytes(self) -> bytes:
        """The standings, then the dropped bots, with each one's file."""
        table = self.result.standings.round(3).astype(object)  # so that no count becomes a float
        table = table.reindex([*table.index, *self.result.dropped])
        columns = {
            "dropped": self.result.dropped,
            "file": {name: entrant.submission.file for name, entrant in self.entrants.items()},
            "id": {name: entrant.id for name, entrant in self.entrants.items()},
            "pseudonym": self.pseudonyms,
            "review": {name: " ".join(self.notes(name)) for name in self.entrants},
        }
        for heading, cells in columns.items():
            table[heading] = pd.Series(cells, dtype=object)
        table = table.reset_index().astype(object)
        return tables.csv_bytes([table.columns, *table.where(table.notna(), None).to_numpy()])

    def page_bytes(self, game: str, words: str, games: int, clock: float) -> bytes:
        """It holds no seed, no error, and no name of a student whose bot is not ranked."""
        table = self.result.standings.join(self.result.timing)
        setting = _(
            "{played:,} games: {games} for each pair of bots, every seed from both seats. "
            "Words: {words}. Clock: {clock:g} s a game for each bot.",
            played=int(table.games.sum()) // 2,
            games=games,
            words=Path(words).name,
            clock=clock,
        )
        unranked = len(self.result.dropped)
        shown = {name: self.pseudonyms.get(name, shown_name(name)) for name in table.index}
        template = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
        page = jinja2.Template(template, autoescape=True).render(
            language=i18n.language,
            title=_("The letter pot league") if game == "pot" else _("The clue board league"),
            setting=setting,
            unranked=unranked
            and ngettext("{n} bot is not ranked.", "{n} bots are not ranked.", unranked),
            likes={
                name: _("plays as {bot}", bot=shown_name(bot)) for name, bot in self.clones.items()
            },
            span=lambda low, high: _("{low} to {high}", low=low, high=high),
            number=i18n.LocalFormatter().format_field,
            text=_page_text(),
            table=table,
            shown=shown,
            result=self.result,
            entrants=self.entrants,
        )
        return page.encode(errors="replace")


def _page_text() -> dict[str, str]:
    return {
        "interrupted": _("The league was interrupted, so these results are not final."),
        "standings": _("Standings"),
        "ratings": _(
            "A lead of 400 rating points means about ten wins for each loss. The ranges are 95% "
            "intervals: where two bars overlap a lot, other seeds could reverse the order."
        ),
        "bot": _("Bot"),
        "rating": _("Rating"),
        "range": _("Range"),
        "won": _("Games won"),
        "games": _("Games"),
        "ms": _("ms a move"),
        "no_game": _("no game yet"),
        "matrix": _("Who beat whom"),
        "rates": _(
            "The percentage of games that the bot of each row won against the bot of each column, "
            "numbered as in the standings. Blue is ahead, orange is behind, and a draw counts half."
        ),
    }
