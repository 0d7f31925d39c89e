"""The clue board's panel."""

import random
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup

from .. import clues
from ..clues.game import ClueGame
from ..clues.rules import ClueRules
from ..errors import IllegalMove
from ..game import Event
from ..vectors import COMBINES, METRICS, Vectors
from .clue_board import die, track
from .game_panel import OWN
from .markup import div, log, span, tag
from .seats import SeatedPanel

_NUMBERS = ("tries", "k", "squares", "passes", "words_per_turn")


class CluePanel(SeatedPanel):
    name = "clues"

    def __init__(
        self, game: ClueGame | None, players: Mapping[str, Any] | None, **common: Any
    ) -> None:
        super().__init__(**common)
        self._first = game  # a rematch on the same vectors keeps its targets
        seats = self.seat_settings(game, players, clues.BOTS)
        self.options = {
            **{key: self.number(key, 0) for key in _NUMBERS},
            "metric": self.choice("metric", {m: m for m in METRICS}, METRICS[0]),
            "combine": self.choice("combine", {c: c for c in COMBINES}, COMBINES[0]),
            **{key: self.flag(key, False) for key in ("magic_die", "ban_relatives")},
        }
        self._fill(game.rules if game else ClueRules.party())
        self._presets = {
            rules: self.button(key, partial(self._preset, rules))
            for key, rules in (("party", ClueRules.party()), ("classic", ClueRules()))
        }
        self._moves = [
            self.button("hint", self._hint),
            self.button("swap", self._swap),
            self.button("end_turn", lambda: self.game.end_turn()),
        ]
        self.start(game, [seats, *self.options.values()], self._moves, *self._presets.values())

    def deal(self, seed: int | str | None) -> ClueGame:
        chosen = {key: widget.value for key, widget in self.options.items()}
        rules = ClueRules(**{**chosen, "words_per_turn": chosen["words_per_turn"] or None})
        vectors = self._data if self.language.value == OWN else Vectors.load(self.language.value)
        targets = self._first.targets if self._first and self._first.vectors is vectors else None
        game = ClueGame(vectors, self.names(), rules=rules, targets=targets, seed=seed)
        return self.seat_bots(game)

    def move(self, text: str) -> Markup | None:
        if self.game.over and not text:
            return self.new_game()
        if self.bot():
            return self.play_bot(self.game.play_try)
        if self.game.target:
            self.game.give(text)
        else:
            self.game.roll()
        return None

    def prompts(self) -> tuple[str, str, str]:
        if self.game.over:
            return "prompt_over", "give", "rematch"
        if self.bot():
            return "prompt_bot", "go_on", "go_on"
        return ("prompt", "give", "give") if self.game.target else ("prompt_roll", "roll", "roll")

    def status(self) -> Markup:
        game = self.game
        key = "bot_next" if self.bot() else "status" if game.target else "status_roll"
        who = self.who(game.seat)
        if game.over:
            return self.say("win", who=who)
        return self._news() + self.say(key, who=who, target=game.target, k=game.rules.k)

    def _news(self) -> Markup:
        """What the last move did, in a word or two."""
        event = next((e for e in reversed(self.game.history) if e.kind != "target"), None)
        if event and event.kind == "clues":
            return self.say("news_found" if event.details["attempt"].found else "news_missed") + " "
        if event and event.kind == "roll":
            return self.say(f"news_{event.details['square']}", **event.details) + " "
        if event and event.kind == "end_turn":
            return self._ending(event) + " "
        return Markup()

    def _ending(self, event: Event) -> Markup:
        full = event.details["found"] == self.game.rules.words_per_turn
        key = "turn_full" if full else "turn_left" if event.details["tries_left"] else "turn_spent"
        return self.say(key, who=self.who(event.seat))

    def draw(self) -> Markup:
        game = self.game
        for button in self._moves:
            button.disabled = game.target is None or self.bot() is not None
        self._moves[1].disabled |= not game.passes_left[game.seat]
        self._moves[1].layout.display = None if game.rules.passes else "none"
        for rules, button in self._presets.items():
            button.layout.display = "none" if rules == game.rules else None
        finish = len(game.board) - 1
        recent = game.history[-300:]
        last = {event.kind: event for event in recent}
        players = [
            span(
                "player turn" if seat == game.seat else "player",
                self.who(seat),
                f" · {at}/{finish}",
            )
            for seat, at in enumerate(game.positions)
        ]
        lines = [line for event in recent if (line := self._line(event))]
        return (
            div("players", players)
            + track(game, self.say)
            + div(
                "columns",
                self._card(last.get("roll")),
                self._answer(last.get("clues")),
                log(lines, self.say("log_empty")),
            )
        )

    def _card(self, roll: Event | None) -> Markup:
        game, rules, say = self.game, self.game.rules, self.say
        if game.over:
            return div("card target", div("goal-word", "♛"), say("win", who=self.who(game.seat)))
        lit = "●" * game.tries_left + "○" * (rules.tries - game.tries_left)
        counts = [say("tries_left", n=lit if rules.tries <= 6 else game.tries_left)]
        passes = game.passes_left[game.seat]
        counts.append(say("passes_left", n=passes) if rules.passes else say("no_passes"))
        if rules.words_per_turn:
            counts.append(say("found_so_far", n=game.words_found, most=rules.words_per_turn))
        return div(
            "card target",
            die(roll.details["die"] if roll else None),
            div("goal-word", game.target or "?"),
            [div("faint", count) for count in counts],
        )

    def _answer(self, event: Event | None) -> Markup:
        if event is None:
            return div("card answer faint", self.say("advice", k=self.game.rules.k))
        target, attempt = event.details["target"], event.details["attempt"]
        words = [(self.game.vectors.bare(key), score) for key, score in attempt.neighbors[:100]]
        ranked = [
            tag("li", "hit" * (word == target), word, span("faint", f" {score:.2f}"))
            for word, score in words
        ]
        verdict = self.say(
            "found" if attempt.found else "missed", target=target, rank=attempt.target_rank
        )
        stand_ins = [self.say("stand_in", word=a, other=b) for a, b in attempt.stand_ins.items()]
        return div(
            "card answer",
            div("", self.who(event.seat), ": ", ", ".join(event.details["clues"])),
            div("verdict good" if attempt.found else "verdict", verdict),
            tag("ol", "long" * (len(ranked) > 14), ranked),
            div("faint", Markup("; ").join(stand_ins)),
        )

    def _line(self, event: Event) -> Markup | None:
        facts, who = dict(event.details), self.who(event.seat)
        if event.kind == "roll":
            return div("faint", self.say(f"roll_{facts['square']}", who=who, **facts))
        if event.kind == "clues":
            attempt, facts["clues"] = facts["attempt"], ", ".join(facts["clues"])
            key = "log_found" if attempt.found else "log_missed"
            return div("", self.say(key, who=who, rank=attempt.target_rank, **facts))
        if event.kind == "illegal":
            return self.lost_turn(event)
        if event.kind == "end_turn":
            return div("faint", self._ending(event))
        if event.kind in ("swap", "win"):
            return div("", self.say(f"log_{event.kind}", who=who, **facts))
        return None

    def _fill(self, rules: ClueRules) -> None:
        for key, value in asdict(rules).items():
            self.options[key].value = 0 if value is None else value

    def _preset(self, rules: ClueRules) -> Markup | None:
        self._fill(rules)
        return self.new_game()

    def _swap(self) -> None:
        self.game.swap_target()

    def _hint(self) -> Markup:
        rng = random.Random(f"hint {self.game.seed} {len(self.game.history)}")
        if not (words := clues.hint(self.game.view(), rng)):
            raise IllegalMove.of("no_clue")
        return self.say("try", word=", ".join(words))
