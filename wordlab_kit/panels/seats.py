"""The panels of the two games with several players: who sits where, the bots' turns, the log."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from wordlab.errors import WordlabError
from wordlab.game import Event
from wordlab.i18n import N_, _

from ..markup import div, html, pawn, scroller, span, tag
from ..narration import sentence, victim
from ..watchdog import EndlessLoop, Watchdog, explain
from .frame import Action, Prompts, box, show
from .game_panel import GamePanel

Bot = Callable[..., Any]
_SEATS = 6
_ROUTINE = ("draw", "roll", "end_turn")  # events that the log shows faintly


class SeatedPanel(GamePanel):
    """A game between named players, each a person or a bot."""

    pace = 1000  # milliseconds between the moves of a game of bots alone
    settings_label = N_("Players and settings")
    bot_labels: Mapping[str, str]  # such as "Easy bot: knows 2,000 words"

    def seat_settings(self, game: Any, players: Any, offered: Mapping[str, Bot]) -> w.Widget:
        """The rows of the settings that name the players, filled from `players` or `game`."""
        if not isinstance(players or {}, Mapping) or not all(
            isinstance(name, str) for name in players or ()
        ):
            message = _(
                'players must map each name to a bot or None, such as {{"Ana": None, "Bob": bot}}.'
            )
            raise WordlabError(message)
        seated = [("", None), ("", "easy")] if players is None else list(players.items())
        if game is not None:
            given = {name.strip(): bot for name, bot in (players or {}).items()}
            if strangers := set(given) - set(game.players):
                message = _(
                    "{name!r} is not in this game: {players}.",
                    name=min(strangers),
                    players=game.players,
                )
                raise WordlabError(message)
            known = dict(zip(game.players, game.bots)) | given
            seated = [(name, known.get(name)) for name in game.players]
        self._offered = list(offered.values())
        self._kinds: dict[str, Bot | None] = {"human": None, **offered}
        chosen = [(name, self._kind(bot)) for name, bot in seated]
        chosen += [("", "empty")] * (_SEATS - len(chosen))
        options = {kind: self._described(kind) for kind in ["empty", *self._kinds]}
        self.seats = []
        for number, (name, kind) in enumerate(chosen, 1):
            text = self.label(w.Text(name, description=str(number)), N_("Name"))
            menu = self.choice("", options, kind)
            text.observe(lambda change, menu=menu: _take_seat(change, menu), "value")
            self.seats.append((text, menu))
        if game is not None:
            self.seat_bots(game)
        self.pause = self.label(w.ToggleButton(), N_("Pause"))
        self.watch(self.pause, lambda: None)
        return box("seats wide", *(box("seat", *row) for row in self.seats))

    def names(self) -> list[str]:
        """The players' names. A seat left unnamed gets one in the language of the labels."""
        names: list[str] = []
        for number, (text, menu) in enumerate(self.seats, 1):
            usual = _("Player") if menu.value == "human" else _("Robot")
            if menu.value != "empty":
                names.append(
                    text.value.strip() or (f"{usual} {number}" if usual in names else usual)
                )
        return names

    def seat_bots(self, game: Any) -> Any:
        """Remember which seats of `game` hold bots."""
        game.bots = [self._kinds[m.value] for text, m in self.seats if m.value != "empty"]
        self._rng = random.Random(f"bots {game.seed}")
        return game

    def bot(self) -> Bot | None:
        """The bot whose turn it is, if it is a bot's."""
        return None if self.game.over else self.game.bots[self.game.seat]

    def bots_alone(self) -> bool:
        return None not in self.game.bots

    def play_bot(self, play: Callable[..., None]) -> Markup | None:
        """Let the bot `play`. One that fails loses the turn, and the message says how."""
        bot, who = self.bot(), self.who(self.game.seat)
        try:
            play(bot if bot in self._offered else partial(_watched, bot), self._rng)
        except (Exception, EndlessLoop) as error:
            self.game.end_turn()
            self.pause.value = True
            return html(
                _(
                    "{who} failed and lost the turn. {error}",
                    who=who,
                    error=tag("pre", "", explain(error)),
                )
            )
        return None

    def act(self, action: Action) -> bool:
        done = super().act(action)
        running = self.bots_alone() and not self.game.over
        show(self.pause, running)
        self.entry.timer = self.pace if running and not self.pause.value else 0
        return done

    def can_move(self) -> bool:
        return super().can_move() and not self.bot()

    def prompts(self) -> Prompts:
        if self.bot():
            return Prompts(N_("Enter lets the bot play"), N_("Go on"), N_("Go on"))
        return super().prompts()

    def status(self) -> str:
        """The result, or that a bot is to play."""
        if self.game.over:
            return self.tell(self.game.history[-1])
        who = self.who(self.game.seat)
        if self.bots_alone() and not self.pause.value:
            return html(_("{who} is playing.", who=who))
        return html(_("{who} to play: press Enter to watch.", who=who))

    def tell(self, event: Event) -> Markup:
        message = sentence(event, self.game, self.who)
        return html(message) if message else Markup()

    def who(self, seat: int) -> Markup:
        return span("who", pawn(seat), tag("bdi", "", self.game.players[seat]))

    def badge(self, seat: int) -> Markup:
        """A player's name and, for a bot, which one it is."""
        if (bot := self.game.bots[seat]) is None:
            return self.who(seat)
        title = _(self._described(self._kind(bot)))
        return self.who(seat) + span("faint kind", title.split(":")[0], title=title)

    def log(self, when_empty: str = "") -> Markup:
        """Every event of the game."""
        lines = []
        for event in self.game.history:
            if text := self.tell(event):
                tone = "faint" if event.kind in _ROUTINE else ""
                lines.append(div(tone if victim(event) is None else "theft", text))
        return scroller("log", lines or div("faint", when_empty), role="log")

    def _described(self, kind: str) -> str:
        labels = {"empty": N_("(empty seat)"), "human": N_("Person"), **self.bot_labels}
        return labels.get(kind, kind)

    def _kind(self, bot: Any) -> str:
        """The drop-down's entry for `bot`, which is added if it is the caller's own."""
        for kind, known in self._kinds.items():
            if bot is known or bot == kind:
                return kind
        if not callable(bot):
            message = _(
                "A player is None, a function bot(view, rng) or one of {kinds}, not {bot!r}.",
                kinds=list(self._kinds),
                bot=bot,
            )
            raise WordlabError(message)
        kind = f"{getattr(bot, '__name__', 'bot')}()"
        while kind in self._kinds:
            kind += "'"
        self._kinds[kind] = bot
        return kind


def _watched(bot: Any, view: Any, rng: random.Random) -> Any:
    """The move of the caller's own bot, which may hold an endless loop."""
    with Watchdog():
        return bot(view, rng)


def _take_seat(change: Any, menu: w.Dropdown) -> None:
    """Typing a name into an empty seat fills it."""
    if change.new and menu.value == "empty":
        menu.value = "human"
