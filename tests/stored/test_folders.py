"""In each zip, a student has answered the first exercise of chapter 1, and added a note."""

import json
import subprocess

import nbformat
import pytest

from tests.editions.toy import lab, read_only, run, sources  # noqa: F401
from tools import released
from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.notebooks import is_answer, text_of, with_english_stubs
from wordlab_kit.editions.origins import RELEASED, course_names

from . import contents, unpack

# ruff: noqa: F811
CHAPTER = "01_ladder_graphs.ipynb"
LANGUAGES = {"7d740c1": "en", "3ceed00": "fr"}


def today(name, students, language):
    return list(map(text_of, course_notebook(name, Edition(students, language))["cells"]))


@pytest.mark.parametrize("locked", [False, True])
@pytest.mark.parametrize("release", LANGUAGES)
def test_a_course_folder_opens_as_it_is(release, locked, tmp_path, lab, read_only):
    folder = unpack(f"course-{release}", tmp_path.resolve())
    before = contents(folder)
    assert b"my own answer" in before[folder / CHAPTER]
    if locked:
        read_only(folder)
    opened = lab(folder)
    assert opened["root"] == folder and contents(folder) == before
    assert (" update " in opened["said"]) != locked


@pytest.mark.parametrize("release", LANGUAGES)
def test_an_update_gives_todays_course_and_the_students_work(release, tmp_path, run):
    folder = unpack(f"course-{release}", tmp_path.resolve())
    (folder / ".wordlab.json").unlink(missing_ok=True)
    before, old = contents(folder), sources(folder / CHAPTER)
    run("update", folder)

    (kept,) = folder.rglob("*.old.ipynb")
    assert kept.read_bytes() == before[folder / CHAPTER]
    assert not any(b"BEGIN SOLUTION" in content for content in contents(folder).values())
    for name in set(course_names()) - {CHAPTER}:
        if folder / name in before:
            both = sources(folder / name), today(name, True, LANGUAGES[release])
            found, wanted = ([with_english_stubs(cell) for cell in cells] for cells in both)
            assert found == wanted  # a stub's language alone makes no new version
    new = today(CHAPTER, True, LANGUAGES[release])
    carried = [source for source in sources(folder / CHAPTER) if source in set(old) - set(new)]
    assert len(carried) == 2 and "my own answer" in "".join(carried)
    answers = filter(is_answer, nbformat.read(folder / CHAPTER, 4).cells)
    assert any("my own answer" in cell.source for cell in answers)


@pytest.mark.slow
@pytest.mark.parametrize("release", released.RELEASES)
def test_every_edition_of_a_release_is_known_and_updated(release, tmp_path, run):
    try:
        released.check_out(release, tmp_path / release)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("the history is not in this copy")
    for language, listings in json.loads(RELEASED.read_bytes())["notebooks"][release].items():
        folders = {
            students: released.write_edition(tmp_path / release, language, students=students)
            for students in (True, False)
        }
        assert released.listings(folders[True], folders[False]) == listings
        run("students", folders[False], status=2)
        for students, folder in folders.items():
            (folder / ".wordlab.json").unlink(missing_ok=True)
            run("update", folder)
            assert not [*folder.rglob("*.old.*"), *folder.rglob("*.new.*")]
            for name in listings:
                assert sources(folder / name) == today(name, students, language)
