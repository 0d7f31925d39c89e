"""Whose files are whose, in each layout, and what a bad zip can and cannot do."""

import unicodedata

import pytest

import wordlab as wl
from wordlab_kit.hand_ins import archives
from wordlab_kit.hand_ins.students import find_hand_ins

from .classroom import fill, zipped

ZOE = "Zoé Martin_7001_assignsubmission_file"
LAYOUTS = {
    "Moodle": {
        f"{ZOE}/TP1 (2).ipynb": ("Zoé Martin", "7001", "TP1 (2).ipynb"),
        f"{ZOE}/more/helper.py": ("Zoé Martin", "7001", "more/helper.py"),
        "Zoé Martin_7002_assignsubmission_file_/a.py": ("Zoé Martin", "7002", "a.py"),
        "Li_Wei_3_assignsubmission_onlinetext/text.html": ("Li_Wei", "3", "text.html"),
        "Default group_assignsubmission_file/a.py": ("Default group", "", "a.py"),
    },
    "Moodle, with one student": {f"{ZOE}/a.py": ("Zoé Martin", "7001", "a.py")},
    "Moodle, with no folders": {
        f"{ZOE}_my_ladder.ipynb": ("Zoé Martin", "7001", "my_ladder.ipynb"),
        "Participant_12_assignsubmission_file_a.py": ("Participant", "12", "a.py"),
    },
    "Canvas": {
        "martinzoe_LATE_7001_99_ladder.ipynb": ("martinzoe", "7001", "ladder.ipynb"),
        "martinzoe_LATE_7001_100_2_b.py": ("martinzoe", "7001", "2_b.py"),
        "souzajoão_7002_link.html": ("souzajoão", "7002", "souzajoão_7002_link.html"),
        "LATE_anon_aB3x9_101_a.py": ("anon", "aB3x9", "a.py"),
    },
    "nbgrader": {
        "submitted/ana/ladder/ladder.ipynb": ("ana", "", "ladder/ladder.ipynb"),
        "submitted/ana/ladder/timestamp.txt": ("ana", "", "ladder/timestamp.txt"),
        "source/ladder/ladder.ipynb": None,
        "nbgrader_config.py": None,
    },
    "loose": {
        "ana.py": ("ana", "", "ana.py"),
        "ana.ipynb": ("ana", "", "ana.ipynb"),
        "bob.ipynb.json": ("bob", "", "bob.ipynb.json"),
        "tp_1_2_cy.py": ("tp_1_2_cy", "", "tp_1_2_cy.py"),
        "tp_1_2_di.py": ("tp_1_2_di", "", "tp_1_2_di.py"),
        "eve/report.pdf": ("eve", "", "report.pdf"),
        "notes.txt": None,
        ".ipynb_checkpoints/ana-checkpoint.ipynb": None,
        "__MACOSX/._ana.py": None,
    },
}


def found(source):
    return {
        (hand_in.student.name, hand_in.student.id, name)
        for hand_in in find_hand_ins(source)
        for name in hand_in.files
    }


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("wrapper", ["", "Week 3/"])
def test_a_folder_and_its_zip_give_each_file_to_its_student(layout, wrapper, tmp_path):
    files = {wrapper + name: "pass" for name in LAYOUTS[layout]}
    fill(tmp_path, {"all.zip": zipped(files)})
    expected = set(filter(None, LAYOUTS[layout].values()))
    assert found(tmp_path / "all.zip") == found(fill(tmp_path / "all", files)) == expected


def test_a_name_that_a_mac_wrote_is_the_same_name(tmp_path):
    name = unicodedata.normalize("NFD", f"{ZOE}/a.py").encode()
    unmarked = zipped({"x" * len(name): "pass"}).replace(b"x" * len(name), name)
    assert found(fill(tmp_path, {"a.zip": unmarked}) / "a.zip") == {("Zoé Martin", "7001", "a.py")}


def test_a_students_own_zip_is_opened_and_a_bad_one_costs_only_them(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "FILE_MB", 1)
    files = {
        "ana.zip": zipped({"work\\a.py": "pass"}),
        "bomb.zip": zipped({f"{n}.py": b" " * 900_000 for n in range(9)}),
        "cut.zip": zipped({"a.py": "pass"})[:40],
        "huge.py": b" " * 1_000_001,
    }
    hand_ins = find_hand_ins(fill(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert {name: file.problem for h in hand_ins for name, file in h.files.items()} == {
        "ana.zip/work/a.py": "",
        "bomb.zip": "It is over 1 MB.",
        "cut.zip": "It is not a whole zip.",
        "huge.py": "It is over 1 MB.",
    }


@pytest.mark.parametrize("out", [".", "marks"])
def test_the_markers_own_files_are_no_hand_ins(out, tmp_path):
    own = {f"{out}/marking.jsonl": "", f"{out}/feedback.zip": zipped({"ana_1_2_a.ipynb": ""})}
    assert found(fill(tmp_path, {"ana.py": ""} | own)) == {("ana", "", "ana.py")}


def test_no_path_of_a_zip_leads_out_of_it(tmp_path):
    fill(tmp_path, {"all.zip": zipped({"../../ana/a.py": "", "/bob/../../b.py": ""})})
    assert found(tmp_path / "all.zip") == {("ana", "", "a.py"), ("bob", "", "b.py")}
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.py": "pass"})[:-30], "not a whole zip. Download it again"),
        (zipped({f"{n}.py": b" " * 600_000 for n in range(3)}), "over 1 MB"),
        (zipped({"notes.pdf": ""}), "no .py or .ipynb file"),
    ],
    ids=["cut", "too large", "no code"],
)
def test_a_download_that_cannot_serve_is_refused(content, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "TOTAL_MB", 1)
    with pytest.raises(wl.WordlabError, match=cause):
        find_hand_ins(fill(tmp_path, {"all.zip": content}) / "all.zip")
