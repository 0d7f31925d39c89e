"""`wordlab rack`: the best word from the letters given, or from each rack typed."""

import argparse
import re
import sys
import warnings
from collections import Counter

from .. import limits
from ..errors import WordlabError, check_int
from ..i18n import LANGUAGE_NAMES
from ..lexicon import Lexicon
from ..rack.solver import RackSolver, RackWord
from ..rack.values import LetterValues
from ..wording import Wording

_READING = ("keep", "punctuation", "column", "separator", "encoding")  # options of Lexicon.load


def main(argv: list[str]) -> int:
    options = _parser().parse_intermixed_args(argv)
    check_int("--bonus-at", options.bonus_at, 0)
    check_int("--blanks", options.blanks, 0, limits.WORD_LENGTH)
    check_int("--top", options.top, 1)
    try:
        solver = _solver(options)
    except WordlabError as error:
        error.args = (_as_flags(str(error)),)
        raise
    if options.export is not None:
        solver.export(options.export)
        print(f"Wrote the ranking of {len(solver.lexicon):,} words to {options.export}")
    if options.letters:
        _answer(solver, " ".join(options.letters), options)
    elif options.export is None:
        _keep_asking(solver, options)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordlab rack",
        description="Find the word with the most points that some letters can make. "
        "Ties go to the shorter word, then to the first in alphabetical order.",
        epilog="example: wordlab rack folgauv --bonus-at 2",
    )
    add = parser.add_argument
    add("letters", nargs="*", metavar="LETTERS", help="the rack; without it, keep asking")
    add("--words", metavar="LIST", help="pt (the default), fr, en or a file")
    add(
        "--values",
        metavar="TABLE",
        help="monta (the default, where K, W and Y score 0), fr, pt, en or a file",
    )
    add("--bonus-at", type=int, default=0, metavar="N", help="double the word's N-th letter")
    add("--blanks", type=int, default=0, metavar="N", help="add N blank tiles, worth 0")
    add("--keep", default="", metavar="ACCENTED", help="letters with tiles of their own, such as ñ")
    add("--punctuation", choices=["skip", "strip"], default="skip", help="of words like abat-jour")
    add("--column", type=_column, metavar="NAME", help="that of the words, by name or from 0")
    add("--separator", metavar="SIGN", help="what stands between the cells of the word list")
    add("--encoding", metavar="NAME", help="that of a file that is not in UTF-8, such as cp1251")
    add("--language", choices=LANGUAGE_NAMES, default="en", help="that of the answers")
    add("--top", type=int, default=1, metavar="N", help="show the N best words")
    add("--export", metavar="FILE", help="write every word and its points as JSON, best first")
    return parser


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _solver(options: argparse.Namespace) -> RackSolver:
    """Load the words and the values. What is worth knowing about them goes to stderr."""
    words = "pt" if options.words is None else options.words
    table = "monta" if options.values is None else options.values
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        values = LetterValues.load(table, keep=options.keep, encoding=options.encoding)
        reading = {name: getattr(options, name) for name in _READING}
        lexicon = Lexicon.load(words, play=True, **reading)
        about_files = len(caught)
        solver = RackSolver(lexicon, values)
    notes = [str(warning.message) for warning in caught]
    chosen = options.words is not None or options.values is not None
    if solver.unvalued and chosen and len(notes) == about_files:
        notes.append(f"No value is given for {' '.join(solver.unvalued)}. They score 0.")
    for note in notes:
        print(f"note: {_as_flags(note)}", file=sys.stderr)
    return solver


def _as_flags(message: str) -> str:
    """Reword a remedy for the command line: keep="ñ" becomes --keep ñ."""
    message = re.sub(rf"\b({'|'.join(_READING)})=", r"--\1 ", message)
    return re.sub(r"""(--\w+ )["']([\w-]+)["']""", r"\1\2", message)


def _keep_asking(solver: RackSolver, options: argparse.Namespace) -> None:
    """Answer a rack a line. At a keyboard an empty line ends it; in a file, only the end does."""
    typed, say = sys.stdin.isatty(), Wording("terminal", options.language)
    if typed:
        if options.words is None:
            print(say("rack_default"))
        print(say("rack_help"))
    while True:
        try:
            rack = input(say("letters") if typed else "")
        except (EOFError, KeyboardInterrupt):
            print(end="\n" if typed else "")
            return
        except UnicodeDecodeError:
            raise WordlabError(
                f"The racks are not written in {sys.stdin.encoding}. Save them in that encoding."
            ) from None
        if rack.strip():
            try:
                _answer(solver, rack.lstrip("\ufeff"), options)
            except WordlabError as error:
                print(error, file=sys.stderr)
        elif typed:
            return


def _answer(solver: RackSolver, rack: str, options: argparse.Namespace) -> None:
    tiles = solver.tiles(rack)
    if any("\ud800" <= tile <= "\udfff" for tile in tiles):  # Python's mark for an undecoded byte
        raise WordlabError("Some of these letters are not valid text. Type or save them as UTF-8.")
    plays = solver.top(rack, options.top, bonus_at=options.bonus_at, blanks=options.blanks)
    for play in plays or [RackWord(None, 0, tiles)]:
        print(_described(solver, play, tiles, options), flush=True)


def _described(solver: RackSolver, play: RackWord, tiles: str, options: argparse.Namespace) -> str:
    """One line, such as "agua (água), 3 points; blank for g; leftover: xz"."""
    say = Wording("terminal", options.language)
    if play.word is None:
        parts, covered = [say("no_word")], []
    else:
        spelling = solver.lexicon.spelling(play.word)
        word = play.word if spelling == play.word else f"{play.word} ({spelling})"
        parts = [f"{word}, {_counted(say, play.points, 'point')}"]
        covered = list((Counter(play.word) - Counter(tiles)).elements())
    if covered:
        parts.append(say("blank_for", letters=" ".join(covered)))
    leftover = [play.leftover] if play.leftover else []
    if spare := options.blanks - len(covered):
        leftover.append(_counted(say, spare, "blank"))
    left = f" {say('and')} ".join(leftover)
    parts.append(say("leftover", tiles=left) if left else say("no_leftover"))
    return "; ".join(parts)


def _counted(say: Wording, count: int, noun: str) -> str:
    return say(noun if count == 1 else f"{noun}s", count=count)
