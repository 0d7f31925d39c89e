"""`wordlab pot`: the letter pot in a terminal."""

from functools import partial
from typing import Any

from .. import bundled
from ..lexicon import Lexicon
from ..narration import play_as_typed, pot_hint, spelt
from ..pot import BOTS, LEVELS
from ..pot.game import MOST_PLAYERS, PotGame
from ..pot.moves import PotRules
from .terminal import Options, Terminal

USAGE = """\
usage: wordlab pot [key=value ...]

Make words from a pot of letters, and steal the other players'.

The options, with their defaults:
  lang=fr         fr, pt or en; with words, the file's language, to keep rude words out
  ui=en           the language of the prompts (default: that of lang=, if it is given)
  words=PATH      a word list (default: the bundled one)
  players=2       bots included, at most 6
  bots=BOT,...    give the last seats to easy, medium, hard, glados, r2d2, greedy or planner
  wordsToWin=10
  minLength=3     letters in the shortest word
  turnDraw=2      letters drawn at the start of a turn
  wordDraw=1      letters drawn for each word made
  maxTurns=500    turns before the game is a draw
  seed=N          replay the same letters

To read a word list that needs them (see docs/files.md):
  keep=LETTERS  punctuation=strip  column=NAME  separator=CHARACTER  encoding=NAME

To play alone in English: wordlab pot lang=en bots=easy"""
_READING = ("keep", "punctuation", "column", "separator", "encoding")


def main(argv: list[str]) -> int:
    """Play until the players, or their input, stop. A bad option raises WordlabError."""
    if {"-h", "--help", "help"} & set(argv):
        print(USAGE)
        return 0
    options = Options(argv, USAGE)
    rules = PotRules(
        words_to_win=options.number("wordsToWin", 10, 1),
        min_length=options.number("minLength", 3, 1),
        turn_draw=options.number("turnDraw", 2, 0, 100),
        word_draw=options.number("wordDraw", 1, 0, 100),
        max_turns=options.number("maxTurns", 500, 1),
    )
    seats = options.seats("players", PotTerminal.bots, MOST_PLAYERS)
    seed = options.number("seed", None, 0)
    language = options.choice("lang", *bundled.LANGUAGES) if "lang" in options else None
    reading: Any = {key: options[key] for key in _READING if key in options}
    if reading.get("column", "").isdecimal():
        reading["column"] = options.number("column", None, 0)
    source = options.get("words", language or "fr")
    lexicon = Lexicon.load(source, language=language, play=True, **reading)
    return PotTerminal(options.labels()).run(partial(PotGame, lexicon), seats, rules, seed)


class PotTerminal(Terminal):
    name = "pot"
    bots = LEVELS | BOTS

    def board(self, game: PotGame) -> str:
        lines = []
        for name, hand in zip(game.players, game.hands):
            words = " ".join(spelt(game, word) for word in hand)
            lines.append(f"{name} ({len(hand)}/{game.rules.words_to_win}): {words}")
        return "\n".join(lines)

    def move(self, game: PotGame) -> None:
        facts = {"pot": " ".join(game.pot).upper(), "player": game.players[game.seat]}
        line = self.ask(f"  {self.prompt('ask_word', **facts)}")
        # "hint" and "quit" are words that a player may want to make, so commands take a slash.
        if line == "/quit":
            raise EOFError
        if line == "/hint":
            print(f"  {pot_hint(game, self.say)}")
        elif line.startswith("/"):
            print(self.help)
        elif line:
            play_as_typed(game, line)
        else:
            game.end_turn()
