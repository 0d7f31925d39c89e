"""Checks for the ladder project: a route planner for words."""

from collections.abc import Callable
from itertools import pairwise, permutations
from typing import Any

from wordlab.i18n import _

from ..checks import stage
from ..trial import Trial
from ._maps import Map, edit_neighbors, real_map, small_maps
from ._shared import Counted, award_tier, english, refuse_solvers, strings


@stage(marks=3)
def edit_graph(trial: Trial) -> None:
    lists = [[], ["cat", "act"], ["good", "god"], ["a", "at", "i"], ["кот", "кит", "крот"]]
    lists += [strings(trial.rng, "abc", count) for count in (4, 6, 10, 20, 100)]
    for count in (50, 300):  # the alphabet grows with the list
        chinese = "".join(chr(ord("一") + number) for number in range(count))
        lists.append(strings(trial.rng, chinese, count, range(3, 6)))
    work = []
    for words in lists:
        found = trial(words)
        refuse_solvers(trial)
        trial.expect(
            found.keys() == set(words), _("The keys must be the words: all, and no others.")
        )
        for word, right in edit_neighbors(words).items():
            trial.expect(
                set(found[word]) <= set(right), _("{word!r} has a false neighbour.", word=word)
            )
            trial.expect(
                set(found[word]) == set(right), _("{word!r} lacks a neighbour.", word=word)
            )
            trial.expect(
                len(found[word]) == len(right), _("{word!r} has a neighbour twice.", word=word)
            )
        work.append(trial.lines / max(len(words), 1))
    if work[-1] > 2 * work[-2]:
        trial.award(1, _("Its work for each word grows with the list, or with the alphabet."))


@stage(marks=3)
def UnionFind(trial: Trial) -> None:
    for count in (2, 3, 4, 5, 6, 8, 10, 30, 30):
        _merge(trial, count, [trial.rng.choices(range(count), k=2) for _union in range(count + 2)])
    chain, star = list(pairwise(range(600))), [(0, item) for item in range(600)]
    orders = [chain, star, [(b, a) for a, b in chain], [(b, a) for a, b in star]]
    if any(_merge(trial, 600, unions) > 60 for unions in orders):
        trial.award(1, _("When one group grows an item at a time, a call takes over 60 lines."))


def _merge(trial: Trial, count: int, unions: list[Any]) -> float:
    """Make the unions, with questions in between. Returns the mean lines of a call."""
    answer, lines = trial(), []
    items = [f"w{number}" for number in range(count)]
    labels = list(range(count))  # the same for the items of one group
    for item in items:
        trial.call(answer.add, item)
    for done, (a, b) in enumerate(unions):
        other = trial.rng.randrange(min(done + 2, count))
        story = " ".join(f"w{x}-w{y}" for x, y in unions[:done]) if done < 12 else "…"
        complaint = _("Wrong after repeated adds, and the unions [{story}].", story=story)
        trial.call(answer.add, items[a])
        for method, numbers, right in [
            (answer.connected, (a, other), labels[a] == labels[other]),
            (answer.size, (b,), labels.count(labels[b])),
            (answer.union, (a, b), labels[a] != labels[b]),
        ]:
            found = trial.call(method, *(items[number] for number in numbers))
            trial.expect(found == right, complaint)
            lines.append(trial.lines)
        labels = [labels[a] if label == labels[b] else label for label in labels]
    refuse_solvers(trial)
    return sum(lines) / len(lines)


@stage(marks=2)
def words_needed(trial: Trial) -> None:
    lists = [strings(trial.rng, "abc", count) for count in 3 * [2, 4, 7, 12, 30]]
    real = edit_neighbors([word for word in english(2_000) if len(word) < 6])
    graphs = [*map(edit_neighbors, lists), *10 * [real]]
    cases: list[Any] = [(graph, *trial.rng.choices(list(graph)[:100], k=2)) for graph in graphs]
    alone = next(word for word in real if not real[word])  # so every word must be learned
    for graph, start, goal in [*cases, (real, "the", alone), (real, alone, "the")]:
        count = trial(counted := Counted(graph), start, goal)
        refuse_solvers(trial)
        words = list(graph)
        if count is not None:
            trial.expect(0 < count <= len(words), _("Return a number of words, or None."))
            trial.expect(
                _joined(graph, words[:count], start, goal), _("Those words hold no ladder.")
            )
        fewer = words if count is None else words[: count - 1]
        complaint = _("The first {count} words hold a ladder.", count=len(fewer))
        trial.expect(not _joined(graph, fewer, start, goal), complaint)
        edges = sum(map(len, graph.values())) // 2
        advice = _(
            "The graph has {words:,} words and {edges:,} edges. "
            "Do not search again after each word: keep what you know about the islands.",
            words=len(graph),
            edges=edges,
        )
        trial.limit_work(100 * (len(graph) + 2 * edges) + 200, advice)
        counted.limit_reads(trial, 25 * (len(graph) + 2 * edges) + 200, advice)


