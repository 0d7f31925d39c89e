"""Lists whose words stand among other things: programs, hunspell's files and dictionaries."""

import re
from itertools import islice

from ..i18n import _
from .headers import word_headings
from .losses import FORBIDDEN
from .source import Source

_QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
_ASSIGNMENT = r"(?m)^[\w .:<>\[\]]{1,80}(?:=|<-|default) *\w*[\[({]"  # const words = [
_FLAGGED = re.compile(r"[^\s/]++(/\S|\s+\w\w:)")  # lion/S, or lion po:nom
_DEFINED = re.compile(r"([^\W\d_]+)\s+(?![,;|\d])(\S+ [^\t]*\D)$")  # CAT a small pet [n -S]
_MARKED = re.compile(r"[^\W\d_]+[*+$#][\d, ]*$")  # plump*3,1


def dictionary_words(source: Source, lines: list[str], sample: list[str]) -> list[str] | None:
    """The words, if the file has one of these layouts. `sample` is its first lines."""
    if quoted := _in_arrays(lines, sample):
        source.detected.append(_("an array in a program"))
        return [entry[1:-1] for entry in quoted]
    if _is_hunspell(lines, sample[0]):
        source.detected.append(_("hunspell dictionary"))
        source.notes.append(_("it holds stems only; hunspell's unmunch adds their other forms"))
        return _stems(source, lines)
    if "\t" in sample[0] and word_headings(sample[0].split("\t")):
        return None  # a table, with a header

    entries = [line for line in sample if line[0].isalpha()]
    if 2 * sum(map(_is_definition, entries)) > len(entries):
        source.detected.append(_("a word in capitals and its definition on each line"))
        return [_headword(line) for line in lines if line.strip()]
    if 4 * sum(bool(_MARKED.match(line)) for line in entries) > len(entries):
        source.detected.append(_("a word and its marks on each line"))
        return _before(r"[*+$#]|\s[\d,\s]*$", lines)
    return None


def _in_arrays(lines: list[str], sample: list[str]) -> list[str]:
    """The quoted strings of the arrays that a program assigns."""
    if not re.search(_ASSIGNMENT, "\n".join(sample)):
        return []
    arrays = re.findall(rf"{_ASSIGNMENT}((?:{_QUOTED}|[\s,])++)[\])}}]", "\n".join(lines))
    return re.findall(_QUOTED, " ".join(arrays))


def _is_definition(line: str) -> bool:
    match = _DEFINED.match(line)
    return match is not None and match[1].isupper() and not match[2].isupper()


def _headword(line: str) -> str:
    """The word in capitals. Any other line, such as a title, stays whole, to be set aside."""
    word = line.split()[0]
    return word if word.isupper() else line


def _before(ending: str, lines: list[str]) -> list[str]:
    """What each line holds before `ending`. A line that starts with it is a comment."""
    split = re.compile(ending).split
    starts = (split(line, maxsplit=1)[0].strip() for line in lines)
    return [start for start in starts if start]


def _is_hunspell(lines: list[str], first: str) -> bool:
    """It starts with a rough count of its lines, some of which have flags."""
    if not first.isdecimal():
        return False
    flagged = sum(1 for line in lines if _FLAGGED.match(line))
    counts_its_lines = len(lines) / 2 <= float(first) <= 2 * len(lines)
    return flagged > (0 if counts_its_lines else len(lines) / 20)


def _stems(source: Source, lines: list[str]) -> list[str]:
    """The stems of a hunspell dictionary, but for those that its .aff file forbids."""
    affixes = _Affixes(source)
    stems = []
    for entry in islice(_before(r"\t| \w\w:", lines), 1, None):
        stem, _slash, flags = entry.partition("/")
        if affixes.forbid(flags):
            source.set_aside(FORBIDDEN, stem)
        elif stem:  # a line that starts with / is a comment
            stems.append(stem)
    return stems


class _Affixes:
    """What the .aff file beside a dictionary says of its flags. With no such file, nothing."""

    def __init__(self, dictionary: Source) -> None:
        path = dictionary.files[0].with_suffix(".aff")
        text = ""
        if path.is_file() and path.stat().st_size:
            text = Source(path, dictionary.encoding).text()
            dictionary.files += (path,)
        self.forbidden = set(re.findall(r"(?m)^(?:FORBIDDENWORD|ONLYINCOMPOUND)[ \t]+(\S+)", text))
        # A flag is one character, or two, or a number. "AF" lines number whole sets of flags.
        style = re.search(r"(?m)^FLAG[ \t]+(long|num)", text)
        self.flag = re.compile({"long": "..", "num": r"\d+"}[style[1]] if style else ".")
        sets = re.findall(r"(?m)^AF[ \t]+(\S+)", text)  # the first only counts the others
        self.sets = {str(number): flags for number, flags in enumerate(sets) if number}

    def forbid(self, flags: str) -> bool:
        if not self.forbidden:
            return False
        flags = flags.partition(" ")[0]
        return not self.forbidden.isdisjoint(self.flag.findall(self.sets.get(flags, flags)))
