"""Ordering the words of one list by the frequencies of another."""

from collections.abc import Iterable

from ..errors import WordlabError
from ..i18n import _
from ..text import fold_all, lower
from .report import Log


def by_frequency(
    entries: list[str], order: list[str], keep: str, log: Log
) -> tuple[list[str], list[str]]:
    """The entries that `order` holds, in that order, and the others."""
    folded = fold_all(order, keep=keep)
    if len(order) > 20 and sorted(folded[:20]) == folded[:20]:
        raise WordlabError(_("frequencies= is in alphabetical order. Give it a list with counts."))
    ranks = _places(folded)
    rank = {e: ranks.get(word.strip()) for e, word in zip(entries, fold_all(entries, keep=keep))}
    ranked = [entry for entry in entries if rank[entry] is not None]
    if not ranked:
        raise WordlabError(_("frequencies= holds none of these words. Check its language."))
    # "esta" and "está" share a rank, and between them the commoner spelling comes first.
    spelt = _places(map(lower, order))
    ranked.sort(key=lambda entry: (rank[entry], spelt.get(lower(entry), len(order))))
    log.notes.append(_("entries ranked by frequencies=: {n:,}; others come last", n=len(ranked)))
    return ranked, [entry for entry in entries if rank[entry] is None]


def _places(words: Iterable[str]) -> dict[str, int]:
    return {word: place for place, word in enumerate(dict.fromkeys(words))}
