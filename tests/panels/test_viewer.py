"""The search viewer replays what a search did, and tells a ladder from what is not one."""

import pytest

import wordlab as wl

PARENTS = {"cold": None, "bold": "cold", "cord": "cold", "card": "cord"}


def search(result, parents=PARENTS):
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
        (["cold", "cord", "card"], "Ladder found.</b> Steps: 2"),
        (reversed(["card", "cord", "cold"]), "Ladder found.</b> Steps: 2"),
        (["cold", "old", "olds"], "Ladder found.</b> Steps: 2"),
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
    assert "Ladder found" in ending(search(["world", "ward"], {"world": None, "ward": "world"}))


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
    assert "Stopped after 300 steps" in board and ": while word:" in board


def test_an_error_is_shown_whole_as_text_with_its_line():
    def failing():
        yield wl.Step("cold", None)
        raise ValueError("<b>" + "x" * 300)

    board = ending(failing())
    assert "&lt;b&gt;" + "x" * 300 in board and "in failing, line" in board


def test_misuse_is_named():
    with pytest.raises(wl.WordlabError, match="Call each one"):
        wl.replay(search)
    with pytest.raises(wl.WordlabError, match="Is a `yield` missing"):
        wl.replay(["cold", "cord"])
