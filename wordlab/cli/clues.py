"""`wordlab clues`: the clue board in a terminal. Every rule is the engine's."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill

from .. import bundled, limits
from ..clues import BOTS, hint
from ..clues.game import BACK, Bot, ClueGame
from ..clues.rules import ClueRules
from ..errors import WordlabError, check_choice, check_int
from ..game import Event, player_names
from ..text import closest
from ..vectors import COMBINES, Vectors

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
  bots=LEVEL,...      give the last seats to bots: easy, medium or hard
  party=false         true: short for wordsPerTurn=2 banRelatives=true
  wordsPerTurn=N      end a turn after N words found (default: no limit)
  banRelatives=false  true: refuse the target's plural, stem and the like
  combine=mean        or sum
  limit=200000        rows of w2v to read, or all
  seed=N              replay the same board, dice and words

To play alone in English: wordlab clues lang=en bots=medium party=true"""
_OPTIONS = [line.split("=")[0].strip() for line in USAGE.splitlines() if line.startswith("  ")]
_CLASSIC_PASSES = 5


@dataclass(frozen=True)
class Settings:
    """The command line, checked."""

    path: str | None
    language: str | None
    limit: int | None
    humans: int
    bots: list[str]
    rules: ClueRules
    seed: int | None


def main(argv: list[str]) -> int:
    """Play until the players, or their input, stop. A bad option raises WordlabError."""
    if {"-h", "--help", "help"} & set(argv):
        print(USAGE)
        return 0
    settings = parse(argv)
    try:
        source = settings.path or settings.language or "fr"
        print(f"Loading the vectors ({source})...", flush=True)
        vectors = Vectors.load(source, limit=settings.limit, language=settings.language)
        print(vectors.report)
        if not vectors.targets:
            raise WordlabError(
                f"{source} holds no plain word to guess: its keys look like {vectors.words[-1]!r}. "
                "Give w2v a file of ordinary words."
            )
        players = _seat_players(settings)
        _show_settings(settings.rules, list(players))
        seed = settings.seed
        while True:
            _play(ClueGame(vectors, players, rules=settings.rules, seed=seed), players)
            if not _wants_rematch():
                break
            seed = None if seed is None else seed + 1
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        return 130
    print("Goodbye.")
    return 0


def parse(argv: Sequence[str]) -> Settings:
    """The settings that `argv` asks for. An error names the option as the player types it."""
    given = _pairs(argv)

    def number(key: str, default: int, low: int, high: int | None = None) -> int:
        text = given.get(key, str(default))
        return check_int(key, int(text) if text.isdecimal() and len(text) < 30 else text, low, high)

    def choice(key: str, *choices: str) -> str:
        check_choice(key, value := given.get(key, choices[0]).lower(), choices)
        return value

    def switch(key: str, default: bool) -> bool:
        return choice(key, str(default).lower(), str(not default).lower()) == "true"

    party = ClueRules.party() if switch("party", False) else ClueRules()
    passes = given.get("pass", "false").lower()
    if not passes.isdecimal() and passes not in ("true", "false"):
        raise WordlabError(f"pass must be true, false or a whole number, not {passes!r}.")
    rules = ClueRules(
        tries=number("nbTry", 3, 1),
        k=number("kRespond", 10, 1),
        squares=number("nbCase", 24, 24, limits.SQUARES),
        magic_die=switch("deMagi", False),
        metric="cosine" if switch("cos", True) else "euclidean",
        passes=number("pass", 0, 0) if passes.isdecimal() else _CLASSIC_PASSES * (passes == "true"),
        combine=choice("combine", *COMBINES),
        ban_relatives=switch("banRelatives", party.ban_relatives),
        words_per_turn=(
            number("wordsPerTurn", 1, 1) if "wordsPerTurn" in given else party.words_per_turn
        ),
    )
    bots = given["bots"].lower().split(",") if "bots" in given else []
    for level in bots:
        check_choice("Each of bots", level, BOTS)
    seats = number("nbJoueur", max(2, len(bots) + 1), max(2, len(bots)), limits.CLUE_PLAYERS)
    return Settings(
        path=given.get("w2v"),
        language=choice("lang", *bundled.LANGUAGES) if "lang" in given else None,
        limit=None if given.get("limit") == "all" else number("limit", 200_000, 1),
        humans=seats - len(bots),
        bots=bots,
        rules=rules,
        seed=number("seed", 0, 0) if "seed" in given else None,
    )


def _pairs(argv: Sequence[str]) -> dict[str, str]:
    names = {option.lower(): option for option in _OPTIONS}
    given: dict[str, str] = {}
    for argument in argv:
        key, _, value = argument.partition("=")
        if (option := names.get(key.lower())) is None:
            near = [names[name] for name in closest(key.lower().lstrip("-"), list(names))]
            guess = f"Did you mean {near[0]}? " if near else ""
            raise WordlabError(
                f"{key!r} is not an option. {guess}The options are {', '.join(_OPTIONS)}."
            )
        if not value:
            raise WordlabError(f"{option} needs a value: write {option}=VALUE, with no space.")
        if option in given:
            raise WordlabError(f"{option} is given twice. Keep one.")
        given[option] = value
    return given


def _ask(prompt: str) -> str:
    while True:
        try:
            return input(prompt).strip()
        except UnicodeDecodeError:
            print("That line is not in this terminal's encoding. Type it again.")


