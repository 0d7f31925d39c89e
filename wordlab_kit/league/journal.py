"""What `wordlab league` has played and written, as a file with one JSON value a line."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from wordlab.errors import WordlabError
from wordlab.files.writing import write_atomically
from wordlab.lexicon import Lexicon
from wordlab.vectors import Vectors

from .referee import Fixture, Problem, Record
from .submissions import Submission

HEADER = b"The games that wordlab league has finished. It resumes from this file."


class Journal:
    """A game is filed under its two bots' `versions`, so a changed bot's games are played again."""

    def __init__(self, path: Path, versions: dict[str, str]) -> None:
        self.path, self.versions = path, versions
        self.records: list[Record] = []
        self.has_games = False  # even if they are of other bots, settings or data
        self._written: set[str] = set()
        if not path.exists() or not path.stat().st_size:
            path.write_bytes(HEADER)
        header, *lines = path.read_bytes().splitlines()
        if header != HEADER:
            raise _not_ours(path)
        for line in lines:
            with suppress(ValueError, LookupError, TypeError):  # cut short, or a bot has left
                key, value = json.loads(line)
                if key == "wrote":
                    self._written.add(value)
                    continue
                self.has_games = True
                if key == self._key(fixture := Fixture(*value["fixture"])):
                    problems = [Problem(*problem) for problem in value["problems"]]
                    self.records.append(
                        Record(**value | {"fixture": fixture, "problems": problems})
                    )

    def save(self, record: Record) -> None:
        # A file that did not load is tried again next time: what it lacked may be there by then.
        if all(problem.kind != "not loaded" for problem in record.problems):
            self._append(self._key(record.fixture), asdict(record))

    def check_ours(self, path: Path) -> None:
        """Refuse a file that exists, unless it is just as `write` left it."""
        if path.exists() and digest(path.read_bytes()) not in self._written:
            raise _not_ours(path)

    def write(self, path: Path, content: bytes) -> None:
        self.check_ours(path)
        self._append("wrote", digest(content))
        write_atomically(path, content)

    def _key(self, fixture: Fixture) -> str:
        return " ".join(self.versions[name] for name in fixture.names)

    def _append(self, key: str, value: object) -> None:
        with self.path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([key, value]))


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


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _not_ours(path: Path) -> WordlabError:
    return WordlabError(
        f"{path} was not written by this league, or has been edited. Move or rename it, then run "
        "the command again."
    )
