"""The letter pot's panel."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from markupsafe import Markup

from wordlab import pot
from wordlab.game import Event
from wordlab.i18n import N_, _, ngettext
from wordlab.pot.game import PotGame
from wordlab.pot.moves import PotRules

from ..markup import div, html, span
from ..narration import RULE_LABELS, pot_hint, victim
from .frame import Prompts
from .seats import SeatedPanel

_NUMBERS = ("words_to_win", "min_length", "turn_draw", "word_draw", "max_turns")
_MOVES = ("make", "extend", "steal", "join")


class PotPanel(SeatedPanel):
    name = "pot"
    title = N_("Letter pot")
    bot_labels = {
        "easy": N_("Easy bot: knows 2,000 words"),
        "medium": N_("Medium bot: 8,000 words, steals"),
        "hard": N_("Hard bot: 25,000 words, plans"),
        "glados": N_("glados: reads the pot in order"),
        "r2d2": N_("r2d2: shuffles five letters"),
        "greedy": N_("greedy: takes the best move now"),
        "planner": N_("planner: all words, plans"),
    }
    rules = (
        N_(
            "The first to hold ten words wins. A turn draws two letters into the pot, and each "
            "word one more. The settings can change these numbers."
        ),
        N_(
            "<b>Make</b> a word from the pot. <b>Extend</b> one of yours with pot letters. "
            "<b>Steal</b> an opponent’s word by using all its letters, with or without pot "
            "letters. <b>Join</b> one of yours with any other word on the table."
        ),
        N_(
            "Letters may be reordered: <i>lion</i> + S → <i>loins</i>. "
            "Just type the new word, and the game finds the best way to make it."
        ),
        N_(
            "No word is played twice. Accents do not matter. A refused word costs a person "
            "nothing, and a bot its turn."
        ),
        N_("To end your turn from the keyboard, press Tab in the empty box, then Enter."),
    )

    def __init__(self, game: PotGame | None, players: Any, **common: Any) -> None:
        super().__init__(**common)
        self._rules = game.rules if game else PotRules()
        seats = self.seat_settings(game, players, {**pot.LEVELS, **pot.BOTS})
        self.numbers = {
            key: self.number(key, RULE_LABELS[key], getattr(self._rules, key)) for key in _NUMBERS
        }
        self.moves = [  # "End turn" is first, so that Tab leads to it from an empty box
            self.button("end_turn", N_("End turn"), self._end_turn),
            self.button("hint", N_("Hint"), lambda: html(pot_hint(self.game))),
        ]
        self.start(game, [seats, *self.numbers.values()], [self.pause])

    def deal(self, seed: int | str | None) -> PotGame:
        rules = replace(self._rules, **{key: box.number for key, box in self.numbers.items()})
        return self.seat_bots(PotGame(self.data(), self.names(), rules=rules, seed=seed))

    def new_game(self) -> Markup | None:
        kept = super().new_game()
        return self._play_bots() or (kept and self.kept())

    def move(self, text: str) -> Markup | None:
        if self.bot():
            return self.play_bot(self.game.play_turn) or self._play_bots()
        if text:
            self.game.play(text)
        return self._play_bots()

    def prompts(self) -> Prompts:
        if self.can_move():
            return Prompts(N_("Type a word, or tap the tiles"))
        return super().prompts()

    def status(self) -> str:
        game, who = self.game, self.who(self.game.seat)
        if not self.can_move():
            return super().status()
        for event in self._news():
            if victim(event) == game.seat:
                old = game.spelling(dict(event.details["uses"])[game.seat])
                word = game.spelling(event.details["word"])
                return html(
                    _(
                        "{thief} stole your <i>{old}</i> to make <b>{word}</b>! {who}, your move.",
                        who=who,
                        thief=self.who(event.seat),
                        old=old,
                        word=word,
                    )
                )
        if game.view().moves_this_turn:
            return html(_("{who}, well played. Make another word, or end your turn.", who=who))
        invitation = ngettext(
            "{who}, make a word of {n} letter or more from the pot, or rebuild a word on the "
            "table to steal it.",
            "{who}, make a word of {n} letters or more from the pot, or rebuild a word on the "
            "table to steal it.",
            game.rules.min_length,
            who=who,
        )
        return html(invitation)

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

    def _end_turn(self) -> Markup | None:
        self.game.end_turn()
        return self._play_bots()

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
        words = [span("word new" if word in new else "word", game.spelling(word)) for word in hand]
        return div(
            "card hand turn" if seat == game.seat else "card hand",
            div("name", span("", self.badge(seat)), count),
            div("words", words or span("faint", _("No word yet"))),
        )

    def _play_bots(self) -> Markup | None:
        """Play on to a person's turn, if there is a person."""
        note = None
        while self.bot() and not self.bots_alone():
            note = self.play_bot(self.game.play_turn) or note
        return note
