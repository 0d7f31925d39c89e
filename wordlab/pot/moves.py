"""The rules of the pot: what a player sees, and which moves that allows."""

import math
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
            try:
                bag = dict(self.bag)
            except (TypeError, ValueError):
                bag = {}
            weights = [w for w in bag.values() if isinstance(w, Real) and 0 <= float(w) < math.inf]
            if len(weights) < len(bag) or not any(weights):
                raise WordlabError(
                    'bag must map letters to weights of 0 or more, such as {"e": 5, "a": 4}, '
                    "with at least one above 0."
                )
            # Pairs, not a dict, so that nobody who is shown the rules can change them.
            object.__setattr__(self, "bag", tuple(bag.items()))

    def weights(self, lexicon: Lexicon) -> list[tuple[str, float]]:
        """The letters that can be drawn in a game on `lexicon`, in order, with their weights."""
        weights = self.bag or lexicon.index.totals.items()
        bag = sorted((lexicon.fold(letter), weight) for letter, weight in weights)
        if not bag:
            raise WordlabError("The word list is empty, so there are no letters to draw.")
        for letter, _ in bag:
            if len(letter) != 1 or not letter.isalpha():
                raise WordlabError(f"The bag holds single letters, not {letter!r}.")
        return bag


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
        index, table = self.lexicon.index, self._table()
        made, *grown = index.grown(["", *(word for _, word in table)], self.pot)
        found: list[tuple[str, Uses]] = [(word, ()) for word in made]
        for (seat, base), words in zip(table, grown):
            shortest = len(base) + (seat == self.seat)  # your own word must grow
            found += [(word, ((seat, base),)) for word in words if len(word) >= shortest]
        anagrams, signed = index.anagrams, [(entry, index.signature(entry[1])) for entry in table]
        for (a, first), (b, second) in combinations(signed, 2):
            if first * second in anagrams and self.seat in (a[0], b[0]):
                found += [(word, (a, b)) for word in anagrams[first * second]]
        least = self.rules.min_length
        return [Move(w, u) for w, u in sorted(found) if len(w) >= least and w not in self.played]

    def gain(self, move: Move | str) -> int:
        """What `move` adds to the mover's lead: their words minus everyone else's."""
        return 1 + sum(-1 if seat == self.seat else 1 for seat, _ in self._move(move).uses)

    def kind(self, move: Move | str) -> str:
        """Whether `move` is a "make", an "extend", a "steal" or a "join"."""
        move = self._move(move)
        if len(move.uses) == 1:
            return "extend" if move.uses[0][0] == self.seat else "steal"
        return "join" if move.uses else "make"

    def from_pot(self, move: Move | str) -> str:
        """The letters that `move` takes from the pot."""
        move = self._move(move)
        return without(move.word, "".join(word for _, word in move.uses))

    def after(self, move: Move | str) -> "PotView":
        """The view once a legal `move` is made, before its letter is drawn."""
        move, hands = self._move(move), list(self.hands)
        for seat, taken in move.uses:
            hands[seat] = tuple(word for word in hands[seat] if word != taken)
        hands[self.seat] += (move.word,)
        return PotView(
            without(self.pot, self.from_pot(move)),
            tuple(hands),
            self.seat,
            self.played | {move.word},
            self.moves_this_turn + 1,
            self.lexicon,
            self.rules,
        )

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

    def _move(self, move: Move | str) -> Move:
        return move if isinstance(move, Move) else self.resolve(move)

    def _table(self) -> list[tuple[int, str]]:
        return sorted((seat, word) for seat, hand in enumerate(self.hands) for word in hand)

    def _ways(self, word: str) -> list[Move]:
        """Every legal way of making one word."""
        inside = [entry for entry in self._table() if not without(entry[1], word)]
        ways = [] if without(word, self.pot) else [Move(word)]
        for seat, base in inside:
            added = without(word, base)
            if (added or seat != self.seat) and not without(added, self.pot):
                ways.append(Move(word, ((seat, base),)))
        for a, b in combinations(inside, 2):
            if self.seat in (a[0], b[0]) and sorted(a[1] + b[1]) == sorted(word):
                ways.append(Move(word, (a, b)))
        return ways


def _same_uses(given: Any, uses: Uses) -> bool:
    try:
        return sorted(map(tuple, given)) == list(uses)
    except TypeError:
        return False
