"""A game on the clue board: the die, the traps, the tries and the win."""

import random
from collections.abc import Iterable

from .. import limits
from ..arguments import check_type
from ..errors import IllegalMove, UnknownWord, WordlabError
from ..game import Game, check_bot, checked_rng, player_names
from ..i18n import _
from ..vectors import Vectors
from .bots import hint
from .rules import CLUES, ClueRules, checked_clues
from .view import Attempt, Bot, ClueView

TRAPS = 3  # of each kind
BACK = 3


class ClueGame(Game):
    """A race: roll, then give three clues that bring the square's word among the nearest.

    `targets` replaces the words to guess. None comes twice until all have been seen.
    """

    def __init__(
        self,
        vectors: Vectors,
        players: Iterable[str],
        *,
        rules: ClueRules | None = None,
        targets: Iterable[str] | None = None,
        seed: int | str | None = None,
    ) -> None:
        super().__init__(seed)
        check_type("vectors", vectors, Vectors, 'Vectors.load("fr")')
        self.vectors = vectors
        self.rules = ClueRules() if rules is None else rules
        check_type("rules", self.rules, ClueRules, "ClueRules(tries=2)")
        self.players = player_names(players, limits.CLUE_PLAYERS)
        self.bots: list[Bot | None] = [None] * len(self.players)  # a panel seats its bots here
        self.targets = tuple(vectors.targets if targets is None else _answers(vectors, targets))
        if not self.targets:
            raise WordlabError(
                _("There is no word to guess. Give some with targets=."), "no_targets"
            )
        self.board = _lay_traps(self.rules.squares, self._stream("board"))
        self.positions = [0] * len(self.players)
        self.passes_left = [self.rules.passes] * len(self.players)
        self.hints_left = [self.rules.hints] * len(self.players)  # None: no limit
        self.winner: int | None = None
        self._die, self._cards = self._stream("die"), self._stream("targets")
        self._unseen: list[str] = []
        self._tried: list[tuple[str, ...]] = []
        self.target: str | None = None
        self._start_turn()

    def view(self) -> ClueView:
        """What the player to move can see. Bots get this, never the game."""
        return ClueView(
            self.target,
            tuple(self._tried),
            self.tries_left,
            self.passes_left[self.seat],
            tuple(self.board),
            tuple(self.positions),
            self.seat,
            self.vectors,
            self.rules,
        )

    def roll(self) -> int:
        """Throw the die once and move. After an "again" square, `target` is still None."""
        self._check_open()
        if self.target is not None:
            message = _(
                "Give three clues for {target!r} before you roll again.", target=self.target
            )
            raise IllegalMove(message, "clues_first")
        lowest = 0 if self.rules.magic_die else 1
        die = lowest + self._die.randrange(6)
        last = len(self.board) - 1
        landed = min(self.positions[self.seat] + die, last)
        square = self.board[landed] if die else "word"
        self.positions[self.seat] = landed - BACK if square == "back" else landed
        self._record("roll", die=die, landed=landed, square=square, to=self.positions[self.seat])
        if landed == last:
            self.winner, self.over = self.seat, True
            self._record("win")
        elif square != "again":
            self._show_target()
        return die

    def stand_ins(self, clues: str | Iterable[str]) -> dict[str, str]:
        """The clues that would be read as other words. It costs no try, and refuses as `give`."""
        words = checked_clues(clues, self._shown_target(), self.vectors, self.rules)
        return {word: other for word in words if (other := self.vectors.stand_in(word))}

    def give(self, clues: str | Iterable[str]) -> Attempt:
        """Try three clues. Unknown or illegal ones raise an error and cost no try."""
        target, vectors, rules = self._shown_target(), self.vectors, self.rules
        words = checked_clues(clues, target, vectors, rules)
        neighbors = vectors.nearest(words, k=rules.k, metric=rules.metric, combine=rules.combine)
        shown = [vectors.bare(key) for key, score in neighbors]
        found = target in shown
        if found:
            rank = shown.index(target) + 1
        else:
            rank = vectors.rank(target, words, metric=rules.metric, combine=rules.combine)
        attempt = Attempt(found, neighbors, rank, self.stand_ins(words))
        self._record("clues", target=target, clues=tuple(words), attempt=attempt)
        if found:
            self.target, self._tried = None, []
            self.words_found += 1
        else:
            self._tried.append(tuple(words))
            self.tries_left -= 1
        if not self.tries_left or self.words_found == rules.words_per_turn:
            self.end_turn()
        return attempt

    def hint(self) -> tuple[str, ...]:
        """Spend a hint on three clues. Asking again before the next move is free."""
        target, last = self._shown_target(), self.history[-1]
        if last.kind == "hint":
            return last.details["clues"]
        if (left := self.hints_left[self.seat]) == 0:
            raise IllegalMove(_("You have no hint left. Give three clues."), "no_hint_left")
        if len(clues := tuple(hint(self.view()))) < CLUES:
            raise IllegalMove(_("There is no hint for this word."), "no_clue")
        self.hints_left[self.seat] = None if left is None else left - 1
        self._record("hint", target=target, clues=clues)
        return clues

    def swap_target(self) -> str:
        """Spend a pass on a new target. Tries already used stay used."""
        old = self._shown_target()
        if not self.passes_left[self.seat]:
            raise IllegalMove(_("You have no pass left. Give three clues."), "no_pass")
        self.passes_left[self.seat] -= 1
        self._record("swap", target=old)
        return self._show_target()

    def end_turn(self) -> None:
        """Stay where you are, and hand the die to the next player."""
        self._check_open()
        self._record("end_turn", found=self.words_found, tries_left=self.tries_left)
        self.seat = (self.seat + 1) % len(self.players)
        self._start_turn()

    def play_turn(self, bot: Bot, rng: random.Random) -> None:
        """Roll for `bot` and ask it for clues until its turn ends. None or bad clues end it too."""
        self._check_open()
        seat = self.seat
        while not self.over and self.seat == seat:
            self.play_try(bot, rng)

    def play_try(self, bot: Bot, rng: random.Random) -> None:
        """The next part of `bot`'s turn: any rolls that are due, and one try."""
        self._check_open()
        check_bot(bot)
        while self.target is None:
            self.roll()
            if self.over:
                return
        if (clues := bot(self.view(), checked_rng(rng))) is None:
            return self.end_turn()
        try:
            self.give(clues)
        except (IllegalMove, UnknownWord) as error:
            self._record("illegal", code=error.code, message=str(error), **error.details)
            self.end_turn()

    def _start_turn(self) -> None:
        self.target, self._tried = None, []
        self.tries_left = self.rules.tries
        self.words_found = 0  # in this turn

    def _show_target(self) -> str:
        if not self._unseen:
            self._unseen = self._cards.sample(self.targets, len(self.targets))
            if self._unseen[-1] == self.target:  # a pass must not bring back the same word
                self._unseen.reverse()
        target = self._unseen.pop()
        self.target, self._tried = target, []
        self._record("target", target=target)
        return target

    def _shown_target(self) -> str:
        self._check_open()
        if self.target is None:
            raise IllegalMove(_("Roll the die first."), "roll_first")
        return self.target


def _lay_traps(squares: int, rng: random.Random) -> list[str]:
    board = ["word"] * squares
    for trap, first in (("back", BACK), ("again", 1)):
        free = [square for square in range(first, squares - 1) if board[square] == "word"]
        for square in rng.sample(free, TRAPS):
            board[square] = trap
    return board


def _answers(vectors: Vectors, targets: Iterable[str]) -> list[str]:
    """The caller's targets as the vectors spell them. Each must be a word that they can answer."""
    if isinstance(targets, str) or not isinstance(targets, Iterable):
        raise WordlabError(_('targets must be a list of words, such as ["chat", "pomme"].'))
    keys = []
    for word in targets:
        if not vectors.can_answer(word):
            raise WordlabError(
                _("{word!r} is never an answer. Choose targets from vectors.words.", word=word)
            )
        keys.append(vectors.bare(vectors.key(word)))
    return list(dict.fromkeys(keys))
