"""The clue board's panel."""

from dataclasses import asdict
from functools import partial
from typing import Any

from markupsafe import Markup

from wordlab import clues
from wordlab.clues.game import ClueGame
from wordlab.clues.rules import ClueRules
from wordlab.game import Event
from wordlab.i18n import N_, _, local, ngettext
from wordlab.vectors import COMBINES, METRICS, Vectors

from ..markup import div, html, span, tag
from ..narration import MEASURE_LABELS, RULE_LABELS, score_label, stand_in_warning, suggestion
from .clue_board import die, track
from .frame import NumberBox, Prompts, show
from .seats import SeatedPanel

_PRESETS = {"party": ClueRules.party(hints=3), "classic": ClueRules()}
_EXAMPLES = {
    "en": ("bee", "honey hive sting"),
    "fr": ("abeille", "miel ruche piquer"),
    "pt": ("abelha", "mel colmeia ferrão"),
}
_WORDS_LISTED = 1000  # a longer list would slow every move
_NO_LIMIT = "no_limit"  # for a rule that is None, which to a drop-down would mean no choice


class CluePanel(SeatedPanel):
    name = "clues"
    title = N_("Clue board")
    bot_labels = {
        "easy": N_("Easy bot: loose clues, one try"),
        "medium": N_("Medium bot: closer clues, two tries"),
        "hard": N_("Hard bot: best clues, every try"),
    }
    rules = (
        N_(
            "Roll and move. The first to reach or pass the flag wins. "
            "A ↻ square makes you roll again; −3 sends you back three."
        ),
        N_("Your square shows a word. Give three clues, different from it and from each other."),
        N_(
            "If your word is among those nearest to the clues, roll again. "
            "If not, you use a try; with none left, your turn ends."
        ),
        N_(
            "A pass swaps the word. A refused clue costs nothing. "
            "A rare clue may borrow the vector of a stand-in."
        ),
        N_(
            "Party rules: at most two words a turn, and no plural or other relative of the word. "
            "Classic rules have neither limit."
        ),
    )
    pace = 2500

    def __init__(self, game: ClueGame | None, players: Any, **common: Any) -> None:
        super().__init__(**common)
        self._first = game  # a rematch on the same vectors keeps its targets
        rules = game.rules if game else _PRESETS["party"]
        seats = self.seat_settings(game, players, clues.BOTS)
        self.options = {
            **{
                key: self.number(key, RULE_LABELS[key], 0)
                for key in ("tries", "k", "squares", "passes")
            },
            "words_per_turn": self._limit("words_per_turn", 1, rules.words_per_turn),
            "hints": self._limit("hints", 0, rules.hints),
            "metric": self._measure("metric", METRICS),
            "combine": self._measure("combine", COMBINES),
            **{key: self.flag(RULE_LABELS[key], False) for key in ("magic_die", "ban_relatives")},
        }
        self._fill(rules)
        self._presets = [
            self.button("party", N_("Play the party rules"), partial(self._preset, "party")),
            self.button("classic", N_("Play the classic rules"), partial(self._preset, "classic")),
        ]
        self._swap = self.button("swap", N_("Pass"), lambda: self.game.swap_target())
        self.moves = [
            self.button("hint", N_("Hint"), lambda: html(suggestion(self.game.hint()))),
            self._swap,
            self.button("end_turn", N_("End turn"), lambda: self.game.end_turn()),
        ]
        self.start(game, [seats, *self.options.values()], [self.pause], *self._presets)

    def deal(self, seed: int | str | None) -> ClueGame:
        chosen = {key: _rule(option) for key, option in self.options.items()}
        vectors = self.data(Vectors)
        targets = self._first.targets if self._first and self._first.vectors is vectors else None
        game = ClueGame(
            vectors, self.names(), rules=ClueRules(**chosen), targets=targets, seed=seed
        )
        return self.seat_bots(game)

    def move(self, text: str) -> Any:
        if self.bot():
            return self.play_bot(self.game.play_try)
        if not self.game.target:
            return self.game.roll()
        if warning := stand_in_warning(self.game, text):
            question = _("{warning} Change your clues, or give them anyway.", warning=warning)
            return self.ask(question, _("Give them anyway"), partial(self.game.give, text))
        return self.game.give(text)

    def can_move(self) -> bool:
        return super().can_move() and self.game.target is not None

    def prompts(self) -> Prompts:
        if self.game.over or self.bot():
            return super().prompts()
        if self.game.target:
            return Prompts(N_("Type three clues"), N_("Give clues"))
        return Prompts(N_("Press Enter to roll"), N_("Roll"), N_("Roll"))

    def status(self) -> str:
        """What the last move did, and what comes next."""
        game = self.game
        if game.over:
            return super().status()
        who = self.who(game.seat)
        if self.bot():
            ask = super().status()
        elif game.target:
            task = ngettext(
                "{who}, give three clues that make <b>{target}</b> the nearest word.",
                "{who}, give three clues that bring <b>{target}</b> among the {n} nearest words.",
                game.rules.k,
                who=who,
                target=game.target,
            )
            ask = html(task)
        else:
            ask = html(_("{who}, roll the die.", who=who))
        last = self._last("roll", "clues", "end_turn")
        return (self.tell(last) if last else Markup()) + " " + ask

    def draw(self) -> Markup:
        game = self.game
        show(self._swap, game.passes_left[game.seat])
        for button, rules in zip(self._presets, _PRESETS.values()):
            show(button, rules != game.rules)
        players = []
        for seat, square in enumerate(game.positions):
            classes = "player turn" if seat == game.seat else "player"
            players.append(span(classes, self.badge(seat), f" · {square}/{len(game.board) - 1}"))
        key = _("First to the flag ⚑ wins. A ↻ square makes you roll again, and −3 sends you back.")
        cards = div("columns", self._card(), self._answer(), self.log(key))
        return div("players", players) + track(game) + cards

    def _last(self, *kinds: str) -> Event | None:
        return next((event for event in reversed(self.game.history) if event.kind in kinds), None)

    def _card(self) -> Markup:
        game, rules = self.game, self.game.rules
        if game.over:
            return div("card target", div("goal-word", "♛"), self.status())
        dots = ("●" * game.tries_left).ljust(rules.tries, "○") if rules.tries <= 6 else None
        counts = [html(_("Tries left: {n}", n=dots or game.tries_left))]
        if rules.passes:
            counts.append(html(_("Passes left: {n}", n=game.passes_left[game.seat])))
        if rules.hints is not None and not self.bot():
            counts.append(html(_("Hints left: {n}", n=game.hints_left[game.seat])))
        if rules.words_per_turn:
            counts.append(
                html(
                    _("Words this turn: {n}/{most}", n=game.words_found, most=rules.words_per_turn)
                )
            )
        roll = self._last("roll")
        face = die(roll.details["die"] if roll else None)
        word = div("goal-word", game.target or "?")
        return div("card target", face, word, [div("faint", count) for count in counts])

    def _answer(self) -> Markup:
        rules = self.game.rules
        measure = score_label(rules.metric, rules.combine)
        if (event := self._last("clues")) is None:
            aim = ngettext(
                "<b>Make the computer say your word.</b> It answers three clues with the word "
                "nearest to them.",
                "<b>Make the computer say your word.</b> It answers three clues with the {n} words "
                "nearest to them.",
                rules.k,
            )
            # The example is one that works on these vectors, whatever the labels' language.
            target, example = _EXAMPLES.get(self.game.vectors.language or self.ui, _EXAMPLES["en"])
            tip = _(
                "Words that <b>go with it</b> are a good start: "
                "for <i>{target}</i>, try <i>{clues}</i>.",
                target=target,
                clues=example,
            )
            lines = [aim, tip, _("Measure: {measure}.", measure=measure)]
            return div("card answer tip faint", [div("", html(line)) for line in lines])
        target, attempt = event.details["target"], event.details["attempt"]
        ranked = []
        for key, score in attempt.neighbors[:_WORDS_LISTED]:
            word = self.game.vectors.bare(key)
            shown = (word, span("faint", f" {local(score):.2f}"))
            ranked.append(tag("li", "hit" if word == target else "", shown))
        facts = {"target": target, "rank": attempt.target_rank}
        if attempt.found:
            verdict = div(
                "verdict found", html(_("✓ Found: <b>{target}</b> is number {rank}", **facts))
            )
        else:
            verdict = div(
                "verdict missed", html(_("✕ Missed: <b>{target}</b> is number {rank}", **facts))
            )
        notes = [
            html(_("<i>{other}</i> stands in for <i>{word}</i>", word=a, other=b))
            for a, b in attempt.stand_ins.items()
        ]
        if (more := len(attempt.neighbors) - len(ranked)) > 0:
            notes.append(html(ngettext("and {n:,} more word", "and {n:,} more words", more)))
        return div(
            "card answer",
            div("", self.who(event.seat), ": ", ", ".join(event.details["clues"])),
            verdict,
            div("faint measure", measure),
            tag("ol", "", ranked),
            div("faint", Markup("; ").join(notes)),
            tabindex=0,
        )

    def _limit(self, key: str, low: int, value: int | None) -> Any:
        numbers = {n: str(n) for n in sorted({*range(low, 11), value or low})}
        return self.choice(RULE_LABELS[key], {_NO_LIMIT: N_("no limit"), **numbers}, _NO_LIMIT)

    def _measure(self, key: str, values: tuple[str, ...]) -> Any:
        options = {value: MEASURE_LABELS[value] for value in values}
        return self.choice(RULE_LABELS[key], options, values[0])

    def _fill(self, rules: ClueRules) -> None:
        for key, value in asdict(rules).items():
            if isinstance(self.options[key], NumberBox):
                value = str(value)
            self.options[key].value = _NO_LIMIT if value is None else value

    def _preset(self, key: str) -> Markup | None:
        self._fill(_PRESETS[key])
        return self.new_game()


def _rule(option: Any) -> Any:
    """The rule that a setting asks for."""
    if isinstance(option, NumberBox):
        return option.number
    return None if option.value == _NO_LIMIT else option.value
