"""JupyterLite, holding the student edition in each language."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID

from wordlab_kit.editions.folders import hand_out
from wordlab_kit.editions.notebooks import notebook_bytes, read_notebook

STATIC = Path(__file__).with_name("static")
KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}


def build(
    editions: dict[str, Path], texts: dict[str, dict[str, str]], out: Path, work: Path
) -> None:
    """`editions` gives each language's worked notebooks, and `texts` its wording of the notices."""
    revisions = {}
    for language, worked in editions.items():
        for name in hand_out(worked, work / "files" / language).written:
            revisions[f"{language}/{name}"] = _for_pyodide(work / "files" / language / name)
    kernel = {"pyodideUrl": "./static/pyodide/pyodide.mjs", "disablePyPIFallback": True}
    settings = {
        "appName": "wordlab",
        "exposeAppInBrowser": True,  # for notices.js
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
    }
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    autosave = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}
    (work / "overrides.json").write_text(json.dumps(autosave))
    options = ["--apps=lab", "--apps=repl", "--no-sourcemaps", "--no-unused-shared-packages"]
    command = [sys.executable, "-m", "jupyterlite_core.app", "build", f"--output-dir={out}"]
    run = subprocess.run([*command, *options], cwd=work, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stdout + run.stderr)

    (out / "course.json").write_text(json.dumps({"revisions": revisions, "texts": texts}))
    shutil.copy(STATIC / "notices.js", out)
    shutil.copy(STATIC / "lite.css", out)
    style = '<link rel="stylesheet" href="../lite.css">'
    _add_to_head(out / "repl" / "index.html", style)
    _add_to_head(
        out / "lab" / "index.html", f'{style}<script type="module" src="../notices.js"></script>'
    )


def _for_pyodide(path: Path) -> str:
    """Give a notebook the browser's kernel. Return its revision, which a saved copy keeps."""
    notebook = read_notebook(path)
    notebook["metadata"]["kernelspec"] = KERNEL
    path.write_bytes(notebook_bytes(notebook))
    return notebook["metadata"]["wordlab"]["revision"]


def _add_to_head(page: Path, html: str) -> None:
    before, after = page.read_text("utf-8").split("</head>")
    page.write_text(f"{before}{html}</head>{after}", "utf-8")
