"""What to say when many entries of a word list were set aside."""

import warnings

from .report import REPEAT, Log

NOT_LETTERS = "not all letters"
DAMAGED = "damaged, holds U+FFFD"
_NOTABLE_LOSS = 0.05  # the share of entries set aside from which a load warns


def check_losses(log: Log, kept: int) -> None:
    """Refuse a file that gave no word, and warn about one that lost a notable share."""
    lost = {reason: count for reason, count in log.aside.items() if reason != REPEAT}
    why = "; ".join(f"{lost[r]:,} {r}, such as {log.examples[r][0]!r}" for r in lost)
    remedy = "The letter games take single words, of letters only"
    if DAMAGED in lost:
        remedy = "Their accents are lost, or encoded unlike the rest: fix them, or get a new copy"
    elif any(" " not in entry for entry in log.examples.get(NOT_LETTERS, ())):
        remedy += '; punctuation="strip" keeps words like abat-jour'
    elif sum(lost.values()) > kept:
        remedy = f'If each line is a word and notes, pass separator=" " and column=0. {remedy}'
    if not kept:
        raise log.error("no_usable_word" if lost else "no_entry", why=why, remedy=remedy)
    read = kept + sum(log.aside.values())
    if DAMAGED in lost or sum(lost.values()) > _NOTABLE_LOSS * read:
        message = f"{log.name}: {sum(lost.values()):,} of {read:,} entries were set aside ({why})"
        warnings.warn(f"{message}. {remedy}.", stacklevel=3)
