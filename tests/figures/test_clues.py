"""Chapter 6's figures, and the claims that its text makes about them."""

import random
import re

import numpy as np
import pytest
from matplotlib.figure import Figure

import wordlab as wl
from wordlab.i18n import speaking
from wordlab_kit.cli import clues as command

from . import assert_sturdy, chapter
from .test_rack import moved


@pytest.fixture(scope="module")
def board():
    return chapter(6)


def numbers(caption):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", caption)]


@pytest.mark.parametrize("number", range(2))
def test_the_figures_are_sturdy(board, number):
    assert_sturdy(board.figures[number])


def toy_game(board, players=2, seed=0, **rules):
    rules = wl.ClueRules(k=1, **rules)
    names = list("ABCDEF"[:players])
    return wl.ClueGame(board.names["toy"], names, rules=rules, targets=["cat"], seed=seed)


@pytest.mark.parametrize("magic_die", [False, True])
def test_the_pawn_moves_as_in_the_engine(board, magic_die):
    needed, after_three = [], []
    for seed in range(1500):
        game, squares = toy_game(board, seed=seed, magic_die=magic_die), []
        game.board = board.names["game"].board
        while not game.over:
            while not game.over and not game.target:
                game.roll()
            squares.append(game.positions[0])
            game.target = None
        needed.append(len(squares))
        after_three.append(squares[:3][-1])
    figure = board.figures[0]
    with moved(figure, magic_die=magic_die) as caption:
        assert numbers(caption)[2] == pytest.approx(np.mean(needed), abs=0.25)
        bars = [top for foot, (x, top) in figure.figure.axes[0].collections[0].get_segments()]
        assert bars == pytest.approx(np.bincount(after_three, minlength=24) / 15, abs=3)


def test_the_traps_nearly_cancel(board):
    figure = board.figures[0]
    both, none = numbers(figure.caption)[2:]
    assert abs(both - none) < 0.2
    with moved(figure, back="") as caption:
        assert numbers(caption)[2] < none - 0.5
    with moved(figure, again="") as caption:
        assert numbers(caption)[2] > none + 0.5
    with moved(figure, again="", back=" ".join(map(str, range(3, 23))), magic_die=True) as caption:
        assert numbers(caption)[2] > 100


@pytest.mark.parametrize("back", ["2", "23", "5", "8.5", "²"])
def test_a_trap_that_cannot_lie_there_is_explained(board, back):
    with moved(board.figures[0], back=back):
        assert isinstance(board.figures[0].error, wl.WordlabError)


def test_a_click_changes_a_square(board):
    figure, seen = board.figures[0], []
    with moved(figure, back="", again=""):
        for square in (9, 9, 9, 2, 0, 23):
            pixel = figure.figure.axes[0].transData.transform((square, -7))
            figure.point(*figure.figure.transFigure.inverted().transform(pixel))
            seen.append((figure.controls["back"].value, figure.controls["again"].value))
    assert seen == [("9", ""), ("", "9"), ("", ""), ("", "2"), ("", "2"), ("", "2")]


def races_caption(edition, **changes):
    """What the second figure says for these controls, without the time to paint it."""
    values = {name: control.value for name, control in edition.figures[1].controls.items()}
    return edition.names["options"](Figure(), **values | changes)


def play_out(game, bot):
    """Whether seat 1 wins, the turns, and whether the last seat never plays."""
    rng, turns = random.Random(game.seed), 0
    while not game.over:
        game.play_turn(bot, rng)
        turns += 1
    return 100 * (game.winner == 0), turns, 100 * (turns < len(game.players))


@pytest.mark.parametrize(
    "controls, rules",
    [
        ({"players": 3, "tries": 1, "squares": 30}, {"tries": 1, "squares": 30}),
        ({"party": True, "magic_die": True, "k": 1}, {"words_per_turn": 2, "magic_die": True}),
        ({"passes": True, "k": 3}, {}),
    ],
)
def test_the_races_are_the_engines(board, controls, rules):
    p, _, *shown = numbers(races_caption(board, **controls))[:5]

    def bot(view, rng):
        chance = p / 2 if view.tried and "passes" not in controls else p
        return ["dog", "rat", "hen"] if rng.random() < chance else ["car", "bus", "van"]

    games = []
    for seed in range(200):
        game = toy_game(board, controls.get("players", 2), seed, **rules)
        game.board = toy_game(board, seed=4, **rules).board
        games.append(play_out(game, bot))
    margin = 3 * np.std(games, axis=0) / len(games) ** 0.5 + [0.5, 0.1, 0.5]
    assert all(abs(np.mean(games, axis=0) - shown) < margin)


def assert_options_do_what_the_text_says(edition):
    def never(**controls):
        return numbers(races_caption(edition, **controls))[4]

    usual = never()
    changes = [{"tries": 1}, {"k": 3}, {"squares": 60}, {"magic_die": True}]
    assert usual > 50 and all(never(**change) < usual - 8 for change in changes)
    assert never(passes=True) > usual + 8 and never(players=3) > usual + 8
    assert never(party=True) == 0
    by_cosine, by_distance = (numbers(races_caption(edition, cos=cos))[0] for cos in (True, False))
    assert abs(by_cosine - by_distance) < 0.08


def test_the_options_do_what_the_text_says(board):
    assert_options_do_what_the_text_says(board)


def test_the_command_under_the_figure_plays_by_its_rules(board):
    controls = {"players": 4, "tries": 2, "k": 5, "squares": 36, "cos": False, "passes": True}
    caption = races_caption(board, **controls, party=True)
    options = command.parser().read(caption.splitlines()[1].split()[2:])
    expected = wl.ClueRules.party(tries=2, k=5, squares=36, metric="euclidean", passes=5)
    assert options.nbJoueur == 4 and command.read_rules(options) == expected


def test_the_chain_predicts_games_on_the_vectors_of_the_panel(board):
    """The second open question."""
    names, games, predicted = board.names, [], []
    assert names["vectors"] is wl.Vectors.load("en", play=True)
    ranks, written = names["measured"]["cosine"], names["associations"]
    p = (ranks <= 10).mean()
    for seed in range(120):
        game = wl.ClueGame(names["vectors"], ["A", "B"], targets=list(ranks.index), seed=seed)
        games.append(play_out(game, lambda view, rng: None if view.tried else written[view.target]))
        predicted.append(100 * names["finish_chances"](game.board, game.rules, p, 0)[0])
    assert np.mean(games, axis=0)[2] == pytest.approx(np.mean(predicted), abs=10)


def assert_players_are_as_the_text_says(edition):
    names = edition.names
    events = [event for event in names["game"].history if event.kind in ("clues", "swap")]
    assert [event.kind for event in events] == ["clues", "clues", "clues", "swap"]
    assert [event.details["attempt"].found for event in events[:3]] == [True, False, False]
    assert 0.8 <= (names["measured"]["cosine"] <= 10).mean() <= 0.9
    found = (names["both"] <= 10).mean().unstack()
    assert all(found["Associations"] > found["Synonyms"] + 0.2)
    medium = names["measure"](wl.clues.BOTS["medium"], names["targets"])
    assert medium["Second (%)"] < 0.7 * medium["First (%)"]


def test_the_players_are_as_the_text_says(board):
    assert_players_are_as_the_text_says(board)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_other_editions(language):
    edition = chapter(6, language)
    for figure in edition.figures:
        with speaking(language):
            assert_sturdy(figure)
        figure.redraw()  # in English, whose numbers are read below
    assert_players_are_as_the_text_says(edition)
    assert_options_do_what_the_text_says(edition)
