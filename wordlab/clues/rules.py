"""The settings of the clue board, and which clues they allow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .. import limits
from ..arguments import check_choice, check_flag, check_int
from ..errors import IllegalMove
from ..i18n import _
from ..text import fold
from ..vectors import COMBINES, METRICS, Vectors
from .relatives import related

CLUES = 3


@dataclass(frozen=True, kw_only=True)
class ClueRules:
    """The classic rules by default. `ClueRules.party()` gives everyone a turn."""

    tries: int = 3
    k: int = 10
    squares: int = 24
    magic_die: bool = False
    passes: int = 0
    metric: str = "cosine"
    combine: str = "mean"
    ban_relatives: bool = False
    words_per_turn: int | None = None
    hints: int | None = None  # for each player, in a whole game

    def __post_init__(self) -> None:
        check_int("tries", self.tries, 1)
        check_int("k", self.k, 1)
        check_int("squares", self.squares, 24, limits.SQUARES)
        check_int("passes", self.passes, 0)
        check_choice("metric", self.metric, METRICS)
        check_choice("combine", self.combine, COMBINES)
        check_flag("magic_die", self.magic_die)
        check_flag("ban_relatives", self.ban_relatives)
        if self.words_per_turn is not None:
            check_int("words_per_turn", self.words_per_turn, 1)
        if self.hints is not None:
            check_int("hints", self.hints, 0)

    @classmethod
    def party(cls, **changes: Any) -> "ClueRules":
        """At most two words a turn, and no relatives of the target as clues."""
        return cls(**{"words_per_turn": 2, "ban_relatives": True, **changes})


def checked_clues(
    clues: str | Iterable[str], target: str, vectors: Vectors, rules: ClueRules
) -> list[str]:
    """`clues` as a list, or an error that says why they are not allowed for `target`."""
    if isinstance(clues, str):
        clues = clues.replace(",", " ").replace(";", " ").split()
    words = list(clues) if isinstance(clues, Iterable) else []
    if len(words) != CLUES or not all(isinstance(word, str) for word in words):
        raise IllegalMove(_("Give exactly three words as clues."), "three_clues")
    words = [word.strip() for word in words]
    # A word is judged as the vectors spell it, so that "CHAT_N" is no way round the rules.
    folded = [fold(vectors.bare(vectors.vocabulary.spelling(word))) for word in words]
    for place, word in enumerate(words):
        if folded[place] == fold(target):
            message = _("{word!r} is the target itself. Give another word.", word=word)
            raise IllegalMove(message, "clue_is_target")
        if folded[place] in folded[:place]:
            message = _("{word!r} is given twice. Give three different words.", word=word)
            raise IllegalMove(message, "clue_twice")
        is_form = vectors.key(word) == target and not vectors.stand_in(word)  # "irai" for "aller"
        if rules.ban_relatives and (is_form or related(folded[place], target, vectors.language)):
            message = _(
                "{word!r} is too close a relative of {target!r}. Give a word of another family.",
                word=word,
                target=target,
            )
            raise IllegalMove(message, "clue_is_relative")
    doubles = [word for word in words if vectors.stand_in(word) == target]
    if rules.ban_relatives and len(doubles) > 1:
        message = _(
            "{words} borrow the vector of {target!r} itself. Keep one of them.",
            words=tuple(doubles),
            target=target,
        )
        raise IllegalMove(message, "clues_stand_in")
    return words
