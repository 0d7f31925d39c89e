"""Checks for the ladder project: a route planner for words."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count as count_up
from itertools import islice, pairwise, permutations, product
from typing import Any

from wordlab.i18n import _

from ..cases import english, strings
from ..checks import exercise
from ..trial import NotRight, Trial
from ..work import COMPARISONS, LINES
from ._maps import Map, edit_neighbors, real_map, small_maps, wide_map
from ._tiers import award_tier

_UNUSED = count_up()


@exercise(project="ladder", marks=3)
def edit_graph(trial: Trial) -> None:
    lists = [[], ["cat", "act"], ["good", "god"], ["a", "at", "i"], ["кот", "кит", "крот"]]
    lists += [strings(trial.rng, "abc", count) for count in (4, 6, 10, 20, 100)]
    for words in [*lists, strings(trial.rng, _chinese(4), 20)]:
        _expect_graph(trial, words)

    def longer_list(size: int, alphabet: str = "abcdefghij") -> None:
        words = strings(trial.rng, alphabet, size // 2, range(6, 7))
        _expect_graph(trial, list(dict.fromkeys([*words, *(word[1:] for word in words)])))

    advice = _("Its work for each word grows with the list. Does `in` read a whole list?")
    trial.limit_growth(longer_list, 40, 400, advice)
    advice = _("Its work for each word grows with the alphabet.")
    trial.limit_growth(lambda size: longer_list(size, _chinese(size)), 20, 200, advice)


def _chinese(count: int) -> str:
    return "".join(chr(ord("一") + number) for number in range(count))


def _expect_graph(trial: Trial, words: list[str]) -> None:
    found = trial(words)
    trial.expect(found.keys() == set(words), _("The keys must be the words: all, and no others."))
    for word, right in edit_neighbors(words).items():
        near = list(found[word])
        for other in sorted(set(near) - set(right), key=str):
            complaint = _("{word!r} has a false neighbour, {other!r}.", word=word, other=other)
            trial.expect(False, complaint)
        trial.expect(set(near) == set(right), _("{word!r} lacks a neighbour.", word=word))
        trial.expect(len(near) == len(right), _("{word!r} has a neighbour twice.", word=word))


@exercise(project="ladder", marks=3)
def UnionFind(trial: Trial) -> None:
    trial.forbid("scipy")
    _expect_nothing_shared(trial)
    for count in (2, 3, 4, 5, 6, 8, 10, 30, 30):
        _merge(trial, count, [trial.rng.choices(range(count), k=2) for _union in range(count + 2)])

    def one_group(count: int) -> None:
        _merge(trial, count, [(0, item) for item in range(count)])
        _merge(trial, count, [(item, count - 1) for item in reversed(range(count))])

    advice = _("When one group grows an item at a time, so does the work of a call.")
    trial.limit_growth(one_group, 20, 500, advice)


def _expect_nothing_shared(trial: Trial) -> None:
    one, other = trial(), trial()
    items = [f"x{next(_UNUSED)}" for _item in range(2)]  # a shared table outlives the check
    for answer, item in product((one, other), items):
        trial.method(answer, "add", item)
    before = trial.method(other, "connected", *items)
    trial.method(one, "union", *items)
    if trial.method(other, "connected", *items) and not before:
        trial.fail(_("Two objects share their groups. Make each one's own in `__init__`."))


def _merge(trial: Trial, count: int, unions: list[Any]) -> None:
    """Make the unions, with questions in between."""
    answer = trial()
    items = [f"w{number}" for number in range(count)]
    labels = list(range(count))  # the same for the items of one group
    for item in items:
        trial.method(answer, "add", item)
    for done, (a, b) in enumerate(unions):
        other = trial.rng.randrange(count)
        trial.method(answer, "add", items[a])
        for method, numbers, right in [
            ("connected", (a, other), labels[a] == labels[other]),
            ("size", (b,), labels.count(labels[b])),
            ("union", (a, b), labels[a] != labels[b]),
        ]:
            if trial.method(answer, method, *(items[number] for number in numbers)) != right:
                trial.expect(False, _after(unions[:done]))
        kept, gone = labels[a], labels[b]
        labels = [kept if label == gone else label for label in labels]


def _after(unions: list[Any]) -> str:
    if not unions:
        return _("That is wrong before any union.")
    story = " ".join(f"w{a}-w{b}" for a, b in unions) if len(unions) < 12 else "…"
    return _(
        "That is wrong after the unions {story}. The check adds some items twice.", story=story
    )


@exercise(project="ladder", marks=2)
def words_needed(trial: Trial) -> None:
    for count in 3 * [2, 4, 7, 12, 30]:
        graph = edit_neighbors(strings(trial.rng, "abc", count))
        _expect_needed(trial, graph, *trial.rng.choices(list(graph), k=2))

    percent = trial.rng.randint(70, 80)  # the same at both sizes, so that a search by halves is too

    def two_islands(size: int) -> None:
        """The odd words and the even ones, which a late word joins."""
        graph: dict[str, list[str]] = {f"w{number}": [] for number in range(size)}
        edges = {(b, trial.rng.randrange(b % 2, b, 2)) for b in 2 * list(range(2, size))}
        late = size * percent // 100
        for a, b in sorted({*edges, (late, late - 1)}):
            graph[f"w{a}"].append(f"w{b}")
            graph[f"w{b}"].append(f"w{a}")
        _expect_needed(trial, graph, "w0", "w1")

    advice = _("Do not search again after each word: keep what you know about the islands.")
    trial.limit_growth(two_islands, 200, 2_000, advice)
    real = edit_neighbors([word for word in english(2_000) if len(word) < 6])
    for _puzzle in range(10):
        _expect_needed(trial, real, *trial.rng.choices(list(real)[:100], k=2))
    alone = next(word for word in real if not real[word])
    _expect_needed(trial, real, "the", alone)
    _expect_needed(trial, real, alone, "the")


def _expect_needed(trial: Trial, graph: dict[str, list[str]], start: str, goal: str) -> None:
    count, words = trial(graph, start, goal), list(graph)
    if count is not None:
        trial.expect(0 < count <= len(words), _("Return a number of words, or None."))
        trial.expect(
            _joined(graph, words[:count], start, goal),
            _("That is too few words: they hold no ladder."),
        )
    fewer = words if count is None else words[: count - 1]
    complaint = _("The words hold a ladder.") if count is None else _("Fewer words hold a ladder.")
    trial.expect(not _joined(graph, fewer, start, goal), complaint)


def _joined(graph: dict[str, list[str]], words: list[str], start: str, goal: str) -> bool:
    known = set(words)
    steps = {(a, b): 0 for a in words for b in [a, *graph[a]] if b in known}
    return start in known and goal in Map(steps).least(start)


@exercise(project="ladder", marks=3)
def cheapest_ladder(trial: Trial) -> None:
    for place in small_maps(trial.rng):
        _expect_cheapest(trial, place, *place.pick(trial.rng))
    # Only comparisons count here, since it is fine to copy the frontier for the viewer.
    trial.limit_growth(
        lambda size: _expect_cheapest(trial, wide_map(trial.rng, size), "w0", "z"),
        60,
        900,
        _("`min` and `sort` look at every word that waits, each time. A heap does not."),
        marks=2,
        unit=COMPARISONS,
    )
    for place in 3 * [real_map(trial.rng)]:
        _expect_cheapest(trial, place, *place.pick(trial.rng))


def _expect_cheapest(trial: Trial, place: Map, start: str, goal: str) -> None:
    steps, ladder = place.search(trial, start, goal)
    least, expect = place.least(start), partial(place.expect, trial)
    found = place.measure(trial, ladder, start, goal)
    expect(found or goal not in least, _("It returned None, but there is a ladder."))
    if found:
        cost, length = found
        dearer = _("It loses on cost: there is a ladder for less than {cost}.", cost=cost)
        expect(cost == least[goal][0], dearer)
        longer = _("It loses on steps: a ladder of the same cost has fewer steps.")
        expect(length == least[goal][1], longer)
    expanded = set(place.expanded)
    expect(len(expanded) == len(place.expanded), _("It expanded a word twice."))
    too_far = found and any(least[word][0] > found[0] for word in expanded)
    expect(not too_far, _("It expanded a word that costs more than the goal."))
    due = sorted(expanded | {goal} if found else expanded)
    yielded = sorted(step.word for step in steps)
    expect(yielded == due, _("Yield once for each word expanded, and for the goal."))
    for step in steps:
        way = (step.parent, step.word)
        best = way in place.costs and place.costs[way] == least[way[1]][0] - least[way[0]][0]
        if not best and way != (None, start):
            expect(False, _("{word!r} has a wrong parent.", word=step.word))


@exercise(project="ladder", marks=4)
def limited_ladder(trial: Trial) -> None:
    road = Map(dict.fromkeys(pairwise("abcdez"), 1) | dict.fromkeys(pairwise("acez"), 5))
    _try_limits(trial, road, "a", "z")
    for place in small_maps(trial.rng):
        _try_limits(trial, place, *place.pick(trial.rng))

    crowd = Map({("z", "a"): 1, **dict.fromkeys(permutations("abcdefghij", 2), 1)})
    advice = _("Expand a word at most once for each number of steps.")
    with trial.limit_work(50_000, advice, unit=LINES):
        _expect_limited(trial, crowd, "a", "z", 7)
    trial.limit_growth(
        lambda size: _expect_limited(trial, wide_map(trial.rng, size), "w0", "z", 12),
        25,
        300,
        _("Its work for each word grows with the map. Does it use `min`, or `in` on a list?"),
        marks=2,
    )
    for place in 2 * [real_map(trial.rng)]:
        with trial.limit_work(15_000_000, advice, marks=2, unit=LINES):
            _try_limits(trial, place, *place.pick(trial.rng))


def _try_limits(trial: Trial, place: Map, start: str, goal: str) -> None:
    """The steps that the cheapest ladder needs, and one or two fewer."""
    needed = place.least(start).get(goal, (0, 6))[1]
    for limit in range(max(needed - 2, 0), needed + 1):
        _expect_limited(trial, place, start, goal, limit)


def _expect_limited(trial: Trial, place: Map, start: str, goal: str, limit: int) -> None:
    ladder = trial(place.neighbors, place.cost, start, goal, limit)
    found = place.measure(trial, ladder, start, goal)
    if best := place.least(start, limit).get(goal):
        place.expect(trial, found, _("There is a ladder within the limit."))
        place.expect(trial, found and found[0] <= best[0], _("There is a cheaper ladder."))
    place.expect(trial, not found or found[1] <= limit, _("The ladder has too many steps."))


@exercise(project="ladder", marks=5)
def make_estimate(trial: Trial) -> None:
    place = real_map(trial.rng)
    if_costly = int(any(_works_on_a_corner(trial, place, size) for size in (50, 300)))
    advice = _("Study the graph from a few dozen words, not from all of them.")
    with trial.limit_work(5_000_000, advice, marks=if_costly, unit=LINES):
        estimate = trial(place.graph, place.cost)
    trial.expect(callable(estimate), _("Return the function estimate itself, without calling it."))
    no_search = _("Look the estimate up: do not search for it.")

    def ask(word: str, goal: str) -> float:
        with trial.limit_work(2_000, no_search, marks=if_costly, unit=LINES):
            return trial.call(estimate, word, goal)

    words = list(place.graph)
    blind, guided, always_exact = 0, 0, True
    for start in trial.rng.sample(words, 20):
        least = {word: total for word, (total, _steps) in place.least(start).items()}
        for goal in trial.rng.sample(words, 2):
            blind += sum(total <= least[goal] for total in least.values())
            slack = {word: least[goal] - total for word, total in least.items()}
            guided += _expanded(trial, place, ask, start, goal, slack)
        always_exact = always_exact and all(ask(start, w) > least[w] - 1 for w in words[::50])
    _expect_consistent(trial, place, ask, goal)
    share = guided / blind
    facts = {"guided": guided, "share": share, "blind": blind}
    trial.note(
        _("Words that A* expands: {guided:,}, {share:.1%} of Dijkstra's {blind:,}.", **facts)
    )
    if always_exact:  # numpy can hide that work from any count
        exact = _("It is never below the true cost, so it has solved every puzzle in full.")
        return trial.award(1, f"{exact} {advice}")
    award_tier(trial, 100 * share, {1: 95, 2: 50, 3: 20, 4: 12, 5: 7}, least=0, luck=1.6)


def _works_on_a_corner(trial: Trial, place: Map, size: int) -> bool:
    """This only decides part marks, since a right answer may count on words of the whole graph."""
    near = set(islice(place.least("cat"), size))
    corner = Map({step: cost for step, cost in place.costs.items() if near.issuperset(step)})
    with suppress(NotRight, TypeError):
        ask = partial(trial.call, trial(corner.graph, corner.cost))
        _expect_consistent(trial, corner, ask, "cat")
        return any(ask(word, "cat") > 0 for word in corner.graph)
    return False


def _expect_consistent(trial: Trial, place: Map, ask: Callable[..., float], goal: str) -> None:
    _expanded(trial, place, ask, goal, goal, dict.fromkeys(place.graph, 10**9))  # every step


def _expanded(
    trial: Trial, place: Map, estimate: Callable[..., float], start: str, goal: str, slack: Any
) -> int:
    """How many words A* expands: those whose estimate is within their `slack`."""
    left: dict[str, float] = {}

    def ask(word: str) -> float:
        if word not in left:
            left[word] = estimate(word, goal)
        return left[word]

    trial.expect(ask(goal) == 0, _("The estimate from the goal to itself must be 0."))
    waiting, seen = [start], {start}
    for a in waiting:
        for b in place.graph[a]:
            if not abs(ask(a) - ask(b)) <= place.cost(a, b) + 1e-9:
                trial.fail(
                    _(
                        "It is not consistent. With the goal {goal!r}, it says {at_a} for {a!r} "
                        "and {at_b} for {b!r}, but the step between them costs {cost}.",
                        goal=goal,
                        a=a,
                        b=b,
                        at_a=left[a],
                        at_b=left[b],
                        cost=place.cost(a, b),
                    )
                )
            if b not in seen and left[b] <= slack[b] + 1e-9:
                seen.add(b)
                waiting.append(b)
    return len(seen)
