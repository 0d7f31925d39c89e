"""A sparring partner for the planner. It scores one move at a time, and has its own code."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement

import wordlab as wl


class Rival:
    """Prefers words that are hard to steal, spares the pot's letters, and extends to protect."""

    def __init__(self, lexicon: wl.Lexicon, floor: float = 0.2, thrift: float = 0.06) -> None:
        self.floor, self.thrift = floor, thrift
        self.anagrams = defaultdict(list)
        for word in lexicon:
            self.anagrams["".join(sorted(word))].append(word)
        letters = "".join(lexicon)
        self.share = {c: letters.count(c) / len(letters) for c in sorted(set(letters))}
        self.common = sorted(self.share, key=lambda c: -self.share[c])[:16]
        self.hooks = cache(self._hooks)

    def __call__(self, view: wl.pot.PotView, rng: random.Random) -> wl.Move | None:
        def score(move: wl.Move) -> float:
            after = view.after(move)
            if len(after.hands[view.seat]) >= view.rules.words_to_win:
                return math.inf
            total = self.worth(move.word, after) - self.thrift * (
                len(view.pot) - len(after.pot) - 1
            )
            for seat, word in move.uses:
                total += self.worth(word, view) * (-1 if seat == view.seat else 1)
            return total

        moves = [move for move in view.legal_moves() if move.word not in view.lexicon.avoid]
        best = max(moves, key=score, default=None)
        return best if best and score(best) > 0 else None

    def worth(self, word: str, view: wl.pot.PotView) -> float:
        """From `floor` for a word that the next player can steal, up to 1 more for a safe one."""
        hooks, chance = self.hooks(word)
        others = self.anagrams["".join(sorted(word))]
        if not view.played.issuperset(others) or hooks.intersection(view.pot):
            return self.floor
        return self.floor + 1 / (1 + chance / 0.08) ** 2

    def _hooks(self, word: str) -> tuple[set[str], float]:
        """The single letters that steal `word`, and the chance that two new letters do."""

        def steals(letters: str) -> bool:
            return "".join(sorted(word + letters)) in self.anagrams

        hooks = set(filter(steals, self.share))
        pairs = combinations_with_replacement([c for c in self.common if c not in hooks], 2)
        both = (self.share[a] * self.share[b] * (1 + (a != b)) for a, b in pairs if steals(a + b))
        return hooks, 1 - (1 - math.fsum(self.share[c] for c in hooks)) ** 2 + math.fsum(both)
