"""`wordlab update`: the new version whole, all of the student's work, and nothing of the old."""

import json
import os
import shutil

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_notebook, new_output

from tests.stored import contents
from wordlab_kit.editions.merging import merge
from wordlab_kit.editions.origins import origin_of, stamped
from wordlab_kit.editions.students import student_edition

from .toy import (
    CHAPTER,
    PROJECT,
    TOUR,
    chapter,
    code,
    edit,
    exercise,
    leaks,
    listed,
    read,
    sources,
    text,
    write,
)

MINE = "def double(n):\n    return 2 * n"
OLD = CHAPTER.replace(".ipynb", ".old.ipynb")


@pytest.fixture
def own(home, run):
    run("students", "wordlab-course")
    return home / "wordlab-course"


@pytest.fixture
def fresh(home, run):
    """The cells of the chapter, as it would be handed out now."""

    def fresh():
        shutil.rmtree(home / "fresh", ignore_errors=True)
        run("students", "fresh")
        return sources(home / "fresh" / CHAPTER)

    return fresh


def test_a_notebook_that_was_only_run_and_saved_is_replaced(master, own, run, lab, fresh):
    notebook = read(own / CHAPTER)
    notebook.cells[2].outputs = [new_output("stream", text="10")]
    notebook.cells[2].source += "  \n"
    notebook.cells[2].metadata |= {"tags": [], "scrolled": True}
    notebook.cells.append(code(""))
    notebook.metadata.kernelspec = {"name": "mine", "display_name": "Mine"}
    nbformat.write(notebook, own / CHAPTER)
    before = contents(own)
    assert "new version" not in lab()["said"] and "nothing new" in run("update")
    assert contents(own) == before

    write(master / CHAPTER, chapter("Better sums"))
    assert "1 notebook has a new version" in lab()["said"] and contents(own) == before
    assert f"{CHAPTER}: replaced" in run("update")
    assert sources(own / CHAPTER) == fresh() and contents(own).keys() == before.keys()
    assert read(own / CHAPTER).metadata.kernelspec.name == "mine"
    assert "new version" not in lab()["said"] and "nothing new" in run("update")


def test_answers_notes_and_edits_are_carried_through_two_updates(master, own, run, fresh):
    edit(own / CHAPTER, double=MINE, size="size = 99", middle=[text("My note")])
    for title, kept in [("Better sums", OLD), ("Best sums", OLD.replace("old", "old-2"))]:
        before = (own / CHAPTER).read_bytes()
        write(master / CHAPTER, chapter(title))
        said = run("update")
        new = fresh()
        assert sources(own / CHAPTER) == [
            *new[:2],
            "size = 99",
            MINE,
            *new[4:6],
            "My note",
            *new[6:],
        ]
        assert (own / kept).read_bytes() == before and kept in said
        assert "1 answer is carried" in said and "2 cells that you added or edited" in said
    assert read(own / CHAPTER).cells[3].metadata.nbgrader.grade_id == "double"


def test_an_edit_cannot_undo_a_correction_or_a_check(master, own, run):
    edit(own / CHAPTER, size="size = 99", **{"double-check": "pass"})
    edit(master / CHAPTER, size="size = 11")
    assert "2 cells that you edited are set aside" in run("update")
    kinds = {cell.source: cell.cell_type for cell in read(own / CHAPTER).cells}
    assert kinds["size = 11"] == kinds["check(double)"] == "code"
    assert kinds["size = 99"] == kinds["pass"] == "raw"


def test_an_id_that_now_means_another_cell_misleads_nothing(master, own, run, fresh):
    edit(own / CHAPTER, size="size = 99")
    cells = chapter()
    cells[2].id, cells[5].id = "middle", "size"
    write(master / CHAPTER, [*cells, text("The end.")])
    run("update")
    assert sources(own / CHAPTER) == [s.replace("size = 10", "size = 99") for s in fresh()]


def test_a_changed_exercise_is_shown_and_a_retired_one_keeps_its_answer(master, own, run):
    edit(own / CHAPTER, double=MINE, halve="def halve(n):\n    return n / 2")
    write(master / CHAPTER, [*chapter()[:3], *exercise("double", "n, times")])
    said = run("update")
    assert "double has changed" in said and "halve is gone" in said
    *_, answer, note, check, retired_note, retired = read(own / CHAPTER).cells
    assert answer.source == MINE and "def double(n, times):" in note.source
    assert "`halve` is gone" in retired_note.source and check.source == "check(double)"
    assert retired.source.endswith("n / 2") and retired.metadata == {}
    edit(master / CHAPTER, title="# Once more")
    run("update")
    assert note.source not in sources(own / CHAPTER) and retired.source in sources(own / CHAPTER)


def test_carried_code_keeps_its_imports_and_is_told_what_else_it_lost(master, own, run):
    answer = "def double(n):\n    return heapq.nlargest(1, [math.floor(2 * n)])[0] or size"
    edit(own / CHAPTER, imports="%time 1\nimport heapq, math, os", double=answer)
    edit(master / CHAPTER, imports="import string", size=None)
    assert "Your code uses size, which" in run("update")
    names = {"check": id}
    for cell in read(own / CHAPTER).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert names["double"](2.6) == 5 and "os" not in names


