"""Updating a PO file from the English source, and listing what is wrong with one."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import polib

from wordlab.i18n import LOCALES

from .compare import differences
from .extract import Text

_NOTICE = "Written by a language model, and not yet reviewed by a person. Corrections are welcome."


def path_of(language: str, domain: str) -> Path:
    return LOCALES / language / f"{domain}.po"


def read(language: str, domain: str) -> polib.POFile:
    path = path_of(language, domain)
    return polib.pofile(str(path), wrapwidth=0) if path.exists() else polib.POFile()


def update(language: str, domain: str, texts: list[Text]) -> None:
    """Give the catalogue one entry for each text. An edited text's old entry turns fuzzy."""
    old = read(language, domain)
    entries = {(entry.msgctxt, entry.msgid): entry for entry in old}
    current = {(text.key, text.english) for text in texts}
    orphans = {e.msgid: e.msgstr for key, e in entries.items() if key not in current and e.msgstr}
    new = polib.POFile(wrapwidth=0)
    new.header = old.header or _NOTICE
    new.metadata = old.metadata or {
        "Project-Id-Version": "wordlab",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    for text in texts:
        entry = entries.get((text.key, text.english))
        if entry is None:
            entry = polib.POEntry(msgctxt=text.key, msgid=text.english)
            for earlier in get_close_matches(text.english, orphans, n=1):
                entry.msgstr, entry.previous_msgid = orphans[earlier], earlier
                entry.flags.append("fuzzy")
        entry.comment = text.note
        new.append(entry)
    path_of(language, domain).parent.mkdir(parents=True, exist_ok=True)
    new.save(str(path_of(language, domain)), newline="\n")


def faults(catalogue: polib.POFile, texts: list[Text]) -> Iterator[str]:
    entries = {(entry.msgctxt, entry.msgid): entry for entry in catalogue if not entry.obsolete}
    for text in texts:
        entry = entries.pop((text.key, text.english), None)
        if entry is None or not entry.msgstr:
            yield f"missing: {text.english!r:.90}"
        elif entry.fuzzy:
            yield f"stale, as its English has changed: {text.english!r:.90}"
        else:
            yield from (f"{why}: {text.english!r:.90}" for why in differences(text, entry.msgstr))
    yield from (f"stale, as its English is gone: {english!r:.90}" for _, english in entries)
