"""What the four game panels share: the language, the settings, new and earlier games, the box."""

from collections import defaultdict, deque
from contextlib import suppress
from typing import Any, NamedTuple

import ipywidgets as w
from IPython.core.getipython import get_ipython
from markupsafe import Markup
from traitlets import TraitError

from wordlab.arguments import check_int
from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, speaking
from wordlab.lexicon import Lexicon

from ..markup import html, tag
from .entry import Entry
from .frame import LANGUAGE_OPTIONS, Action, NumberBox, Panel, Prompts, box, show, styled

OWN = "own"
_SETTINGS = (w.Dropdown, w.Checkbox, w.Text)
_GAMES_KEPT = 20


class Kept(NamedTuple):
    """A game, and the values of the settings with which it began."""

    game: Any
    settings: list[Any]


# The games played in this kernel, by a panel's name and first language. A panel is lost when its
# cell is run again, or the page is reloaded unsaved. The next panel offers its games back.
_PLAYED: dict[tuple[str, str], deque[Kept]] = defaultdict(lambda: deque(maxlen=_GAMES_KEPT))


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
        self._in_play: list[Any] = []  # the settings with which `game` began
        self._played = _PLAYED[self.name, self.ui] if get_ipython() else deque(maxlen=0)
        self._earlier: deque[Kept] = deque(maxlen=_GAMES_KEPT)
        self._if_confirmed: Action | None = None
        options = LANGUAGE_OPTIONS if data is None else {OWN: N_("Your own"), **LANGUAGE_OPTIONS}
        self.language = self.choice(N_("Words"), options, language if data is None else OWN)
        self.entry = Entry(self.enter)
        self._rules_shown = styled(w.HTML(), "rules")
        self._number_labels: dict[str, str] = {}
        self._fold = styled(self.label(w.ToggleButton(), self.settings_label), "fold")
        self._again = self.button("again", self.again, self.new_game)
        self._confirm = styled(w.Button(), "action confirm")
        self._confirm.on_click(lambda button: self.act(self._if_confirmed or (lambda: None)))
        self._previous = self.button("previous", N_("↩ Previous game"), self._go_back)

    def deal(self, seed: int | str | None) -> Any:
        """A new game from the settings."""
        raise NotImplementedError

    def move(self, text: str) -> Any:
        """Do what the typed `text` asks."""
        raise NotImplementedError

    def enter(self, text: str) -> bool:
        """Take a line; False if it was refused, or waits to be confirmed."""
        return self.act(lambda: self.move(text)) and not self._if_confirmed

    def prompts(self) -> Prompts:
        return Prompts(N_("This game is over"))

    def ask(self, question: str, yes: str, action: Action) -> Markup:
        """Hold back what cannot be undone, until a button of its own is pressed."""
        self._confirm.description = self._confirm.tooltip = yes
        self._if_confirmed = action
        return Markup.escape(question)

    def new_game(self) -> Markup | None:
        """Start again. If the settings are refused, the game in progress stays."""
        later = self._seed is not None and self._dealt
        try:
            game = self.deal(f"{self._seed}+{self._dealt}" if later else self._seed)
        except WordlabError as error:
            self._restore([self.language])
            self._fold.value = True  # the remedy is in the settings
            self._check_number(**error.details)
            raise
        self._dealt += 1
        return self.begin(game)

    def begin(self, game: Any) -> Markup | None:
        """Put `game` on the board. The one that was there is kept, with its settings."""
        left = self.game
        if left:
            self._earlier.append(Kept(left, self._in_play))
        self.game, self.aside, self._fold.value = game, False, False
        self._in_play = [widget.value for widget in self._settings()]
        return self.kept() if left and not left.over else None

    def kept(self) -> Markup:
        return html(
            _(
                "{status} <i>“Previous game”, above, brings back the game that you left.</i>",
                status=self.status(),
            )
        )

    def act(self, action: Action) -> bool:
        game, events = self.game, len(self.game.history)
        self._if_confirmed = None
        done = super().act(action)
        if len(game.history) > events and all(game is not kept.game for kept in self._played):
            self._played.append(Kept(game, self._in_play))
        show(self._confirm, self._if_confirmed)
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
        self._earlier.extend(kept for kept in self._played if kept.game is not game)
        self.watch(self.language, self.new_game)
        self.lay_out(
            [
                styled(self.language, "language"),
                self._previous,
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
            box("controls", self.entry, self._again, self._confirm, *self.moves, *buttons),
            box("footer", self._rules_shown, *variants),
        )
        if self._earlier and not self._earlier[-1].game.over:
            self.act(self.kept)

    def number(self, name: str, text: str, value: int) -> NumberBox:
        """A setting that the engine checks, so that a bad value is explained and not clipped."""
        self._number_labels[name] = text
        return self.label(styled(NumberBox(str(value)), "whole"), text)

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
        self._earlier.appendleft(Kept(self.game, self._in_play))
        self.game, self._in_play, self.aside = game, settings, False
        self._restore(self._settings())

    def _settings(self) -> list[w.Widget]:
        return [widget for widget, *texts in self._labelled if isinstance(widget, _SETTINGS)]

    def _restore(self, widgets: list[w.Widget]) -> None:
        """Put these settings back as they were when the game began."""
        for widget, value in zip(self._settings(), self._in_play):
            if widget in widgets:
                # The game may come from an earlier panel, whose menus had other entries.
                with self.quietly(), suppress(TraitError):
                    widget.value = value
