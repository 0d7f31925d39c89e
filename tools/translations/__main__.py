"""Bring the catalogues up to date with the English, then list what a translator must still do."""

import argparse
import os
import sys
from collections import defaultdict

from polib import POEntry

from . import catalogues
from .extract import texts_of


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.translations", description=__doc__)
    parser.add_argument("only", nargs="*", help="such as fr, fr/messages or fr/03_spelling")
    chosen = catalogues.chosen(parser.parse_args(argv).only)

    # All are read before any is written, since a paragraph may have moved to another chapter.
    entries: dict[str, list[POEntry]] = defaultdict(list)
    for name in catalogues.chosen([]):
        language, domain = name.split("/", 1)
        try:
            entries[language] += catalogues.read(language, domain)
        except (OSError, ValueError) as error:
            if name in chosen:
                sys.exit(f"{name} is broken, so all of it is shown in English. {error}")

    count = 0
    for name in chosen:
        language, domain = name.split("/", 1)
        texts = texts_of(domain)
        catalogues.update(language, domain, texts, entries[language])
        catalogue = catalogues.read(language, domain)
        faults = [*catalogues.stale(catalogue, texts), *catalogues.unfaithful(catalogue, texts)]
        path = os.path.relpath(catalogues.path_of(language, domain))
        for entry, why in sorted(faults, key=lambda fault: fault[0].linenum):
            print(f"{path}:{entry.linenum}: {why}: {entry.msgid!r:.70}")
        count += len(faults)
    sys.exit(f"Entries that need work: {count}" if count else 0)


if __name__ == "__main__":
    main()
