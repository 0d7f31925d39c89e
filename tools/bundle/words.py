"""The ranked word list, the words to avoid, and the frequent words that the list lacks."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from rapidfuzz import distance, process

from wordlab.text import fold

from .spacy_model import Model

AVOID_FROM_KEYS = 150_000  # slang that no list has, but that other vectors may
EXTRA_FROM_KEYS = 50_000  # further down the model's keys, misspellings abound
SLIP_RARITY = 3  # a slip ranks at least this many times further down than the word meant
_WORD = re.compile(r"[a-z]+(['-][a-z]+)*")


def untie(word: str) -> str:
    return word.replace("œ", "oe")


def is_word(key: str) -> bool:
    """Is this key of a model a word, as opposed to a number, markup, a shout or damaged text?"""
    # Portuguese spam swaps words inside words: "o" for "este" makes "nãeste" out of "não".
    damaged = re.search(r"[ãç]este|especialmente.|vfois|úpor|.[ÃÂ]$|[ºª]|(.)\1\1", key)
    return len(key) > 1 and not damaged and bool(_WORD.fullmatch(fold(key)))


def read_list(path: Path, model: Model) -> tuple[list[str], list[str]]:
    """A list's lower-case words: those that the model ranks, in its order, and the others."""
    entries = unicodedata.normalize("NFC", path.read_text(encoding="utf-8")).splitlines()
    listed = {word for word in entries if word == word.lower() and fold(word).isalpha()}
    ranked: dict[str, None] = {}
    for key in model.rows:
        plain = untie(key)
        if plain in listed and plain not in ranked:
            # The French list has no œ. It is always right before u and i; elsewhere, usage decides.
            tied = re.sub("oe(?=u|il)", "œ", key)
            if tied in model.rows:
                ranked[tied] = None
            ranked[plain] = None
    return list(ranked), sorted(listed.difference(ranked), key=lambda word: (fold(word), word))


def words_to_avoid(published: list[str], labels: dict[str, str], known: Iterable[str]) -> set[str]:
    """The published words that are not spared, and the `known` ones that inflect or extend them."""
    single = {word for word in map(fold, published) if word.isalpha()}
    avoid = single.difference(labels["spare"].split())
    pattern = re.compile("|".join(labels["avoid"].split()))
    return avoid | {
        word
        for word in map(fold, known)
        if word.isalpha() and (word.removesuffix("s") in avoid or pattern.fullmatch(word))
    }


def extra_words(model: Model, words: list[str], avoid: set[str]) -> list[str]:
    """Frequent keys that are no list word, nor what looks like a slip for one.

    A key is a slip when a much more frequent one has the same folding. A lower-case key is also a
    slip when a much more frequent word lies one edit away (two, for a long key), plurals aside.
    """
    rank = {key: place for place, key in enumerate(model.rows)}
    listed, folded = set(words), set(map(fold, words))
    common = [word for word in words if rank.get(word, EXTRA_FROM_KEYS) < EXTRA_FROM_KEYS]
    found: dict[str, str] = {}
    first: dict[str, int] = {}
    for place, key in enumerate(list(model.rows)[:EXTRA_FROM_KEYS]):
        lower, plain = key.lower(), fold(key)
        best = first.setdefault(plain, place)
        if not (is_word(key) and key.isalpha()) or lower in listed or plain in avoid:
            continue
        if rank.get(lower, place) < place:
            continue  # judged already, in lower case
        if plain in folded or best < place:
            # A frequent respelling (ideia for idéia) passes; a dropped accent (ecole) does not.
            if best * SLIP_RARITY < place or lower in found:
                continue
        elif key == lower:
            near = process.extract(
                key, common, scorer=distance.OSA.distance, score_cutoff=1 + (len(key) > 8), limit=9
            )
            if any(rank[w] * SLIP_RARITY < place and key != f"{w}s" for w, _, _ in near):
                continue
        found.setdefault(lower, key)
    return list(found.values())
