"""The options that say how to read a user's word list."""

import argparse

from wordlab.i18n import _
from wordlab.lexicon import Lexicon

from .options import Parser, whole

_NAMES = ("keep", "punctuation", "column", "rank_by", "separator", "encoding")


def add_reading_options(parser: Parser) -> None:
    """They have the names of `Lexicon.load`'s arguments, so that its advice suits a terminal."""
    add = parser.add_argument
    add(
        "--keep", default="", metavar="LETTERS", help=_("letters that keep their accent, such as ñ")
    )
    parser.choice("--punctuation", "skip", ["skip", "strip"], help=_("of words like abat-jour"))
    add("--column", type=whole, metavar="NAME", help=_("that of the words, by name or from 0"))
    add("--rank-by", type=whole, metavar="NAME", help=_("the column of their frequencies"))
    add("--separator", metavar="SIGN", help=_("what stands between the cells of the word list"))
    add("--encoding", metavar="NAME", help=_("that of the file, such as cp1251, if it is misread"))


def load_words(source: str, options: argparse.Namespace, language: str | None = None) -> Lexicon:
    reading = {name: getattr(options, name) for name in _NAMES}
    return Lexicon.load(source, language=language, **reading)
