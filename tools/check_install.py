"""Install wordlab as a user would, far from the checkout, and run the course there.

python -m tools.check_install wheel    from a wheel built now
python -m tools.check_install git      from the URL of this repository's last commit
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests import browser
from tests.stored import unpack

ROOT = Path(__file__).resolve().parent.parent

# Between them, these use each game and each library that any notebook imports.
SAMPLE = ["00_tour.ipynb", "05_word_vectors.ipynb", "fr/02_ladder_paths.ipynb"]


def install(route: str, scratch: Path) -> str:
    """Make an environment that has wordlab and no more, and return its Python."""
    venv.create(scratch / "env", with_pip=True)
    python = str(scratch / "env" / ("Scripts" if os.name == "nt" else "bin") / "python")
    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        subprocess.run(
            [python, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, ROOT], check=True
        )
        source = str(next(scratch.glob("wordlab-*.whl")))
    pins = ["-c", str(ROOT / "constraints.txt")]
    subprocess.run([python, "-m", "pip", "install", "-q", *pins, source], check=True)
    return python


def check_files(python: str, scratch: Path) -> None:
    """Every file of the package, the data and the notebooks is in the installation."""
    where = [python, "-c", "import wordlab; print(wordlab.__path__[0])"]
    package = Path(subprocess.check_output(where, cwd=scratch, text=True).strip())
    assert package.resolve().is_relative_to(scratch), package
    listing = ["git", "ls-files", "wordlab", "wordlab_kit", "data", "notebooks"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        root = package.parent if name.startswith("wordlab") else package
        assert (root / name).is_file(), name


def offline() -> list[str]:
    """A prefix that runs a command with loopback alone, where the system allows that."""
    prefix = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "offline"]
    if shutil.which("unshare") and not subprocess.call(
        [*prefix, "true"], stderr=subprocess.DEVNULL
    ):
        return prefix
    print("The network cannot be cut here, so the notebooks run with it.")
    return []


def main() -> None:
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()  # Windows gives a short name, and macOS a link
        python, course = install(sys.argv[1], scratch), scratch / "course"
        subprocess.run([python, "-m", "wordlab", "students", course], cwd=scratch, check=True)
        mine = course / "play.ipynb"
        mine.write_text(edited := mine.read_text("utf-8") + "\n", "utf-8")
        with browser.jupyterlab(course, scratch, python) as address, browser.chromium() as chromium:
            page = browser.new_page(chromium)
            browser.run_notebook(page, address(mine.name))
            player = browser.Player(page, "ladder")
            assert player.hint()
        assert mine.read_text("utf-8") == edited, "a notebook was overwritten"

        prefix = offline()
        path = os.pathsep.join([str(Path(python).parent), *os.get_exec_path()])
        check_files(python, scratch)
        subprocess.run(
            [python, "-m", "wordlab", "students", "fr", "--language=fr"], cwd=course, check=True
        )
        old = unpack("course-3ceed00", scratch / "old")
        subprocess.run([python, "-m", "wordlab", "update"], cwd=old, check=True)
        assert b"my own answer" in (old / "01_ladder_graphs.ipynb").read_bytes()
        assert (old / "01_ladder_graphs.old.ipynb").exists(), "chapter 1 was not updated"
        for notebook in SAMPLE:
            command = [*prefix, python, "-m", "jupyter", "execute", notebook]
            subprocess.run(command, cwd=course, env=os.environ | {"PATH": path}, check=True)
    print(
        f"Installed from {sys.argv[1]}: no file is missing, JupyterLab opened, and notebooks ran."
    )


if __name__ == "__main__":
    main()
