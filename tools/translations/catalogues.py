"""Updating a PO file from the English source, and listing what is wrong with one."""

import sys
from collections.abc import Iterator
from pathlib import Path

import polib
from rapidfuzz import fuzz, process

from wordlab import i18n
from wordlab_kit import editions

from .compare import differences
from .extract import ROOT, Text, domains

_NOTICE = "Written by a language model, and not yet reviewed by a person. Corrections are welcome."
_ALIKE = 60  # from this likeness of the English, out of 100, an old translation is offered

Fault = tuple[polib.POEntry, str]


def chosen(starts: list[str]) -> list[str]:
    """The catalogues whose names start so, as fr/03_spelling does with fr. With no start, all."""
    languages = [code for code in i18n.LANGUAGE_NAMES if code != "en"]
    names = [f"{language}/{domain}" for language in languages for domain in domains()]
    for start in starts:
        if not any(name.startswith(start) for name in names):
            sys.exit(f"{start} is not one of {', '.join(names)}")
    return [name for name in names if name.startswith(tuple(starts) or "")]


def path_of(language: str, domain: str) -> Path:
    """Each catalogue lies beside what it translates."""
    if domain == "messages":
        return i18n.LOCALES / f"{language}.po"
    if domain == "site":
        return ROOT / "tools" / "site" / "locales" / f"{language}.po"
    return editions.LOCALES / language / f"{domain}.po"


def read(language: str, domain: str) -> polib.POFile:
    """As wordlab reads it, but a broken file raises OSError, with the number of the line."""
    if (path := path_of(language, domain)).exists():
        return polib.pofile(str(path), wrapwidth=0)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = _NOTICE
    catalogue.metadata = {
        "Project-Id-Version": "wordlab 1",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    return catalogue


def update(language: str, domain: str, texts: list[Text], others: list[polib.POEntry]) -> None:
    """Give the catalogue one entry for each text.

    A new text is offered, as fuzzy, the translation of the likest one here or among `others`.
    """
    catalogue = read(language, domain)
    written = [entry for entry in [*catalogue, *others] if any(forms(entry))]
    kept = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue if any(forms(entry))}
    plurals = int(catalogue.metadata["Plural-Forms"].partition(";")[0].partition("=")[2])
    catalogue.clear()
    for text in texts:
        entry = kept.get((text.english, text.plural or "")) or _offer(text, written, plurals)
        entry.comment, entry.obsolete = text.note, False
        if not entry.fuzzy:
            entry.previous_msgid = None
        catalogue.append(entry)
    path = path_of(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(catalogue), encoding="utf-8", newline="\n")


def _offer(text: Text, written: list[polib.POEntry], plurals: int) -> polib.POEntry:
    entry, old = polib.POEntry(msgid=text.english), [""]
    sources = [(entry.fuzzy and entry.previous_msgid) or entry.msgid for entry in written]
    best = process.extractOne(
        text.english, sources, scorer=fuzz.ratio, processor=str.lower, score_cutoff=_ALIKE
    )
    if best:
        entry.flags, entry.previous_msgid, old = ["fuzzy"], best[0], forms(written[best[2]])
    if text.plural:
        entry.msgid_plural = text.plural
        entry.msgstr_plural = {n: old[min(n, len(old) - 1)] for n in range(plurals)}
    else:
        entry.msgstr = old[-1]
    return entry


def stale(catalogue: polib.POFile, texts: list[Text]) -> Iterator[Fault]:
    """The texts that are shown in English, and the entries that translate nothing."""
    entries = {entry.msgid: entry for entry in catalogue}
    for text in texts:
        entry = entries.pop(text.english, polib.POEntry(msgid=text.english))
        if not all(forms(entry)):
            yield entry, "missing"
        elif entry.fuzzy:
            yield entry, "fuzzy"
    for entry in entries.values():
        yield entry, "its English is gone"


def unfaithful(catalogue: polib.POFile, texts: list[Text]) -> Iterator[Fault]:
    """The translations in use that have lost or changed a number, a field or the like."""
    entries = {entry.msgid: entry for entry in catalogue if entry.translated()}
    literals = {text.english: text for text in texts if text.english not in entries}
    for text in texts:
        if entry := entries.get(text.english):
            for form, translation in enumerate(forms(entry)):
                english = text.plural if form and text.plural else text.english
                own_example = entry.tcomment == "own example"
                for why in differences(text._replace(english=english), translation, own_example):
                    yield entry, why
            # Two labels may be the keys of one dictionary, or the columns of one table.
            is_label = text.kind == "code" and not text.english.startswith(("#", "f", '"""'))
            if is_label and (twin := literals.setdefault(entry.msgstr, text)) != text:
                yield entry, f"it must differ from the translation of {twin.english}"


def forms(entry: polib.POEntry) -> list[str]:
    """A translation alone, or its singular and its plural."""
    return list(entry.msgstr_plural.values()) or [entry.msgstr]
