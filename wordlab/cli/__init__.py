"""The `wordlab` command."""

import argparse
import sys
from importlib import import_module

from ..errors import WordlabError

_COMMANDS = {
    "lab": ("course", "lab", "open the course in JupyterLab"),
    "students": ("course", "students", "write the student edition into a folder"),
    "rack": ("rack", "main", "find the best word in a rack of letters"),
    "clues": ("clues", "main", "play the clue board in the terminal"),
    "pot": ("pot", "main", "play the letter pot in the terminal"),
    "league": ("league", "main", "play a class's bots against each other"),
}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="wordlab", description="Algorithms through word games.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (_, _, summary) in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not argv:
        parser.print_help()
        return 2
    module, function, _ = _COMMANDS[parser.parse_args(argv[:1]).command]
    try:
        return int(getattr(import_module(f".{module}", __name__), function)(argv[1:]))
    except WordlabError as error:
        print(f"wordlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
