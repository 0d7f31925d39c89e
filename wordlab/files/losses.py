"""Why entries of a word list are set aside, and what to say when many are."""

import warnings

from ..i18n import N_, _, ngettext
from .source import Source

REPEAT = N_("same as an earlier word once folded")
FORBIDDEN = N_("marked by the .aff file as no word on its own")
NOT_LETTERS = N_("not all letters")
DAMAGED = N_("damaged, holds U+FFFD")
_NOTABLE_LOSS = 0.05  # the share of entries set aside from which a load warns


def check_losses(source: Source, kept: int) -> None:
    """Refuse a file that gave no word, and warn about one that lost a notable share."""
    reasons = [reason for reason in source.aside if reason not in (REPEAT, FORBIDDEN)]
    lost = sum(source.aside[reason] for reason in reasons)
    read = kept + sum(source.aside.values())
    if not kept and not lost:
        raise source.error(_("it is empty: it holds no word"), _("Check that it was saved in full"))
    why, remedy = source.summary(reasons), _remedy(source, most_are_lost=lost > kept)
    if not kept:
        raise source.error(_("it holds no usable word ({why})", why=why), remedy)
    if DAMAGED in reasons or lost > _NOTABLE_LOSS * read:
        message = ngettext(
            "{file}: {n:,} of {read:,} entries was set aside ({why}). {remedy}.",
            "{file}: {n:,} of {read:,} entries were set aside ({why}). {remedy}.",
            lost,
            file=source.name,
            read=read,
            why=why,
            remedy=remedy,
        )
        warnings.warn(message, stacklevel=3)


def _remedy(source: Source, most_are_lost: bool) -> str:
    """The advice that suits the entries that were set aside."""
    examples = source.examples.get(NOT_LETTERS, ())
    if DAMAGED in source.aside:
        return _("Their accents are lost, or encoded unlike the rest: fix them, or get a new copy")
    odd_signs = [c for c in "".join(examples) if not c.isascii() and not c.isalpha()]
    if odd_signs and not source.is_unicode:
        return _(
            "It was read as {encoding}. If their accents look wrong, name the right encoding, "
            'such as encoding="utf-8" or encoding="cp1252"',
            encoding=source.encoding,
        )
    if any(" " not in entry for entry in examples):
        return _(
            "The letter games take single words, of letters only; "
            'punctuation="strip" keeps words like abat-jour'
        )
    if most_are_lost and not source.is_json:
        return _(
            'If each line is a word and notes, pass separator=" " and column=0. '
            "The letter games take single words, of letters only"
        )
    return _("The letter games take single words, of letters only")
