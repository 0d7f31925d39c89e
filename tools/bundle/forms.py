"""The words of the large dictionaries that the list for play lacks, as stems and endings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from pathlib import Path

from wordlab.spelling.tokens import plain

from .sources import Sources

# A package and its dictionary.
HUNSPELL = {
    "fr": [("hunspell-fr-comprehensive", "fr")],
    "pt": [("hunspell-pt-br", "pt_BR"), ("hunspell-pt-pt", "pt_PT")],
}
ENGLISH = [("wamerican-huge", "american-english-huge"), ("wbritish-large", "british-english-large")]


class Suffixes:
    """The suffix rules of a hunspell `.aff` file. A prefix makes a new word, and is left out."""

    def __init__(self, path: Path) -> None:
        rows = [line.split() for line in path.read_text("utf-8-sig").splitlines()]
        settings = {row[0]: row[1] for row in rows if len(row) == 2}
        self._flag = ".." if settings.get("FLAG") == "long" else "."
        self._forbidden = settings.get("FORBIDDENWORD")
        self._needs_suffix = settings.get("NEEDAFFIX")
        # For each flag and condition on a word's end: what to take off, and what to put on.
        self._rules: dict[str, dict[re.Pattern[str], set[tuple[str, str]]]] = defaultdict(dict)
        for _, flag, off, on, condition, *_ in (r for r in rows if r[:1] == ["SFX"] and r[4:]):
            rule = (off.strip("0"), on.partition("/")[0].strip("0"))
            self._rules[flag].setdefault(re.compile(f"{condition}$"), set()).add(rule)

    def forms(self, entry: str) -> set[str]:
        word, _, written = entry.split()[0].partition("/")
        flags = re.findall(self._flag, written)
        if self._forbidden in flags:
            return set()
        found = set() if self._needs_suffix in flags else {word}
        for flag in flags:
            for condition, rules in self._rules[flag].items():
                if condition.search(word):
                    found |= {
                        word.removesuffix(off) + on for off, on in rules if word.endswith(off)
                    }
        return found


def families(sources: Sources, language: str) -> Iterator[set[str]]:
    """The forms of each entry of the language's dictionaries."""
    for package, name in HUNSPELL.get(language, []):
        folder = sources.debian(package) / "usr/share/hunspell"
        suffixes = Suffixes(folder / f"{name}.aff")
        entries = (folder / f"{name}.dic").read_text("utf-8-sig").splitlines()[1:]
        yield from map(suffixes.forms, filter(str.strip, entries))
    for package, name in ENGLISH if language == "en" else []:
        by_start = defaultdict(
            set
        )  # these lists have no rules, so a family is words that start alike
        for word in (sources.debian(package) / "usr/share/dict" / name).read_text("utf-8").split():
            by_start[word[:6]].add(word)
        yield from by_start.values()


def _single_words(family: set[str]) -> Iterator[set[str]]:
    """The forms, cut at their hyphens: "fazê-las" gives "fazê-", and apart from it "las-"."""
    cut = [plain(form).split("-") for form in family if form.islower() or "-" in form]
    yield {parts[0] + "-" if parts[1:] else parts[0] for parts in cut}
    for part in {part for parts in cut for part in parts[1:]}:
        yield {part + "-"}


def rare_forms(sources: Sources, language: str, listed: set[str]) -> dict[str, set[str]]:
    """The endings of each stem that makes some word that is not `listed`."""
    endings: dict[str, set[str]] = defaultdict(set)
    for family in families(sources, language):
        for forms in _single_words(family):
            forms = {form for form in forms if form.removesuffix("-").isalpha()}
            if any(form.removesuffix("-") not in listed for form in forms):
                stem = commonprefix([form.removesuffix("-") for form in forms])
                endings[stem].update(form.removeprefix(stem) for form in forms)
    return endings


def lines(endings: dict[str, set[str]]) -> list[str]:
    """A line for each set of endings: those, a tab, and the stems that take them."""
    stems = defaultdict(list)
    for stem in sorted(endings):
        stems[" ".join(sorted(endings[stem]))].append(stem)
    return [f"{taken}\t{' '.join(stems[taken])}" for taken in sorted(stems)]
