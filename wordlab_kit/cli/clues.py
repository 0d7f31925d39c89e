"""`wordlab clues`: the clue board in a terminal."""

import argparse
from functools import partial
from textwrap import fill

from wordlab import limits
from wordlab.arguments import check_int
from wordlab.clues import BOTS
from wordlab.clues.game import ClueGame
from wordlab.clues.rules import ClueRules
from wordlab.errors import WordlabError
from wordlab.game import Event
from wordlab.i18n import N_, _, local
from wordlab.vectors import COMBINES, Vectors

from ..narration import score_label, stand_in_warning, suggestion
from .options import Parser, whole
from .terminal import Terminal, add_game_options, plain, seats_asked

_CLASSIC_PASSES = {"true": 5, "false": 0}
_MARKS = {"word": ".", "back": "<", "again": "+"}


def main(argv: list[str]) -> int:
    """Play until the players, or their input, stop. A bad option raises WordlabError."""
    options = parser().read(argv)
    rules = read_rules(options)
    seats = seats_asked(options, "nbJoueur", BOTS, limits.CLUE_PLAYERS)
    vectors = _load(options)
    return ClueTerminal().run(partial(ClueGame, vectors), seats, rules, options.seed)


def parser() -> Parser:
    parser = Parser(
        "clues",
        _(
            "Race along a board. To roll again, give three clues that make the computer guess your "
            "word."
        ),
        usage="%(prog)s " + _("[key=value ...]"),
        epilog=_(
            "The classic line, with its defaults: nbJoueur=2 nbTry=3 kRespond=10 nbCase=24 "
            "deMagi=false cos=true pass=false. To play alone: lang=en bots=medium party=true"
        ),
    )
    add = parser.add_argument
    add("--w2v", metavar="PATH", help=_("a file of word vectors, in place of the bundled ones"))
    parser.number("--nbJoueur", None, 2, limits.CLUE_PLAYERS, help=_("players, bots included"))
    parser.number("--nbTry", 3, 1, help=_("tries a turn"))
    parser.number("--kRespond", 10, 1, help=_("words that the computer answers"))
    parser.number("--nbCase", 24, 24, limits.SQUARES, help=_("squares, at least 24"))
    parser.switch("--deMagi", False, help=_("true: the die shows 0 to 5"))
    parser.switch("--cos", True, help=_("false: Euclidean distance instead of cosine similarity"))
    add(
        "--pass",
        dest="passes",
        type=str.lower,
        default="false",
        metavar="true|false|N",
        help=_("true: each player may swap 5 targets"),
    )
    add_game_options(parser, BOTS)
    parser.switch("--party", False, help=_("true: short for wordsPerTurn=2 banRelatives=true"))
    parser.number("--wordsPerTurn", None, 1, help=_("end a turn after N words found"))
    parser.switch(
        "--banRelatives", None, help=_("true: refuse the target's plural, stem and the like")
    )
    parser.number("--hints", None, 0, help=_("hints that each player may take (no limit)"))
    parser.choice("--combine", "mean", COMBINES, help=_("how three clues make one point (mean)"))
    add(
        "--limit",
        type=whole,
        default=200_000,
        metavar="N|all",
        help=_("rows of w2v to read (200000)"),
    )
    return parser


def read_rules(options: argparse.Namespace) -> ClueRules:
    usual = ClueRules.party() if options.party else ClueRules()
    passes = _CLASSIC_PASSES.get(options.passes, whole(options.passes))
    if isinstance(passes, str):
        raise WordlabError(
            _("pass must be true, false or a whole number, not {text!r}.", text=passes)
        )
    return ClueRules(
        tries=options.nbTry,
        k=options.kRespond,
        squares=options.nbCase,
        magic_die=options.deMagi,
        metric="cosine" if options.cos else "euclidean",
        passes=passes,
        combine=options.combine,
        ban_relatives=usual.ban_relatives if options.banRelatives is None else options.banRelatives,
        words_per_turn=options.wordsPerTurn or usual.words_per_turn,
        hints=options.hints,
    )


def _load(options: argparse.Namespace) -> Vectors:
    source = options.w2v or options.lang or "fr"
    limit = None if options.limit == "all" else check_int("limit", options.limit, 1)
    print(_("Loading the vectors ({source})...", source=source), flush=True)
    vectors = Vectors.load(source, limit=limit, language=options.lang, play=True)
    if options.w2v:
        print(vectors.report)
    if not vectors.targets:
        message = _(
            "{source} holds no plain word to guess: its keys look like {key!r}. "
            "Give w2v a file of ordinary words.",
            source=source,
            key=vectors.words[-1],
        )
        raise WordlabError(message)
    return vectors


class ClueTerminal(Terminal):
    help = N_(
        "Type three clues on one line: words that make one think of the target.\n"
        "You may also type hint, pass or quit.\n"
        "On the board, < sends you back 3, + makes you roll again, # is the finish."
    )
    bots = BOTS
    warned = ""  # the last clues that were stopped for their stand-ins

    def board(self, game: ClueGame) -> str:
        """The squares as one character each, with a line for each pawn under them."""
        lines = ["".join(_MARKS[square] for square in game.board[:-1]) + "#"]
        for name, at in zip(game.players, game.positions):
            # A long track would wrap, and the pawns would point at the wrong squares.
            pointer = "^ ".rjust(at + 2) if len(game.board) <= 60 else ""
            lines.append(f"{pointer}{name} ({at})")
        return "\n".join(lines)

    def move(self, game: ClueGame) -> None:
        if game.target is None:
            game.roll()
            return
        facts = {"player": game.players[game.seat], "target": game.target, "tries": game.tries_left}
        line = self.ask(
            "  " + _("{player}, three clues for {target} (tries left: {tries}): ", **facts)
        )
        match line.lower():
            case "quit":
                raise EOFError
            case "help":
                print(_(self.help))
            case "hint":
                print(f"  {plain(suggestion(game.hint()))}")
            case "pass":
                game.swap_target()
            case _ if line != self.warned and (warning := stand_in_warning(game, line)):
                self.warned = line
                print(" ", warning, _("Change it, or enter the same clues again."))
            case _:
                self.warned = ""
                game.give(line)

    def tell(self, event: Event, game: ClueGame) -> None:
        if event.kind != "hint":  # the player has just read it
            super().tell(event, game)
        if event.kind == "clues":
            ranking = event.details["attempt"].neighbors
            scored = [f"{game.vectors.bare(key)} {local(score):.2f}" for key, score in ranking]
            answers = ", ".join(scored)
            measure = score_label(game.rules.metric, game.rules.combine)
            print(" ", _("Answers, with their {measure}:", measure=measure))
            print(fill(answers, 79, initial_indent="    ", subsequent_indent="    "))
