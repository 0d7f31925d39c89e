"""The search viewer replays what a search did, and tells a ladder from what is not one."""

import queue
from collections import deque

import pytest

import wordlab as wl
from wordlab_kit import recording

PARENTS = {"cold": None, "bold": "cold", "cord": "cold", "card": "cord"}


def search(result, parents=PARENTS, goal=None):
    for word, parent in parents.items():
        yield wl.Step(word, parent)
    return result


def ending(*searches, **options):
    viewer = wl.replay(*searches, **options)
    viewer.slider.value = viewer.slider.max
    return viewer.board.value


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        (["cold", "cord", "card"], "A ladder from cold to card.</b> Steps: 2"),
        (reversed(["card", "cord", "cold"]), "A ladder from cold to card.</b> Steps: 2"),
        (["cold", "old", "olds"], "A ladder from cold to olds.</b> Steps: 2"),
        (list(PARENTS), "bold → cord is not one step"),
        ("card", "it returned one word"),
        (PARENTS, "it returned a dictionary"),
        (["card", "cord", "cold"], "does not begin at cold"),
        (["cord", "card"], "does not begin at cold"),
        ((["cold", "cord"], 4), "not a list of words"),
        (True, "not a list of words"),
        (None, "return</code> missing"),
    ],
)
def test_the_verdict(result, verdict):
    assert verdict in ending(search(result))


def test_a_one_way_step_that_the_search_took_counts():
    parents = {"world": None, "ward": "world"}
    assert "Ladder found" in ending(search(["world", "ward"], parents, goal="ward"))


def first_search(neighbors, a, b, take=deque.popleft):
    """Breadth first, or depth first with `take=deque.pop`."""
    parents, frontier = {}, deque([(a, None)])
    while frontier:
        word, parent = take(frontier)
        if word not in parents:
            parents[word] = parent
            frontier.extend((other, word) for other in neighbors(word) if other not in parents)
            yield wl.Step(word, parent, frontier)
            if word == b:
                path = deque([b])
                while path[0] != a:
                    path.appendleft(parents[path[0]])
                return path


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        (["cold", "cord", "card"], "Ladder found.</b> Steps: 2"),
        (["cold"], "it ends at cold, and the goal is card"),
        (["cold", "cord"], "it ends at cord, and the goal is card"),
        (None, "return</code> missing"),
    ],
)
def test_a_ladder_ends_at_the_goal_whatever_the_arguments_are_called(result, verdict):
    def renamed(depart, arrivee):
        return (yield from search(result))

    assert verdict in ending(search(result, goal="card"))
    assert verdict in ending(renamed("cold", "card"))


def test_a_search_from_both_ends_may_not_return_its_ladder_backwards():
    def both(start, goal):
        yield from [wl.Step(start, None), wl.Step(goal, None)]
        return [goal, start]

    assert "does not begin at cold" in ending(both("cold", "cord"))


@pytest.mark.parametrize(
    ("start", "goal", "take", "verdict"),
    [
        ("lion", "peur", deque.pop, "Ladder found"),
        ("chien", "tigre", deque.popleft, "Ladder found"),
        ("tête", "pied", deque.popleft, "Ladder found"),
        ("LION", "paon", deque.popleft, "Ladder found"),
        ("papa", "bébé", deque.popleft, "ask for <code>bebe</code>, not <code>bébé</code>"),
        ("lion", "zzzz", deque.popleft, "it ended without visiting zzzz"),
    ],
)
def test_a_right_search_is_never_blamed(french, start, goal, take, verdict):
    graph = wl.LadderGraph(french, length=len(start))
    assert verdict in ending(first_search(graph.neighbors, start, goal, take))


def test_frontiers_too_large_to_keep_are_not_shown_as_empty(monkeypatch):
    monkeypatch.setattr(recording, "ENTRIES_KEPT", 3)
    viewer = wl.replay(wl.Step(word, None, ["lion", "pion"]) for word in PARENTS)
    assert "frontier 2" in viewer.board.value
    viewer.slider.value = 3
    assert "frontier ?" in viewer.board.value and "too large" in viewer.board.value


def test_a_frontier_may_be_a_queue_or_hold_whole_paths():
    frontier = queue.PriorityQueue()
    frontier.put((1, ["cold", "cord"]))
    assert "Frontier: cord" in wl.replay(iter([wl.Step("cold", None, frontier)])).board.value


@pytest.mark.parametrize("step", ["cold", wl.Step("cord", ["cold"]), wl.Step("cold", None, 3)])
def test_a_bad_step_is_named_in_the_viewer(step):
    assert "A search yields Step(word, parent, frontier), not" in ending(iter([step]))


def test_a_frontier_that_the_search_goes_on_changing_is_replayed_as_it_was():
    def changing():
        queue = ["bold", "cord"]
        yield wl.Step("cold", None, queue)
        queue.clear()
        yield wl.Step("bold", "cold", queue)

    assert "Frontier: bold cord" in wl.replay(changing()).board.value


def test_searches_that_never_end_are_stopped(monkeypatch):
    def yielding():
        while True:
            yield wl.Step("cold", None)

    def silent():
        yield wl.Step("cold", None)
        word = "cold"
        while word:
            word = {"cold": "bold", "bold": "cold"}[word]

    monkeypatch.setattr("wordlab_kit.watchdog.SECONDS", 0.2)
    board = ending(yielding(), silent(), max_steps=300)
    assert "300 steps</b> on 1 word" in board and ": while word:" in board
    board = ending(yielding(), max_steps=1_000_000)
    assert "in yielding, line" in board and "replay(" not in board
    assert "still finding new words" in ending(search(None), max_steps=3)


def test_an_error_is_shown_whole_as_text_with_its_line():
    def failing():
        yield wl.Step("cold", None)
        raise ValueError("<b>" + "x" * 300)

    board = ending(failing())
    assert "&lt;b&gt;" + "x" * 300 in board and "in failing, line" in board


def test_misuse_is_named():
    with pytest.raises(wl.WordlabError, match="Call each one"):
        wl.replay(search)
    for answer in (["cold", "cord"], None, "cord", PARENTS):
        with pytest.raises(wl.WordlabError, match="Is a `yield` missing") as caught:
            wl.replay(answer)
        assert len(caught.value._render_traceback_()) == 1
    wl.replay(used := search(None))
    with pytest.raises(wl.WordlabError, match="has run already"):
        wl.replay(used)
