"""Word lists: telling their layouts apart."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from os import PathLike

from ..arguments import check_choice, check_int, check_type
from ..errors import BadFile
from . import columns, rows
from .columns import Column, Table, read_table
from .json_rows import as_array, json_rows, parse_json
from .report import Entries, Log
from .rows import SAMPLE, is_number, unquoted
from .source import File, Source

WordSource = File | Iterable[str]  # a file of words, or the words themselves

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
_ASSIGNMENT = r"(?m)^[\w .:<>\[\]]{1,80}(?:=|<-|default) *\w*[\[({]"  # const words = [
_DEFINED = re.compile(r"([^\W\d_]+)\s+(?![,;|\d])(\S+ [^\t]*\D)$")  # CAT a small pet [n -S]
_MARKED = re.compile(r"[^\W\d_]+[*+$#][\d, ]*$")  # plump*3,1


def read_words(
    source: Source, column: Column = None, rank_by: Column = None, separator: str | None = None
) -> Entries:
    """A file's entries. `Lexicon.load` explains the options."""
    for option, value in ("column", column), ("rank_by", rank_by):
        if not isinstance(value, str | None):
            check_int(option, value, 0)
    check_choice("separator", separator, [None, *"\t;|, :=/-"])
    asked = column is not None or rank_by is not None
    text = source.text()
    if (data := parse_json(source, text)) is not None:
        table = json_rows(as_array(source, data, column))
        if not table or (not asked and max(map(len, table)) == 1):
            return Entries([], [row[0] for row in table], source)
        return read_table(source, ((None, row) for row in table), column, rank_by)

    lines = rows.lines_of(text)
    sample = list(islice(filter(None, map(str.strip, lines)), SAMPLE))
    entries = [] if separator or column or not sample else _without_notes(source, lines, sample)
    if entries or not sample:
        return Entries([], entries, source)
    separator = separator or _separator(sample)
    if separator is None and not (column or rank_by):
        return Entries([], _one_a_line(source, lines), source)
    if separator == " ":
        source.detected.append("separated by spaces")
        split = rows.split_at_spaces(lines, sample)
    else:
        source.detected.append(f"separated by {_SEPARATORS.get(separator or ',', separator)}")
        split = rows.split(source, lines, separator or ",")
    first = list(islice(split, SAMPLE))
    table, split = [cells for _, cells in first], chain(first, split)
    if table and (asked or not _only_words(table, sample)):
        return read_table(source, split, column, rank_by)
    if len(table) > 1:
        source.notes.append("every cell is read as a word; if this is a table, give column=")
    cells = (cell for _, row in split for cell in row if cell)
    return Entries([], [unquoted(part) for cell in cells for part in cell.split("\n")], source)


def read_option(option: str, given: WordSource, log: Log) -> list[str]:
    """The words of an option such as `avoid=`, most frequent first if a file has counts."""
    if not isinstance(given, str | PathLike):
        check_type(option, given, Iterable, '"words.txt" or ["lion", "pion"]')
        return list(given)
    try:
        ranked, unranked, second = read_words(Source(given))
    except BadFile as error:
        remedy = f"{error.remedy}. To give this file options, pass {option}=Lexicon.load(file, ...)"
        raise BadFile(error.file, error.cause, remedy, line=error.line) from None
    log.files += second.files
    return ranked + unranked


