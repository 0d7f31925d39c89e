"""Updating a PO file from the English source, and listing what is wrong with one."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from wordlab import i18n
from wordlab_kit import editions

from .compare import differences
from .extract import ROOT, Text

_NOTICE = (
    "# Written by a language model, and not yet reviewed by a person. Corrections are welcome."
)


def path_of(language: str, domain: str) -> Path:
    """Each catalogue lies beside what it translates."""
    if domain == "messages":
        return i18n.LOCALES / f"{language}.po"
    if domain == "site":
        return ROOT / "tools" / "site" / "locales" / f"{language}.po"
    return editions.LOCALES / language / f"{domain}.po"


def read(language: str, domain: str) -> Catalog:
    catalogue = Catalog(
        language, header_comment=_NOTICE, project="wordlab", version="1", fuzzy=False
    )
    if (path := path_of(language, domain)).exists():
        with path.open("rb") as file:
            catalogue = read_po(file, language)
    return catalogue


def write(language: str, domain: str, catalogue: Catalog) -> None:
    path = path_of(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = "none"
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes any % or brace for a format
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def update(language: str, domain: str, texts: list[Text]) -> None:
    """Give the catalogue one entry for each text. An edited text's old entry turns fuzzy."""
    template = Catalog()
    for text in texts:
        english = (text.english, text.plural) if text.plural else text.english
        template.add(english, auto_comments=[text.note] if text.note else [])
    catalogue = read(language, domain)
    catalogue.update(template, update_creation_date=False)
    write(language, domain, catalogue)


def stale(catalogue: Catalog, texts: list[Text]) -> Iterator[str]:
    """The texts that are shown in English, and the entries that translate nothing."""
    for text in texts:
        if text.english not in catalogue or not all(_forms(catalogue[text.english].string)):
            yield f"missing: {text.english!r:.90}"
        elif catalogue[text.english].fuzzy:
            yield f"stale, as its English has changed: {text.english!r:.90}"
    current = {text.english for text in texts}
    for message in catalogue:
        if message.id and _forms(message.id)[0] not in current:
            yield f"stale, as its English is gone: {message.id!r:.90}"


def unfaithful(catalogue: Catalog, texts: list[Text]) -> Iterator[str]:
    """The translations in use that have lost or changed a number, a field or the like."""
    for text in texts:
        if text.english in catalogue and not catalogue[text.english].fuzzy:
            for translation in filter(None, _forms(catalogue[text.english].string)):
                yield from (
                    f"{why}: {text.english!r:.90}" for why in differences(text, translation)
                )


def _forms(text: object) -> list[str]:
    """A text alone, or its singular and its plural."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]
