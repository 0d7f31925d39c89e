"""The four games on one page, with one choice of language for their words and all their text."""

from collections.abc import Callable, Mapping

import ipywidgets as w
from markupsafe import Markup

from wordlab.i18n import N_, _
from wordlab.remote import NotDownloaded

from ..markup import div, html
from .frame import Panel, box, styled

_BLURBS = {
    "ladder": N_("For one player. Turn one word into another, a letter at a time."),
    "rack": N_("For one player. Find the highest-scoring word in a rack of letters."),
    "clues": N_("With friends or bots. Race to the flag by making the computer guess your words."),
    "pot": N_("With friends or bots. Make words from shared letters, and steal the others’."),
}


class Page(Panel):
    """Each game is dealt when it is first shown in a language, and waits while another is shown."""

    name = "page"
    title = N_("Four word games")

    def __init__(
        self, games: Mapping[str, type[Panel]], play: Callable[..., Panel], ui: str
    ) -> None:
        super().__init__(ui)
        self.panels: dict[tuple[str, str], Panel] = {}  # by game and language
        self._play, self._table = play, box("table")
        titles = {game: panel.title for game, panel in games.items()}
        self.tabs = styled(self.label(w.ToggleButtons(), "", titles), "tabs")
        self.watch(self.tabs, lambda: None)
        self._retry = self.button("retry", N_("Try again"), lambda: None)
        self.lay_out([self.tabs], self.board, self._table)

    def draw(self) -> Markup:
        game, language = shown = self.tabs.value, self.ui
        if shown not in self.panels:
            self._table.children = ()  # in a browser, its data may be a long time coming
            self.board.value = str(div("faint", _("Loading this game…"), role="status"))
            try:
                self.panels[shown] = self._play(game, ui=language)
            except NotDownloaded as error:
                self._table.children = (self._retry,)
                return div("refused", str(error), role="alert")
        self._table.children = (self.panels[shown],)
        return html(_(_BLURBS[game]))

    def close(self) -> None:
        self._table.children = (*self.panels.values(), self._retry)
        super().close()
