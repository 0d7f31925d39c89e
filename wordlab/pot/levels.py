"""Opponents and hints for people: bots that know only part of the word list."""

import random
from dataclasses import replace
from functools import lru_cache

from ..lexicon import Lexicon
from .bots import BOTS, greedy
from .game import Bot
from .moves import Move, PotView, check_view


def easy(view: PotView, rng: random.Random) -> Move | None:
    """Know 2,000 words, play at most one a turn, and look for a steal one turn in four."""
    check_view(view)
    if view.moves_this_turn:
        return None
    if rng.randrange(4):
        view = replace(view, hands=((),) * len(view.hands))
    return greedy(_knowing(2_000, view), rng)


def medium(view: PotView, rng: random.Random) -> Move | None:
    """Know 8,000 words, play at most one a turn, and miss no steal."""
    check_view(view)
    return None if view.moves_this_turn else greedy(_knowing(8_000, view), rng)


def hard(view: PotView, rng: random.Random) -> Move | str | None:
    """Know 25,000 words, and plan."""
    check_view(view)
    return BOTS["planner"](_knowing(25_000, view), rng)


def hint(view: PotView, rng: random.Random | None = None) -> Move | None:
    """A good move, with a familiar word if there is one, or None if no move helps.

    Typing the move's word makes exactly this move.

    >>> from wordlab import PotGame
    >>> game = PotGame.from_position(Lexicon(["lion", "lions"]), pot="xs", hands=[[], ["lion"]])
    >>> hint(game.view())
    Move(word='lions', uses=((1, 'lion'),))
    """
    check_view(view)
    rng = rng or random.Random(0)
    for count in (8_000, 25_000, len(view.lexicon)):
        known = _knowing(count, view)
        if move := BOTS["planner"](known, rng) or greedy(known, rng):
            return view.resolve(move.word if isinstance(move, Move) else move)
    return None


def _knowing(count: int, view: PotView) -> PotView:
    """The same table, seen by someone who knows only `count` words."""
    if count >= len(view.lexicon):
        return view
    return replace(view, lexicon=_vocabulary(view.lexicon, count, view.rules.min_length))


@lru_cache(maxsize=6)
def _vocabulary(lexicon: Lexicon, count: int, shortest: int) -> Lexicon:
    """The most frequent words. In a list without frequencies, the shortest playable ones."""
    words = lexicon.familiar(count)
    if not lexicon.ranked:
        words = sorted(words, key=lambda word: (len(word) < shortest, len(word)))[:count]
    return Lexicon(words, keep=lexicon.keep)  # `familiar` has left out the words to avoid


LEVELS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard}