@pytest.mark.parametrize("slip", ["duplicated", "deleted and typed again", "metadata lost"])
def test_an_answer_is_found_after_a_slip(master, own, run, fresh, slip):
    notebook = read(own / CHAPTER)
    if slip == "duplicated":
        notebook.cells.insert(4, code(MINE, metadata=notebook.cells[3].metadata))
    else:
        notebook.cells[3] = code(MINE)
    if slip == "metadata lost":
        notebook.cells = [{**cell, "metadata": {}, "id": code("").id} for cell in notebook.cells]
    (own / CHAPTER).write_text(json.dumps(notebook))
    write(master / CHAPTER, chapter("Better sums"))
    run("update")
    new = fresh()
    assert sources(own / CHAPTER) == [*new[:3], MINE, *new[4:]]


def test_added_cells_wait_for_the_names_that_they_use(master, own, run):
    edit(own / CHAPTER, size=[code("twice = 2 * size")], middle=[code("print(twice)")])
    edit(master / CHAPTER, size=None, halve=[code("size = len('the rewritten chapter')")])
    run("update")
    assert sources(own / CHAPTER)[-3:] == ["twice = 2 * size", "print(twice)", "check(halve)"]


def test_a_tag_is_work_too(master, own, run):
    notebook = read(own / CHAPTER)
    notebook.cells[2].metadata.tags = ["league"]
    nbformat.write(notebook, own / CHAPTER)
    write(master / CHAPTER, chapter("Better sums"))
    run("update")
    assert read(own / CHAPTER).cells[2].metadata.tags == ["league"]


CHANGES = st.lists(st.sampled_from(["same", "same", "edit", "add", "drop"]), min_size=8, max_size=8)


def changed(cells, changes, by):
    result = []
    for number, (cell, change) in enumerate(zip(cells, changes)):
        if change == "edit":
            cell = {**cell, "source": f"{by}_{number} = 0\n" + "".join(cell["source"])}
        if change != "drop":
            result.append(cell)
        if change == "add":
            result.append(code(f"{by}_added_{number} = 0"))
    return result


def handed_out(cells):
    notebook = student_edition({**new_notebook(), "cells": cells})
    return stamped(notebook, CHAPTER, "en", students=True)


@given(CHANGES, CHANGES, st.permutations(range(8)), st.booleans())
def test_whatever_both_do_no_work_is_lost_and_no_old_cell_stays(student, course, order, renumber):
    def texts(cells):
        return ["".join(cell["source"]) for cell in cells]

    first = handed_out(chapter())
    old = {**first, "cells": changed(first["cells"], student, "student")}
    cells = changed([chapter()[n] for n in order], course, "course")
    if renumber:
        ids = [cell["id"] for cell in cells]
        cells = [{**cell, "id": id} for cell, id in zip(cells, reversed(ids))]
    new = handed_out(cells)
    merged = merge(old, origin_of(old), new).notebook
    assert len({cell["id"] for cell in merged["cells"]}) == len(merged["cells"])
    nbformat.validate(json.loads(json.dumps(merged)))

    result = texts(merged["cells"])
    work = [source for source in texts(old["cells"]) if "student_" in source]
    assert sorted(s for s in result if s.startswith("student_")) == sorted(work)
    assert not set(result) & set(texts(first["cells"])) - set(texts(new["cells"]))
    kept = {cell["id"]: "".join(cell["source"]) for cell in merged["cells"]}
    assert [id for id in kept if id in [c["id"] for c in new["cells"]]] == [
        cell["id"] for cell in new["cells"]
    ]
    for cell, source in zip(new["cells"], texts(new["cells"])):
        if kept[cell["id"]] != source:  # it is an answer, or an edit of this very text
            assert cell["metadata"].get("nbgrader", {}).get("solution") or (
                kept[cell["id"]].split("\n", 1)[1] == source
            )


def test_each_notebook_keeps_its_edition_and_language_and_none_is_added(master, home, run, lab):
    lab("c", "--language=fr", "--solutions")
    for name in (".wordlab.json", PROJECT):
        (home / "c" / name).unlink()
    (home / "c" / CHAPTER).rename(home / "c" / "zoé.ipynb")
    names = listed(home / "c")
    write(master / CHAPTER, chapter("Better sums"))
    assert PROJECT in run("update", "c")
    assert set(listed(home / "c")) - {".wordlab.json"} == set(names)
    assert leaks(home / "c") == [f"solutions/{CHAPTER}", f"solutions/{PROJECT}"]
    for name in ("zoé.ipynb", f"solutions/{CHAPTER}"):
        title, imports, *_ = sources(home / "c" / name)
        assert "Better sums" in title and '"fr"' in imports


def test_what_nbgrader_handed_out_gets_no_solution(master, home, run, fresh):
    run("solutions", "worked")
    released = student_edition(read(home / "worked" / CHAPTER))
    (home / "c").mkdir()
    (home / "c" / CHAPTER).write_text(json.dumps(released))
    write(master / CHAPTER, chapter("Better sums"))
    assert f"{CHAPTER}: replaced" in run("update", "c")
    assert sources(home / "c" / CHAPTER) == fresh()


