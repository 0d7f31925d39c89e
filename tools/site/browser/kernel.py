"""An IPython extension for the lab: a cap on output, Stop, and a reason for a missing package.

With each cell, running.js sends the site's sentences in the notebook's language, and the address
by which kernel.js learns of Stop.
"""

import re
import time
from collections.abc import Callable
from typing import Any

import piplite
import pyodide_kernel
import wordlab_site

LINES, CHARACTERS, DISPLAYS = 1_000, 100_000, 100
BURST, PAUSE = 2_000, 0.02  # after that many updates of widgets, each is followed by a pause


class Explained(ModuleNotFoundError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Cell:
    """What the code that is running may still send to the page, which a flood would freeze."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.texts: dict[str, str] = {}
        self.request = None
        self.updates = 0
        self.clear()

    def begin(self, info: object) -> None:
        sent = self.shell.kernel.get_parent()["metadata"].get("wordlab", {})
        self.texts = sent.get("texts", self.texts)
        wordlab_site.watch_for_stop(sent.get("stop", ""))

    def clear(self) -> None:
        self.lines = self.characters = self.displays = 0
        self.full = False

    def follow(self) -> None:
        """Each run of a cell, and each click on a widget, has an allowance of its own."""
        if self.request is not (request := self.shell.kernel.get_parent()):
            self.request, self.updates = request, 0
            self.clear()

    def write(self, stream: Any, text: str) -> int:
        self.follow()
        if not self.full and stream.publish_stream_callback:
            lines = text[: CHARACTERS - self.characters].splitlines(keepends=True)
            shown = "".join(lines[: LINES - self.lines])
            self.lines += shown.count("\n")
            self.characters += len(shown)
            stream.publish_stream_callback(stream.name, shown)
            if shown != text:
                self.overflow()
        return len(text)

    def may_display(self) -> bool:
        self.displays += 1
        if self.displays == DISPLAYS + 1:
            self.overflow()
        return self.displays <= DISPLAYS

    def overflow(self) -> None:
        self.full = True
        notice = f"\n[{self.texts.get('too_much', '…')}]\n"
        pyodide_kernel.stdout_stream.publish_stream_callback("stdout", notice)

    def slow_down(self) -> None:
        self.follow()
        self.updates += 1
        if self.updates > BURST:
            time.sleep(PAUSE)

    def absence(self, name: str) -> Explained | None:
        key, host = wordlab_site.explain(name)
        if key not in self.texts:
            return None
        return Explained(self.texts[key].format(name=name, host=host), name=name)


def load_ipython_extension(shell: Any) -> None:
    cell = Cell(shell)
    shell.events.register("pre_run_cell", cell.begin)
    shell.events.register("post_run_cell", lambda result: wordlab_site.watch_for_stop(""))
    _cap_output(cell, shell.display_pub)
    _explain_imports(cell, shell)
    time.sleep = _light_sleep  # type: ignore[assignment]
    wordlab_site.ready()


def _light_sleep(seconds: float) -> None:
    """Stop does not reach Pyodide's own sleep, and does reach a loop."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


def _cap_output(cell: Cell, publisher: Any) -> None:
    publish, clear_output = publisher.publish, publisher.clear_output
    comm = pyodide_kernel.comm.Comm
    send: Callable[..., None] = comm.publish_msg

    def capped_publish(*arguments: Any, **options: Any) -> None:
        cell.slow_down()
        if options.get("update") or cell.may_display():
            publish(*arguments, **options)
        elif wordlab_site.stop_was_sent():  # and was swallowed by one of IPython's formatters
            raise KeyboardInterrupt

    def paced_clear(wait: bool = False) -> None:
        """An animation starts each frame afresh, at a pace that the page can follow."""
        time.sleep(PAUSE + cell.lines / LINES)
        cell.clear()
        clear_output(wait)

    def paced_send(*arguments: Any, **options: Any) -> None:
        cell.slow_down()
        send(*arguments, **options)

    pyodide_kernel.LiteStream.write = lambda stream, text: cell.write(stream, text)
    publisher.publish, publisher.clear_output = capped_publish, paced_clear
    comm.publish_msg = paced_send


def _explain_imports(cell: Cell, shell: Any) -> None:
    install = piplite.install

    def show(shell: Any, kind: type, error: ImportError, trace: Any, **options: Any) -> None:
        cause: Any = error  # pandas, for one, raises an ImportError of its own for a missing need
        while cause and not isinstance(cause, ModuleNotFoundError):
            cause = cause.__cause__ or cause.__context__
        if cause and cause.name and not isinstance(cause, Explained):
            error = cell.absence(cause.name.partition(".")[0]) or error
        shell.showtraceback((type(error), error, trace), **options)

    async def checked_install(requirements: str | list[str], **options: Any) -> None:
        """piplite's own reports no failure to download."""
        for requirement in [requirements] if isinstance(requirements, str) else requirements:
            if not requirement.endswith(".whl"):
                name = re.split(r"[^\w.-]", requirement)[0]
                await wordlab_site.load(name)
                if absence := cell.absence(name):
                    raise absence
        await install(requirements, **options)

    shell.set_custom_exc((ImportError,), show)
    piplite.install = checked_install
