"""The checks of the pot project."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from itertools import groupby, product
from typing import Any

from ...errors import WordlabError
from ...lexicon import Lexicon
from ...pot import BOTS, Move, Planner, PotView
from ...pot.game import Bot, PotGame
from ...pot.moves import PotRules
from ..checks import stage
from ..trial import Trial, brief

Numbers = dict[str, float]


@cache
def _english(count: int = 20_000) -> Lexicon:
    return Lexicon(Lexicon.load("en").familiar(count))


class _Anagrams(Mapping[str, list[str]]):
    """The words of each signature. It notes each look-up, and cannot be read from end to end."""

    def __init__(self, lexicon: Lexicon) -> None:
        by_letters = groupby(sorted(lexicon, key=sorted), sorted)
        self.words = {"".join(letters): list(words) for letters, words in by_letters}
        self.asked: list[str] = []

    def __getitem__(self, key: str) -> list[str]:
        if self.asked[-1:] != [key]:  # `key in table`, then `table[key]`, is one look-up
            self.asked.append(key)
        return list(self.words[key])

    def __iter__(self) -> Iterator[str]:
        raise WordlabError("Look signatures up in `anagrams`, without going through all of it.")

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return "anagrams"


def _positions(rng: random.Random, count: int, pot: int) -> Iterator[PotView]:
    """Tables with few different letters, where anagrams, joins and repeated letters are common."""
    letters = "aest" + "".join(rng.sample("dlnpr", 3))
    lexicon = Lexicon(word for word in _english() if set(word) <= set(letters))
    short = [word for word in lexicon if 3 <= len(word) <= 4]
    for number in range(count):
        players, words = rng.choice([2, 2, 3]), rng.sample(short, 30)
        hands = [words[3 * seat :][: rng.randint(0, 3)] for seat in range(players)]
        played = frozenset(words[9:]).union(*hands)
        drawn = "".join(rng.choices(letters, k=number % (pot + 1)))
        seat, rules = rng.randrange(players), PotRules(words_to_win=rng.choice([4, 10, 10]))
        yield PotView(drawn, tuple(map(tuple, hands)), seat, played, 0, lexicon, rules)


@stage(marks=3)
def list_moves(trial: Trial) -> None:
    views = list(_positions(trial.rng, 150, pot=8))
    anagrams, budget = _Anagrams(views[0].lexicon), 0
    for view in sorted(views, key=lambda view: len(view.pot)):
        answer = list(trial(view, anagrams))
        trial.forbid(r"legal_moves|resolve|LetterIndex", "Find the moves without the engine.")
        given, right = [Move(m.word, tuple(sorted(m.uses))) for m in answer], view.legal_moves()
        for move in given:
            why = "was played before" if move.word in view.played else "breaks a rule"
            trial.expect(move in right, f"{move} {why}.")
        for move in right:
            trial.expect(move in given, f"A move of the kind {view.kind(move)!r} is missing.")
        trial.expect(len(given) == len(right), "A move is listed twice.")
        choices = math.prod(view.pot.count(letter) + 1 for letter in set(view.pot))
        held = sum(map(len, view.hands))
        budget += choices * (held + 1) + math.comb(held, 2)
    trial.note(f"It made {len(anagrams.asked):,} look-ups, on a budget of {budget:,}.")
    if len(anagrams.asked) > budget:
        trial.award(2, "3 marks need the budget: which look-ups does it repeat?")


@stage(marks=2)
def steal_chance(trial: Trial) -> None:
    anagrams, most = _Anagrams(_english()), 0
    for word in ["tea", *trial.rng.sample(_english().words[:3000], 40)]:
        letters = "msz" if word == "tea" else "abcdefghijklmnopqrstuvwxyz"
        weights = [trial.rng.randint(1, 9) for _ in letters]
        bag = {letter: weight / sum(weights) for letter, weight in zip(letters, weights)}
        right = 0.0
        for a, b in product(bag, repeat=2):
            if any("".join(sorted(word + extra)) in anagrams.words for extra in (a, b, a + b)):
                right += bag[a] * bag[b]
        anagrams.asked.clear()
        answer = trial(word, anagrams, bag)
        advice = "Is a draw counted twice?" if answer > right else "Which draws are left out?"
        trial.expect(math.isclose(answer, right, abs_tol=1e-9), f"That is not the chance. {advice}")
        most = max(most, len(anagrams.asked))
    trial.note(f"It made up to {most:,} look-ups for a word.")
    if most > 377:
        trial.award(1, "2 marks need 377 or fewer.")


@stage(marks=2)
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
        for name, value in right.items():
            trial.expect(name in answer and _same(answer[name], value), f"Check {name!r}.")


def _noise(view: PotView, unseen: int) -> Numbers:
    """Features that mean nothing, so that only a right search finds the best plan."""
    position = sorted(view.pot), [sorted(hand) for hand in view.hands], sorted(view.played)
    rng = random.Random(str(position))
    return {"x": rng.random(), "y": rng.random(), "unseen": unseen}


@stage(marks=4)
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
            for case in [(view, 0), *((view.after(move), 1) for move in view.legal_moves()[:3])]:
                answer = trial.call(player.value, *case)
                trial.expect(_same(answer, value(*case)), "That is not the position's value.")
            calls.clear()
            needed.clear()
            move = _move(trial, player, view, random.Random(0))
            top = best(view, 0)
            wasted += len(calls) - len(needed.intersection(calls))
            if (best(view.after(move), 1) if move else value(view, 0)) < top - 1e-9:
                trial.expect(depth > 1, "With depth=1, another choice has a higher value.")
                where = f"depth={depth} and width={width}, in {brief(view)}"
                return trial.award(2, f"depth=1 works. It chooses wrongly with {where}.")
    if wasted:
        trial.award(3, f"{wasted:,} calls of features were repeats, or lay beyond the pruning.")


@stage(marks=3)
def td_update(trial: Trial) -> None:
    rng, lines = trial.rng, {}
    for length, fade in [(1, 0.0), (2, 0.0), (5, 0.0), (2, 0.5), (5, 1.0), (50, 0.7), (300, 0.9)]:
        start = {name: rng.randint(-2, 2) / 2 for name in "xy"}
        positions = [{name: rng.choice([-2, -1, 1, 2]) for name in "yx"} for _ in range(length)]
        result, rate = rng.randint(7, 9), 0.125 if length < 50 else 0.002
        right = dict(start)
        for now, position in enumerate(positions):
            target = _dot(right, positions[now + 1]) if now + 1 < length else result
            error = target - _dot(right, position)
            for name, then in product(right, range(now + 1)):
                right[name] += rate * error * fade ** (now - then) * positions[then][name]
        answer = trial(start, positions, result, rate=rate, fade=fade)
        advice = "Is each error worked out with the latest weights?"
        advice = "Do earlier positions get their share?" if fade else advice
        trial.expect(all(_same(answer[n], right[n]) for n in right), f"Wrong weights. {advice}")
        lines[length] = trial.lines
    if lines[300] > 12 * lines[50]:
        trial.award(2, "3 marks need O(n) work: a game 6 times as long took over 12 times as much.")


@stage(marks=2)
def self_play(trial: Trial) -> None:
    for explore, turns in [(0, 2), (0, 60), (0.3, 30), (1, 10)]:
        strayed, expected = 0, 0.0
        for _ in range(4):
            rules, seed = PotRules(max_turns=turns), trial.rng.getrandbits(32)
            game, replay = (PotGame(_english(), ["a", "b"], rules=rules, seed=seed) for _ in "ab")
            rng = random.Random(seed)
            positions, result = trial(game, BOTS["greedy"], _noise, rng, explore=explore)
            trial.expect(game.over, "Play the game that is given, until it is over.")
            steps = [e for e in game.history if e.kind == "end_turn" or "uses" in e.details]
            trial.expect(
                len(positions) == len(steps), "Keep a position for each move or end of turn."
            )
            for step, position in zip(steps, positions):
                view, facts = replay.view(), step.details
                move = Move(facts["word"], facts["uses"]) if "uses" in facts else None
                right = _noise(view.after(move), 1) if move else _noise(view, 0)
                trial.expect(
                    all(_same(position[n], right[n] * (-1) ** view.seat) for n in right),
                    f"The position is wrong after seat {view.seat} chose {move}.",
                )
                strayed += move != BOTS["greedy"](view, rng)
                expected += explore * (1 - 1 / (1 + len(view.legal_moves())))
                replay.play(move) if move else replay.end_turn()
            lead = len(game.hands[0]) - len(game.hands[1])
            trial.expect(result == lead, "The result is seat 0's words minus seat 1's.")
        if abs(strayed - expected) > 4 * math.sqrt(expected):
            trial.fail(
                f"With explore={explore}, {strayed} choices were not the bot's. "
                f"About {expected:.0f} were expected."
            )


def _random_mover(view: PotView, rng: random.Random) -> Move | None:
    return rng.choice(moves) if (moves := view.legal_moves()) else None


def _apprentice(view: PotView, rng: random.Random) -> Move | None:
    return Planner(depth=1)(replace(view, lexicon=_english(15_000)), rng)


_RUNGS: list[tuple[str, Bot, int, int]] = [  # each opponent, the wins needed, the most games
    ("the random mover", _random_mover, 11, 16),
    ("greedy", BOTS["greedy"], 14, 20),
    ("the apprentice", _apprentice, 16, 30),
    ("the planner", BOTS["planner"], 17, 60),
]


@stage(marks=4)
def bot(trial: Trial) -> None:
    for climbed, (name, opponent, needed, games) in enumerate(_RUNGS):
        wins = losses = 0
        while wins < needed and losses <= games - needed:
            seat, rng = (wins + losses) % 2, random.Random(trial.rng.random())
            if seat == 0:  # each seed is played twice, with the seats swapped
                seed = f"ladder {trial.rng.random()}"
            game = PotGame(_english(), ["a", "b"], rules=PotRules(max_turns=200), seed=seed)
            mine = partial(_move, trial, trial.function)
            while not game.over:
                game.play_turn(mine if game.seat == seat else opponent, rng)
            wins, losses = wins + (game.winner == seat), losses + (game.winner != seat)
        trial.note(f"Against {name}: won {wins}, lost {losses}.")
        if wins < needed:
            return trial.award(climbed, f"This rung needs {needed} wins in {games} games.")


def _move(trial: Trial, player: Bot, view: PotView, rng: random.Random) -> Move | None:
    """The legal move that the reader's player chooses, or None."""
    answer = trial.call(player, view, rng)
    trial.forbid(r"^wordlab\.pot\.(bots|levels|odds|planner)", "Do not call wordlab's bots.")
    try:
        return None if answer is None else view.resolve(answer)
    except WordlabError as error:
        trial.expect(False, f"That move is refused: {error}")
        raise


def _dot(weights: Numbers, numbers: Mapping[str, float]) -> float:
    return sum(weight * numbers[name] for name, weight in weights.items())


def _same(a: Any, b: float) -> bool:
    return math.isclose(a, b, abs_tol=1e-6)