def test_what_cannot_be_updated_is_left_and_named(master, own, run, read_only):
    (own / TOUR).write_text('{"cells": [')
    write(own / PROJECT, [code("my own")])
    write(master / CHAPTER, chapter("Better sums"))
    read_only(own / CHAPTER)
    before, said = contents(own), run("update")
    assert all(f"{name}: left as it is" in said for name in (TOUR, CHAPTER, PROJECT))
    assert contents(own) == before
    assert "no course" in run("update", "mistyped", status=2)


@pytest.mark.parametrize("cut", [0, 1])
def test_an_update_that_is_cut_loses_nothing(master, own, run, monkeypatch, cut):
    edit(own / CHAPTER, double=MINE)
    write(master / CHAPTER, chapter("Better sums"))
    before, calls, replace = (own / CHAPTER).read_bytes(), [], os.replace

    def full_disk(old, new):
        calls.append(new)
        if len(calls) == cut + 1:
            raise OSError(28, "No space left on device")
        replace(old, new)

    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space left" in run("update", status=2)
    assert (own / CHAPTER).read_bytes() == before
    run("update")
    assert MINE in sources(own / CHAPTER) and "Better" in sources(own / CHAPTER)[0]


def test_a_picture_is_replaced_unless_it_was_edited(master, own, run):
    picture = own / "pictures" / "sum.png"
    (master / "pictures" / "sum.png").write_text("second")
    run("update")
    assert picture.read_text() == "second"
    picture.write_text("my drawing")
    assert "nothing new" in run("update")
    (master / "pictures" / "sum.png").write_text("third")
    assert "yours is kept" in run("update") and "nothing new" in run("update")
    assert [picture.read_text(), picture.with_stem("sum.new").read_text()] == [
        "my drawing",
        "third",
    ]


@pytest.fixture
def taught(home, run):
    """A hand-out of the teacher's version of the chapter, with an answer in it. Then a new one."""
    write(home / "mine" / CHAPTER, [*chapter(), text("Hand in by Monday.", "due")])
    (home / "mine" / "data.csv").write_text("first")
    run("students", "c", "--from", "mine")
    edit(home / "c" / CHAPTER, double=MINE)
    edit(home / "mine" / CHAPTER, due="Hand in by Friday.")
    write(home / "mine" / "week2.ipynb", exercise("triple"))
    (home / "mine" / "data.csv").write_text("second")
    run("students", "unzipped/tp", "--from", "mine")
    return home / "c"


def test_the_course_does_not_replace_a_teachers_version(master, taught, run, lab):
    write(master / CHAPTER, chapter("Better sums"))
    (master / "pictures" / "sum.png").write_text("second")
    before = contents(taught)
    assert "--from" in run("update", "c") and "new version" not in lab("c")["said"]
    assert contents(taught) == before


@pytest.mark.parametrize("source", ["mine", "unzipped", "unzipped/tp"])
def test_a_teachers_new_hand_out_is_taken_whole(home, taught, run, source):
    run("update", "c", "--from", source)
    new = sources(home / "unzipped" / "tp" / CHAPTER)
    assert sources(taught / CHAPTER) == [*new[:3], MINE, *new[4:]]
    assert listed(taught) == [".wordlab.json", CHAPTER, OLD, "data.csv", "week2.ipynb"]
    assert (taught / "data.csv").read_text() == "second" and not leaks(taught)
    assert "nothing new" in run("update", "c", "--from", source)


@pytest.mark.parametrize("place", [".", "c"])
def test_one_downloaded_notebook_is_taken_under_any_name(home, taught, run, place):
    download = shutil.copy(home / "unzipped" / "tp" / CHAPTER, home / place / "01_sums (1).ipynb")
    run("update", "c", "--from", download)
    assert {MINE, "Hand in by Friday."} <= set(sources(taught / CHAPTER))


def test_a_teachers_hand_outs_with_no_record_lose_nothing(home, run):
    for name, due in [("c", "Monday"), ("new", "Friday")]:
        cells = [text(f"Due on {due}.", "due"), *exercise("triple"), *exercise("double")]
        (home / name).mkdir()
        notebook = student_edition(new_notebook(cells=[code("import wordlab", "start"), *cells]))
        (home / name / "tp.ipynb").write_text(json.dumps(notebook))
    edit(home / "c" / "tp.ipynb", double=MINE, start=[text("My note")])
    run("update", "c", "--from", "new")
    new, result = sources(home / "new" / "tp.ipynb"), sources(home / "c" / "tp.ipynb")
    assert result[:3] == [new[0], "My note", new[1]] and result[-4:] == [*new[2:4], MINE, new[5]]


def test_swapped_folders_do_not_cost_a_teacher_their_solutions(home, taught, run):
    before = (home / "mine" / CHAPTER).read_bytes()
    assert "holds the solutions" in run("update", "mine", "--from", "c")
    assert (home / "mine" / CHAPTER).read_bytes() == before
    assert "folder of its own" in run("update", "c", "--from", ".", status=2)