def _without_notes(source: Source, lines: list[str], sample: list[str]) -> list[str]:
    """The words of a program or of a dictionary, without what stands round them. Otherwise []."""
    if re.search(_ASSIGNMENT, "\n".join(sample)):
        arrays = re.findall(rf"{_ASSIGNMENT}((?:{_QUOTED}|[\s,])++)[\])}}]", "\n".join(lines))
        if quoted := re.findall(_QUOTED, " ".join(arrays)):
            source.detected.append("an array in a program")
            return [entry[1:-1] for entry in quoted]
    if sample[0].isdecimal() and any(re.match(r"[^\s/]+(/\w|\s+\w\w:)", s) for s in sample):
        source.detected.append("hunspell dictionary")  # a count, then lines such as lion/S po:nom
        source.notes.append("it holds stems only; hunspell's unmunch adds plurals and verb forms")
        return _before(r"(?<!\\)/|\t| \w\w:", lines)[1:]
    if "\t" in sample[0] and columns.names_words(sample[0].split("\t")):
        return []  # a table, with a header
    sample = [line for line in sample if line[0].isalpha()]
    defined = filter(None, map(_DEFINED.match, sample))
    if 2 * sum(m[1].isupper() and not m[2].isupper() for m in defined) > len(sample):
        source.detected.append("a word in capitals and its definition on each line")
        return [w if (w := line.split()[0]).isupper() else line for line in lines if line.strip()]
    if 4 * sum(bool(_MARKED.match(line)) for line in sample) > len(sample):
        source.detected.append("a word and its marks on each line")
        return _before(r"[*+$#]|\s[\d,\s]*$", lines)
    return []


def _before(ending: str, lines: list[str]) -> list[str]:
    """What each line holds before `ending`. A line that starts with it is a comment."""
    split = re.compile(ending).split
    return [start for line in lines if (start := split(line, maxsplit=1)[0].strip())]


def _separator(sample: list[str]) -> str | None:
    """What most lines are cut by, or None. The later lines count, since titles come first."""
    later = [re.sub(r'"[^"]*"', "x", line) for line in sample[len(sample) // 2 :]]
    marks = [mark for mark in _SEPARATORS if 2 * sum(mark in line for line in later) > len(later)]
    for mark in (mark for mark in _SEPARATORS if mark in sample[0]):
        in_half = 2 * sum(mark in line for line in sample) >= len(sample)
        if in_half or columns.names_words(sample[0].split(mark)):
            marks.append(mark)
    if marks[:1] in ([], [","]) and 2 * sum(map(_has_count, later)) > len(later):
        return " "  # any comma is a decimal comma
    return marks[0] if marks else None


def _has_count(line: str) -> bool:
    words = [part for part in line.split() if not is_number(part)]
    return 0 < len(words) < len(line.split()) and not any("," in word for word in words)


def _only_words(table: Table, lines: list[str]) -> bool:
    """Is this a run of words, wrapped like a paragraph, rather than a table?"""
    *above, last = table
    if not above and len(last) > 2:
        return len(last) > 10 or not columns.is_header(last)
    if columns.numeric_columns(table):
        return False
    if not above or not any(any(row[1:]) for row in table):
        return not columns.is_header(table[0])
    # Several rows of words. A table keeps its width; a paragraph is ragged, or runs on.
    width = max(map(len, table))
    ragged = min(map(len, table)) < width
    quoted = all(line[0] in "\"'“«" and line.rstrip(",; ")[-1:] in "\"'”»" for line in lines[-2:])
    if last[-1] and not any(row[-1] for row in above) and (quoted or ragged):
        return True  # every line but the last ends with a separator
    if any(columns.names_words(row) and len(row) == width for row in table[:5]):
        return quoted and ragged
    if quoted:
        return ragged or len(table) <= width or '", "' in lines[0]
    short_end = "," in lines[0] and len(last) < min(map(len, above))
    prose = ", " in lines[0] and (ragged or not table[0][-1])
    return (short_end or prose) and width > 2 and len(columns.word_columns(table)) > 1


def _one_a_line(source: Source, lines: list[str]) -> list[str]:
    source.detected.append("one word a line")
    entries = [e if e.isalpha() else _bare(e) for line in lines if (e := line.strip())]
    if columns.names_words(entries[:1]):
        name = entries[0]
        source.notes.append(f"{name!r} is read as a word; if it is a header, pass column={name!r}")
    return entries


def _bare(entry: str) -> str:
    """An entry without its quotes, or the bullet of a list."""
    return unquoted(entry[2:].lstrip() if entry[:2] in ("- ", "* ", "• ", "•\t") else entry)
