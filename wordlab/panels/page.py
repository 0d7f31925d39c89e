"""The four games on one page, with one choice of language for their words and all their text."""

from collections.abc import Callable, Iterable

import ipywidgets as w
from markupsafe import Markup

from .frame import Panel, box, styled


class Page(Panel):
    """Each game is dealt when it is first shown in a language, and waits while another is shown."""

    name = "page"

    def __init__(self, games: Iterable[str], play: Callable[..., Panel], ui: str) -> None:
        super().__init__(ui)
        self.panels: dict[tuple[str, str], Panel] = {}  # by game and language
        self._play, self._table = play, box("table")
        titles = {game: f"{game}.title" for game in games}
        self.tabs = styled(self.label(w.ToggleButtons(), "", titles), "tabs")
        self.watch(self.tabs, lambda: None)
        self.lay_out([self.tabs], self.board, self._table)

    def draw(self) -> Markup:
        game, language = shown = self.tabs.value, self.say.language
        if shown not in self.panels:
            self.panels[shown] = self._play(game, ui=language)
        self._table.children = (self.panels[shown],)
        return self.say(game)

    def close(self) -> None:
        self._table.children = tuple(self.panels.values())
        super().close()
