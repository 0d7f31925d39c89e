"""The rules of the pot: what a player sees, and which moves that allows."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from typing import Any

from ..errors import IllegalMove, WordlabError, check_int
from ..lexicon import Lexicon
from ..text import without

Uses = tuple[tuple[int, str], ...]


@dataclass(frozen=True, kw_only=True)
class PotRules:
    """The numbers of a game. `bag` maps letters to weights; by default they follow the lexicon."""

    words_to_win: int = 10
    min_length: int = 3
    turn_draw: int = 2
    word_draw: int = 1
    max_turns: int = 500
    bag: Any = None

    def __post_init__(self) -> None:
        for name in ("words_to_win", "min_length", "max_turns"):
            check_int(name, getattr(self, name), 1)
        for name in ("turn_draw", "word_draw"):
            check_int(name, getattr(self, name), 0, 100)
        if self.bag is not None:
            bag = dict(self.bag) if isinstance(self.bag, Mapping | tuple) else {}
            weights = [w for w in bag.values() if isinstance(w, Real) and 0 <= float(w) < math.inf]
            if len(weights) < len(bag) or not any(weights):
                raise WordlabError(
                    'bag must map letters to weights of 0 or more, such as {"e": 5, "a": 4}, '
                    "with at least one above 0."
                )
            # Pairs, not a dict, so that nobody who is shown the rules can change them.
            object.__setattr__(self, "bag", tuple(bag.items()))


@dataclass(frozen=True, slots=True)
class Move:
    """A word, and the (seat, word) pairs that it takes off the table. The pot gives the rest."""

    word: str
    uses: Uses = ()


@dataclass(frozen=True)
class PotView:
    """All that the player to move can see. It is a copy: nothing done to it changes the game."""

    pot: str
    hands: tuple[tuple[str, ...], ...]
    seat: int
    played: frozenset[str]
    moves_this_turn: int
    lexicon: Lexicon
    rules: PotRules

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow, sorted by word."""
        index, words = self.lexicon.index, self.lexicon.words
        table = self._table()
        found: list[tuple[str, Uses]] = [(words[r], ()) for r in index.within(self.pot).tolist()]
        for (seat, base), rows in zip(table, index.grown([w for _, w in table], self.pot)):
            shortest = len(base) + (seat == self.seat)  # your own word must grow
            uses = ((seat, base),)
            found += [(words[r], uses) for r in rows.tolist() if len(words[r]) >= shortest]
        for a, b in combinations(table, 2):
            if self.seat in (a[0], b[0]):
                found += [(word, (a, b)) for word in index.anagrams(a[1] + b[1])]
        least = self.rules.min_length
        return [Move(w, u) for w, u in sorted(found) if len(w) >= least and w not in self.played]

    def gain(self, move: Move) -> int:
        """What `move` adds to the mover's lead: their words minus everyone else's."""
        return 1 + sum(-1 if seat == self.seat else 1 for seat, _ in move.uses)

    def kind(self, move: Move) -> str:
        """Whether `move` is a "make", an "extend", a "steal" or a "join"."""
        if len(move.uses) == 1:
            return "extend" if move.uses[0][0] == self.seat else "steal"
        return "join" if move.uses else "make"

    def from_pot(self, move: Move) -> str:
        """The letters that `move` takes from the pot."""
        return without(move.word, "".join(word for _, word in move.uses))

    def resolve(self, move: Move | str) -> Move:
        """The legal move meant by a move or a bare word, or an error that says why there is none.

        For a word, that is the way with the best gain, then the fewest pot letters.
        """
        typed = move.word if isinstance(move, Move) else move
        if not isinstance(typed, str):
            raise IllegalMove(f"A move is a word or a Move, not {move!r:.60}.", "not_a_move")
        word = self.lexicon.fold(typed)
        if len(word) < self.rules.min_length:
            raise IllegalMove(
                f"{typed!r} is too short. A word has at least {self.rules.min_length} letters.",
                "too_short",
                word=typed,
                least=self.rules.min_length,
            )
        self.lexicon.require(typed)
        if word in self.played:
            raise IllegalMove(
                f"{typed!r} was already played in this game. Find another word.",
                "already_played",
                word=typed,
            )
        ways = self._ways(word)
        if not ways:
            letters = " ".join(without(word, self.pot)).upper()
            raise IllegalMove(
                f"{typed!r} cannot be made: the pot lacks {letters}, and no move with a word on "
                "the table makes it.",
                "cannot_make",
                word=typed,
                letters=letters,
            )
        if isinstance(move, str):
            return min(ways, key=lambda way: (-self.gain(way), len(self.from_pot(way)), way.uses))
        for way in ways:
            if _same_uses(move.uses, way.uses):
                return way
        raise IllegalMove(
            f"{typed!r} cannot be made with uses={move.uses!r:.80}. Give just the word, or one of "
            "legal_moves().",
            "wrong_uses",
            word=typed,
        )

    def _table(self) -> list[tuple[int, str]]:
        return sorted((seat, word) for seat, hand in enumerate(self.hands) for word in hand)

    def _ways(self, word: str) -> list[Move]:
        """Every legal way of making one word."""
        letters = Counter(word)
        inside = [entry for entry in self._table() if Counter(entry[1]) <= letters]
        ways = [] if without(word, self.pot) else [Move(word)]
        for seat, base in inside:
            added = without(word, base)
            if (added or seat != self.seat) and not without(added, self.pot):
                ways.append(Move(word, ((seat, base),)))
        for a, b in combinations(inside, 2):
            if self.seat in (a[0], b[0]) and Counter(a[1] + b[1]) == letters:
                ways.append(Move(word, (a, b)))
        return ways


def _same_uses(given: Any, uses: Uses) -> bool:
    try:
        return sorted(map(tuple, given)) == list(uses)
    except TypeError:
        return False
