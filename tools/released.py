"""Fingerprint what the first two releases handed out: python -m tools.released

Their notebooks carry no record of their own cells, which `wordlab update` needs to tell them from
a student's. So each release is taken from git, and writes each of its editions.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from wordlab_kit.editions.notebooks import digest, read_notebook
from wordlab_kit.editions.origins import RELEASED, listing

ROOT = Path(__file__).resolve().parent.parent
# Each release's languages, and how it writes an edition.
RELEASES = {
    "7d740c1": (["en"], "editions", "students={students}"),
    "3ceed00": (["en", "fr", "pt"], "folders", "students={students}, language={language!r}"),
}


def check_out(release: str, folder: Path) -> None:
    archive = folder.with_suffix(".zip")
    subprocess.run(["git", "archive", "--output", archive, release], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)


def write_edition(checkout: Path, language: str, *, students: bool) -> Path:
    _languages, module, options = RELEASES[checkout.name]
    folder = checkout / f"{language}-{'students' if students else 'worked'}"
    options = options.format(students=students, language=language)
    code = f"from wordlab.course.{module} import *; copy_course(Path({folder.name!r}), {options})"
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run([sys.executable, "-c", code], cwd=checkout, env=environment, check=True)
    return folder


def listings(students: Path, worked: Path) -> dict[str, str]:
    names = sorted(path.relative_to(worked).as_posix() for path in worked.rglob("*.ipynb"))
    return {
        name: listing(read_notebook(students / name), read_notebook(worked / name))
        for name in names
    }


def main() -> None:
    notebooks: dict[str, dict[str, dict[str, str]]] = {release: {} for release in RELEASES}
    pictures = set()
    with tempfile.TemporaryDirectory() as scratch:
        for release, (languages, _module, _options) in RELEASES.items():
            checkout = Path(scratch, release)
            check_out(release, checkout)
            for language in languages:
                students = write_edition(checkout, language, students=True)
                worked = write_edition(checkout, language, students=False)
                notebooks[release][language] = listings(students, worked)
                pictures |= {digest(path.read_bytes()) for path in worked.glob("pictures/*")}
    released = {"notebooks": notebooks, "pictures": " ".join(sorted(pictures))}
    RELEASED.write_bytes(json.dumps(released, indent=1).encode() + b"\n")


if __name__ == "__main__":
    main()
