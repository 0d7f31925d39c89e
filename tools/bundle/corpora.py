"""Synonyms from a LibreOffice thesaurus, and word-pair counts from Europarl."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from .words import untie

_ELIDED = re.compile(r"\b([cdjlmnst]|\w*qu) ?' ?(?=[^\W\d])")
_INNER_APOSTROPHE = re.compile(r"(?<=\w) ?' ?(?=(?:s|t|d|m|ll|re|ve|hui)(?: |$))")


def synonyms(path: Path, words: list[str]) -> Iterator[list[str]]:
    """Each headword among `words`, then those of its synonyms that are too, sense by sense."""
    spelling = {untie(word): word for word in words}
    entries: dict[str, dict[str, None]] = {}
    lines = iter(unicodedata.normalize("NFC", path.read_text("utf-8")).split("\n")[1:])
    for line in filter(None, lines):
        head, _, count = line.rpartition("|")
        senses = [next(lines) for _ in range(int(count))]
        if word := spelling.get(untie(head)):
            # English marks broader, similar, related and opposite words. The marks stop a match,
            # so taking off only this one leaves true synonyms and near ones.
            terms = (t.removesuffix(" (similar term)") for s in senses for t in s.split("|")[1:])
            found = (spelling.get(untie(term)) for term in terms)
            entries.setdefault(word, {}).update({w: None for w in found if w and w != word})
    return ([word, *found] for word, found in entries.items() if found)


def _tokens(sentence: str, language: str) -> Iterator[str]:
    """The sentence's words, with "" for each number or punctuation mark."""
    sentence = unicodedata.normalize("NFC", sentence).lower().replace("’", "'")
    if language == "french":
        sentence = _ELIDED.sub(r"\1' ", sentence)
    sentence = _INNER_APOSTROPHE.sub("'", sentence)
    for token in sentence.split():
        for part in token.split("-"):
            yield part if part[:1].isalpha() and part.replace("'", "", 1).isalpha() else ""


def pair_counts(folder: Path, words: list[str]) -> tuple[list[str], list[str]]:
    """Lines of `before, word, count` for nine sentences in ten, and for every tenth one."""
    # The French text has lost its œ (vux, uvre), or else spells it oe.
    tied = [word for word in words if "œ" in word]
    listed = set(words)
    mended = {cut: word for word in tied if (cut := word.replace("œ", "")) not in listed}
    mended |= {untie(word): word for word in tied}
    kept: Counter[tuple[str, str]] = Counter()
    held_out: Counter[tuple[str, str]] = Counter()
    texts = (path.read_text("utf-8") for path in sorted(folder.glob("ep-*")))
    sentences = (line for text in texts for line in text.split("\n") if line.strip())
    for number, sentence in enumerate(sentences, 1):
        tokens = [mended.get(token, token) for token in _tokens(sentence, folder.name)]
        pairs = (pair for pair in zip(["", *tokens], tokens) if pair[1])
        (kept if number % 10 else held_out).update(pairs)
    return _lines(kept), _lines(held_out)


def _lines(counts: Counter[tuple[str, str]]) -> list[str]:
    return [f"{before}\t{word}\t{count}" for (before, word), count in sorted(counts.items())]