def _seat_players(settings: Settings) -> dict[str, Bot | None]:
    bots = {
        f"{level}-bot" + (f"-{place}" if settings.bots.count(level) > 1 else ""): BOTS[level]
        for place, level in enumerate(settings.bots, 1)
    }
    count, names = settings.humans, list[str]()
    prompt = "Your name: " if count == 1 else f"Names of the {count} players, separated by spaces: "
    while len(names) != count:
        names = _ask(prompt).split()
        try:
            if len(names) != count:
                raise WordlabError(f"Type {count} name{'s' * (count > 1)}, not {len(names)}.")
            player_names([*names, *bots], limits.CLUE_PLAYERS)
        except WordlabError as error:
            print(error)
            names = []
    return {**dict.fromkeys(names), **bots}


def _show_settings(rules: ClueRules, names: list[str]) -> None:
    measure = "cosine similarity" if rules.metric == "cosine" else "Euclidean distance"
    shown = {
        "players": ", ".join(names),
        "squares": rules.squares,
        "die": "magic, 0 to 5" if rules.magic_die else "1 to 6",
        "tries a turn": rules.tries,
        "answers": f"the {rules.k} nearest to the clues' {rules.combine}, by {measure}",
        "passes": rules.passes,
        "words a turn": rules.words_per_turn or "no limit",
        "relatives": "banned" if rules.ban_relatives else "allowed",
    }
    print("\nSettings", *(f"  {name:<14}{value}" for name, value in shown.items()), sep="\n")
    print("\nType three clues on one line. Words of the same kind as the target work")
    print(
        f"better than associations. You may also type hint{', pass' * bool(rules.passes)} or quit."
    )
    print(f"On the board, < sends you back {BACK}, + makes you roll again, # is the finish.")


def _play(game: ClueGame, players: dict[str, Bot | None]) -> None:
    rng = random.Random(f"bots {game.seed}")
    print(f"\nNew game (seed={game.seed})")
    while not game.over:
        told, name = len(game.history), game.players[game.seat]
        if not game.history or game.history[-1].kind == "end_turn":
            print(f"\n{_board(game)}\n{name} to play.")
        if bot := players[name]:
            game.play_turn(bot, rng)
        elif game.target is None:
            game.roll()
        else:
            _human_move(game, rng)
        for event in game.history[told:]:
            print(_sentence(event, game))


def _human_move(game: ClueGame, rng: random.Random) -> None:
    tries = "1 try" if game.tries_left == 1 else f"{game.tries_left} tries"
    line = _ask(f"  Three clues for {game.target} ({tries} left): ")
    try:
        match line.lower():
            case "quit":
                raise EOFError
            case "help":
                print("  Type three clues with spaces between them, or hint, pass or quit.")
            case "hint":
                ideas = hint(game.view(), rng)
                print(f"  You could try: {' '.join(ideas)}" if ideas else "  No hint for this one.")
            case "pass":
                game.swap_target()
            case _:
                game.give(line)
    except WordlabError as error:
        print(f"  {error}")


def _board(game: ClueGame) -> str:
    """The squares as one character each, with a line for each pawn under them."""
    marks = {"word": ".", "back": "<", "again": "+"}
    track = "".join(marks[square] for square in game.board[:-1]) + "#"
    pawns = [(at, f"^ {name} ({at})") for name, at in zip(game.players, game.positions)]
    if len(track) > 60:  # it would wrap, and the pawns would point at the wrong squares
        return "\n".join([track, *(pawn[2:] for _, pawn in pawns)])
    return "\n".join([track, *(" " * at + pawn for at, pawn in pawns)])


def _sentence(event: Event, game: ClueGame) -> str:
    name, facts = game.players[event.seat], event.details
    match event.kind:
        case "roll":
            trap = {"word": "", "back": f" Trap! Back to {facts['to']}.", "again": " Roll again!"}
            move = f"{'moves to' if facts['die'] else 'stays on'} square {facts['landed']}"
            return f"  {name} rolls {facts['die']} and {move}.{trap[facts['square']]}"
        case "target":
            return f"  The word is: {facts['target']}"
        case "clues":
            attempt = facts["attempt"]
            clues = [
                f"{clue} (read as {attempt.stand_ins[clue]})" if clue in attempt.stand_ins else clue
                for clue in facts["clues"]
            ]
            answers = [f"{game.vectors.bare(key)} {value:.2f}" for key, value in attempt.neighbors]
            listed = fill(f"  Answers: {', '.join(answers)}", 79, subsequent_indent="    ")
            return (
                f"  Clues: {', '.join(clues)}\n{listed}\n"
                f"  {'Found' if attempt.found else 'Missed'}: {facts['target']} "
                f"is number {attempt.target_rank:,}."
            )
        case "swap":
            return f"  {name} passes on {facts['target']} ({game.passes_left[event.seat]} left)."
        case "illegal":
            return f"  {name} gave clues that are not allowed."
        case "win":
            return f"\n{_board(game)}\n{name} wins!"
        case _:
            return f"  End of {name}'s turn."


def _wants_rematch() -> bool:
    while (answer := _ask("Play again? (yes/no) ").lower()) not in ("n", "no", "non", "quit"):
        if answer in ("y", "yes", "o", "oui"):
            return True
        print("Type yes or no.")
    return False
