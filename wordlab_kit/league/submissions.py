"""A bot that a student has handed in, as a child process loads it."""

import random
import sys
import traceback
import uuid
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from wordlab import i18n
from wordlab.errors import WordlabError
from wordlab.i18n import _

from ..hand_ins.code import Statement

BOT_NAMES = ("bot", "league_bot", "my_bot", "thief_bot")  # the last three come from the chapters


@dataclass
class Submission:
    """A file's path and bytes, and the code that makes its bot, or the `problem` with it."""

    file: str
    content: bytes
    statements: list[Statement] = field(default_factory=list)
    problem: str = ""
    bot: Any = None

    def __call__(self, view: Any, rng: random.Random) -> Any:
        return self.bot(view, rng)

    def load(self) -> None:
        if self.bot is not None:
            return
        if self.problem:
            raise WordlabError(self.problem)
        module = ModuleType(f"submitted_{uuid.uuid4().hex}")
        module.__file__ = self.file
        sys.modules[module.__name__] = module  # dataclasses look for it there
        with i18n.speaking(i18n.language):  # its `wl.use_language` is not for the others
            for statement in self.statements:
                statement.run(vars(module))
        names = [name for name in BOT_NAMES if callable(getattr(module, name, None))]
        if not names:
            raise WordlabError(no_bot())
        if len(names) > 1 and "bot" not in names:
            lines = tuple(f"bot = {name}" for name in names)
            raise WordlabError(_("Which bot plays? Add one of these lines: {lines}.", lines=lines))
        self.bot = getattr(module, names[0])


def no_bot() -> str:
    return _("There is no bot here. Define a function bot(view, rng).")


def submitted_line(error: BaseException) -> str:
    """The last line of a submitted file that led to `error`, such as "ana.py, line 7"."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if str(frame.f_globals.get("__name__")).startswith("submitted_"):
            return str(_("{place}, line {line}", place=frame.f_code.co_filename, line=line))
    return ""
