"""`wordlab rack`: the best word from the letters given, or from each rack typed."""

import argparse
import sys
import warnings
from collections import Counter

from wordlab import limits
from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext
from wordlab.rack.solver import RackSolver, RackWord
from wordlab.rack.values import LetterValues

from .options import Parser
from .word_lists import add_reading_options, load_words


def main(argv: list[str]) -> int:
    options = parser().read(argv)
    solver = _solver(options)
    if options.export is not None:
        solver.export(options.export)
        print(
            ngettext(
                "Wrote the ranking of {n:,} word to {file}",
                "Wrote the ranking of {n:,} words to {file}",
                len(solver.lexicon),
                file=options.export,
            )
        )
    if options.letters:
        _answer(solver, " ".join(options.letters), options)
    elif options.export is None:
        _keep_asking(solver, options)
    return 0


def parser() -> Parser:
    parser = Parser(
        "rack",
        _(
            "Find the word with the most points that some letters can make. "
            "Ties go to the shorter word, then to the first in alphabetical order."
        ),
        epilog=_("For example: wordlab rack folgauv --bonus-at 2"),
    )
    add = parser.add_argument
    add("letters", nargs="*", metavar="LETTERS", help=_("the rack; without it, keep asking"))
    add("--words", metavar="LIST", help=_("pt (the default), fr, en or a file"))
    add(
        "--values",
        metavar="TABLE",
        help=_("monta (the default, where K, W and Y score 0), fr, pt, en or a file"),
    )
    parser.number("--bonus-at", 0, 0, help=_("double the word's N-th letter"))
    parser.number("--blanks", 0, 0, limits.WORD_LENGTH, help=_("add N blank tiles, worth 0"))
    parser.number("--top", 1, 1, help=_("show the N best words"))
    add("--export", metavar="FILE", help=_("write every word and its points as JSON, best first"))
    parser.language(help=_("that of the answers"))
    add_reading_options(parser)
    return parser


def _solver(options: argparse.Namespace) -> RackSolver:
    """Load the words and the values. What is worth knowing about them goes to stderr."""
    words = "pt" if options.words is None else options.words
    table = "monta" if options.values is None else options.values
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        values = LetterValues.load(table, keep=options.keep, encoding=options.encoding)
        lexicon = load_words(words, options)
        about_files = len(caught)
        solver = RackSolver(lexicon, values)
    notes = [str(warning.message) for warning in caught]
    chosen = options.words is not None or options.values is not None
    if solver.unvalued and chosen and len(notes) == about_files:
        notes.append(
            _("No value is given for {letters}. They score 0.", letters=" ".join(solver.unvalued))
        )
    for note in notes:
        print(_("note: {note}", note=note), file=sys.stderr)
    return solver


def _keep_asking(solver: RackSolver, options: argparse.Namespace) -> None:
    """Answer a rack a line. At a keyboard an empty line ends it; in a file, only the end does."""
    typed = sys.stdin.isatty()
    if typed:
        if options.words is None:
            print(_("The words are Portuguese; --words en or --words fr changes that."))
        print(_("Type the letters of a rack. An empty line ends."))
    while True:
        try:
            rack = input(_("letters> ") if typed else "")
        except (EOFError, KeyboardInterrupt):
            print(end="\n" if typed else "")
            return
        except UnicodeDecodeError:
            message = _(
                "The racks are not written in {encoding}. Save them in that encoding.",
                encoding=sys.stdin.encoding,
            )
            raise WordlabError(message) from None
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
        raise WordlabError(
            _("Some of these letters are not valid text. Type or save them as UTF-8.")
        )
    plays = solver.top(rack, options.top, bonus_at=options.bonus_at, blanks=options.blanks)
    for play in plays or [RackWord(None, 0, tiles)]:
        print(_described(solver, play, tiles, options), flush=True)


def _described(solver: RackSolver, play: RackWord, tiles: str, options: argparse.Namespace) -> str:
    """One line, such as "agua (água), 3 points; blank for g; leftover: xz"."""
    parts: list[str]
    if play.word is None:
        parts, covered = [_("No word")], []
    else:
        spelling = solver.lexicon.spelling(play.word)
        word = play.word if spelling == play.word else f"{play.word} ({spelling})"
        parts = [f"{word}, " + ngettext("{n} point", "{n} points", play.points)]
        covered = list((Counter(play.word) - Counter(tiles)).elements())
    if covered:
        parts.append(_("blank for {letters}", letters=" ".join(covered)))
    leftover = [play.leftover] if play.leftover else []
    if spare := options.blanks - len(covered):
        leftover.append(ngettext("{n} blank", "{n} blanks", spare))
    left = (" " + _("and") + " ").join(leftover)
    parts.append(_("leftover: {tiles}", tiles=left) if left else _("no leftover"))
    return "; ".join(parts)
