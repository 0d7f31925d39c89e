"""Moodle's grading worksheet or Canvas's gradebook, and a copy of it with the marks filled in."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from wordlab.errors import BadFile
from wordlab.files.decoding import WESTERN, guess_encoding
from wordlab.i18n import _
from wordlab.text import fold

from ..hand_ins.students import Student, full_name

_MOST_BYTES = 20 * 10**6
# Moodle's headings are in the teacher's language.
_IDENTIFIER = {"identifier", "identifiant", "identificador", "identificacao", "identificativo"}
_NAME = {"fullname", "nomcomplet", "nomecompleto", "nombrecompleto", "student", "studentname"}
_GRADE = {"grade", "note", "nota", "calificacion", "bewertung", "valutazione"}
_MAXIMUM = {"maximumgrade", "notemaximale", "notamaxima", "calificacionmaxima", "bestwertung"}
_SCALE = {"scale", "bareme", "escala"}
_PARTICIPANT = re.compile(r"[^\W\d]+(?:[/(][^\W\d]+\)?)?\s*(\d+)")  # such as "Participant 7001"
_CANVAS_COLUMN = re.compile(r"(.*)\(\d+\)")  # such as "Ladder (5012)"
_NUMBER = re.compile(r"\d+([.,]\d*)?")


@dataclass
class Sheet:
    platform: str
    separator: str
    header: list[str]
    rows: list[list[str]]  # as wide as the header, at least
    ids: list[str]  # of each row. A row that is not a student's has none
    maxima: list[str]  # of each row, as written
    column: int  # of the marks

    def rows_of(self, student: Student) -> list[int]:
        """The student's row, or those of a group's members. A doubtful row is not among them."""
        numbered = [n for n, number in enumerate(self.ids) if number and number == student.id]
        if student.platform == "canvas":
            return numbered if self.platform == "canvas" else []
        name = _words(student.name)
        named = {
            n: place
            for n, row in enumerate(self.rows)
            for place, cell in enumerate(row)
            if self.ids[n] and name in (_words(cell), _words(cell.partition("@")[0]))
        }
        if student.platform == "moodle" and self.platform == "moodle":
            groups = [n for n in named if _key(self.header[named[n]]).startswith(("grup", "group"))]
            return groups or [n for n in numbered if n in named or not named]
        return list(named) if len(named) == 1 and not student.platform else []

    def name_of(self, student: Student) -> str:
        """Canvas runs a name together in its download, and has it whole here."""
        places = [n for n, heading in enumerate(self.header) if _key(heading) in _NAME]
        if student.platform == "canvas" and places and (rows := self.rows_of(student)):
            return self.rows[rows[0]][places[0]].strip() or student.name
        return student.name

    def filled(self, totals: dict[Student, int | None], out_of: int) -> tuple[bytes, list[str]]:
        """The copy, and what the teacher should know. A grade that is there already stays."""
        rows = [row.copy() for row in self.rows]
        notes: list[str] = []
        for student, total in totals.items():
            name = full_name(student)
            if not (found := self.rows_of(student)):
                notes.append(_("{name} has no row of their own in the grade sheet.", name=name))
            for n in found if total is not None else []:
                most = self.maxima[n] or str(out_of)
                grade, old = round((total or 0) * _number(most) / out_of, 2), rows[n][self.column]
                if old.strip() in ("", "-"):
                    comma = "," in most or (most.isdecimal() and self.separator == ";")
                    rows[n][self.column] = f"{grade:g}".replace(".", "," if comma else ".")
                elif not _NUMBER.fullmatch(old.strip()) or _number(old) != grade:
                    notes.append(
                        _(
                            "{name} keeps {old} in the sheet. Empty that cell to get {new:g}.",
                            name=name,
                            old=old,
                            new=grade,
                        )
                    )
        csv.writer(file := io.StringIO(), delimiter=self.separator).writerows([self.header, *rows])
        return file.getvalue().encode("utf-8-sig"), notes


def read_sheet(path: Path, assignment: str, column: str | None) -> Sheet:
    """`column` is the heading of the marks, or its start, if it cannot be told."""
    with path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    encoding = guess_encoding(content, WESTERN) if len(content) <= _MOST_BYTES else None
    text = content.decode(encoding, "replace") if encoding else ""
    for separator in ",;\t":
        try:
            table = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        except csv.Error:
            continue
        table = [row for row in table if "".join(row).strip()]
        for at, header in enumerate(table[:20]):  # there may be a title above it
            rows = [row + [""] * (len(header) - len(row)) for row in table[at + 1 :]]
            keys = [_key(heading) for heading in header]
            if "id" in keys and {"student", "studentname", "lastname"} & {*keys}:
                return _canvas(path, separator, header, rows, assignment, column)
            if _IDENTIFIER & {*keys} or (len(keys) > 3 and rows and _participant(rows[0][0])):
                return _moodle(path, separator, header, rows, column)
    raise BadFile(
        path,
        _("it is not Moodle's grading worksheet or Canvas's gradebook"),
        _("Download the sheet as CSV, and give it as it is"),
    )


def _moodle(
    path: Path, separator: str, header: list[str], rows: list[list[str]], column: str | None
) -> Sheet:
    keys = [_key(heading) for heading in header]
    if _SCALE & {*keys}:
        raise BadFile(path, _("its grades are a scale"), _("Set the assignment to points"))
    place = _column(path, header, [n for n, key in enumerate(keys) if key in _GRADE], column)
    id_place = next((n for n, key in enumerate(keys) if key in _IDENTIFIER), 0)
    ids = [_participant(row[id_place]) for row in rows]
    most = next((n for n, key in enumerate(keys) if key in _MAXIMUM), place + 1)  # it comes next
    maxima = [_maximum(path, row[most : most + 1]) if ids[n] else "" for n, row in enumerate(rows)]
    return Sheet("moodle", separator, header, rows, ids, maxima, place)


def _canvas(
    path: Path,
    separator: str,
    header: list[str],
    rows: list[list[str]],
    assignment: str,
    column: str | None,
) -> Sheet:
    places = [n for n, heading in enumerate(header) if _CANVAS_COLUMN.fullmatch(heading.strip())]
    named = [n for n in places if {*_words(assignment)} <= {*_words(header[n])}]
    place = _column(path, header, named or places, column)
    id_place = [_key(heading) for heading in header].index("id")
    ids = [re.sub(r"\.0+$", "", row[id_place].strip()) for row in rows]
    points = [
        row[place]
        for row, number in zip(rows, ids)
        if not number and "pointspossible" in map(_key, row)
    ]
    return Sheet(
        "canvas", separator, header, rows, ids, [_maximum(path, points)] * len(rows), place
    )


def _column(path: Path, header: list[str], likely: list[int], asked: str | None) -> int:
    found = likely
    if asked:
        keys = [_key(heading) for heading in header]
        found = [n for n, key in enumerate(keys) if key == _key(asked)]
        found = found or [n for n, key in enumerate(keys) if key.startswith(_key(asked))]
    if len(found) != 1:
        headings = tuple(repr(header[n]) for n in found or likely or range(len(header)))
        remedy = _("Give --column and one of {headings}", headings=headings)
        raise BadFile(path, _("it is not clear which column takes the marks"), remedy)
    return found[0]


def _maximum(path: Path, cells: list[str]) -> str:
    most = cells[0].strip() if cells else ""
    if not (_NUMBER.fullmatch(most) and _number(most)):
        cause = _("the assignment's highest grade is {text!r}, not a number above 0", text=most)
        raise BadFile(path, cause, _("Download the sheet as CSV, and give it as it is"))
    return most


def _participant(cell: str) -> str:
    found = _PARTICIPANT.fullmatch(cell.strip())
    return found[1] if found else ""


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, fold(heading)))


def _words(name: str) -> list[str]:
    """The same for "Zoé Martin", "Martin, Zoé" and "zoe.martin"."""
    return sorted(re.findall(r"[^\W_]+", fold(name)))
