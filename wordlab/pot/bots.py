"""Players for the pot. A bot is a function of what it sees and a source of chance."""

import random
from itertools import permutations

from .game import Bot
from .moves import Move, PotView, check_view
from .planner import Planner


def glados(view: PotView, rng: random.Random) -> Move | None:
    """Walk the pot in order, keeping each letter that still leaves the start of some word."""
    check_view(view)
    if view.moves_this_turn or _nothing_left(view):
        return None
    for start in range(len(view.pot)):
        kept = ""
        for letter in view.pot[start:]:
            if view.lexicon.has_prefix(kept + letter):
                kept += letter
                if _is_word(kept, view) and kept not in view.played:
                    return Move(kept)
    return None


def r2d2(view: PotView, rng: random.Random) -> Move | None:
    """Keep five letters at random, and propose the first arrangement that is a word."""
    check_view(view)
    if view.moves_this_turn:
        return None
    letters = rng.sample(view.pot, min(5, len(view.pot)))
    for size in range(len(letters), view.rules.min_length - 1, -1):
        for arrangement in permutations(letters, size):
            if _is_word(word := "".join(arrangement), view):
                return Move(word)
    return None


def greedy(view: PotView, rng: random.Random) -> Move | None:
    """Play the move that most improves the lead, then the longest, then the first word."""
    check_view(view)
    moves = [m for m in view.legal_moves() if view.gain(m) > 0 and m.word not in view.lexicon.avoid]
    best = min(moves, key=lambda m: (-view.gain(m), -len(m.word), m.word), default=None)
    return best and view.resolve(best.word)


def _is_word(word: str, view: PotView) -> bool:
    lexicon = view.lexicon
    return len(word) >= view.rules.min_length and word in lexicon and word not in lexicon.avoid


def _nothing_left(view: PotView) -> bool:
    """On a tiny list the pot swells once every word is gone, and walking it would take minutes."""
    if len(view.pot) <= 60:
        return False
    words = (view.lexicon.words[row] for row in view.lexicon.index.within(view.pot))
    return not any(_is_word(word, view) and word not in view.played for word in words)


BOTS: dict[str, Bot] = {"glados": glados, "r2d2": r2d2, "greedy": greedy, "planner": Planner()}
