"""The letter pot's panel."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from .. import pot
from ..game import Event
from ..narration import play_as_typed, pot_hint, spelt, victim
from ..pot.game import PotGame
from ..pot.moves import PotRules
from .frame import Prompts
from .markup import div, span
from .seats import SeatedPanel

_NUMBERS = ("words_to_win", "min_length", "turn_draw", "word_draw", "max_turns")
_MOVES = ("make", "extend", "steal", "join")


class PotPanel(SeatedPanel):
    name = "pot"

    def __init__(self, game: PotGame | None, players: Any, **common: Any) -> None:
        super().__init__(**common)
        self._rules = game.rules if game else PotRules()
        seats = self.seat_settings(game, players, {**pot.LEVELS, **pot.BOTS})
        self.numbers = {key: self.number(key, getattr(self._rules, key)) for key in _NUMBERS}
        self.moves = [self.button("hint", lambda: pot_hint(self.game, self.say))]
        self.start(game, [seats, *self.numbers.values()], [self.pause])

    def deal(self, seed: int | str | None) -> PotGame:
        rules = replace(self._rules, **{key: box.value for key, box in self.numbers.items()})
        return self.seat_bots(PotGame(self.data(), self.names(), rules=rules, seed=seed))

    def new_game(self) -> Markup | None:
        kept = super().new_game()
        return self._play_bots() or (kept and self.say("kept", status=self.status()))

    def move(self, text: str) -> Markup | None:
        if self.bot():
            return self.play_bot(self.game.play_turn) or self._play_bots()
        if text:
            play_as_typed(self.game, text)
        else:
            self.game.end_turn()
        return self._play_bots()

    def prompts(self) -> Prompts:
        return Prompts(empty_action="end_turn") if self.can_move() else super().prompts()

    def status(self) -> Markup:
        game, who = self.game, self.who(self.game.seat)
        if not self.can_move():
            return super().status()
        for event in self._news():
            if victim(event) == game.seat:
                old = spelt(game, dict(event.details["uses"])[game.seat])
                word = spelt(game, event.details["word"])
                return self.say("robbed", who=who, thief=self.who(event.seat), old=old, word=word)
        key = "more" if game.view().moves_this_turn else "status"
        return self.say(key, who=who, least=game.rules.min_length)

    def draw(self) -> Markup:
        game = self.game
        drawn = [e.details["letters"] for e in game.history[-1:] if e.kind == "draw"]
        old = len(game.pot) - len("".join(drawn))
        tiles = [
            span("tile" if place < old else "tile changed", letter, data_letter=letter)
            for place, letter in enumerate(game.pot)
        ]
        hands = [self._hand(seat, hand) for seat, hand in enumerate(game.hands)]
        felt = div("felt", div("tiles", tiles))
        return felt + div("columns", div("hands main", hands), self.log())

    def _news(self) -> list[Event]:
        """The words that the others made since the player to move last acted, newest first."""
        seat = self.game.seat
        since = takewhile(lambda e: e.seat != seat or e.kind == "draw", reversed(self.game.history))
        return [event for event in since if event.kind in _MOVES]

    def _hand(self, seat: int, hand: list[str]) -> Markup:
        game = self.game
        crown = " ♛" if seat == game.winner else ""
        count = span("count", f"{len(hand)}/{game.rules.words_to_win}{crown}")
        new = {event.details["word"] for event in self._news()}
        words = [span("word new" if word in new else "word", spelt(game, word)) for word in hand]
        return div(
            "card hand turn" if seat == game.seat else "card hand",
            div("name", span("", self.badge(seat)), count),
            div("words", words or span("faint", self.say("no_words"))),
        )

    def _play_bots(self) -> Markup | None:
        """Play on to a person's turn, if there is a person."""
        note = None
        while self.bot() and not self.bots_alone():
            note = self.play_bot(self.game.play_turn) or note
        return note
