"""The checks of the pot project."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, product
from typing import Any

from wordlab.errors import WordlabError
from wordlab.i18n import _, ngettext
from wordlab.lexicon import Lexicon
from wordlab.pot import BOTS, Move, Planner, PotView, bots, levels, odds, planner
from wordlab.pot.game import Bot, PotGame
from wordlab.pot.moves import PotRules

from ..borrowing import SOLVERS
from ..cases import english
from ..checks import exercise
from ..mistakes import brief
from ..trial import Trial

Numbers = dict[str, float]


def _by_signature(words: Iterable[str]) -> dict[str, list[str]]:
    by_letters = groupby(sorted(words, key=sorted), sorted)
    return {"".join(letters): list(group) for letters, group in by_letters}


@cache
def _english_anagrams() -> dict[str, list[str]]:
    return _by_signature(Lexicon.load("en"))


class _Anagrams(Mapping[str, list[str]]):
    """The words of each signature. It notes each look-up, and cannot be read from end to end."""

    def __init__(self, table: dict[str, list[str]], asked: list[str]) -> None:
        self._table, self._asked = table, asked

    def __getitem__(self, key: str) -> list[str]:
        if self._asked[-1:] != [key]:  # `key in table`, then `table[key]`, is one look-up
            self._asked.append(key)
        return list(self._table[key])

    def __iter__(self) -> Iterator[str]:
        raise WordlabError(_("Look signatures up in `anagrams`, without going through all of it."))

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return "anagrams"


def _positions(rng: random.Random, count: int, pot: int) -> Iterator[PotView]:
    """Tables with few different letters, where anagrams, joins and repeated letters are common."""
    letters = "aest" + "".join(rng.sample("dlnpr", 3))
    lexicon = Lexicon(word for word in english(20_000) if set(word) <= set(letters))
    short = [word for word in lexicon if 3 <= len(word) <= 4]
    for number in range(count):
        players, words = rng.choice([2, 2, 3]), rng.sample(short, 30)
        hands = [words[3 * seat :][: rng.randint(0, 3)] for seat in range(players)]
        played = frozenset(words[9:]).union(*hands)
        drawn = "".join(rng.choices(letters, k=number % (pot + 1)))
        seat, rules = rng.randrange(players), PotRules(words_to_win=rng.choice([4, 10, 10]))
        yield PotView(drawn, tuple(map(tuple, hands)), seat, played, 0, lexicon, rules)


@exercise(project="pot", marks=3)
def list_moves(trial: Trial) -> None:
    trial.forbid(PotView.legal_moves, PotGame.legal_moves, PotView.resolve)
    views = list(_positions(trial.rng, 150, pot=8))
    asked: list[str] = []
    anagrams, budget = _Anagrams(_by_signature(views[0].lexicon), asked), 0
    for view in sorted(views, key=lambda view: len(view.pot)):
        answer = list(trial(view, anagrams))
        given, right = [Move(m.word, tuple(sorted(m.uses))) for m in answer], view.legal_moves()
        for move in given:
            trial.expect(move.word not in view.played, _("{move} was played before.", move=move))
            trial.expect(move in right, _("{move} breaks a rule.", move=move))
        for move in right:
            missing = _("A move of the kind {kind!r} is missing.", kind=view.kind(move))
            trial.expect(move in given, missing)
        trial.expect(len(given) == len(right), _("A move is listed twice."))
        choices = math.prod(view.pot.count(letter) + 1 for letter in set(view.pot))
        held = sum(map(len, view.hands))
        budget += choices * (held + 1) + math.comb(held, 2)
    made, only_look_up = len(asked), _("Find words only by looking signatures up in `anagrams`.")
    needed = {"".join(sorted(move.word)) for view in views for move in view.legal_moves()}
    if not needed.issubset(asked):
        return trial.award(1, only_look_up)
    view = replace(views[0], pot="dog", hands=(("tea",), ()), seat=0, lexicon=Lexicon.load("en"))
    with trial.limit_work(10_000, only_look_up):
        list(trial(view, _Anagrams(_english_anagrams(), [])))
    trial.note(_("Look-ups: {made:,}, on a budget of {budget:,}.", made=made, budget=budget))
    if made > budget:
        trial.award(2, _("3 marks need the budget: which look-ups does it repeat?"))


@exercise(project="pot", marks=2)
def steal_chance(trial: Trial) -> None:
    table, most = _english_anagrams(), 0
    for word in ["tea", *trial.rng.sample(english(3_000), 40)]:
        letters = "msz" if word == "tea" else "abcdefghijklmnopqrstuvwxyz"
        weights = [trial.rng.randint(1, 9) for _letter in letters]
        bag = {letter: weight / sum(weights) for letter, weight in zip(letters, weights)}
        right = 0.0
        for a, b in product(bag, repeat=2):
            if any("".join(sorted(word + extra)) in table for extra in (a, b, a + b)):
                right += bag[a] * bag[b]
        asked: list[str] = []
        answer = trial(word, _Anagrams(table, asked), bag)
        trial.expect(asked, _("Use the `anagrams` that is passed in."))
        trial.expect(answer < right + 1e-9, _("That chance is too high. Is a draw counted twice?"))
        trial.expect(answer > right - 1e-9, _("That chance is too low. Which draws are left out?"))
        most = max(most, len(asked))
    trial.note(_("Most look-ups for a word: {most:,}.", most=most))
    if most > 377:
        trial.award(1, _("2 marks need 377 or fewer."))


@exercise(project="pot", marks=2)
def features(trial: Trial) -> None:
    def safety(word: str, lexicon: Lexicon) -> float:
        return random.Random(word).random()

    for view in _positions(trial.rng, 60, pot=3):
        unseen, mine = trial.rng.randrange(3), view.hands[view.seat]
        theirs = [word for hand in view.hands for word in hand if word not in mine]
        free = [sorted(word) for word in view.lexicon if word not in view.played]
        worth = partial(safety, lexicon=view.lexicon)
        right = {
            "lead": len(mine) - len(theirs),
            "safe": sum(map(worth, mine)) - sum(map(worth, theirs)),
            "anagrams": sum(sorted(word) in free for word in mine),
            "unseen": unseen,
            "moved": 1,
        }
        answer = trial(view, unseen, safety)
        advice = {
            "safe": _("Check 'safe'. Use the `safety` that is passed in: here it is made up."),
            "anagrams": _("Check 'anagrams'. A word in `view.played` cannot be made again."),
        }
        for name, value in right.items():
            wrong = advice.get(name) or _("Check {name!r}.", name=name)
            trial.expect(name in answer and _same(answer[name], value), wrong)


def _noise(view: PotView, unseen: int) -> Numbers:
    """Features that mean nothing, so that only a right search finds the best plan."""
    position = sorted(view.pot), [sorted(hand) for hand in view.hands], sorted(view.played)
    rng = random.Random(str(position))
    return {"x": rng.random(), "y": rng.random(), "unseen": unseen}


@exercise(project="pot", marks=4)
def Player(trial: Trial) -> None:
    weights, calls, needed = {"y": -1.0, "x": 2.0, "unseen": 0.1}, [], set()

    def counted(view: PotView, unseen: int) -> Numbers:
        numbers = _noise(view, unseen)
        calls.append(numbers["x"])  # it is as good as a name for the position
        return numbers

    def value(view: PotView, unseen: int) -> float:
        numbers = _noise(view, unseen)
        needed.add(numbers["x"])
        won = len(view.hands[view.seat]) >= view.rules.words_to_win
        return math.inf if won else _dot(weights, numbers)

    def best(view: PotView, unseen: int) -> float:
        here = value(view, unseen)
        if unseen == depth or here == math.inf:
            return here
        after = sorted(map(view.after, view.legal_moves()), key=partial(value, unseen=unseen + 1))
        return max([here, *(best(then, unseen + 1) for then in after[-width:])])

    wasted = 0
    for depth, width in [(1, 3), (2, 3), (3, 2)]:
        for view in _positions(trial.rng, 30, pot=5):
            player = trial(counted, weights, depth=depth, width=width)
            goal = view.rules.words_to_win
            wrong = ngettext(
                "That is not the position's value. Here {n} word wins.",
                "That is not the position's value. Here {n} words win.",
                goal,
            )
            for case in [(view, 0), *((view.after(move), 1) for move in view.legal_moves()[:3])]:
                answer = trial.method(player, "value", *case)
                trial.expect(_same(answer, value(*case)), wrong)
            calls.clear()
            needed.clear()
            move = _move(trial, player, view, random.Random(0))
            top = best(view, 0)
            wasted += len(calls) - len(needed.intersection(calls))
            if (best(view.after(move), 1) if move else value(view, 0)) < top - 1e-9:
                trial.expect(depth > 1, _("With depth=1, another choice has a higher value."))
                call = f"Player(…, depth={depth}, width={width})({brief(view)}, rng)"
                trial.note(_("depth=1 works. It chooses wrongly in {call}.", call=call))
                return trial.award(2, _("Check the depth, the pruning, and your table's key."))
    if wasted:
        trial.note(_("Calls of features that repeat, or lie beyond the pruning: {n:,}.", n=wasted))
        trial.award(3)


@exercise(project="pot", marks=3)
def td_update(trial: Trial) -> None:
    rng = trial.rng
    for length, fade in [(1, 0.0), (2, 0.0), (5, 0.0), (2, 0.5), (5, 1.0), (50, 0.7), (120, 0.9)]:
        start = {name: rng.randint(-2, 2) / 2 for name in "xy"}
        positions = [{name: rng.choice([-2, -1, 1, 2]) for name in "yx"} for _t in range(length)]
        result, rate = rng.randint(7, 9), 0.125 if length < 50 else 0.002
        right = dict(start)
        for now, position in enumerate(positions):
            target = _dot(right, positions[now + 1]) if now + 1 < length else result
            error = target - _dot(right, position)
            for name, then in product(right, range(now + 1)):
                right[name] += rate * error * fade ** (now - then) * positions[then][name]
        answer = trial(start, positions, result, rate=rate, fade=fade)
        wrong = _("Wrong weights. Is each error worked out with the latest weights?")
        wrong = _("Wrong weights. Do earlier positions get their share?") if fade else wrong
        trial.expect(all(_same(answer[n], right[n]) for n in right), wrong)
    given = {"x": 1.0}  # unlike trial(...), trial.call passes the dict itself, and not a copy
    trial.call(trial.function, given, [{"x": 1}], 4, rate=0.25, fade=0.5)
    trial.expect(given == {"x": 1.0}, _("It changed the dict of weights that it was given."))

    def longer_game(length: int) -> None:
        positions = [{"x": rng.choice([-1, 1]), "y": 1} for _t in range(length)]
        trial({"x": 0.5, "y": 0.5}, positions, 1, rate=0.0001, fade=0.99)

    trial.limit_growth(longer_game, 30, 900, _("3 marks need O(n) work."), marks=2)


@exercise(project="pot", marks=2)
def self_play(trial: Trial) -> None:
    lexicon = Lexicon.load("en")
    for explore, turns in [(0, 2), (0, 60), (0.3, 30), (1, 30)]:
        strayed, expected, ended_early = 0, 0.0, False
        for _game in range(4):
            rules, seed = PotRules(max_turns=turns), trial.rng.getrandbits(32)
            game, replay = (PotGame(lexicon, ["a", "b"], rules=rules, seed=seed) for _n in "ab")
            rng = random.Random(seed)
            positions, result = trial(game, BOTS["greedy"], _noise, rng, explore=explore)
            trial.expect(game.over, _("Play the game that is given, until it is over."))
            steps = [e for e in game.history if e.kind == "end_turn" or "uses" in e.details]
            one_each = len(positions) == len(steps)
            trial.expect(one_each, _("Keep a position for each move or end of turn."))
            for step, position in zip(steps, positions):
                view, facts = replay.view(), step.details
                move = Move(facts["word"], facts["uses"]) if "uses" in facts else None
                right = _noise(view.after(move), 1) if move else _noise(view, 0)
                unsigned = view.seat == 1 and _same(position["x"], right["x"])
                trial.expect(not unsigned, _("Change every sign after seat 1 chooses."))
                trial.expect(
                    all(_same(position[n], right[n] * (-1) ** view.seat) for n in right),
                    _("The position is wrong after seat {n} chose {move}.", n=view.seat, move=move),
                )
                strayed += move != BOTS["greedy"](view, rng)
                expected += explore * (1 - 1 / (1 + len(view.legal_moves())))
                ended_early |= bool(view.legal_moves()) and not move
                replay.play(move) if move else replay.end_turn()
            lead = len(game.hands[0]) - len(game.hands[1])
            trial.expect(result == lead, _("The result is seat 0's words minus seat 1's."))
        if abs(strayed - expected) > 5 * math.sqrt(expected):
            facts = {"p": explore, "n": strayed, "expected": expected}
            trial.fail(
                _(
                    "With explore={p}, the choices that were not the bot's came to {n}, "
                    "and about {expected:.0f} were expected.",
                    **facts,
                )
            )
    trial.expect(ended_early, _("With explore=1, it never chose None while it had a move."))


def _random_mover(view: PotView, rng: random.Random) -> Move | None:
    return rng.choice(moves) if (moves := view.legal_moves()) else None


@cache
def _three_in_four(lexicon: Lexicon) -> Lexicon:
    return lexicon.common(len(lexicon) * 3 // 4)


def _apprentice(view: PotView, rng: random.Random) -> Move | None:
    return Planner(depth=1)(replace(view, lexicon=_three_in_four(view.lexicon)), rng)


_RUNGS: list[tuple[Bot, int, int]] = [  # each opponent, the wins needed, the most games
    (_random_mover, 11, 16),
    (BOTS["greedy"], 14, 20),
    (_apprentice, 16, 30),
    (BOTS["planner"], 17, 60),
]


@exercise(project="pot", marks=4)
def bot(trial: Trial) -> None:
    trial.allow(*SOLVERS)
    trial.forbid(bots, levels, odds, planner)
    lexicon = Lexicon.load("en")
    for climbed, (opponent, needed, games) in enumerate(_RUNGS):
        wins = losses = 0
        # On hidden seeds a match goes on past a near miss, which may be bad luck.
        spare = games - needed + (games // 2 if trial.hidden else 0)
        while wins < needed and losses <= spare:
            seat, rng = (wins + losses) % 2, random.Random(trial.rng.random())
            if seat == 0:  # each seed is played twice, with the seats swapped
                seed = f"ladder {trial.rng.random()}"
            game = PotGame(lexicon, ["a", "b"], rules=PotRules(max_turns=200), seed=seed)
            mine = partial(_move, trial, trial.function)
            while not game.over:
                game.play_turn(mine if game.seat == seat else opponent, rng)
            wins, losses = wins + (game.winner == seat), losses + (game.winner != seat)
        reports = [
            _("Against the random mover: won {won}, lost {lost}.", won=wins, lost=losses),
            _("Against greedy: won {won}, lost {lost}.", won=wins, lost=losses),
            _("Against the apprentice: won {won}, lost {lost}.", won=wins, lost=losses),
            _("Against the planner: won {won}, lost {lost}.", won=wins, lost=losses),
        ]
        trial.note(reports[climbed])
        if losses > games - needed:
            advice = _("This rung needs {wins} wins out of {games}.", wins=needed, games=games)
            trial.award(climbed, advice, with_luck=len(_RUNGS) if wins == needed else climbed)
        if wins < needed:
            return


def _move(trial: Trial, player: Bot, view: PotView, rng: random.Random) -> Move | None:
    """The legal move that the student's player chooses, or None."""
    answer = trial.call(player, view, rng)
    try:
        return None if answer is None else view.resolve(answer)
    except WordlabError as error:
        trial.expect(False, _("That move is refused: {error}", error=error))
        raise


def _dot(weights: Numbers, numbers: Mapping[str, float]) -> float:
    return sum(weight * numbers[name] for name, weight in weights.items())


def _same(a: Any, b: float) -> bool:
    return math.isclose(a, b, abs_tol=1e-6)
