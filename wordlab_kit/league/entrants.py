"""Finding the bots that a class has handed in."""

from collections import Counter
from pathlib import Path

from wordlab.errors import WordlabError
from wordlab.i18n import _

from .submissions import Submission


def find_entrants(folder: Path, taken: list[str]) -> dict[str, Submission]:
    """Each is named after its file or its own folder, or by its path if names would clash."""
    files = [
        path.relative_to(folder)
        for pattern in ("*", "*/*", "*/*/*")  # nbgrader keeps STUDENT/ASSIGNMENT/NOTEBOOK
        for path in sorted(folder.glob(pattern))
        if path.suffix.lower() in (".py", ".ipynb") and not path.is_dir()
    ]
    files = [file for file in files if not any(part.startswith(".") for part in file.parts)]
    if not files:
        raise WordlabError(
            _("There is no .py or .ipynb file in {folder}. Give the bots' folder.", folder=folder)
        )
    short_names = [file.parts[0] if len(file.parts) > 1 else file.stem for file in files]
    uses = Counter([*taken, *short_names])
    entrants = {}
    for file, name in zip(files, short_names):
        name = name if uses[name] == 1 and name.strip() else file.as_posix()
        try:
            entrants[name] = Submission(file.as_posix(), (folder / file).read_bytes())
        except OSError as error:
            entrants[name] = Submission(file.as_posix(), OSError(error.strerror))
    return entrants
