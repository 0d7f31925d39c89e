"""Bring the catalogues up to date with the English, then list what a translator must still do."""

import argparse
import sys

from wordlab.i18n import LANGUAGE_NAMES

from . import catalogues
from .extract import domains


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.translations", description=__doc__)
    parser.add_argument("only", nargs="*", help="some catalogues, such as fr/01_ladder_graphs")
    only, faults = parser.parse_args().only, 0
    for domain, texts in domains().items():
        for language in LANGUAGE_NAMES:
            if language != "en" and (not only or f"{language}/{domain}" in only):
                catalogues.update(language, domain, texts)
                catalogue = catalogues.read(language, domain)
                stale, wrong = (
                    catalogues.stale(catalogue, texts),
                    catalogues.unfaithful(catalogue, texts),
                )
                for fault in [*stale, *wrong]:
                    print(f"{language}/{domain}.po: {fault}")
                    faults += 1
    sys.exit(f"Entries that need work: {faults}" if faults else 0)


if __name__ == "__main__":
    main()
