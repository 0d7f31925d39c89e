"""`wordlab pot`: the letter pot in a terminal."""

from functools import partial

from wordlab.i18n import N_, _
from wordlab.pot import BOTS, LEVELS
from wordlab.pot.game import MOST_PLAYERS, PotGame
from wordlab.pot.moves import PotRules

from ..narration import pot_hint
from .options import Parser
from .terminal import Terminal, add_game_options, plain, seats_asked
from .word_lists import add_reading_options, load_words


def main(argv: list[str]) -> int:
    """Play until the players, or their input, stop. A bad option raises WordlabError."""
    options = parser().read(argv)
    rules = PotRules(
        words_to_win=options.wordsToWin,
        min_length=options.minLength,
        turn_draw=options.turnDraw,
        word_draw=options.wordDraw,
        max_turns=options.maxTurns,
    )
    seats = seats_asked(options, "players", PotTerminal.bots, MOST_PLAYERS)
    lexicon = load_words(options.words or options.lang or "fr", options, options.lang)
    return PotTerminal().run(partial(PotGame, lexicon), seats, rules, options.seed)


def parser() -> Parser:
    parser = Parser(
        "pot",
        _("Make words from a pot of letters, and steal the other players'."),
        usage="%(prog)s " + _("[key=value ...]"),
        epilog=_("To play alone, and briefly: lang=en bots=easy wordsToWin=5"),
    )
    add_game_options(parser, PotTerminal.bots)
    parser.number("--players", None, 2, MOST_PLAYERS, help=_("players, bots included"))
    parser.number("--wordsToWin", 10, 1, help=_("words that win the game (10)"))
    parser.number("--minLength", 3, 1, help=_("letters in the shortest word (3)"))
    parser.number("--turnDraw", 2, 0, 100, help=_("letters drawn at the start of a turn (2)"))
    parser.number("--wordDraw", 1, 0, 100, help=_("letters drawn for each word made (1)"))
    parser.number("--maxTurns", 500, 1, help=_("turns before the game is a draw (500)"))
    parser.add_argument(
        "--words", metavar="PATH", help=_("a word list, in place of the bundled one")
    )
    add_reading_options(parser)
    return parser


class PotTerminal(Terminal):
    help = N_(
        "Type a word made from the pot, or from words on the table: use all the letters\n"
        "of another player's word, and you steal it. An empty line ends your turn.\n"
        "You may also type /hint or /quit."
    )
    bots = LEVELS | BOTS

    def board(self, game: PotGame) -> str:
        lines = []
        for name, hand in zip(game.players, game.hands):
            words = " ".join(game.spelling(word) for word in hand)
            lines.append(f"{name} ({len(hand)}/{game.rules.words_to_win}): {words}")
        return "\n".join(lines)

    def move(self, game: PotGame) -> None:
        facts = {"pot": " ".join(game.pot).upper(), "player": game.players[game.seat]}
        line = self.ask("  " + _("Pot: {pot}\n  {player}, a word: ", **facts))
        # "hint" and "quit" are words that a player may want to make, so commands take a slash.
        if line == "/quit":
            raise EOFError
        if line == "/hint":
            print(f"  {plain(pot_hint(game))}")
        elif line.startswith("/"):
            print(_(self.help))
        elif line:
            game.play(line)
        else:
            game.end_turn()
