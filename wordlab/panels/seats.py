"""The panels of the two games with several players: who sits where, and the bots' turns."""

import random
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as w
from markupsafe import Markup

from ..errors import WordlabError
from ..game import Event
from ..wording import text
from .frame import box
from .game_panel import GamePanel
from .markup import div, pawn, span, tag

Bot = Callable[..., Any]
_SEATS = 6
# A game does not know which of its players are bots, so going on with one looks them up here.
_BOTS_OF: WeakKeyDictionary[Any, dict[str, Bot | None]] = WeakKeyDictionary()


class SeatedPanel(GamePanel):
    """A game between named players, each a person or a bot."""

    def seat_settings(
        self, game: Any, players: Mapping[str, Any] | None, offered: Mapping[str, Bot]
    ) -> w.Widget:
        """The rows of the settings that name the players, filled from `players` or `game`."""
        if players is not None and not isinstance(players, Mapping):
            raise WordlabError(
                'players must map each name to a bot or None, such as {"Ana": None, "Bob": bot}.'
            )
        if game is not None:
            if strangers := set(players or ()) - set(game.players):
                raise WordlabError(f"{min(strangers)!r} is not in this game: {game.players}.")
            known = {**_BOTS_OF.get(game, {}), **(players or {})}
            players = {name: known.get(name) for name in game.players}
        elif players is None:
            players = {self.say.plain("first_player"): None, self.say.plain("robot"): "easy"}
        self._kinds: dict[str, Bot | None] = {"human": None, **offered}
        chosen = [(name, self._kind(bot)) for name, bot in players.items()]
        options = {"empty": "empty_seat"} | {
            kind: kind if text(f"all.{kind}") else f"={kind}" for kind in self._kinds
        }
        self.seats = [
            (w.Text(name), self.choice("", options, kind))
            for name, kind in chosen + [("", "empty")] * (_SEATS - len(chosen))
        ]
        for number, (name, kind) in enumerate(self.seats, 1):
            name.description = str(number)
            name.observe(lambda change, kind=kind: _take_seat(change, kind), "value")
        if game is not None:
            self.seat_bots(game)
        return box("seats wide", *(box("seat", *row) for row in self.seats))

    def names(self) -> list[str]:
        return [name for name, _ in self._taken()]

    def seat_bots(self, game: Any) -> Any:
        """Remember which players of `game` are bots."""
        _BOTS_OF[game] = self._bots = dict(self._taken())
        self._rng = random.Random(f"bots {game.seed}")
        return game

    def bot(self) -> Bot | None:
        """The bot whose turn it is, if it is a bot's."""
        return None if self.game.over else self._bots[self.game.players[self.game.seat]]

    def play_bot(self, play: Callable[..., None]) -> Markup | None:
        """Let the bot `play`. One that fails loses the turn, and the message says how."""
        name = self.game.players[self.game.seat]
        try:
            play(self.bot(), self._rng)
        except Exception as error:
            self.game.end_turn()
            return self.say("bot_failed", name=name, error=f"{type(error).__name__}: {error}")
        return None

    def lost_turn(self, event: Event) -> Markup:
        """The log's line for a bot's illegal move."""
        why = self.say.error(WordlabError(**event.details))
        return div("", self.say("illegal", who=self.who(event.seat), why=why))

    def who(self, seat: int) -> Markup:
        return span("who", pawn(seat), tag("bdi", "", self.game.players[seat]))

    def _taken(self) -> list[tuple[str, Bot | None]]:
        return [
            (name.value.strip() or self.say.plain("player", n=n), self._kinds[kind.value])
            for n, (name, kind) in enumerate(self.seats, 1)
            if kind.value != "empty"
        ]

    def _kind(self, bot: Any) -> str:
        """The drop-down's entry for `bot`, which is added if it is the caller's own."""
        for kind, known in self._kinds.items():
            if bot is known or bot == kind:
                return kind
        if not callable(bot):
            raise WordlabError(
                f"A player is None, a function bot(view, rng) or one of {list(self._kinds)}, "
                f"not {bot!r}."
            )
        kind = f"{getattr(bot, '__name__', 'bot')}()"
        while kind in self._kinds:
            kind += "'"
        self._kinds[kind] = bot
        return kind


def _take_seat(change: Any, kind: w.Dropdown) -> None:
    """Typing a name into an empty seat fills it."""
    if change.new and kind.value == "empty":
        kind.value = "human"
