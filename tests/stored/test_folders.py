"""In each folder, a student has answered the first exercise of chapter 1, and added a note."""

import os

import pytest

from wordlab_kit.cli import main

from . import contents, unpack


@pytest.mark.parametrize("release", ["7d740c1", "3ceed00"])
def test_a_course_folder_opens_with_its_work_untouched(release, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr("jupyterlab.labapp.main", started.append)
    monkeypatch.setenv("PATH", os.environ["PATH"])  # so that it is put back
    folder = unpack(f"course-{release}", tmp_path.resolve())
    before = contents(folder)
    assert b"my own answer" in before[folder / "01_ladder_graphs.ipynb"]
    assert main(["lab", str(folder)]) == 0
    assert f"--ServerApp.root_dir={folder}" in started[0]
    after = contents(folder)
    assert before.items() <= after.items()
    assert not any(b"BEGIN SOLUTION" in content for content in after.values())
