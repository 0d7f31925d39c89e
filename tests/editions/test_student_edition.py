import nbformat
import pytest
from nbclient import NotebookClient

from wordlab import bundled
from wordlab_kit.editions.folders import copy_course

# The other notebooks have no exercise, so nbval runs the very same code.
CHAPTERS = sorted(path.name for path in bundled.locate("notebooks").glob("0[1-9]*.ipynb"))


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_it_runs_to_the_end_and_every_check_says_not_done_yet(name, tmp_path):
    copy_course(tmp_path, students=True)
    notebook = nbformat.read(tmp_path / name, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    checks = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade")]
    said = ["".join(output.text for output in cell.outputs) for cell in checks]
    assert said and all(text.endswith(": not done yet\n") for text in said)
