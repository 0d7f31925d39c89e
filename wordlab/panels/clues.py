"""The clue board's panel."""

from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup

from .. import clues
from ..clues.game import ClueGame
from ..clues.rules import ClueRules
from ..game import Event
from ..narration import refuse_stand_ins, sentence
from ..vectors import COMBINES, METRICS, Vectors
from .clue_board import die, track
from .frame import Prompts, show
from .markup import div, span, tag
from .seats import SeatedPanel

_PRESETS = {"party": ClueRules.party(hints=3), "classic": ClueRules()}
_NO_LIMIT = "no_limit"  # for a rule that is None, which to a drop-down would mean no choice


class CluePanel(SeatedPanel):
    name = "clues"
    pace = 2500

    def __init__(self, game: ClueGame | None, players: Any, **common: Any) -> None:
        super().__init__(**common)
        self._first = game  # a rematch on the same vectors keeps its targets
        self._warned = ""  # the last clues that were stopped for their stand-ins
        self.entry.on_entry = self._warn_or_enter
        rules = game.rules if game else _PRESETS["party"]
        seats = self.seat_settings(game, players, clues.BOTS)
        self.options = {
            **{key: self.number(key, 0) for key in ("tries", "k", "squares", "passes")},
            "words_per_turn": self._limit("words_per_turn", 1, rules.words_per_turn),
            "hints": self._limit("hints", 0, rules.hints),
            "metric": self.choice("metric", {m: m for m in METRICS}, METRICS[0]),
            "combine": self.choice("combine", {c: c for c in COMBINES}, COMBINES[0]),
            **{key: self.flag(key, False) for key in ("magic_die", "ban_relatives")},
        }
        self._fill(rules)
        self._presets = [self.button(key, partial(self._preset, key)) for key in _PRESETS]
        self._swap = self.button("swap", lambda: self.game.swap_target())
        self.moves = [
            self.button("hint", lambda: self.say("try", word=tuple(self.game.hint()))),
            self._swap,
            self.button("end_turn", lambda: self.game.end_turn()),
        ]
        self.start(game, [seats, *self.options.values()], [self.pause], *self._presets)

    def deal(self, seed: int | str | None) -> ClueGame:
        chosen: Any = {
            k: None if o.value == _NO_LIMIT else o.value for k, o in self.options.items()
        }
        vectors = self.data(Vectors)
        targets = self._first.targets if self._first and self._first.vectors is vectors else None
        game = ClueGame(
            vectors, self.names(), rules=ClueRules(**chosen), targets=targets, seed=seed
        )
        return self.seat_bots(game)

    def move(self, text: str) -> Any:
        if self.bot():
            return self.play_bot(self.game.play_try)
        return self.game.give(text) if self.game.target else self.game.roll()

    def can_move(self) -> bool:
        return super().can_move() and self.game.target is not None

    def prompts(self) -> Prompts:
        if self.game.over or self.bot() or self.game.target:
            return super().prompts()
        return Prompts("prompt_roll", "roll", "roll")

    def status(self) -> Markup:
        """What the last move did, and what comes next."""
        game = self.game
        if game.over:
            return super().status()
        key = "status" if game.target else "status_roll"
        ask = self.say(key, who=self.who(game.seat), target=game.target, k=game.rules.k)
        last = self._last("roll", "clues", "end_turn")
        news = sentence(last, game, self.say) if last else Markup()
        return news + " " + (super().status() if self.bot() else ask)

    def draw(self) -> Markup:
        game = self.game
        show(self._swap, game.passes_left[game.seat])
        for button, rules in zip(self._presets, _PRESETS.values()):
            show(button, rules != game.rules)
        players = []
        for seat, square in enumerate(game.positions):
            classes = "player turn" if seat == game.seat else "player"
            players.append(span(classes, self.badge(seat), f" · {square}/{len(game.board) - 1}"))
        cards = div("columns", self._card(), self._answer(), self.log())
        return div("players", players) + track(game, self.say) + cards

    def _last(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self.game.history) if event.kind in kinds), None)

    def _card(self) -> Markup:
        game, rules, say = self.game, self.game.rules, self.say
        if game.over:
            return div("card target", div("goal-word", "♛"), self.status())
        dots = ("●" * game.tries_left).ljust(rules.tries, "○") if rules.tries <= 6 else None
        counts = [say("tries_left", n=dots or game.tries_left)]
        if rules.passes:
            counts.append(say("passes_left", n=game.passes_left[game.seat]))
        if rules.hints is not None and not self.bot():
            counts.append(say("hints_left", n=game.hints_left[game.seat]))
        if rules.words_per_turn:
            counts.append(say("found_so_far", n=game.words_found, most=rules.words_per_turn))
        roll = self._last("roll")
        face = die(roll.details["die"] if roll else None)
        word = div("goal-word", game.target or "?")
        return div("card target", face, word, [div("faint", count) for count in counts])

    def _answer(self) -> Markup:
        if (event := self._last("clues")) is None:
            return div("card answer faint", self.say("advice", k=self.game.rules.k))
        target, attempt = event.details["target"], event.details["attempt"]
        ranked = []
        for key, score in attempt.neighbors[:100]:
            word = self.game.vectors.bare(key)
            shown = (word, span("faint", f" {score:.2f}"))
            ranked.append(tag("li", "hit" if word == target else "", shown))
        outcome = "found" if attempt.found else "missed"
        stand_ins = [self.say("stand_in", word=a, other=b) for a, b in attempt.stand_ins.items()]
        return div(
            "card answer",
            div("", self.who(event.seat), ": ", ", ".join(event.details["clues"])),
            div(f"verdict {outcome}", self.say(outcome, target=target, rank=attempt.target_rank)),
            tag("ol", "", ranked),
            div("faint", Markup("; ").join(stand_ins)),
        )

    def _warn_or_enter(self, text: str) -> bool:
        if self.can_move() and text != self._warned:
            self._warned = text
            if not self.act(lambda: refuse_stand_ins(self.game, text)):
                return False
        return self.enter(text)

    def _limit(self, key: str, low: int, value: int | None) -> Any:
        numbers = {n: str(n) for n in sorted({*range(low, 11), value or low})}
        return self.choice(key, {_NO_LIMIT: _NO_LIMIT, **numbers}, _NO_LIMIT)

    def _fill(self, rules: ClueRules) -> None:
        for key, value in asdict(rules).items():
            self.options[key].value = _NO_LIMIT if value is None else value

    def _preset(self, key: str) -> Markup | None:
        self._fill(_PRESETS[key])
        return self.new_game()
