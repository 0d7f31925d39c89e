"""The strongest bot: it plans the rest of its turn, and weighs what that leaves on the table."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from ..arguments import check_flag, check_int
from .draws import DRAWS
from .moves import Move, PotView, check_view
from .odds import POT_LETTERS, Odds, odds_for

# Scores are whole numbers. A word's safety, from 0 to 100, counts SAFETY times.
SAFETY = 100
WORD = 500  # for any word, however easy to steal
EXPOSED = 35  # the percentage of a word's worth that is lost if the next player can steal it
ANAGRAM = 3000  # against a word with an anagram left: stealing it gives a free letter
LAST_WORD = 12000  # for being one word from winning; half of that for two, and so on
PRIZE = 26  # against each point of safety that the next player can expect to pick up
FINISH = 12000  # against letting the next player win
REDRAW = 1800  # for the letter that a move draws...
LUCK = 72  # ...and for each point of safety that this letter may bring
LETTER = 600  # for a letter left in the pot

# Work is bounded by counts, never by the clock, so that a game is the same on every machine.
WIDTH = 4  # plans followed further, at each length
CANDIDATES = 60  # moves weighed in one position
MOST_MOVES = 2000  # moves listed, beyond which no plan is made longer


class Plan(NamedTuple):
    """Some moves in a row: their score, the part of it due to draws, the first, and the result."""

    score: int
    luck: int
    first: Move | None
    view: PotView


@dataclass(frozen=True, kw_only=True)
class Planner:
    """A bot that plays the first move of the best plan for its turn, then plans again.

    Each of its ideas can be turned off, to measure what it is worth:

    - `depth`: the most moves in a plan. With 1, it ignores how moves combine and their order.
    - `protect`: value a word by how hard it is to steal, not as one word among others.
    - `deny`: avoid leaving the next player good words to make.
    - `redraw`: value the letter that each move draws, and the pot letters it could combine with.
    """

    depth: int = 3
    protect: bool = True
    deny: bool = True
    redraw: bool = True

    def __post_init__(self) -> None:
        check_int("depth", self.depth, 1, 20)
        for name in ("protect", "deny", "redraw"):
            check_flag(name, getattr(self, name))

    def __call__(self, view: PotView, rng: random.Random) -> Move | None:
        """A beam search: of the plans of each length, only the best few are made longer."""
        check_view(view)
        odds = odds_for(view.lexicon, view.rules)
        best = Plan(self._weigh(view, odds)[0], 0, None, view)  # to end the turn at once
        beam, listed = [best], 0
        for length in range(1, self.depth + 1):
            longer: dict[object, Plan] = {}
            for plan in beam:
                moves = plan.view.legal_moves() if listed < MOST_MOVES else []
                listed += len(moves)
                for move in _shortlist(plan.view, moves):
                    after = plan.view.after(move)
                    hand = after.hands[view.seat]
                    if len(hand) >= view.rules.words_to_win:
                        return plan.first or move
                    score, prizes = self._weigh(after, odds)
                    luck = plan.luck
                    if self.redraw and view.rules.word_draw:
                        luck += REDRAW + LUCK * prizes * 4 // (3 + length)  # later is less sure
                    # Anagrams, and the same moves in another order, must not crowd the beam.
                    key = after.pot, frozenset(map(odds.signature, hand))
                    if key not in longer or score + luck > longer[key].score:
                        longer[key] = Plan(score + luck, luck, plan.first or move, after)
            beam = sorted(longer.values(), key=lambda plan: -plan.score)[:WIDTH]
            best = max([best, *beam], key=lambda plan: plan.score)
        return best.first

    def _weigh(self, view: PotView, odds: Odds) -> tuple[int, int]:
        """How good it is to end the turn here, and the safety that new letters could pick up."""
        score = _race(view)
        if self.redraw:
            score += LETTER * min(len(view.pot), POT_LETTERS)
        # The next player may make a word from the pot alone...
        openings, prizes = odds.threat(odds.signature(""), view.pot)
        # ...or from a word on the table.
        for seat, hand in enumerate(view.hands):
            for key in map(odds.signature, hand):
                draws, prize = odds.threat(key, view.pot)
                prizes += prize
                worth = WORD + SAFETY * (odds.safety(key) if self.protect else 100)
                if seat == view.seat:
                    anagrams = _unplayed_anagrams(key, view, odds)
                    openings += DRAWS if anagrams else draws
                    score += worth
                    if self.protect:
                        score -= _risk(worth, draws, anagrams)
                else:
                    score -= worth // (len(view.hands) - 1)
        if self.deny:
            score -= PRIZE * prizes + _danger(view, openings)
        return score, prizes


def _race(view: PotView) -> int:
    """How near we are to winning, less how near the others are."""
    score = 0
    for seat, hand in enumerate(view.hands):
        needed = max(1, view.rules.words_to_win - len(hand))
        nearness = LAST_WORD // 2 ** (needed - 1)
        score += nearness if seat == view.seat else -nearness
    return score


def _danger(view: PotView, openings: int) -> int:
    """The cost of leaving a player who is about to win so many draws that gain a word."""
    next_hand = view.hands[(view.seat + 1) % len(view.hands)]
    needed = view.rules.words_to_win - len(next_hand)
    if needed == 1:
        return FINISH * min(openings, DRAWS) // DRAWS
    if needed == 2:  # half as urgent, and it takes two openings
        return FINISH * min(openings, 2 * DRAWS) // (4 * DRAWS)
    return 0


def _unplayed_anagrams(key: int, view: PotView, odds: Odds) -> int:
    anagrams = odds.anagrams.get(key, ())
    return len(anagrams) - len(view.played.intersection(anagrams))


def _risk(worth: int, draws: int, unplayed_anagrams: int) -> int:
    """What one of our words loses because a draw, or an anagram, could steal it.

    A word of safety 40 is worth WORD + SAFETY × 40 = 4,500. If half of the draws steal it, we take
    off half of EXPOSED: 17.5% of that.
    """
    risk = worth * EXPOSED * draws // (100 * DRAWS)
    if unplayed_anagrams:
        risk += ANAGRAM
    if unplayed_anagrams % 2:  # they are stolen back and forth, and the rival plays the last one
        risk += 2 * (worth - WORD)  # so the word's safety changes sides
    return risk


def _shortlist(view: PotView, moves: list[Move]) -> list[Move]:
    moves = [move for move in moves if move.word not in view.lexicon.avoid]
    if len(moves) > CANDIDATES:
        # Long words are the safest, but thrifty moves leave letters for more: keep some of each.
        moves.sort(key=lambda move: (-view.gain(move), -len(move.word)))
        half = CANDIDATES // 2
        moves[half:] = sorted(moves[half:], key=lambda move: len(view.from_pot(move)))
    return moves[:CANDIDATES]
