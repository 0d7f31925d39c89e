"""JupyterLite, holding the student edition in each language."""

import json
import subprocess
import sys
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from wordlab_kit.editions.folders import hand_out
from wordlab_kit.editions.notebooks import notebook_bytes, read_notebook

KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}
# Students' work is stored under the lab's address and each notebook's path. Neither may change.
SETTINGS = {
    "appName": "wordlab",
    "exposeAppInBrowser": True,  # for lab.js
    # The layout is forgotten, or every notebook that was left open would start a Python of its own.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "litePluginSettings": {
        PYODIDE_KERNEL_PLUGIN_ID: {"pyodideUrl": "./wordlab/kernel.js", "disablePyPIFallback": True}
    },
}
_START = "await import(\n"  # in the lab's page, this starts JupyterLite


def build(editions: dict[str, Path], bar: str, out: Path, work: Path) -> None:
    """`editions` gives each language's worked notebooks, and `bar` is added to the lab's page."""
    revisions = {}
    for language, worked in editions.items():
        for name in hand_out(worked, work / "files" / language, language).written:
            revisions[f"{language}/{name}"] = _for_pyodide(work / "files" / language / name)
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": SETTINGS}))
    settings = {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
        # The kernel caps the outputs. The lab's own cap would hide the note that says so.
        "@jupyterlab/notebook-extension:tracker": {"maxNumberOutputs": 2_000},
    }
    (work / "overrides.json").write_text(json.dumps(settings))
    options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    command = [sys.executable, "-m", "jupyterlite_core.app", "build", f"--output-dir={out}"]
    run = subprocess.run([*command, *options], cwd=work, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stdout + run.stderr)

    (out / "course.json").write_text(json.dumps({"revisions": revisions}))
    page = out / "lab" / "index.html"
    html = _before(_START, "await import('../wordlab/lab.js');\n", page.read_text("utf-8"))
    page.write_text(_before("</body>", bar, html), "utf-8")


def _for_pyodide(path: Path) -> str:
    """Give a notebook the browser's kernel. Return its revision, which a saved copy keeps."""
    notebook = read_notebook(path)
    notebook["metadata"]["kernelspec"] = KERNEL
    path.write_bytes(notebook_bytes(notebook))
    return notebook["metadata"]["wordlab"]["revision"]


def _before(mark: str, addition: str, html: str) -> str:
    if html.count(mark) != 1:
        sys.exit(f"JupyterLite's page has changed: tools/site/lite.py expects one {mark!r}.")
    return html.replace(mark, addition + mark)
