"""The strongest bot: it plans the rest of its turn, and weighs what that leaves on the table."""

import random
from dataclasses import dataclass

from .moves import Move, PotView
from .odds import DRAWS, Odds, odds_for

WORD = 100 * DRAWS
WIN = 1000 * WORD


@dataclass(frozen=True, kw_only=True)
class Planner:
    depth: int = 4
    width: int = 3
    protect: int = 60
    lasting: int = 30
    loose: int = 50
    leave: int = 30
    draw: int = 10
    luck: int = 10
    letter: int = 0
    anagram: int = 100

    def __call__(self, view: PotView, rng: random.Random) -> Move | None:
        odds = odds_for(view.lexicon, view.rules)
        best, choice = self.value(view, odds), None
        beam = [(0, None, view)]
        budget = 2000
        for _ in range(self.depth):
            plans = {}
            for bonus, first, position in beam:
                if budget < 0:
                    break
                moves = position.legal_moves()
                budget -= len(moves)
                moves = [m for m in moves if m.word not in view.lexicon.avoid]
                if len(moves) > 60:
                    moves.sort(key=lambda m: (-position.gain(m), len(position.from_pot(m))))
                for move in moves[:60]:
                    after = position.after(move)
                    if len(after.hands[view.seat]) >= view.rules.words_to_win:
                        return first or move
                    extra = bonus + self.draw * DRAWS + self.luck * sum(odds.chance(w, after.pot) for s, h in enumerate(after.hands) if s != view.seat for w in h)
                    score = extra + self.value(after, odds)
                    key = (after.pot, len(after.hands[view.seat]), frozenset(map(view.lexicon.index.signature, after.hands[view.seat])))
                    if key not in plans or score > plans[key][0]:
                        plans[key] = (score, extra, first or move, after)
            ranked = sorted(plans.values(), key=lambda plan: -plan[0])[: self.width]
            if ranked and ranked[0][0] > best:
                best, choice = ranked[0][0], ranked[0][2]
            beam = [plan[1:] for plan in ranked]
        return choice

    def value(self, view: PotView, odds: Odds) -> int:
        index = view.lexicon.index
        total = -self.leave * odds.chance("", view.pot) + self.letter * DRAWS * len(view.pot)
        for seat, hand in enumerate(view.hands):
            for word in hand:
                if seat != view.seat:
                    total -= WORD - self.loose * odds.chance(word, "")
                    continue
                exposed = not view.played.issuperset(index.anagrams.get(index.signature(word), ()))
                if exposed:
                    total += WORD - self.anagram * DRAWS
                else:
                    total += WORD - self.protect * odds.chance(word, view.pot) - self.lasting * odds.chance(word, "")
        return total
