"""`wordlab clues`: the clue board in a terminal."""

from functools import partial
from textwrap import fill

from .. import bundled, limits
from ..clues import BOTS
from ..clues.game import ClueGame
from ..clues.rules import ClueRules
from ..errors import WordlabError
from ..game import Event
from ..narration import refuse_stand_ins
from ..vectors import COMBINES, Vectors
from .terminal import Options, Terminal

USAGE = """\
usage: wordlab clues [key=value ...]

Race along a board. To roll again, give three clues that make the computer guess your word.

The classic options, with their defaults:
  w2v=PATH            a file of word vectors (default: the bundled ones)
  nbJoueur=2          players, bots included
  nbTry=3             tries a turn
  kRespond=10         words that the computer answers
  nbCase=24           squares, at least 24
  deMagi=false        true: the die shows 0 to 5
  cos=true            false: Euclidean distance instead of cosine similarity
  pass=false          true: each player may swap 5 targets; or a number

More options:
  lang=fr             fr, pt or en; with w2v, the file's language, to keep rude words out
  ui=en               the language of the prompts (default: that of lang=, if it is given)
  bots=LEVEL,...      give the last seats to bots: easy, medium or hard
  party=false         true: short for wordsPerTurn=2 banRelatives=true
  wordsPerTurn=N      end a turn after N words found (default: no limit)
  banRelatives=false  true: refuse the target's plural, stem and the like
  hints=N             hints that each player may take (default: no limit)
  combine=mean        or sum
  limit=200000        rows of w2v to read, or all
  seed=N              replay the same board, dice and words

To play alone in English: wordlab clues lang=en bots=medium party=true"""
_CLASSIC_PASSES = {"true": 5, "false": 0}
_MARKS = {"word": ".", "back": "<", "again": "+"}


def main(argv: list[str]) -> int:
    """Play until the players, or their input, stop. A bad option raises WordlabError."""
    if {"-h", "--help", "help"} & set(argv):
        print(USAGE)
        return 0
    options = Options(argv, USAGE)
    rules, seed = read_rules(options), options.number("seed", None, 0)
    seats = options.seats("nbJoueur", BOTS, limits.CLUE_PLAYERS)
    language = options.choice("lang", *bundled.LANGUAGES) if "lang" in options else None
    limit = None if options.get("limit") == "all" else options.number("limit", 200_000, 1)
    source = options.get("w2v", language or "fr")
    terminal = ClueTerminal(options.labels())
    print(terminal.prompt("loading", source=source), flush=True)
    vectors = Vectors.load(source, limit=limit, language=language, play=True)
    if "w2v" in options:
        print(vectors.report)
    if not vectors.targets:
        raise WordlabError(
            f"{source} holds no plain word to guess: its keys look like {vectors.words[-1]!r}. "
            "Give w2v a file of ordinary words."
        )
    return terminal.run(partial(ClueGame, vectors), seats, rules, seed)


def read_rules(options: Options) -> ClueRules:
    usual = ClueRules.party() if options.switch("party", False) else ClueRules()
    passes = options.get("pass", "false").lower()
    if not passes.isdecimal() and passes not in _CLASSIC_PASSES:
        raise WordlabError(f"pass must be true, false or a whole number, not {passes!r}.")
    return ClueRules(
        tries=options.number("nbTry", 3, 1),
        k=options.number("kRespond", 10, 1),
        squares=options.number("nbCase", 24, 24, limits.SQUARES),
        magic_die=options.switch("deMagi", False),
        metric="cosine" if options.switch("cos", True) else "euclidean",
        passes=options.number("pass", 0, 0) if passes.isdecimal() else _CLASSIC_PASSES[passes],
        combine=options.choice("combine", *COMBINES),
        ban_relatives=options.switch("banRelatives", usual.ban_relatives),
        words_per_turn=options.number("wordsPerTurn", usual.words_per_turn, 1),
        hints=options.number("hints", usual.hints, 0),
    )


class ClueTerminal(Terminal):
    name = "clues"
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
        line = self.ask(f"  {self.prompt('ask_clues', **facts)}")
        match line.lower():
            case "quit":
                raise EOFError
            case "help":
                print(self.help)
            case "hint":
                print(f"  {self.say('try', word=tuple(game.hint()))}")
            case "pass":
                game.swap_target()
            case _:
                if line != self.warned:
                    self.warned = line
                    refuse_stand_ins(game, line)
                game.give(line)

    def tell(self, event: Event, game: ClueGame) -> None:
        if event.kind != "hint":  # the player has just read it
            super().tell(event, game)
        if event.kind == "clues":
            ranking = event.details["attempt"].neighbors
            answers = ", ".join(f"{game.vectors.bare(key)} {score:.2f}" for key, score in ranking)
            print(
                fill(f"  {self.prompt('answers', answers=answers)}", 79, subsequent_indent="    ")
            )