def _joined(graph: dict[str, list[str]], words: list[str], start: str, goal: str) -> bool:
    known = set(words)
    steps = {(a, b): 0 for a in words for b in [a, *graph[a]] if b in known}
    return start in known and goal in Map(steps).least(start)


@stage(marks=3)
def cheapest_ladder(trial: Trial) -> None:
    for place in [*small_maps(trial.rng), *3 * [real_map(trial.rng)]]:
        start, goal = place.pick(trial.rng)
        steps, ladder = place.search(trial, start, goal)
        least = place.least(start)
        found = place.measure(trial, ladder, start, goal)
        place.expect(
            trial, found or goal not in least, _("It returned None, but there is a ladder.")
        )
        if found:
            cost, length = found
            dearer = _("It loses on cost: there is a ladder for less than {cost}.", cost=cost)
            place.expect(trial, cost == least[goal][0], dearer)
            longer = _("It loses on steps: a ladder of the same cost has fewer steps.")
            place.expect(trial, length == least[goal][1], longer)
        expanded = set(place.expanded)
        place.expect(trial, len(expanded) == len(place.expanded), _("It expanded a word twice."))
        too_far = found and any(least[word][0] > found[0] for word in expanded)
        place.expect(trial, not too_far, _("It expanded a word that costs more than the goal."))
        due = sorted(expanded | {goal} if found else expanded)
        yielded = sorted(step.word for step in steps)
        place.expect(
            trial, yielded == due, _("Yield once for each word expanded, and for the goal.")
        )
        for step in steps:
            way = (step.parent, step.word)
            best = way in place.costs and place.costs[way] == least[way[1]][0] - least[way[0]][0]
            if not best and way != (None, start):
                place.expect(trial, False, _("{word!r} has a wrong parent.", word=step.word))


@stage(marks=4)
def limited_ladder(trial: Trial) -> None:
    crowd = Map({("z", "a"): 1, **dict.fromkeys(permutations("abcdefghij", 2), 1)})
    road = Map(dict.fromkeys(pairwise("abcdez"), 1) | dict.fromkeys(pairwise("acez"), 5))
    for place in [road, crowd, *small_maps(trial.rng), *3 * [real_map(trial.rng)]]:
        start, goal = ["a", "z"] if "z" in place.graph else place.pick(trial.rng)
        needed = place.least(start).get(goal, (0, 6))[1]
        for limit in range(max(needed - 2, 0), needed + 1):
            ladder = trial(place.neighbors, place.cost, start, goal, limit)
            found = place.measure(trial, ladder, start, goal)
            if best := place.least(start, limit).get(goal):
                place.expect(trial, found, _("There is a ladder within the limit."))
                place.expect(trial, found and found[0] <= best[0], _("There is a cheaper ladder."))
            place.expect(trial, not found or found[1] <= limit, _("The ladder has too many steps."))
            advice = _(
                "The map has {words:,} words, and the limit is {limit}. "
                "Expand a word at most once for each number of steps.",
                words=len(place.graph),
                limit=limit,
            )
            trial.limit_work(30 * (limit + 1) * (len(place.graph) + len(place.costs)), advice)


@stage(marks=5)
def make_estimate(trial: Trial) -> None:
    place, trial.seconds = real_map(trial.rng), 20
    estimate = trial(place.graph, place.cost)
    trial.expect(callable(estimate), _("Return the function estimate itself, without calling it."))
    if trial.lines > 5_000_000:
        trial.fail(
            _(
                "It ran {used:,} lines to study the graph, and 5 million are allowed.",
                used=trial.lines,
            )
        )
    words, trial.seconds = list(place.graph), 5
    blind = guided = 0
    for start in trial.rng.sample(words, 20):
        least = place.least(start)
        for goal in trial.rng.sample(words, 2):
            blind += sum(total <= least[goal][0] for total, _steps in least.values())
            slack = {word: least[goal][0] - total for word, (total, _steps) in least.items()}
            guided += _expanded(trial, place, estimate, start, goal, slack)
    _expanded(trial, place, estimate, start, goal, dict.fromkeys(words, 10**9))  # tests every step
    refuse_solvers(trial)
    trial.note(
        _(
            "A* expands {guided:,} words, {share:.1%} of Dijkstra's {blind:,}.",
            guided=guided,
            share=guided / blind,
            blind=blind,
        )
    )
    award_tier(trial, 100 * guided / blind, {1: 95, 2: 50, 3: 20, 4: 12, 5: 7}, least=0)


def _expanded(
    trial: Trial, place: Map, estimate: Callable[..., float], start: str, goal: str, slack: Any
) -> int:
    """How many words A* expands: those whose estimate is within their `slack`."""
    left: dict[str, float] = {}

    def ask(word: str) -> float:
        if word not in left:
            left[word] = trial.call(estimate, word, goal)
            trial.expect(trial.lines <= 2_000, _("One estimate ran over 2,000 lines."))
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
