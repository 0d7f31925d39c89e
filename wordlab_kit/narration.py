"""A game in words. The panels and the terminal tell it in the same sentences."""

from collections.abc import Callable
from typing import Any

from wordlab.clues.game import ClueGame
from wordlab.game import Event
from wordlab.i18n import N_, Message, _, ngettext
from wordlab.pot import hint
from wordlab.pot.game import PotGame

Who = Callable[[int], str]  # how to show the player in a seat

RULE_LABELS = {
    "tries": N_("Tries a turn"),
    "k": N_("Nearest words shown"),
    "squares": N_("Squares"),
    "magic_die": N_("Magic die (0 to 5)"),
    "passes": N_("Passes a game"),
    "metric": N_("Measure"),
    "combine": N_("Combine by"),
    "ban_relatives": N_("Ban the target’s relatives"),
    "words_per_turn": N_("Words a turn"),
    "hints": N_("Hints a player"),
    "words_to_win": N_("Words to win"),
    "min_length": N_("Shortest word"),
    "turn_draw": N_("Letters drawn a turn"),
    "word_draw": N_("Letters drawn a word"),
    "max_turns": N_("Turns before a draw"),
}
MEASURE_LABELS = {
    "cosine": N_("Cosine"),
    "euclidean": N_("Euclidean"),
    "mean": N_("mean"),
    "sum": N_("sum"),
}
_SCORE_LABELS = {
    ("cosine", "mean"): N_("cosine similarity to the mean of the clues"),
    ("cosine", "sum"): N_("cosine similarity to the sum of the clues"),
    ("euclidean", "mean"): N_("Euclidean distance from the mean of the clues"),
    ("euclidean", "sum"): N_("Euclidean distance from the sum of the clues"),
}


def score_label(metric: str, combine: str) -> Message:
    """What the number beside each of the nearest words is."""
    return _(_SCORE_LABELS[metric, combine])


def sentence(event: Event, game: ClueGame | PotGame, who: Who) -> Message | None:
    """What to say of `event`, or None if it is not worth telling."""
    facts = {**event.details, "who": who(event.seat)}
    if event.kind == "win":
        return _("{who} <b>wins!</b>", **facts)
    if event.kind == "illegal":
        return _("{who} loses the turn. {why}", who=facts["who"], why=facts["message"])
    if isinstance(game, ClueGame):
        return _clue_sentence(event.kind, facts, game)
    if "uses" in facts:
        return _word_sentence(event, game, who)
    return _pot_sentence(event.kind, facts)


def _clue_sentence(kind: str, facts: dict[str, Any], game: ClueGame) -> Message | None:
    match kind:
        case "roll" if facts["square"] == "back":
            return _("{who} rolls {die}: a trap on {landed}, back to {to}.", **facts)
        case "roll" if facts["square"] == "again":
            return _("{who} rolls {die}: square {to} says roll again.", **facts)
        case "roll":
            return _("{who} rolls {die}: square {to}.", **facts)
        case "clues" if facts["attempt"].found:
            return _("{who} finds <b>{target}</b> with {clues}.", **facts)
        case "clues":
            facts["rank"] = facts["attempt"].target_rank
            return _("{who} misses <b>{target}</b> (number {rank}) with {clues}.", **facts)
        case "hint":
            return _("{who} takes a <b>hint</b> for {target}: {clues}.", **facts)
        case "swap":
            return _("{who} passes on <b>{target}</b>.", **facts)
        case "end_turn" if facts["found"] == game.rules.words_per_turn:
            return _("{who} reaches the turn’s limit.", **facts)
        case "end_turn" if not facts["tries_left"]:
            return _("{who} is out of tries.", **facts)
        case "end_turn":
            return _("{who} ends the turn.", **facts)
    return None


def _pot_sentence(kind: str, facts: dict[str, Any]) -> Message | None:
    facts["letters"] = " ".join(facts.get("letters", "")).upper()
    match kind:
        case "draw" if not facts["letters"]:
            return None
        case "draw" if facts["reason"] == "opening":
            return _("{who} draws {letters} to see who starts.", **facts)
        case "draw" if facts["reason"] == "turn":
            return _("{who} draws {letters}.", **facts)
        case "draw":
            return _("The pot gains {letters}.", **facts)
        case "end_turn" if not facts["moves"]:
            return _("{who} plays nothing.", **facts)
        case "tie":
            return _("<b>A draw:</b> the turns have run out.")
    return None


def _word_sentence(event: Event, game: PotGame, who: Who) -> Message:
    """A word made in the pot."""
    taken = [game.spelling(word) for seat, word in event.details["uses"]]
    facts = {
        "who": who(event.seat),
        "word": game.spelling(event.details["word"]),
        "parts": " + ".join([*taken, *event.details["letters"].upper()]),
    }
    if (robbed := victim(event)) is not None:
        facts["victim"] = who(robbed)
        return _("{who} <b>steals</b> from {victim}: {parts} = <b>{word}</b>", **facts)
    if event.kind == "extend":
        return _("{who} extends: {parts} = <b>{word}</b>", **facts)
    if event.kind == "join":
        return _("{who} joins: {parts} = <b>{word}</b>", **facts)
    return _("{who} makes <b>{word}</b>.", **facts)


def victim(event: Event) -> int | None:
    """The seat that lost a word by `event`, if any did."""
    return next((seat for seat, word in event.details.get("uses", ()) if seat != event.seat), None)


def suggestion(words: str | tuple[str, ...]) -> Message:
    return _("Try <b>{word}</b>.", word=words)


def pot_hint(game: PotGame) -> Message:
    view = game.view()
    move = hint(view)
    if move is None and any(view.gain(legal) > 0 for legal in view.legal_moves()):
        return _("Only a word that may offend would help, and hints never offer one.")
    if move is None:
        return _("There is nothing worth playing. End your turn.")
    if not move.uses:
        return suggestion(game.spelling(move.word))
    taken = " + ".join(game.spelling(word) for seat, word in move.uses)
    return _(
        "Take <i>{taken}</i> and make <b>{word}</b>.", taken=taken, word=game.spelling(move.word)
    )


def stand_in_warning(game: ClueGame, clues: str) -> Message | None:
    """What to say first of clues that would be read as other words."""
    if not (found := game.stand_ins(clues)):
        return None
    return ngettext(
        "With no vector of its own, {words} would be read as {others}.",
        "With no vectors of their own, {words} would be read as {others}.",
        len(found),
        words=tuple(found),
        others=tuple(found.values()),
    )
