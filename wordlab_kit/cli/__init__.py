"""The `wordlab` command."""

import argparse
import errno
import io
import os
import sys
from importlib import import_module

from wordlab.errors import WordlabError
from wordlab.i18n import N_, _, speaking

from .argparse_words import translated_argparse
from .language import language_of

_COMMANDS = {
    "lab": ("lab", "lab", N_("open the course in JupyterLab")),
    "students": ("course", "students", N_("write the student edition into a folder")),
    "solutions": ("course", "solutions", N_("write the worked edition into a folder")),
    "update": ("update", "update", N_("take corrected notebooks, and keep your work")),
    "rack": ("rack", "main", N_("find the best word in a rack of letters")),
    "clues": ("clues", "main", N_("play the clue board in the terminal")),
    "pot": ("pot", "main", N_("play the letter pot in the terminal")),
    "mark": ("mark", "main", N_("mark a class's hand-ins")),
    "league": ("league", "main", N_("play a class's bots against each other")),
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a pipe on Windows lacks most letters
    with speaking(language_of(argv)), translated_argparse():
        return _run(argv)


def _run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="wordlab", description=_("Algorithms through word games.")
    )
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"), required=True)
    for name, (_module, _function, summary) in _COMMANDS.items():
        commands.add_parser(name, help=_(summary))
    if not argv:
        parser.print_help()
        return 2
    module, function, summary = _COMMANDS[parser.parse_args(argv[:1]).command]
    try:
        command = getattr(import_module(f".{module}", __name__), function)
        status = int(command(argv[1:]))
        sys.stdout.flush()
        return status
    except WordlabError as error:
        print(f"wordlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # The reader of a pipe has gone, as `| head -1` does. Windows calls that EINVAL.
        if error.errno != (errno.EINVAL if os.name == "nt" else errno.EPIPE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for Python's last flush
        return 141
