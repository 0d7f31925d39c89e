"""Run each translated edition, and see that it gets the English one's numbers.

python -m tools.translations.editions [fr | fr/03_spelling ...] also lists the English that is left.
"""

import hashlib
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from os import cpu_count
from pathlib import Path

from wordlab.files.writing import write_atomically
from wordlab.i18n import LOCALES
from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.folders import copy_course
from wordlab_kit.editions.notebooks import Cell, Notebook, notebook_bytes, read_notebook, text_of

from ..run_notebooks import FOLDER, run
from . import catalogues, onlooker
from .english import english_in
from .extract import has_own_words, modules

BUILD = FOLDER.parent / "build" / "editions"


def stored_edition(language: str) -> Path:
    """The folder of the worked edition with its outputs. Only what has changed is run again."""
    if language == "en":
        return FOLDER
    folder = BUILD / language
    shutil.rmtree(folder, ignore_errors=True)

    def store(name: str) -> list[str]:
        notebook = edition_of(name, language)
        for cell in _code(notebook):
            cell["outputs"] = [
                o for o in cell["outputs"] if onlooker.SHOWN not in o.get("data", {})
            ]
        (folder / name).write_bytes(notebook_bytes(notebook))
        faults = other_results(read_notebook(FOLDER / name), notebook)
        return [f"{language}/{name}, {fault}" for fault in faults]

    with ThreadPoolExecutor(cpu_count()) as pool:
        found = pool.map(store, copy_course(folder, language=language).written)
        if faults := [fault for faults in found for fault in faults]:
            sys.exit("\n".join(faults))
    return folder


def faults_of(name: str, language: str) -> list[str]:
    """The numbers that an edition's notebook gets wrong, and the English that it shows."""
    source, edition = read_notebook(FOLDER / name), edition_of(name, language)
    domains = ("messages", name.removesuffix(".ipynb"))
    entries = [entry for domain in domains for entry in catalogues.read(language, domain)]
    return [*other_results(source, edition), *english_in(edition, language, entries)]


def edition_of(name: str, language: str) -> Notebook:
    """The worked notebook, with its outputs and what the onlooker saw. The run is kept."""
    notebook = course_notebook(name, Edition(students=False, language=language))
    # The English outputs stand for the data, which is large.
    english = [cell["outputs"] for cell in _code(read_notebook(FOLDER / name))]
    inputs = [*map(text_of, _code(notebook)), english, _packages_digest(language)]
    saved = BUILD / "runs" / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()}.ipynb"
    if not saved.exists():
        print(f"Running {language}/{name}", flush=True)
        content = notebook_bytes(watched(notebook))
        saved.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(saved, content)
    for cell, ran in zip(_code(notebook), _code(read_notebook(saved)), strict=True):
        cell |= {"outputs": ran["outputs"], "execution_count": ran["execution_count"]}
    return notebook


def watched(notebook: Notebook, *extensions: str) -> Notebook:
    """`notebook` after a run under the onlooker, and any other extensions of IPython."""
    options = [f"--ext={name}" for name in (onlooker.__name__, *extensions)]
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "notebook.ipynb")).write_bytes(notebook_bytes(notebook))
        run(path, "--InteractiveShellApp.reraise_ipython_extension_failures=True", *options)
        return read_notebook(path)


@cache
def _packages_digest(language: str) -> str:
    paths = [*modules(), LOCALES / f"{language}.po", Path(onlooker.__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def other_results(
    english: Notebook, translated: Notebook, same_words: bool = False
) -> Iterator[str]:
    """A translation that changes a word to look up, or a column's name, changes the numbers.

    Cells that play in the edition's language are skipped, unless it ran on the `same_words`.
    """
    for number, (old, new) in enumerate(zip(english["cells"], translated["cells"], strict=True)):
        varies = "nbval" in f"{old['metadata'].get('tags')} {old['source']}".lower()
        if varies or (has_own_words(old) and not same_words):
            continue
        if _numbers(old) != _numbers(new):
            lost, gained = _numbers(old) - _numbers(new), _numbers(new) - _numbers(old)
            yield f"cell {number}: its output lost {list(lost)} and gained {list(gained)}"


def _numbers(cell: Cell) -> Counter[str]:
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:  # as plain text, a table with longer headings wraps
            texts.append(re.sub("<[^>]*>", " ", "".join(data["text/html"])))
        else:
            texts.append("".join(output.get("text") or data.get("text/plain", "")))
    text = re.sub(r"<Figure size.*|(?<=\d)[,.\u00a0](?=\d)", "", "\n".join(texts))
    return Counter(re.findall(r"\d+", text))


def _code(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def main() -> None:
    count = 0
    for chosen in catalogues.chosen(sys.argv[1:]):
        language, domain = chosen.split("/", 1)
        if (FOLDER / f"{domain}.ipynb").exists():
            for fault in faults_of(f"{domain}.ipynb", language):
                print(f"{chosen}, {fault}", flush=True)
                count += 1
    sys.exit(f"Faults: {count}" if count else 0)


if __name__ == "__main__":
    main()
