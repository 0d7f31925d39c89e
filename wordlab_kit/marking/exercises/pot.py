"""The checks of chapters 7 and 8."""

import math
import random
from collections import Counter
from numbers import Real
from types import MappingProxyType

import wordlab
from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.lexicon import Lexicon
from wordlab.pot import levels, planner
from wordlab.pot.bots import greedy
from wordlab.pot.game import PotGame
from wordlab.pot.moves import Move, PotView

from ..borrowing import SOLVERS
from ..cases import string
from ..checks import exercise
from ..trial import Trial

_WORDS = "ate eat tea seat east tease teas sea set tee rat art star start stare treat at".split()


@exercise
def find_joins(trial: Trial) -> None:
    drawers: dict[str, list[str]] = {}
    for word in Lexicon.load("en").common(30_000):
        drawers.setdefault("".join(sorted(word)), []).append(word)
    cases = [
        (["meat"], ["rip"], _("Which word do these two make together?")),
        (["tea", "rip"], [], _("Two of your own words can be joined.")),
        ([], ["tea", "rip"], _("A join needs one of your own words.")),
        (["sit"], ["len"], _("A signature can belong to several words.")),
    ]
    each_pair = _("Try each pair that has a word of yours.")
    for _case in trial.extra(10):
        words = trial.rng.sample("ate rat set tin sit ten red lid pet rip car sea net".split(), 5)
        cases.append((words[:3], words[3:], each_pair))

    def expect_joins(mine: list[str], theirs: list[str], complaint: str) -> None:
        pairs = [(a, b) for a in mine for b in mine + theirs if a != b]
        right = {word for a, b in pairs for word in drawers.get("".join(sorted(a + b)), [])}
        answer = trial(mine, theirs, MappingProxyType(drawers))  # a proxy is not copied
        trial.expect(isinstance(answer, set | frozenset | list), _("Return a set of words."))
        doubled = {word for a in mine for word in drawers.get("".join(sorted(2 * a)), [])}
        trial.expect(not (set(answer) - right) & doubled, _("A word cannot be joined with itself."))
        trial.expect(set(answer) == right, complaint)

    for case in cases:
        expect_joins(*case)
    advice = _("Look up one signature for each pair. Do not read through `drawers`.")
    with trial.limit_work(2_500, advice):
        expect_joins(["dog", "tea", "ten"], ["rip", "car", "pet"], each_pair)


@exercise
def words_in_pot(trial: Trial) -> None:
    trial.forbid(wordlab.pot)
    lexicon = Lexicon([*_WORDS, "restates"])
    drawn = [string(trial.rng, "aerst", range(3, 8)) for _case in trial.extra(15)]
    for pot in ["", "tea", "xyz", "tae", "tesa", "eett", "tsratq", "aeersstt", *drawn]:
        answer = trial(pot, lexicon)
        trial.expect(isinstance(answer, set | frozenset | list), _("Return a set of words."))
        right = {word for word in lexicon if len(word) >= 3 and Counter(word) <= Counter(pot)}
        for word in sorted(set(answer) - right):
            trial.expect(
                False, _("{word!r} is too short, is no word, or is not in this pot.", word=word)
            )
        for word in sorted(right - set(answer)):
            trial.expect(False, _("{word!r} can be made, and is missing.", word=word))
    advice = _("Grow a prefix, and give it up as soon as `lexicon.has_prefix` is false.")
    names = trial.loans.names
    trial.expect("has_prefix" in names and "permutations" not in names, advice)
    lexicon = Lexicon.load("en").common(30_000)
    lexicon.has_prefix("a")  # it sorts its words once, which is not the student's work
    advice = _("Do not read the whole list, or try every order. {advice}", advice=advice)
    trial.forbid(Lexicon.__iter__, advice=advice)
    with trial.limit_work(28_000, advice):
        answer = trial("qtxezsak", lexicon)
    trial.expect("steak" in answer, _("{word!r} can be made, and is missing.", word="steak"))


