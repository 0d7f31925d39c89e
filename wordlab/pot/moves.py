"""The rules of the pot: what a player sees, and which moves that allows."""

import math
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from typing import Any

from ..arguments import check_int, check_type
from ..errors import IllegalMove, WordlabError
from ..i18n import _
from ..lexicon import Lexicon
from ..text import is_letters, without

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
                message = _(
                    'bag must map letters to weights of 0 or more, such as {{"e": 5, "a": 4}}, '
                    "with at least one above 0."
                )
                raise WordlabError(message)
            # Pairs, not a dict, so that the rules can be a key of the planner's cache.
            object.__setattr__(self, "bag", tuple(bag.items()))

    def weights(self, lexicon: Lexicon) -> list[tuple[str, float]]:
        """The letters that can be drawn in a game on `lexicon`, in order, with their weights."""
        weights = self.bag or lexicon.index.totals.items()
        bag = sorted((lexicon.fold(letter), weight) for letter, weight in weights)
        if not bag:
            raise WordlabError(_("The word list is empty, so there are no letters to draw."))
        for letter, _weight in bag:
            if len(letter) != 1 or not is_letters(letter):
                raise WordlabError(
                    _("The bag holds single letters, not {letter!r}.", letter=letter)
                )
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
        # Make a word from the pot alone, or add pot letters to a word on the table...
        made, *extended = index.extensions(["", *(word for _seat, word in table)], self.pot)
        found: list[tuple[str, Uses]] = [(word, ()) for word in made]
        for (seat, base), words in zip(table, extended):
            shortest = len(base) + 1 if seat == self.seat else len(base)  # your own word must grow
            found += [(word, ((seat, base),)) for word in words if len(word) >= shortest]
        # ...or join two words, of which one must be yours.
        anagrams, signed = index.anagrams, [(entry, index.signature(entry[1])) for entry in table]
        for (a, key_a), (b, key_b) in combinations(signed, 2):
            if key_a * key_b in anagrams and self.seat in (a[0], b[0]):
                found += [(word, (a, b)) for word in anagrams[key_a * key_b]]
        least = self.rules.min_length
        return [Move(w, u) for w, u in sorted(found) if len(w) >= least and w not in self.played]

    def gain(self, move: Move | str) -> int:
        """What `move` adds to the mover's lead: their words minus everyone else's."""
        return 1 + sum(-1 if seat == self.seat else 1 for seat, _word in self._move(move).uses)

    def kind(self, move: Move | str) -> str:
        """Whether `move` is a "make", an "extend", a "steal" or a "join"."""
        move = self._move(move)
        if len(move.uses) == 1:
            return "extend" if move.uses[0][0] == self.seat else "steal"
        return "join" if move.uses else "make"

    def from_pot(self, move: Move | str) -> str:
        """The letters that `move` takes from the pot."""
        move = self._move(move)
        return without(move.word, "".join([word for _seat, word in move.uses]))

    def after(self, move: Move | str) -> "PotView":
        """The view once a legal `move` is made, before its letter is drawn."""
        move, hands = self._move(move), list(self.hands)
        for seat, taken in move.uses:
            hands[seat] = tuple([word for word in hands[seat] if word != taken])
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
            message = _("A move is a word or a Move, not {move!r:.60}.", move=move)
            raise IllegalMove(message, "not_a_move")
        word = self.lexicon.fold(typed)
        if len(word) < self.rules.min_length:
            message = _(
                "{word!r} is too short. A word has at least {least} letters.",
                word=typed,
                least=self.rules.min_length,
            )
            raise IllegalMove(message, "too_short")
        self.lexicon.require(typed)
        if word in self.played:
            message = _("{word!r} was already played in this game. Find another word.", word=typed)
            raise IllegalMove(message, "already_played")
        ways = [way for way in self._ways(word) if not self._lacking(way)]
        if not ways:
            raise IllegalMove(self._why_not(word, typed), "cannot_make")
        if isinstance(move, str):
            return min(ways, key=lambda way: (-self.gain(way), len(self.from_pot(way)), way.uses))
        for way in ways:
            with suppress(TypeError):  # a bot's `uses` could be anything
                if sorted(map(tuple, move.uses)) == list(way.uses):
                    return way
        message = _(
            "{word!r} cannot be made with uses={uses!r:.80}. Give just the word, or one of "
            "legal_moves().",
            word=typed,
            uses=move.uses,
        )
        raise IllegalMove(message, "wrong_uses")

    def _why_not(self, word: str, typed: str) -> str:
        """What stops the way of making `word` that comes nearest."""
        nearest = min(self._ways(word), key=lambda way: len(self._lacking(way)))
        letters = " ".join(self._lacking(nearest)).upper()
        base = "".join(taken for _seat, taken in nearest.uses)
        own = next((held for held in self.hands[self.seat] if sorted(held) == sorted(word)), "")
        facts = {"word": typed, "letters": letters, "own": own, "base": base}
        if own:
            return _(
                "{word!r} only rearranges your {own!r}. Your own word must grow by a letter or "
                "more.",
                **facts,
            )
        if base:
            return _(
                "{word!r} cannot be made: even with {base!r}, the pot lacks {letters}.", **facts
            )
        return _("{word!r} cannot be made: the pot lacks {letters}.", **facts)

    def _move(self, move: Move | str) -> Move:
        return move if isinstance(move, Move) else self.resolve(move)

    def _lacking(self, move: Move) -> str:
        return without(self.from_pot(move), self.pot)

    def _table(self) -> list[tuple[int, str]]:
        return sorted((seat, word) for seat, hand in enumerate(self.hands) for word in hand)

    def _ways(self, word: str) -> list[Move]:
        """Every way of making one word, if the pot had all the letters."""
        inside = [entry for entry in self._table() if not without(entry[1], word)]
        ways = [Move(word)]
        for seat, base in inside:
            if len(word) > len(base) or seat != self.seat:
                ways.append(Move(word, ((seat, base),)))
        for a, b in combinations(inside, 2):
            if self.seat in (a[0], b[0]) and sorted(a[1] + b[1]) == sorted(word):
                ways.append(Move(word, (a, b)))
        return ways


def check_view(view: object) -> None:
    check_type("view", view, PotView, "game.view()")
