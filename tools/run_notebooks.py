"""Run notebooks on a fresh kernel and store their outputs: python -m tools.run_notebooks [FILE ...]

What differs from run to run (widget state, progress bars, timestamps, the Python version) is left
out, so that a diff shows only results.
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def run(path: Path, *kernel_options: str) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        extra_arguments=list(kernel_options),
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget without its kernel shows as an error; its text stands in until the cell runs.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


def main() -> None:
    for path in [Path(name) for name in sys.argv[1:]] or sorted(
        [*FOLDER.glob("*.ipynb"), *FOLDER.glob("projects/*.ipynb")]
    ):
        start = time.perf_counter()
        run(path)
        print(f"{path.name}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
