"""What the four game panels share: the language, the settings, a new game, the rules, the box."""

from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..bundled import LANGUAGES
from ..errors import WordlabError
from ..lexicon import Lexicon
from ..wording import LANGUAGE_NAMES
from .entry import Entry
from .frame import Panel, box, styled

OWN = "own"


def language_options(own: bool) -> dict[str, str]:
    """For a drop-down: the bundled languages, after the caller's own data if there is some."""
    names = {code: f"={LANGUAGE_NAMES.get(code, code)}" for code in LANGUAGES}
    return {OWN: "own_data", **names} if own else names


class GamePanel(Panel):
    """A game to play. `game` is the engine's game, which holds every rule."""

    def __init__(self, *, data: Any, language: str, seed: int | str | None, ui: str) -> None:
        super().__init__(ui)
        self.game: Any = None
        self._data, self._seed, self._dealt = data, seed, 0
        self.language = self.choice(
            "words", language_options(data is not None), language if data is None else OWN
        )
        self._in_play = self.language.value
        self.entry = Entry(self.enter)
        self._fold = self.label(w.ToggleButton(), "settings")
        self._fold.observe(lambda _: self._show_settings(), "value")

    def deal(self, seed: int | str | None) -> Any:
        """A new game from the settings."""
        raise NotImplementedError

    def move(self, text: str) -> Markup | None:
        """Do what the typed `text` asks."""
        raise NotImplementedError

    def prompts(self) -> tuple[str, str, str]:
        """Wording keys: the box's prompt, its button, and its button while the box is empty."""
        raise NotImplementedError

    def enter(self, text: str) -> bool:
        """Take a line from the box. False if it was refused."""
        self._fold.value = False
        return self.act(lambda: self.move(text))

    def new_game(self) -> Markup | None:
        """Start again. If the settings are refused, the game in progress stays."""
        later = self._seed is not None and self._dealt
        try:
            self.game = self.deal(f"{self._seed}+{self._dealt}" if later else self._seed)
        except WordlabError:
            with self.quietly():
                self.language.value = self._in_play
            self._fold.value = bool(self.children)  # the remedy is in the settings
            raise
        self._dealt, self._in_play = self._dealt + 1, self.language.value
        self._fold.value = False
        return None

    def act(self, action: Any) -> bool:
        done = super().act(action)
        with self.entry.hold_sync():
            texts = [self.say.plain(key) for key in self.prompts()]
            self.entry.prompt, self.entry.action, self.entry.empty_action = texts
        return done

    def start(
        self, game: Any, settings: list[w.Widget], buttons: list[w.Widget], *variants: w.Widget
    ) -> None:
        """Lay the panel out, and go on with `game` or deal one. `variants` go beside the rules."""
        apply = self.button("apply", self.new_game)
        self._settings = box("settings", *settings, box("wide", apply))
        self.game = game
        if game is None:
            self.new_game()
        self.watch(self.language, self.new_game)
        self.lay_out(
            [self.language, self.button("new_game", self.new_game), self._fold],
            self._settings,
            self.board,
            self.message,
            box("controls", self.entry, *buttons),
            box("footer", styled(self.label(w.HTML(), "rules"), "rules"), *variants),
        )
        self._show_settings()

    def number(self, key: str, value: int) -> w.IntText:
        """A setting that the engine checks, so that a bad value is explained and not clipped."""
        return self.label(w.IntText(value, continuous_update=True), key)

    def flag(self, key: str, value: bool) -> w.Checkbox:
        return self.label(w.Checkbox(value, indent=False), key)

    def lexicon(self) -> Lexicon:
        return self._data if self.language.value == OWN else Lexicon.load(self.language.value)

    def _show_settings(self) -> None:
        self._settings.layout.display = None if self._fold.value else "none"
        self.board.layout.display = "none" if self._fold.value else None
