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
from ..i18n import LANGUAGE_NAMES
from ..narration import sentence
from ..text import closest, fold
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

    def labels(self) -> str:
        """The language that the game speaks: `ui`, or else `lang`, or else English."""
        return self.choice("ui", self.get("lang", "en").lower(), *LANGUAGE_NAMES)

    def seats(self, key: str, offered: Mapping[str, Any], most: int) -> Seats:
        bots = self["bots"].lower().split(",") if "bots" in self else []
        check_int("The number of bots", len(bots), 0, most)
        for bot in bots:
            check_choice("Each of bots", bot, offered)
        usual = min(most, max(2, len(bots) + 1))
        return Seats(self.number(key, usual, max(2, len(bots)), most) - len(bots), bots)


class Terminal:
    """A game at the prompt. Every rule is the engine's, and every event is told by narration.py."""

    name: str  # of the game
    bots: Mapping[str, Any]

    def __init__(self, language: str) -> None:
        self.say, self.prompt = Wording(self.name, language), Wording("terminal", language)
        self.help = self.prompt(f"{self.name}_help")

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
            print(f"\n{self.prompt('settings')}")
            for key, value in {"players": ", ".join(players), **asdict(rules)}.items():
                if label := self.say(key):
                    print(f"  {label:<28} {self._worded(value)}")
            print(f"\n{self.help}")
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
        print(self.prompt("goodbye"))
        return 0

    def _seat(self, seats: Seats) -> dict[str, Any]:
        bots = {}
        for place, kind in enumerate(seats.bots, 1):
            name = f"{kind}-bot-{place}" if seats.bots.count(kind) > 1 else f"{kind}-bot"
            bots[name] = self.bots[kind]
        count = seats.humans
        prompt = self.prompt("your_name" if count == 1 else "names", count=count)
        while True:
            names = self.ask(prompt).split() if count else []
            try:
                if len(names) != count:
                    raise WordlabError(self.prompt("name_count", wanted=count, typed=len(names)))
                player_names([*names, *bots], count + len(bots))
                return dict.fromkeys(names) | bots
            except WordlabError as error:
                print(self._why(error))

    def _play(self, game: Any, bots: list[Any]) -> None:
        rng = random.Random(f"bots {game.seed}")
        print(f"\n{self.prompt('new_game', seed=game.seed)}")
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
                print(f"  {self._why(error)}")

    def ask(self, prompt: str) -> str:
        while True:
            try:
                return input(prompt).strip()
            except UnicodeDecodeError:
                print(self.prompt("encoding"))

    def _wants_rematch(self) -> bool:
        while True:
            answer = fold(self.ask(self.prompt("again")))
            if answer in ("y", "yes", "o", "oui", "s", self.prompt("yes")):
                return True
            if answer in ("n", "no", "non", "quit", fold(self.prompt("no"))):
                return False
            print(self.prompt("yes_or_no"))

    def _worded(self, setting: Any) -> str:
        if isinstance(setting, bool):
            return self.prompt("yes" if setting else "no")
        return self.say("no_limit") if setting is None else str(setting)

    def _why(self, error: WordlabError) -> str:
        return self.say.why(error.code, str(error), **error.details)
