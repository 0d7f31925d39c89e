"""The checks of chapters 1 and 2."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import factorial
from typing import Any

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.ladder.graph import LadderGraph
from wordlab.lexicon import Lexicon

from ...recording import Visit, follow
from ..cases import strings
from ..checks import exercise
from ..trial import Trial

_TOY = "cold cord card ward warm word worm fish dish quiz".split()
_LISTS = [
    ["cat"],
    ["cat", "cot"],
    ["cat", "cot", "dot"],
    ["bat", "cat", "hat", "mat"],
    ["at", "cat", "cats", "cut", "act"],
    ["zoo", "too", "top", "tip", "zip", "ah", "oh", "ox"],
    _TOY,
]
_PAIRS = [("cold", "warm"), ("head", "tail"), ("love", "hate"), ("ship", "dock"), ("fire", "also")]


def _graph(words: list[str]) -> LadderGraph:
    return LadderGraph(Lexicon(words))


def _common(count: int) -> list[str]:
    """The commonest English words of four letters."""
    return [word for word in Lexicon.load("en").familiar(30_000) if len(word) == 4][:count]


def _rationed(graph: LadderGraph) -> Callable[[str], list[str]]:
    """`graph.neighbors`, but a search that goes round in circles is stopped."""
    calls = 0

    def neighbors(word: str) -> list[str]:
        nonlocal calls
        if (calls := calls + 1) > 50 * len(graph):
            raise RuntimeError(
                _("too many calls to neighbors: the same words are visited many times")
            )
        return graph.neighbors(word)

    return neighbors


def _lists(trial: Trial) -> list[list[str]]:
    drawn = [strings(trial.rng, "abz", 4 + 2 * case, range(2, 5)) for case in trial.extra(15)]
    return [*_LISTS, *drawn]


def _journeys(trial: Trial) -> Iterator[tuple[LadderGraph, str, str, str]]:
    """A graph, two words, and how to name the graph to the student."""
    toy, real = _graph(_TOY), _graph(_common(1200))
    for start, goal in [("cold", "cord"), ("cold", "warm"), ("cold", "cold"), ("cold", "fish")]:
        yield toy, start, goal, _("The words are {words}.", words=" ".join(_TOY))
    for start, goal in [*_PAIRS, *(trial.rng.sample(list(real), 2) for _case in trial.extra(3))]:
        yield (
            real,
            start,
            goal,
            _("The words are the 1,200 commonest English ones of four letters."),
        )
    for _case in trial.extra(15):
        words = strings(trial.rng, "abcd", 20, range(3, 4))
        start, goal = trial.rng.choices(words, k=2)
        yield _graph(words), start, goal, _("The words are {words}.", words=" ".join(words))


def _expect_ladder(
    trial: Trial, path: Any, graph: LadderGraph, start: str, goal: str, where: str
) -> None:
    if not graph.connected(start, goal):
        trial.expect(
            path is None, _("No ladder exists, so the answer is None. {where}", where=where)
        )
        return
    trial.expect(path, _("A ladder exists, and it must be returned. {where}", where=where))
    trial.expect(isinstance(path, list | tuple), _("A ladder is a list of words."))
    trial.expect(
        (path[0], path[-1]) == (start, goal), _("A ladder goes from start to goal, with both.")
    )
    for a, b in zip(path, path[1:]):
        trial.expect(
            b in graph.neighbors(a),
            _("{a} to {b} is not an allowed step. {where}", a=a, b=b, where=where),
        )


def _miscounted(found: int, right: int) -> str:
    return _("That is too many.") if found > right else _("That is too few.")


@exercise
def neighbors_by_trial(trial: Trial) -> None:
    for words in [*_lists(trial), _common(300)]:
        graph = _graph(words)
        for word in words[:8]:
            found, right = list(trial(word, set(words))), graph.neighbors(word)
            trial.expect(word not in found, _("A word is not its own neighbour."))
            trial.expect(len(set(found)) == len(found), _("A neighbour is listed twice."))
            trial.expect(
                set(found) <= set(right), _("Not all of these are neighbours in the list.")
            )
            trial.expect(len(found) == len(right), _("A neighbour is missing."))
    known = set(Lexicon.load("en").common(10_000))
    advice = _("Try the 26 letters in each place: do not read all the known words.")
    with trial.limit_work(len(known), advice):  # enough for a slip such as `known - {word}`
        found = list(trial("cord", known))
    trial.expect({"card", "word"} <= set(found), _("A neighbour is missing."))


@exercise
def count_edges(trial: Trial) -> None:
    def expect_count(found: int, words: list[str]) -> None:
        right = _graph(words).edge_count
        trial.expect(not right or found != 2 * right, _("Each edge is counted from both its ends."))
        trial.expect(found == right, _miscounted(found, right))

    for words in [[], *_lists(trial), _common(200)]:
        expect_count(trial(words), words)
    one_bucket = ["a" + chr(ord("一") + number) for number in range(800)]
    with trial.limit_work(120_000, _("Count from the buckets' sizes, and make no pair.")):
        found = trial(one_bucket)
    expect_count(found, one_bucket)
    pairs = _("`combinations` makes pairs. Only count them.")
    trial.expect("combinations" not in trial.loans.names, pairs)


@exercise
def cut_words(trial: Trial) -> None:
    for words in [*_lists(trial), _common(150)]:
        graph = _graph(words)
        found = set(trial({word: graph.neighbors(word) for word in words}))
        right = {word for word in words if _cuts(graph, word)}
        for word in sorted(found - right):
            trial.expect(False, _("Taking {word!r} away cuts no two other words apart.", word=word))
        trial.expect(found == right, _("A cut word is missing."))


def _cuts(graph: LadderGraph, word: str) -> bool:
    """Does taking `word` away part some of its neighbours?"""
    rest = _graph([other for other in graph.component_of(word) if other != word])
    return len(rest) > 1 and len(rest.components()) > 1


@exercise
def shortest_path(trial: Trial) -> None:
    for graph, start, goal, where in _journeys(trial):
        usual = graph.shortest_path(start, goal) or []
        on_the_way = usual[1:-1][:2]
        for banned in [set(on_the_way[:count]) for count in range(len(on_the_way) + 1)]:
            allowed = _graph([word for word in graph if word not in banned])
            path = trial(_rationed(graph), start, goal, banned)
            trial.expect(
                not isinstance(path, Iterator) and all(isinstance(w, str) for w in path or ()),
                _("Return just the ladder, a list of words, or None."),
            )
            trial.expect(banned.isdisjoint(path or ()), _("It steps on a banned word."))
            _expect_ladder(trial, path, allowed, start, goal, where)
            best = allowed.shortest_path(start, goal)
            trial.expect(
                len(path or ()) == len(best or ()),
                _("A shorter ladder exists. {where}", where=where),
            )


@exercise
def greedy_search(trial: Trial) -> None:
    for graph, start, goal, where in _journeys(trial):
        search = trial(_rationed(graph), start, goal)
        trial.expect(
            isinstance(search, Iterator),
            _("Yield a Step for each word visited. Is a `yield` missing?"),
        )
        visits: list[Visit] = []
        try:
            ladder = follow(search, visits, len(graph) + 1)
        except WordlabError:
            trial.expect(False, _("Yield a whole `Step(word, parent, frontier)` each time."))
        away = {word: sum(a != b for a, b in zip(word, goal)) for word in graph}
        waiting = {start}
        visited: set[str] = set()
        for word, parent, frontier in visits:
            trial.expect(word not in visited, _("It visits {word!r} more than once.", word=word))
            trial.expect(
                word in waiting, _("It visits {word!r}, which is not in the frontier.", word=word)
            )
            closest = min(away[other] for other in waiting)
            trial.expect(
                away[word] == closest, _("It visits {word!r} while a closer word waits.", word=word)
            )
            leads_here = visited.intersection(graph.neighbors(word))
            trial.expect(
                parent in leads_here if leads_here else parent is None,
                _("It did not reach {word!r} from {parent!r}.", word=word, parent=parent),
            )
            visited.add(word)
            before = waiting - visited
            waiting = (waiting | set(graph.neighbors(word))) - visited
            trial.expect(
                set(frontier) - visited in (before, waiting),
                _(
                    "At {word!r}, the step's frontier does not hold the words that are waiting.",
                    word=word,
                ),
            )
        trial.expect(
            goal in visited or not waiting, _("It ends too early, or does not yield the goal.")
        )
        _expect_ladder(trial, ladder, graph, start, goal, where)


@exercise
def count_shortest(trial: Trial) -> None:
    for graph, start, goal, where in _journeys(trial):
        walks = Counter([start])  # a walk with the fewest steps is a shortest ladder
        for _step in range(graph.distances(start).get(goal, 0)):
            shorter, walks = walks, Counter()
            for word, count in shorter.items():
                walks.update(dict.fromkeys(graph.neighbors(word), count))
        found, right = trial(_rationed(graph), start, goal), walks[goal]
        trial.expect(found == right, f"{_miscounted(found, right)} {where}")
    # Nine letters to change, in any order: 362,880 ladders among 512 words.
    cube = _graph(["".join(letters) for letters in product("ab", repeat=9)])
    with trial.limit_work(300_000, _("Count the ladders without following each one.")):
        found = trial(_rationed(cube), "a" * 9, "b" * 9)
    where = _("The words are all strings of nine a's and b's.")
    trial.expect(found == factorial(9), f"{_miscounted(found, factorial(9))} {where}")
