"""Run each translated edition, and see that it gets the English one's numbers.

python -m tools.translations.editions [LANGUAGE ...]
"""

import hashlib
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import Any

from wordlab.i18n import LANGUAGE_NAMES, LOCALES
from wordlab_kit.editions.folders import copy_course
from wordlab_kit.editions.notebooks import notebook_bytes, read_notebook

from ..run_notebooks import FOLDER, run

BUILD = FOLDER.parent / "build" / "editions"


def stored_edition(language: str) -> Path:
    """The folder of the worked edition with its outputs. Only what has changed is run again."""
    if language == "en":
        return FOLDER
    folder = BUILD / language
    shutil.rmtree(folder, ignore_errors=True)
    names = copy_course(folder, language=language).written
    with ThreadPoolExecutor(cpu_count()) as pool:
        faults = [
            fault for found in pool.map(lambda n: _store(folder, n), names) for fault in found
        ]
    if faults:
        sys.exit("\n".join(faults))
    return folder


def _store(folder: Path, name: str) -> list[str]:
    notebook, english = read_notebook(folder / name), read_notebook(FOLDER / name)
    # Outputs depend on the code, the checks' wording and the package, for which English's stand.
    inputs = [[cell["source"] for cell in _code(notebook)], [c["outputs"] for c in _code(english)]]
    checks = (LOCALES / f"{folder.name}.po").read_bytes()
    saved = BUILD / "runs" / f"{hashlib.sha256(repr(inputs).encode() + checks).hexdigest()}.ipynb"
    if not saved.exists():
        print(f"Running {folder.name}/{name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copy(folder / name, scratch))
            try:
                run(copy)
            except Exception as error:
                return [f"{folder.name}/{name} fails: {error}"]
            saved.parent.mkdir(exist_ok=True)
            shutil.copy(copy, saved)
    for cell, ran in zip(_code(notebook), _code(read_notebook(saved)), strict=True):
        cell |= {"outputs": ran["outputs"], "execution_count": ran["execution_count"]}
    (folder / name).write_bytes(notebook_bytes(notebook))
    return [f"{folder.name}/{name}, {fault}" for fault in other_results(english, notebook)]


def other_results(english: dict[str, Any], translated: dict[str, Any]) -> Iterator[str]:
    """A translation that changes a word to look up, or a column's name, changes the numbers."""
    for number, (old, new) in enumerate(zip(english["cells"], translated["cells"], strict=True)):
        varies = "nbval" in f"{old['metadata'].get('tags')} {old['source']}".lower()
        if not varies and _numbers(old) != _numbers(new):
            lost, gained = _numbers(old) - _numbers(new), _numbers(new) - _numbers(old)
            yield f"cell {number}: its output lost {list(lost)} and gained {list(gained)}"


def _numbers(cell: dict[str, Any]) -> Counter[str]:
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "text/html" in data:  # as plain text, a table with longer headings wraps
            texts.append(re.sub("<[^>]*>", " ", "".join(data["text/html"])))
        else:
            texts.append("".join(output.get("text") or data.get("text/plain", "")))
    text = re.sub(r"<Figure size.*|(?<=\d)[,.\u00a0](?=\d)", "", "\n".join(texts))
    return Counter(re.findall(r"\d+", text))


def _code(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGE_NAMES:
        stored_edition(code)
