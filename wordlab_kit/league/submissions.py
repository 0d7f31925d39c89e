"""The bots that students hand in, as Python files or notebooks."""

import json
import random
import sys
import traceback
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, ModuleType
from typing import Any

from wordlab.errors import WordlabError

BOT_NAMES = ("bot", "league_bot", "my_bot", "thief_bot")  # the last three come from the chapters


@dataclass
class Submission:
    """A file's name, and its bytes or why it cannot be read. Only a child process runs it."""

    file: str
    content: bytes | OSError
    bot: Any = None

    def __call__(self, view: Any, rng: random.Random) -> Any:
        return self.bot(view, rng)

    def load(self) -> None:
        if self.bot is not None:
            return
        cells = list(self._compile())
        module = ModuleType(f"submitted_{uuid.uuid4().hex}")
        module.__file__ = self.file
        sys.modules[module.__name__] = module  # dataclasses look for it there
        if any(name in cell.co_names for cell in cells for name in BOT_NAMES):  # else run nothing
            for cell in cells:
                exec(cell, vars(module))
        names = [name for name in BOT_NAMES if callable(getattr(module, name, None))]
        if not names:
            raise WordlabError("There is no bot here. Define a function bot(view, rng).")
        if len(names) > 1 and "bot" not in names:
            raise WordlabError(f"Which bot plays? Add bot = {' or bot = '.join(names)}.")
        self.bot = getattr(module, names[0])

    def _compile(self) -> Iterator[CodeType]:
        """The whole of a Python file, or the cells of a notebook that are marked for the league."""
        if isinstance(self.content, OSError):
            raise self.content
        if not self.file.lower().endswith(".ipynb"):
            yield compile(self.content, self.file, "exec")
            return
        try:
            sources = {
                f"{self.file}, cell {number}": "".join(cell["source"])
                for number, cell in enumerate(json.loads(self.content)["cells"], start=1)
                if cell["cell_type"] == "code" and _is_marked(cell)
            }
        except (ValueError, LookupError, TypeError, AttributeError):
            raise WordlabError("This notebook is damaged. Save it again from Jupyter.") from None
        if not sources:
            raise WordlabError(
                'No cell has the tag "league". Start the bot\'s cells with # league.'
            )
        for name, source in sources.items():
            yield compile(source, name, "exec")


def _is_marked(cell: dict[str, Any]) -> bool:
    first_line = "".join(cell["source"]).partition("\n")[0]
    return first_line.strip() == "# league" or "league" in cell["metadata"].get("tags", [])


def submitted_line(error: BaseException) -> str:
    """The last line of a submitted file that led to `error`, such as "ana.py, line 7"."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if str(frame.f_globals.get("__name__")).startswith("submitted_"):
            return f"{frame.f_code.co_filename}, line {line}"
    return ""
