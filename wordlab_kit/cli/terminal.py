"""What the terminal games share: seats, names, turns and rematches."""

import argparse
import io
import random
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from wordlab import bundled
from wordlab.arguments import check_choice, check_int
from wordlab.errors import WordlabError
from wordlab.game import Event, player_names
from wordlab.i18n import Message, _
from wordlab.text import fold

from ..markup import html
from ..narration import MEASURE_LABELS, RULE_LABELS, sentence
from .options import Parser


class Seats(NamedTuple):
    humans: int
    bots: list[str]


def add_game_options(parser: Parser, bots: Mapping[str, Any]) -> None:
    parser.choice(
        "--lang",
        None,
        bundled.LANGUAGES,
        help=_("of the words (fr); for a file, its language, to keep rude words out"),
    )
    parser.language("--ui", help=_("of the prompts (that of lang, if it is given)"))
    parser.add_argument(
        "--bots",
        type=str.lower,
        metavar="BOT,...",
        help=_("give the last seats to bots: {bots}", bots=tuple(bots)),
    )
    parser.number("--seed", None, 0, help=_("play the same game again"))


def seats_asked(
    options: argparse.Namespace, key: str, offered: Mapping[str, Any], most: int
) -> Seats:
    """From the option `bots`, and the option `key` that counts the players."""
    bots = options.bots.split(",") if options.bots else []
    check_int(_("The number of bots"), len(bots), 0, most)
    for bot in bots:
        check_choice(_("Each of the bots"), bot, offered)
    players = getattr(options, key) or min(most, max(2, len(bots) + 1))
    return Seats(check_int(key, players, max(2, len(bots)), most) - len(bots), bots)


def plain(message: Message) -> str:
    """A sentence of narration.py, without its bold and italics."""
    return html(message).striptags()


class Terminal:
    """A game at the prompt. Every rule is the engine's, and every event is told by narration.py."""

    bots: Mapping[str, Any]
    help: str  # in English

    def board(self, game: Any) -> str:
        raise NotImplementedError

    def move(self, game: Any) -> None:
        """Ask the person whose turn it is for a move, and make it."""
        raise NotImplementedError

    def tell(self, event: Event, game: Any) -> None:
        if message := sentence(event, game, game.players.__getitem__):
            print(f"  {plain(message)}")

    def run(self, deal: Callable[..., Any], seats: Seats, rules: Any, seed: int | None) -> int:
        """Play until the players, or their input, stop. Returns the exit status."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a word may not exist in its encoding
        try:
            players = self._seat(seats)
            print("\n" + _("Settings"))
            print(" ", _("Players").ljust(28), ", ".join(players))
            for key, value in asdict(rules).items():
                if key in RULE_LABELS:
                    print(" ", _(RULE_LABELS[key]).ljust(28), _worded(value))
            print("\n" + _(self.help))
            while True:
                self._play(deal(players, rules=rules, seed=seed), list(players.values()))
                seed = None if seed is None else seed + 1
                if not self._wants_rematch():
                    break
        except EOFError:
            print()
        except KeyboardInterrupt:
            print()
            return 130
        print(_("Goodbye."))
        return 0

    def _seat(self, seats: Seats) -> dict[str, Any]:
        bots = {}
        for place, kind in enumerate(seats.bots, 1):
            name = f"{kind}-bot-{place}" if seats.bots.count(kind) > 1 else f"{kind}-bot"
            bots[name] = self.bots[kind]
        count = seats.humans
        prompt = _("Your name: ")
        if count > 1:
            prompt = _("Names of the {count} players, with spaces: ", count=count)
        while True:
            names = self.ask(prompt).split() if count else []
            try:
                if len(names) != count:
                    raise WordlabError(
                        _(
                            "Names wanted: {wanted}. You typed {typed}.",
                            wanted=count,
                            typed=len(names),
                        )
                    )
                player_names([*names, *bots], count + len(bots))
                return dict.fromkeys(names) | bots
            except WordlabError as error:
                print(error)

    def _play(self, game: Any, bots: list[Any]) -> None:
        rng = random.Random(f"bots {game.seed}")
        print("\n" + _("New game (seed={seed})", seed=game.seed))
        told, seat = 0, None
        while True:
            for event in game.history[told:]:
                self.tell(event, game)
            told = len(game.history)
            if game.over or (game.seat != seat and not bots[game.seat]):
                print(f"\n{self.board(game)}")
            if game.over:
                return
            seat = game.seat
            if bots[seat]:
                game.play_turn(bots[seat], rng)
                continue
            try:
                self.move(game)
            except WordlabError as error:
                print(f"  {error}")

    def ask(self, prompt: str) -> str:
        while True:
            try:
                return input(prompt).strip()
            except UnicodeDecodeError:
                print(_("That line is not in this terminal's encoding. Type it again."))

    def _wants_rematch(self) -> bool:
        while True:
            answer = fold(self.ask(_("Play again? (yes/no) ")))
            if answer in ("y", "yes", "o", "oui", "s", _("yes")):
                return True
            if answer in ("n", "no", "non", "quit", fold(_("no"))):
                return False
            print(_("Type yes or no."))


def _worded(setting: Any) -> str:
    if isinstance(setting, bool):
        return _("yes") if setting else _("no")
    if setting is None:
        return _("no limit")
    return _(MEASURE_LABELS[setting]) if setting in MEASURE_LABELS else str(setting)
