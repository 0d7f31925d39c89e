"""The two routes to a working environment."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.mark.skipif(not (shutil.which("make") and Path("/bin/sh").exists()), reason="needs make")
def test_an_unsupported_python_is_pointed_to_conda(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    run = subprocess.run(
        ["make", "lab", "PYTHON=false"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode and "3.11 or later" in run.stdout and "conda env create" in run.stdout
    assert not (tmp_path / ".venv").exists()


def test_every_dependency_is_pinned_and_in_the_conda_environment():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = re.findall(r"^([\w-]+)==", (ROOT / "constraints.txt").read_text(), re.M)
    environment = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    conda = re.findall(r"^ +- ([\w-]+)", environment, re.M)
    names = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    assert names <= set(pinned) and names <= set(conda)
