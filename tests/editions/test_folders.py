"""`wordlab lab`, `students` and `solutions`: which folder, which edition, and nothing replaced."""

import gettext
import os
import shutil

import pytest

from tests.stored import contents
from wordlab import i18n

from .toy import CHAPTER, PROJECT, TOUR, chapter, code, edit, leaks, listed, read, sources, write

WHOLE = [".wordlab.json", TOUR, CHAPTER, "pictures/sum.png", PROJECT]


def record(path):
    return read(path).metadata.wordlab


def test_a_learner_starts_in_the_student_edition_alone(home, lab):
    options, own = lab("--port", "8890", "--no-browser"), home / "wordlab-course"
    assert options["root"] == own and options["--port"] == "8890" and "--no-browser" in options
    assert options["--LabApp.default_url"] == f"/lab/tree/{TOUR}"
    assert listed(own) == WHOLE and not leaks(own)
    edit(own / CHAPTER, double="my work")
    assert lab()["root"] == own and "my work" in sources(own / CHAPTER)


def test_each_notebook_says_what_it_is(home, run):
    run("students", "a", "--language", "FR")
    run("solutions", "b")
    for path, said in [(home / "a" / PROJECT, ["fr", True]), (home / "b" / PROJECT, ["en", False])]:
        assert [record(path)[key] for key in ("notebook", "language", "students")] == [
            PROJECT,
            *said,
        ]


@pytest.mark.parametrize("holds", ["nothing", "no file", "a notebook of one's own"])
def test_a_named_folder_with_no_course_gets_the_student_edition(home, lab, holds):
    if holds != "nothing":
        (home / "c").mkdir()
    if holds == "a notebook of one's own":
        write(home / "c" / "Untitled.ipynb", [code("1 + 1")])
    assert lab("c")["root"] == home / "c"
    assert set(WHOLE) <= set(listed(home / "c")) and not leaks(home)


def test_solutions_are_added_when_asked_for_and_only_to_what_is_there(home, lab, run):
    run("students", "c", "--language=pt")
    (home / "c" / PROJECT).unlink()
    lab("c", "--solutions")
    assert leaks(home / "c") == [f"solutions/{CHAPTER}"]
    assert record(home / "c" / "solutions" / CHAPTER).language == "pt"
    shutil.rmtree(home / "c" / "solutions")
    lab("c")
    assert not leaks(home)


def test_the_editions_are_never_mixed(home, lab, run):
    run("solutions", "worked")
    lab("own", "--solutions")
    run("students", "handout")
    write(home / "mine" / "week1" / "a" / "b.ipynb", chapter())
    before = contents(home)
    assert leaks(home / "worked") == [CHAPTER, PROJECT]
    for folder in ("worked", "own", "mine", "."):
        assert "holds solutions" in run("students", folder, status=2)
    assert "holds the student edition" in run("solutions", "handout", status=2)
    assert "already" in lab("worked", "--solutions")["said"]
    assert contents(home) == before


def test_a_pasted_solution_does_not_make_a_worked_folder(home, run):
    run("students", "c")
    edit(home / "c" / CHAPTER, double=chapter()[3].source, halve=chapter()[6].source)
    (home / "c" / ".wordlab.json").unlink()
    (home / "c" / PROJECT).unlink()
    run("students", "c")  # as a hub does at each start
    assert leaks(home / "c") == [CHAPTER]


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("inside", [".", "projects", "pictures"])
def test_inside_a_course_that_course_is_opened(home, lab, run, monkeypatch, marked, inside):
    run("students", "tp")
    if not marked:
        (home / "tp" / ".wordlab.json").unlink()
    before = contents(home)
    monkeypatch.chdir(home / "tp" / inside)
    assert lab()["root"] == home / "tp" and contents(home) == before


def test_a_part_of_a_hand_out_or_the_folder_round_it_opens_the_hand_out(home, lab, run):
    run("students", "tp")
    before = contents(home)
    for arguments in ([], ["."], ["tp/projects"]):
        assert lab(*arguments)["root"] == home / "tp"
    assert contents(home) == before
    run("students", "tp2")
    before = contents(home)
    assert lab(".")["root"] == home and contents(home) == before


@pytest.mark.parametrize("nearby", ["the solutions", "another class's exercises"])
def test_a_lone_folder_nearby_is_opened_only_if_it_is_a_hand_out(home, lab, run, nearby):
    if nearby == "the solutions":
        run("solutions", "worked")
    else:
        write(home / "another-class" / "ps1.ipynb", chapter()[3:5])
    assert lab()["root"] == home / "wordlab-course"


