"""A game of the letter pot: turns, the bag and the win."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain

from ..arguments import check_int, check_type
from ..errors import IllegalMove, UnknownWord, WordlabError
from ..game import LetterGame, check_bot, checked_rng, player_names
from ..i18n import _
from ..lexicon import Lexicon
from ..text import fold, is_letters
from .moves import Move, PotRules, PotView

Bot = Callable[[PotView, random.Random], Move | str | None]
MOST_PLAYERS = 6


class PotGame(LetterGame):
    """Two to six players make, extend, steal and join words. The first to hold ten wins.

    >>> lexicon = Lexicon(["lion", "lions", "chou"])
    >>> game = PotGame.from_position(lexicon, pot="xs", hands=[[], ["lion"]])
    >>> game.play("lions")
    Move(word='lions', uses=((1, 'lion'),))
    >>> game.hands
    [['lions'], []]
    """

    def __init__(
        self,
        lexicon: Lexicon,
        players: Iterable[str],
        *,
        rules: PotRules | None = None,
        seed: int | str | None = None,
    ) -> None:
        super().__init__(lexicon, seed)
        self.rules = PotRules() if rules is None else rules
        check_type("rules", self.rules, PotRules, "PotRules(words_to_win=5)")
        self.players = player_names(players, MOST_PLAYERS)
        self.bots: list[Bot | None] = [None] * len(self.players)  # a panel seats its bots here
        self.pot = ""
        self.winner: int | None = None
        self.turns = 0  # finished so far, by all players together
        self._hands: tuple[tuple[str, ...], ...] = ((),) * len(self.players)
        self._played: frozenset[str] = frozenset()
        self._moves_this_turn = 0
        self._bag = self._stream("bag")
        self._letters, weights = zip(*self.rules.weights(lexicon))
        self._cumulative = list(accumulate(weights))
        for seat in range(len(self.players)):
            self.seat = seat
            self._draw(1, "opening")
        self.seat = self.pot.index(min(self.pot, key=lambda c: (fold(c), c)))  # ñ comes before o
        self._draw(self.rules.turn_draw, "turn")

    @classmethod
    def from_position(
        cls,
        lexicon: Lexicon,
        *,
        pot: str,
        hands: Sequence[Sequence[str]],
        seat: int = 0,
        players: Iterable[str] | None = None,
        rules: PotRules | None = None,
        seed: int | str | None = None,
    ) -> "PotGame":
        """A game in the middle of `seat`'s turn. Nothing is drawn; held words count as played."""
        if not isinstance(hands, Sequence) or not all(isinstance(h, list | tuple) for h in hands):
            raise WordlabError(_('hands must hold a list for each seat, such as [["lion"], []].'))
        if players is None:
            players = [_("Player {number}", number=n + 1) for n in range(len(hands))]
        game = cls(lexicon, players, rules=rules, seed=seed)
        game.history, game._bag = [], game._stream("bag")  # as if nothing had been drawn
        if len(game.players) != len(hands):
            raise WordlabError(_("Give one hand for each player."))
        game.seat = check_int("seat", seat, 0, len(hands) - 1)
        game.pot = "".join(lexicon.fold(pot).split())
        if game.pot and not is_letters(game.pot):
            raise WordlabError(_("The pot holds letters only, not {pot!r}.", pot=pot))
        game._hands = tuple(tuple(map(lexicon.fold, hand)) for hand in hands)
        held = Counter(word for hand in game._hands for word in hand)
        for word, copies in held.items():
            if copies > 1 or not is_letters(word):
                raise WordlabError(
                    _("Hands hold words of letters, each once: check {word!r}.", word=word)
                )
        for word in chain(*hands):
            if word in lexicon and word not in held:  # it has accents
                game._accept(word)
        game._played = frozenset(held)
        game._check_win()
        return game

    @property
    def hands(self) -> list[list[str]]:
        """Each seat's words, folded, oldest first."""
        return [list(hand) for hand in self._hands]

    def view(self) -> PotView:
        """What the player to move can see. Bots get this, never the game."""
        return PotView(
            self.pot,
            self._hands,
            self.seat,
            self._played,
            self._moves_this_turn,
            self.lexicon,
            self.rules,
        )

    def legal_moves(self) -> list[Move]:
        """Every move open to the player to move, sorted by word."""
        return [] if self.over else self.view().legal_moves()

    def play(self, move: Move | str) -> Move:
        """Make a move, or a word in the way that gains most. Returns the move made."""
        self._check_open()
        view, typed = self.view(), move
        move = view.resolve(typed)
        if isinstance(typed, str):
            self._accept(typed)
        elif typed.word != move.word:  # a bot's moves are folded, and choose no spelling
            self._accept(typed.word)
        after = view.after(move)
        self.pot, self._hands, self._played = after.pot, after.hands, after.played
        self._moves_this_turn += 1
        self._record(view.kind(move), word=move.word, uses=move.uses, letters=view.from_pot(move))
        self._draw(self.rules.word_draw, "word")
        self._check_win()
        return move

    def end_turn(self) -> None:
        """Pass to the next player, who draws."""
        self._check_open()
        self._record("end_turn", moves=self._moves_this_turn)
        self.turns += 1
        self._moves_this_turn = 0
        if self.turns >= self.rules.max_turns:
            self.over = True
            self._record("tie")
        else:
            self.seat = (self.seat + 1) % len(self.players)
            self._draw(self.rules.turn_draw, "turn")

    def play_turn(self, bot: Bot, rng: random.Random) -> None:
        """Let `bot` move until it returns None. An illegal move ends its turn too."""
        self._check_open()
        check_bot(bot)
        rng = checked_rng(rng)
        while not self.over and (move := bot(self.view(), rng)) is not None:
            try:
                self.play(move)
            except (IllegalMove, UnknownWord) as error:
                self._record("illegal", code=error.code, message=str(error), **error.details)
                break
        if not self.over:
            self.end_turn()

    def _draw(self, count: int, reason: str) -> None:
        letters = "".join(self._bag.choices(self._letters, cum_weights=self._cumulative, k=count))
        self.pot += letters
        self._record("draw", letters=letters, reason=reason)

    def _check_win(self) -> None:
        for seat, hand in enumerate(self._hands):
            if len(hand) >= self.rules.words_to_win and not self.over:
                self.seat, self.winner, self.over = seat, seat, True
                self._record("win")
