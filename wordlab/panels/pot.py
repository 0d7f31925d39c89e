"""The letter pot's panel."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from .. import pot
from ..game import Event
from ..pot.game import PotGame
from ..pot.moves import PotRules
from .markup import div, log, span, tag
from .seats import SeatedPanel

_NUMBERS = ("words_to_win", "min_length", "turn_draw", "word_draw", "max_turns")
_MOVES = ("make", "extend", "steal", "join")


class PotPanel(SeatedPanel):
    name = "pot"

    def __init__(
        self, game: PotGame | None, players: Mapping[str, Any] | None, **common: Any
    ) -> None:
        super().__init__(**common)
        self._rules = game.rules if game else PotRules()
        seats = self.seat_settings(game, players, {**pot.LEVELS, **pot.BOTS})
        self.numbers = {key: self.number(key, getattr(self._rules, key)) for key in _NUMBERS}
        self._hint_button = self.button("hint", self._hint)
        self.start(game, [seats, *self.numbers.values()], [self._hint_button])

    def deal(self, seed: int | str | None) -> PotGame:
        rules = replace(self._rules, **{key: box.value for key, box in self.numbers.items()})
        return self.seat_bots(PotGame(self.lexicon(), self.names(), rules=rules, seed=seed))

    def new_game(self) -> Markup | None:
        super().new_game()
        return self._play_bots() if None in self._bots.values() else None

    def move(self, text: str) -> Markup | None:
        if self.game.over and not text:
            return self.new_game()
        if self.bot():
            return self._play_bots()
        if text:
            self.game.play(text)
            return None
        self.game.end_turn()
        return self._play_bots()

    def prompts(self) -> tuple[str, str, str]:
        if self.game.over:
            return "prompt_over", "play", "rematch"
        return ("prompt_bot", "go_on", "go_on") if self.bot() else ("prompt", "play", "end_turn")

    def status(self) -> Markup:
        game = self.game
        if game.over:
            return self.say("tie" if game.winner is None else "win", who=self.who(game.seat))
        key = "bot_next" if self.bot() else "more" if game.view().moves_this_turn else "status"
        if thefts := [e for e in self._news() if game.seat in dict(e.details["uses"])]:
            return self.say(
                "robbed",
                who=self.who(game.seat),
                thief=self.who(thefts[-1].seat),
                old=self._spelt(dict(thefts[-1].details["uses"])[game.seat]),
                word=self._spelt(thefts[-1].details["word"]),
            )
        return self.say(key, who=self.who(game.seat), least=game.rules.min_length)

    def draw(self) -> Markup:
        game = self.game
        self._hint_button.disabled = game.over or self.bot() is not None
        recent = game.history[-300:]
        drawn = len(recent[-1].details["letters"]) if recent and recent[-1].kind == "draw" else 0
        tiles = [
            span("tile changed" if place >= len(game.pot) - drawn else "tile", c, data_letter=c)
            for place, c in enumerate(game.pot)
        ]
        size = "crowd" if len(tiles) > 42 else "many" if len(tiles) > 17 else ""
        felt = div("felt", div(f"tiles {size}", tiles))
        hands = [self._hand(seat, hand) for seat, hand in enumerate(game.hands)]
        lines = [line for event in recent if (line := self._line(event))]
        return felt + div("columns", div("hands main", hands), log(lines))

    def _news(self) -> list[Event]:
        """The others' moves since the player to move last acted."""
        seat = self.game.seat
        since = takewhile(lambda e: e.seat != seat or e.kind == "draw", reversed(self.game.history))
        return [event for event in since if event.kind in _MOVES][::-1]

    def _hand(self, seat: int, hand: list[str]) -> Markup:
        game = self.game
        crown = " ♛" * (seat == game.winner)
        count = span("count", f"{len(hand)}/{game.rules.words_to_win}{crown}")
        new = {event.details["word"] for event in self._news()}
        words = [span("word new" if word in new else "word", self._spelt(word)) for word in hand]
        return div(
            "card hand turn" if seat == game.seat else "card hand",
            div("name", self.who(seat), count),
            div("words", words or span("faint", self.say("no_words"))),
        )

    def _line(self, event: Event) -> Markup | None:
        facts, who = event.details, self.who(event.seat)
        letters = tag("code", "", " ".join(facts.get("letters", "")).upper())
        if event.kind in _MOVES:
            taken = [self._spelt(word) for _, word in facts["uses"]]
            parts = Markup(" + ").join(taken + [letters] * bool(facts["letters"]))
            others = [seat for seat, _ in facts["uses"] if seat != event.seat]
            kind = "join_steal" if others and event.kind == "join" else event.kind
            victim = self.who(others[0]) if others else ""
            text = self.say(
                kind, who=who, word=self._spelt(facts["word"]), parts=parts, victim=victim
            )
            return div("theft" if others else "", text)
        if event.kind == "draw" and facts["reason"] != "word" and facts["letters"]:
            return div("faint", self.say(f"draw_{facts['reason']}", who=who, letters=letters))
        if event.kind == "end_turn" and not facts["moves"]:
            return div("faint", self.say("nothing", who=who))
        if event.kind == "illegal":
            return self.lost_turn(event)
        if event.kind in ("win", "tie"):
            return div("", self.say(event.kind, who=who))
        return None

    def _spelt(self, word: str) -> str:
        lexicon = self.game.lexicon
        return lexicon.spelling(word) if word in lexicon else word

    def _play_bots(self) -> Markup | None:
        """Play on to a person's turn. With no person at the table, play one turn."""
        note = None
        while self.bot():
            note = self.play_bot(self.game.play_turn) or note
            if None not in self._bots.values():
                break
        return note

    def _hint(self) -> Markup:
        if (move := pot.hint(self.game.view())) is None:
            return self.say("no_move")
        taken = " + ".join(self._spelt(word) for _, word in move.uses)
        return self.say("try_with" if taken else "try", word=self._spelt(move.word), taken=taken)
