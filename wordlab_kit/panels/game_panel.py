"""What the four game panels share: the language, the settings, new and earlier games, the box."""

from collections import deque
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, speaking
from wordlab.lexicon import Lexicon

from ..markup import html, tag
from .entry import Entry
from .frame import LANGUAGE_OPTIONS, Action, Panel, Prompts, box, show, styled

OWN = "own"
_SETTINGS = (w.Dropdown, w.IntText, w.Checkbox, w.Text)


class GamePanel(Panel):
    """A game to play. `game` is the engine's game, which holds every rule."""

    entry: Entry
    rules: tuple[str, ...]
    again = N_("Play again")
    settings_label = N_("Settings")

    def __init__(self, *, data: Any, language: str, seed: int | str | None, ui: str) -> None:
        super().__init__(ui)
        styled(self, "game")
        self.game: Any = None
        self.aside = False  # the box is waiting for something other than a move
        self.moves: list[w.Button] = []  # the buttons that act on the game
        self._data, self._seed, self._dealt = data, seed, 0
        self._in_play: dict[w.Widget, Any] = {}  # the settings with which `game` began
        self._earlier: deque[tuple[Any, dict[w.Widget, Any]]] = deque(maxlen=20)
        options = LANGUAGE_OPTIONS if data is None else {OWN: N_("Your own"), **LANGUAGE_OPTIONS}
        self.language = self.choice(N_("Words"), options, language if data is None else OWN)
        self.entry = Entry(self.enter)
        self._rules_shown = styled(w.HTML(), "rules")
        self._number_labels: dict[str, str] = {}
        self._fold = styled(self.label(w.ToggleButton(), self.settings_label), "fold")
        self._again = self.button("again", self.again, self.new_game)
        self._previous = self.button("previous", N_("↩ Previous game"), self._go_back)

    def deal(self, seed: int | str | None) -> Any:
        """A new game from the settings."""
        raise NotImplementedError

    def move(self, text: str) -> Any:
        """Do what the typed `text` asks."""
        raise NotImplementedError

    def enter(self, text: str) -> bool:
        """Take a line; False if it was refused. After the end, an empty one starts a new game."""
        if self.game.over and not text and not self.aside:
            return self.act(self.new_game)
        return self.act(lambda: self.move(text))

    def prompts(self) -> Prompts:
        """The box after the end. It sends no empty line, which would wipe the result."""
        return Prompts(N_("This game is over"), empty_action="")

    def new_game(self) -> Markup | None:
        """Start again. If the settings are refused, the game in progress stays."""
        later = self._seed is not None and self._dealt
        try:
            game = self.deal(f"{self._seed}+{self._dealt}" if later else self._seed)
        except WordlabError as error:
            with self.quietly():
                self.language.value = self._in_play.get(self.language, self.language.value)
            self._fold.value = True  # the remedy is in the settings
            self._check_number(**error.details)
            raise
        self._dealt += 1
        return self.begin(game)

    def begin(self, game: Any) -> Markup | None:
        """Put `game` on the board. The one that was there is kept, with its settings."""
        left = self.game
        if left:
            self._earlier.append((left, self._in_play))
        self.game, self.aside, self._fold.value = game, False, False
        settings = [widget for widget, *texts in self._labelled if isinstance(widget, _SETTINGS)]
        self._in_play = {widget: widget.value for widget in settings}
        return self.kept() if left and not left.over else None

    def kept(self) -> Markup:
        return html(
            _(
                "{status} <i>“Previous game”, below, brings back the game that you left.</i>",
                status=self.status(),
            )
        )

    def act(self, action: Action) -> bool:
        done = super().act(action)
        show(self._again, self.game.over and not self.aside)
        show(self._previous, self._earlier)
        self.entry.keep = self.game.lexicon.keep if hasattr(self.game, "lexicon") else ""
        for button in self.moves:
            button.disabled = not self.can_move()
        return done

    def can_move(self) -> bool:
        return not self.game.over and not self.aside

    def toggle_aside(self) -> None:
        self.aside = not self.aside

    def start(
        self, game: Any, settings: list[w.Widget], buttons: list[w.Widget], *variants: w.Widget
    ) -> None:
        """Lay the panel out, and go on with `game` or deal one. `variants` go beside the rules."""
        if game is None:
            self.new_game()
        else:
            self.begin(game)
        self.watch(self.language, self.new_game)
        self.lay_out(
            [
                styled(self.language, "language"),
                self.button("new_game", N_("New game"), self.new_game),
                self._fold,
            ],
            box(
                "settings",
                *settings,
                box(
                    "wide",
                    self.button("apply", N_("Start a game with these settings"), self.new_game),
                ),
            ),
            self.board,
            self.message,
            box("controls", self.entry, self._again, *self.moves, *buttons),
            box("footer", self._rules_shown, self._previous, *variants),
        )

    def number(self, name: str, text: str, value: int) -> w.IntText:
        """A setting that the engine checks, so that a bad value is explained and not clipped."""
        self._number_labels[name] = text
        return self.label(w.IntText(value, continuous_update=True), text)

    def flag(self, text: str, value: bool) -> w.Checkbox:
        return self.label(w.Checkbox(value, indent=False), text)

    def data(self, kind: Any = Lexicon) -> Any:
        """The words or vectors that the menu asks for."""
        language = self.language.value
        return self._data if language == OWN else kind.load(language, play=True)

    def _check_number(self, name: str = "", **facts: Any) -> None:
        """The engine refuses a number under its argument's name. A player knows it by its label."""
        if name in self._number_labels:
            label = _("“{label}”", label=_(self._number_labels[name]))
            check_int(label, facts["value"], facts["low"], facts["high"])

    def _translate(self) -> None:
        with speaking(self.ui):
            items = [tag("li", "", html(_(rule))) for rule in self.rules]
            summary = tag("summary", "", _("Rules"))
        self._rules_shown.value = str(tag("details", "", summary, tag("ul", "", items)))
        super()._translate()

    def _go_back(self) -> None:
        """Go to the game before this one. The games form a ring, so this one is not lost either."""
        game, settings = self._earlier.pop()
        self._earlier.appendleft((self.game, self._in_play))
        self.game, self._in_play, self.aside = game, settings, False
        with self.quietly():
            for widget, value in settings.items():
                widget.value = value
