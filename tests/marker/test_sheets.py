"""The platforms' grade sheets, filled in."""

import csv
import io

import pytest

import wordlab as wl
from wordlab_kit.hand_ins.students import Student
from wordlab_kit.marker.sheets import read_sheet

from ..hand_ins.classroom import CANVAS_SHEET, moodle_sheet

ZOE, JOAO = Student("Zoé Martin", "7001", "moodle"), Student("João Souza", "7002", "moodle")
MOODLE = moodle_sheet({7001: "Zoé Martin", 7002: "João Souza", 7003: "Zoé Martin"})
FRENCH = """\
Identifiant;Nom complet;Statut;Groupe;Note;Note maximale;Commentaires
Participant7001;Zoé Martin;Remis;Groupe 1;;10,00;Très bien
Participant7002;João Souza;Remis;Groupe 1;;10,00;
Participant7003;Ana Lima;Remis;Groupe 2;;10,00;
"""


@pytest.fixture
def filled(tmp_path):
    """The cells that change, by their row's first cell and their heading, then the notes."""

    def filled(text, totals, column=None, encoding="utf-8", above="", project="ladder"):
        (tmp_path / "sheet.csv").write_bytes((above + text).encode(encoding))
        sheet = read_sheet(tmp_path / "sheet.csv", project, column)
        content, notes = sheet.filled(totals, 20)
        old, new = (
            list(csv.reader(io.StringIO(version.lstrip("\ufeff")), delimiter=sheet.separator))
            for version in (text, content.decode())
        )
        changes = {
            (before[0], heading): b
            for before, after in zip(old, new, strict=True)
            for heading, a, b in zip(old[0], before, after, strict=True)
            if a != b
        }
        return changes, notes

    return filled


def test_moodle_gets_the_marks_and_nothing_else_changes(filled):
    assert filled(MOODLE, {ZOE: 11, JOAO: None}) == ({("Participant 7001", "Grade"): "11"}, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_french_sheet_saved_by_a_spreadsheet_keeps_its_form(filled, encoding):
    changes, _ = filled(FRENCH, {ZOE: 11}, encoding=encoding, above="Notes du TP;;\n;;\n")
    assert changes == {("Participant7001", "Note"): "5,5"}


def test_a_groups_number_is_not_taken_for_a_participants(filled):
    changes, _ = filled(FRENCH, {Student("Groupe 1", "7003", "moodle"): 20})
    assert changes == {("Participant7001", "Note"): "10", ("Participant7002", "Note"): "10"}


def test_an_anonymous_participant_is_found_by_number(filled):
    changes, _ = filled(MOODLE, {Student("Participant", "7003", "moodle"): 0})
    assert changes == {("Participant 7003", "Grade"): "0"}


def test_a_grade_that_is_there_stays_and_a_doubtful_row_is_left(filled):
    sheet = MOODLE.replace('grading",,', 'grading",14.00,', 1)
    totals = {ZOE: 11, Student("Zoé Martin"): 3, Student("souza.joao"): 7, JOAO._replace(id="1"): 1}
    assert filled(sheet, totals) == (
        {("Participant 7002", "Grade"): "7"},
        [
            "Zoé Martin (7001) keeps 14.00 in the sheet. Empty that cell to get 11.",
            "Zoé Martin has no row of their own in the grade sheet.",
            "João Souza (1) has no row of their own in the grade sheet.",
        ],
    )


def test_canvas_gets_the_marks_in_the_assignments_column_on_its_scale(filled):
    totals = {Student("souzajoao", "7002", "canvas"): 11}
    expected = ({("Souza, João", "Ladder project (5012)"): "22"}, [])
    assert filled(CANVAS_SHEET, totals) == expected
    assert filled(CANVAS_SHEET, totals, column="ladder PROJECT", project="pot") == expected
    with pytest.raises(wl.BadFile, match=r"--column and one of 'Quiz 1 \(5011\)', 'Ladder"):
        filled(CANVAS_SHEET, totals, project="pot")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,mark\nAna,3\n", "not Moodle's grading worksheet or Canvas's gradebook"),
        ("", "not Moodle's"),
        (MOODLE.replace("Maximum Grade", "Scale"), "its grades are a scale"),
        (MOODLE.replace("20.00", "n/a"), "highest grade"),
        (MOODLE.replace("Status,Grade", "Status,Ocena"), "--column"),
    ],
    ids=range(5),
)
def test_a_sheet_that_would_need_a_guess_is_refused(filled, text, cause):
    with pytest.raises(wl.BadFile, match=cause):
        filled(text, {})
