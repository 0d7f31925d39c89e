"""The games that `wordlab league` has played, as entries of its ledger."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from wordlab.lexicon import Lexicon
from wordlab.vectors import Vectors

from ..hand_ins.ledger import Ledger, digest
from .referee import NOT_LOADED, Fixture, Problem, Record
from .submissions import Submission

NAME = "league-games.jsonl"
HEADER = b"The games that wordlab league has finished. It resumes from this file."


class Journal:
    """A game is filed under its two bots' `versions`, so a changed bot's games are played again."""

    def __init__(self, ledger: Ledger, versions: dict[str, str]) -> None:
        self.ledger, self.versions = ledger, versions
        self.records: list[Record] = []
        games = [(key, value) for key, value in ledger.entries if " " in key]
        self.has_games = bool(games)  # even if they are of other bots, settings or data
        for key, value in games:
            with suppress(ValueError, LookupError, TypeError):  # a bot has changed, or left
                seed, *names = value["fixture"]
                fixture = Fixture(seed, *map(self._name_now, names, key.split()))
                problems = [Problem(*problem) for problem in value["problems"]]
                self.records.append(Record(**value | {"fixture": fixture, "problems": problems}))

    def save(self, record: Record) -> None:
        # A file that did not load is tried again next time: what it lacked may be there by then.
        if all(problem.kind != NOT_LOADED for problem in record.problems):
            key = " ".join(self.versions[name] for name in record.fixture.names)
            self.ledger.add(key, asdict(record))

    def _name_now(self, name: str, version: str) -> str:
        """An entrant may go by another name today. Only wordlab's own bots share a version."""
        if self.versions.get(name) == version:
            return name
        (renamed,) = (now for now, its in self.versions.items() if its == version)
        return renamed


def saved_names(ledger: Ledger) -> set[str]:
    games = [value for _key, value in ledger.entries if isinstance(value, dict)]
    return {name for game in games for name in game.get("fixture", [])[1:]}


def versions(setup: list[Any], data: Lexicon | Vectors, bots: Mapping[str, Any]) -> dict[str, str]:
    """A hash for each bot, of all that its games depend on.

    This is a stored format: if one byte of what is hashed changes, no saved game is found again.
    """
    shared = repr([*setup, *data]).encode()
    if isinstance(data, Vectors):
        shared += digest(data.matrix.tobytes()).encode()
    found = {}
    for name, bot in bots.items():
        own = ""
        if isinstance(bot, Submission):
            own = f"Submission(file={bot.file!r}, content={bot.content!r}, bot=None)"
        found[name] = digest(shared + own.encode())
    return found