def test_a_teachers_folders_and_stray_notebooks_are_not_taken_for_ones_course(home, lab, run):
    run("solutions", "worked")
    run("students", "to-hand-out")
    assert lab()["root"] == home / "wordlab-course"
    shutil.copy(home / "wordlab-course" / CHAPTER, home)
    assert lab()["root"] == home / "wordlab-course"


def test_a_checkout_keeps_ones_copy_at_its_top_and_its_sources_as_they_are(
    master, home, lab, run, monkeypatch
):
    (master.parent / "wordlab").mkdir()
    (master.parent / "wordlab" / "__init__.py").touch()
    before = contents(master)
    for place in (home, master.parent, master, master / "projects"):
        monkeypatch.chdir(place)
        assert lab()["root"] == master.parent / "wordlab-course"
    assert lab(master)["root"] == master
    assert "copies are made from" in run("update", master, status=2)
    assert contents(master) == before


def test_a_part_of_the_course_stays_a_part_and_keeps_its_language(home, lab, run):
    run("students", "c", "--language", "fr")
    for name in (".wordlab.json", TOUR, PROJECT):
        (home / "c" / name).unlink()
    before = contents(home)
    assert lab("c")["--LabApp.default_url"] == f"/lab/tree/{CHAPTER}"
    run("students", "c", "--language", "pt", status=2)
    assert contents(home) == before
    run("students", "c")
    assert 'LANGUAGE = "fr"' in sources(home / "c" / TOUR)


def test_each_language_has_its_own_folder(home, lab):
    assert lab("--language", "fr")["root"] == lab()["root"] == home / "wordlab-course-fr"
    assert lab("--language", "pt")["root"] == home / "wordlab-course-pt"


def test_a_command_speaks_its_folders_language(home, lab, run, monkeypatch):
    class Tagged(gettext.NullTranslations):
        def gettext(self, message):
            return f"[{i18n.language}] {message}"

        def ngettext(self, singular, plural, n):
            return self.gettext(plural)

    monkeypatch.setattr(i18n, "_messages", lambda code: Tagged())
    said = run("students", "c", "--language=pt") + lab("c")["said"] + run("update", "c")
    said += run("students", "d", "--from", "c") + run("solutions", "c", status=2)
    assert all("[pt]" in line for line in said.splitlines()) and i18n.language == "en"


@pytest.mark.parametrize("cut", range(1, 7))
def test_a_write_cut_anywhere_is_finished_in_its_language(home, lab, run, monkeypatch, cut):
    calls, replace = [], os.replace

    def cutting(old, new):
        calls.append(new)
        if len(calls) == cut + 1:
            raise KeyboardInterrupt
        replace(old, new)

    monkeypatch.setattr(os, "replace", cutting)
    run("students", "c", "--language=fr", status=130)
    lab("c")
    assert [name for name in listed(home / "c") if not name.endswith(".png")] == [
        name for name in WHOLE if not name.endswith(".png")
    ]
    assert {record(home / "c" / name).language for name in (TOUR, CHAPTER, PROJECT)} == {"fr"}


def test_an_empty_notebook_is_written_again_and_a_damaged_one_is_kept(home, lab, run):
    run("students", "c", "--language=fr")
    (home / "c" / CHAPTER).write_text("")
    (home / "c" / PROJECT).write_text('{"cells": [')
    (home / "c" / ".wordlab.json").write_text("")
    lab("c")
    run("students", "c")
    assert record(home / "c" / CHAPTER).language == "fr"
    assert (home / "c" / PROJECT).read_text() == '{"cells": ['


def test_a_read_only_folder_opens_with_a_warning(home, lab, run, read_only):
    run("students", "c")
    assert "read-only" not in lab("c")["said"]
    read_only(home / "c" / CHAPTER)
    assert f"cannot be saved: {CHAPTER}" in lab("c")["said"]
    (home / "c" / TOUR).write_text("")
    read_only(home / "c")
    assert "nothing can be saved" in lab("c")["said"]
    assert "read-only" in run("update", "c", status=2)
    assert "Cannot write" in run("students", "c", status=2)


def test_a_file_is_no_folder(home, run):
    (home / "c").write_text("my work")
    assert "Choose a folder" in run("students", "c", status=2)
    assert "is a file" in run("lab", "c", status=2)
    assert (home / "c").read_text() == "my work"
