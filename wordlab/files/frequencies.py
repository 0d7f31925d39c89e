"""Ordering the words of one list by the frequencies of another."""

from ..errors import WordlabError
from ..text import fold_all, lower
from .report import Log


def by_frequency(
    entries: list[str], order: list[str], keep: str, log: Log
) -> tuple[list[str], list[str]]:
    """The entries that `order` holds, in that order, and the others."""
    folded = fold_all(order, keep=keep)
    if len(order) > 20 and sorted(folded[:20]) == folded[:20]:
        raise WordlabError("frequencies= is in alphabetical order. Give it a list with counts.")
    ranks = {word: place for place, word in enumerate(dict.fromkeys(folded))}
    rank = {e: ranks.get(word.strip()) for e, word in zip(entries, fold_all(entries, keep=keep))}
    ranked = [entry for entry in entries if rank[entry] is not None]
    if not ranked:
        raise WordlabError("frequencies= holds none of these words. Check its language.")
    # "esta" and "está" share a rank, and between them the commoner spelling comes first.
    spelt = {word: place for place, word in enumerate(dict.fromkeys(map(lower, order)))}
    ranked.sort(key=lambda e: (rank[e], spelt.get(lower(e), len(order))))
    log.notes.append(f"frequencies= ranks {len(ranked):,} entries; any others come last")
    return ranked, [entry for entry in entries if rank[entry] is None]
