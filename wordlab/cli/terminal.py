"""What the terminal games share: key=value options, names, turns and rematches."""

import io
import random
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from ..errors import WordlabError, check_choice, check_int
from ..game import Event, player_names
from ..narration import sentence
from ..text import closest
from ..wording import Wording


class Seats(NamedTuple):
    humans: int
    bots: list[str]


class Options(dict[str, str]):
    """The key=value pairs of `argv`. The keys allowed are those that `usage` lists."""

    def __init__(self, argv: Sequence[str], usage: str) -> None:
        keys = re.findall(r"  (\w+)=", usage)
        known = {key.lower(): key for key in keys}
        for argument in argv:
            typed, _, value = argument.partition("=")
            if (key := known.get(typed.lower())) is None:
                near = closest(typed.lower().lstrip("-"), list(known))
                guess = f"Did you mean {known[near[0]]}? " if near else ""
                listed = ", ".join(keys)
                raise WordlabError(f"{typed!r} is not an option. {guess}The options are {listed}.")
            if not value:
                raise WordlabError(f"{key} needs a value: write {key}=VALUE, with no space.")
            if key in self:
                raise WordlabError(f"{key} is given twice. Keep one.")
            self[key] = value

    def number(self, key: str, default: Any, low: int, high: int | None = None) -> Any:
        if (text := self.get(key)) is None:
            return default
        return check_int(key, int(text) if text.isdecimal() and len(text) < 30 else text, low, high)

    def choice(self, key: str, *choices: str) -> str:
        """One of `choices`, of which the first is the default."""
        check_choice(key, value := self.get(key, choices[0]).lower(), choices)
        return value

    def switch(self, key: str, default: bool) -> bool:
        return self.choice(key, str(default).lower(), str(not default).lower()) == "true"

    def seats(self, key: str, offered: Mapping[str, Any], most: int) -> Seats:
        bots = self["bots"].lower().split(",") if "bots" in self else []
        check_int("The number of bots", len(bots), 0, most)
        for bot in bots:
            check_choice("Each of bots", bot, offered)
        usual = min(most, max(2, len(bots) + 1))
        return Seats(self.number(key, usual, max(2, len(bots)), most) - len(bots), bots)


class Terminal:
    """A game at the prompt. Every rule is the engine's, and every event is told by narration.py."""

    say: Wording
    bots: Mapping[str, Any]
    help: str

    def board(self, game: Any) -> str:
        raise NotImplementedError

    def move(self, game: Any) -> None:
        """Ask the person whose turn it is for a move, and make it."""
        raise NotImplementedError

    def tell(self, event: Event, game: Any) -> None:
        if text := sentence(event, game, self.say):
            print(f"  {text}")

    def run(self, deal: Callable[..., Any], seats: Seats, rules: Any, seed: int | None) -> int:
        """Play until the players, or their input, stop. Returns the exit status."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a word may not exist in its encoding
        try:
            players = self._seat(seats)
            print("\nSettings")
            for key, value in {"players": ", ".join(players), **asdict(rules)}.items():
                if label := self.say(key):
                    print(f"  {label:<28}{self.say('no_limit') if value is None else value}")
            print(f"\n{self.help}")
            while True:
                self._play(deal(players, rules=rules, seed=seed), list(players.values()))
                seed = None if seed is None else seed + 1
                if not _wants_rematch():
                    break
        except EOFError:
            print()
        except KeyboardInterrupt:
            print()
            return 130
        print("Goodbye.")
        return 0

    def _seat(self, seats: Seats) -> dict[str, Any]:
        bots = {}
        for place, kind in enumerate(seats.bots, 1):
            name = f"{kind}-bot-{place}" if seats.bots.count(kind) > 1 else f"{kind}-bot"
            bots[name] = self.bots[kind]
        count = seats.humans
        prompt = "Your name: " if count == 1 else f"Names of the {count} players, with spaces: "
        while True:
            names = ask(prompt).split() if count else []
            try:
                if len(names) != count:
                    wanted = "1 name" if count == 1 else f"{count} names"
                    raise WordlabError(f"Type {wanted}, not {len(names)}.")
                player_names([*names, *bots], count + len(bots))
                return dict.fromkeys(names) | bots
            except WordlabError as error:
                print(error)

    def _play(self, game: Any, bots: list[Any]) -> None:
        rng = random.Random(f"bots {game.seed}")
        print(f"\nNew game (seed={game.seed})")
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


def ask(prompt: str) -> str:
    while True:
        try:
            return input(prompt).strip()
        except UnicodeDecodeError:
            print("That line is not in this terminal's encoding. Type it again.")


def _wants_rematch() -> bool:
    while (answer := ask("Play again? (yes/no) ").lower()) not in ("n", "no", "non", "quit"):
        if answer in ("y", "yes", "o", "oui"):
            return True
        print("Type yes or no.")
    return False
