"""A small course that a test can rewrite, so that no test depends on the real one's wording."""

import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from wordlab_kit.cli import main
from wordlab_kit.editions import course, finding, origins

TOUR, CHAPTER, PROJECT = "00_tour.ipynb", "01_sums.ipynb", "projects/ladder.ipynb"


def text(source, id=None, **more):
    return new_markdown_cell(source, **more, **({"id": id} if id else {}))


def code(source, id=None, **more):
    return new_code_cell(source, **more, **({"id": id} if id else {}))


def graded(name, **roles):
    return {"nbgrader": {"grade_id": name, "solution": False, "grade": False, **roles}}


def exercise(name, arguments="n"):
    solution = "    ### BEGIN SOLUTION\n    return 'secret'\n    ### END SOLUTION"
    check = f"check({name})\n### BEGIN HIDDEN TESTS\ncheck('secret')\n### END HIDDEN TESTS"
    return [
        code(f"def {name}({arguments}):\n{solution}", name, metadata=graded(name, solution=True)),
        code(check, f"{name}-check", metadata=graded(f"{name}_check", grade=True)),
    ]


def chapter(title="Sums"):
    return [
        text(f"# {title}\n\n![](pictures/sum.png)", "title"),
        code('import math\nimport wordlab as wl\n\nLANGUAGE = "en"', "imports"),
        code("size = 10", "size"),
        *exercise("double"),
        text(f"That was the first half of {title}.", "middle"),
        *exercise("halve"),
    ]


def write(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)


def read(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return notebook


def sources(path):
    return [cell.source for cell in read(path).cells]


def edit(path, **by_id):
    """Change some cells, and save as JupyterLab does. A list is cells to add after that one."""
    notebook = read(path)
    for id, change in by_id.items():
        place = [cell.id for cell in notebook.cells].index(id)
        if isinstance(change, list):
            notebook.cells[place + 1 : place + 1] = change
        elif change is None:
            del notebook.cells[place]
        else:
            notebook.cells[place].source = change
    nbformat.write(notebook, path)


def listed(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def leaks(folder):
    return [name for name in listed(folder) if b"secret" in (folder / name).read_bytes()]


@pytest.fixture
def master(tmp_path, monkeypatch):
    """The toy course's sources, as installed. The working folder is `home`."""
    root = tmp_path / "installed" / "notebooks"
    write(
        root / TOUR,
        [text("# A toy tour", "title"), code('LANGUAGE = "en"', "start")],
    )
    write(root / CHAPTER, chapter())
    write(root / PROJECT, [text("# A toy project", "title"), *exercise("climb")])
    (root / "pictures").mkdir()
    (root / "pictures" / "sum.png").write_bytes(b"a picture")
    for module in (course, finding, origins):
        monkeypatch.setattr(module, "NOTEBOOKS", root)
    origins._unrecorded.cache_clear()
    yield root
    origins._unrecorded.cache_clear()


@pytest.fixture
def home(master, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return (tmp_path / "home").resolve()


@pytest.fixture
def run(capsys):
    """Runs a command, and gives what it said."""

    def run(*arguments, status=0):
        capsys.readouterr()
        assert main([str(argument) for argument in arguments]) == status
        said = capsys.readouterr()
        return said.err if status else said.out

    return run


@pytest.fixture
def lab(run, monkeypatch):
    """Runs `wordlab lab`. Gives the options that JupyterLab would get, its "root" and "said"."""
    started = []
    monkeypatch.setattr("jupyterlab.labapp.main", started.append)
    monkeypatch.setenv("PATH", os.environ["PATH"])  # so that it is put back
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")

    def lab(*arguments):
        said = run("lab", *arguments)
        options = dict(option.partition("=")[::2] for option in started.pop())
        return options | {"root": Path(options["--ServerApp.root_dir"]), "said": said}

    return lab


@pytest.fixture
def read_only(monkeypatch):
    """Makes all under a path read-only, to root as well."""
    access, replace = os.access, os.replace

    def lock(top):
        def guarded(old, new):
            if Path(new).is_relative_to(top):
                raise PermissionError(13, "Permission denied")
            replace(old, new)

        def allowed(path, mode, **more):
            denied = mode == os.W_OK and Path(path).is_relative_to(top)
            return not denied and access(path, mode, **more)

        monkeypatch.setattr(os, "access", allowed)
        monkeypatch.setattr(os, "replace", guarded)

    return lock