@exercise
def thief_bot(trial: Trial) -> None:
    lexicon, rng = Lexicon(_WORDS), random.Random(0)
    positions: list[tuple[str, list[list[str]], int]] = [
        ("xz", [[], []], 0),
        ("eat", [[], []], 0),
        ("s", [[], ["rat"]], 0),
        ("tease", [[], ["art"]], 0),
        ("tease", [["art"], []], 1),
        ("s", [["rat"], []], 0),
        ("te", [["star"], ["set"]], 0),
        ("et", [["set"], [], ["star"]], 2),
    ]
    for _case in trial.extra(30):
        a, b, c = trial.rng.sample(["ate", "sea", "set", "tee", "rat", "art", "star"], 3)
        pot = string(trial.rng, "aerst", range(6))
        positions.append((pot, [[a], [b, c]], trial.rng.randrange(2)))
    for pot, hands, seat in positions:
        view = PotGame.from_position(lexicon, pot=pot, hands=hands, seat=seat).view()
        answer = trial(view, rng)
        moves = view.legal_moves()
        kind = "steal" if any(view.kind(move) == "steal" for move in moves) else "make"
        lengths = [len(move.word) for move in moves if view.kind(move) == kind]
        if not lengths:
            trial.expect(answer is None, _("There is nothing to steal or make here."))
            continue
        if kind == "steal":
            missed = _("There is a word to steal here.")
            other = _("That is not a steal, and there is one.")
            shorter = _("There is a longer word to steal.")
        else:
            missed = _("There is a word to make here.")
            other = _("That is not a make, and there is one.")
            shorter = _("There is a longer word to make.")
        trial.expect(answer is not None, missed)
        move = _legal(trial, view, answer)
        trial.expect(view.kind(move) == kind, other)
        trial.expect(len(move.word) == max(lengths), shorter)


@exercise
def chance_of_luck(trial: Trial) -> None:
    trial.forbid("scipy.stats")
    cases = [(1, 1), (2, 2), (1, 2), (0, 3), (2, 3), (8, 10), (3, 10), (115, 200)]
    for _case in trial.extra(10):
        games = trial.rng.randint(4, 100)
        cases.append((trial.rng.randint(games // 3, 2 * games // 3), games))
    for wins, games in cases:
        answer = trial(wins, games)
        right = sum(math.comb(games, n) for n in range(wins, games + 1)) / 2**games
        trial.expect(
            isinstance(answer, Real) and math.isclose(answer, right, abs_tol=1e-6),
            _("That is not the chance, from 0 to 1, of that many heads or more."),
        )


@exercise
def predicted_score(trial: Trial) -> None:
    cases = [(0, 0), (400, 0), (0, 400), (100, 100), (250, -550), (-30, 45)]
    for _case in trial.extra(10):
        cases.append((trial.rng.randint(-400, 400), trial.rng.randint(-400, 400)))
    for rating, other in cases:
        answer = trial(rating, other)
        trial.expect(
            isinstance(answer, Real) and 0 < float(answer) < 1, _("A score is from 0 to 1.")
        )
        trial.expect(
            math.isclose(400 * math.log10(answer / (1 - answer)), rating - other, abs_tol=0.5),
            _("Each 400 points of lead should multiply the odds, wins to losses, by ten."),
        )


@exercise
def league_bot(trial: Trial) -> None:
    trial.allow(*SOLVERS)
    trial.forbid(planner, levels)
    lexicon = Lexicon.load("en").common(20_000)
    deal = trial.rng.random() if trial.hidden else "check"

    def entrant(view: PotView, rng: random.Random) -> Move | None:
        answer = trial(view, rng)
        return None if answer is None else _legal(trial, view, answer)

    # Chance alone can beat greedy, so a bot must also beat one that does not think at all.
    for opponent in (greedy, _first_legal_move):
        wins = 0
        for number in range(100):
            seed, seat = divmod(number, 2)
            game, rng = PotGame(lexicon, ["a", "b"], seed=f"{deal} {seed}"), random.Random(seed)
            while not game.over:
                game.play_turn(entrant if game.seat == seat else opponent, rng)
            wins += game.winner == seat
        if opponent is greedy:
            trial.note(_("It won {wins} of 100 games against greedy.", wins=wins))
        else:
            trial.note(_("It won {wins} of 100 games against the first legal move.", wins=wins))
        if wins < 60:
            trial.award(0, _("It needs 60. Which of its words get stolen?"), with_luck=wins >= 45)
        if not trial.marks_with_luck:
            return


def _first_legal_move(view: PotView, rng: random.Random) -> Move | None:
    return next(iter(view.legal_moves()), None)


def _legal(trial: Trial, view: PotView, answer: Move | str) -> Move:
    try:
        return view.resolve(answer)
    except WordlabError as error:
        trial.expect(False, _("That move is refused: {error}", error=error))
        raise
