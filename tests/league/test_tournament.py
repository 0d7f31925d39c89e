"""The tournament: its pairing, its tables and its statistics."""

import math
import random
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special

import wordlab as wl
from wordlab_kit.league.statistics import bradley_terry, win_interval
from wordlab_kit.watchdog import EndlessLoop, Watchdog

BOTS = wl.pot.BOTS
SHORT = wl.PotRules(words_to_win=3, max_turns=40)


@pytest.fixture(scope="module")
def play(french):
    lexicon = french.common(3000)

    def play(bots, **options):
        options = {"games": 6, "rules": SHORT, "progress": False, **options}
        return wl.tournament(lexicon, bots, **options)

    play.lexicon = lexicon
    return play


def idle(view, rng):
    return None


class Unprintable(Exception):
    def __repr__(self):
        raise ValueError("no repr")

    __str__ = __repr__


def raises_unprintable(view, rng):
    raise Unprintable


def test_every_pair_plays_every_seed_from_both_seats(play):
    result = play({name: BOTS[name] for name in ("glados", "r2d2", "greedy")})
    games = result.games
    assert len(games) == len(set(zip(games.seed, games.a, games.b))) == 18
    assert set(zip(games.seed, games.a, games.b)) == set(zip(games.seed, games.b, games.a))
    assert list(result.standings.games) == [12, 12, 12]
    assert result.standings.wins.to_dict() == {
        name: (games.winner == name).sum() for name in result.standings.index
    }
    assert result.matrix.loc["greedy", "r2d2"] == result.win_rate("greedy", "r2d2")
    assert result.win_rate("greedy", "r2d2") + result.win_rate("r2d2", "greedy") == 1
    assert not result.interrupted


def test_a_row_can_be_replayed_from_its_seed(play):
    for row in play({"glados": BOTS["glados"], "greedy": BOTS["greedy"]}).games.itertuples():
        game = wl.PotGame(play.lexicon, [row.a, row.b], rules=SHORT, seed=row.seed)
        assert game.players[game.seat] == row.starter
        while not game.over:
            game.play_turn(BOTS[game.players[game.seat]], None)
        assert [row.words_a, row.words_b, row.turns] == [*map(len, game.hands), game.turns]
        assert row.winner == game.players[game.winner]


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_against_itself_scores_exactly_half(play, name):
    result = play({"one": BOTS[name], "two": BOTS[name]}, games=10)
    assert result.win_rate("one", "two") == 0.5
    assert list(result.standings.rating) == [0, 0]


def test_the_seed_fixes_everything_but_the_timing(play):
    bots = {"r2d2": BOTS["r2d2"], "greedy": BOTS["greedy"]}
    first, again, other = play(bots), play(bots), play(bots, seed=1)
    assert first.games.equals(again.games) and first.standings.equals(again.standings)
    assert not set(first.games.seed) & set(other.games.seed)
    assert list(first.games.turns) != list(other.games.turns)
    assert (first.timing.moves > 0).all() and (first.timing.mean_ms <= first.timing.max_ms).all()


def test_a_draw_counts_half(play):
    result = play({"one": idle, "two": idle})
    assert result.games.winner.isna().all() and list(result.standings.draws) == [6, 6]
    assert result.win_rate("one", "two") == 0.5


@pytest.mark.parametrize(
    ("bot", "column", "message"),
    [
        (lambda view, rng: 1 / 0, "errors", "ZeroDivisionError"),
        (lambda view, rng: sys.exit("bye"), "errors", "SystemExit: bye"),
        (lambda view: None, "errors", "TypeError"),
        (lambda view, rng: view.hands[view.seat].append("mot"), "errors", "AttributeError"),
        (lambda view, rng: setattr(view, "pot", "mot"), "errors", "FrozenInstanceError"),
        (raises_unprintable, "errors", "Unprintable"),
        (lambda view, rng: Unprintable(), "errors", "no repr"),
        (lambda view, rng: "zzzz", "illegal", "'zzzz' is not a known word"),
        (lambda view, rng: 42, "illegal", "not 42"),
    ],
)
def test_a_faulty_bot_loses_the_turn_and_it_shows(play, bot, column, message):
    result = play({"faulty": bot, "greedy": BOTS["greedy"]}, games=2)
    passive = play({"faulty": idle, "greedy": BOTS["greedy"]}, games=2)
    same = ["winner", "turns", "words_a", "words_b"]
    assert result.games[same].equals(passive.games[same])
    assert result.standings[column].to_dict() == {
        "greedy": 0,
        "faulty": passive.timing.moves["faulty"],
    }
    assert message in repr(result)


@pytest.mark.parametrize("finished", [0, 3])
def test_an_interrupt_keeps_the_finished_games(play, finished):
    started = []

    def impatient(view, rng):
        if rng not in started:
            started.append(rng)
        if len(started) > finished:
            raise KeyboardInterrupt

    result = play({"impatient": impatient, "greedy": BOTS["greedy"]}, games=10**9)
    whole = play({"impatient": idle, "greedy": BOTS["greedy"]})
    assert result.interrupted and "interrupted" in repr(result)
    pd.testing.assert_frame_equal(result.games, whole.games[:finished])
    assert np.isfinite(result.standings[["rating", "low", "high"]]).all(axis=None)
    assert result.matrix.shape == (2, 2)


def test_a_watchdog_round_the_league_stops_an_endless_bot(play):
    def endless(view, rng):
        while True:
            rng.random()

    with pytest.raises(EndlessLoop, match="in endless"), Watchdog(0.1):
        play({"endless": endless, "idle": idle})


def test_a_clue_league_has_the_rows_of_games_played_by_hand(french_vectors):
    bots = {"hard": wl.clues.BOTS["hard"], "echo": lambda view, rng: [view.target, "un", "deux"]}
    result = wl.tournament(french_vectors, bots, games=4, progress=False)
    assert list(result.games.a) == ["hard", "echo"] * 2
    for row in result.games.itertuples():
        game = wl.ClueGame(
            french_vectors, [row.a, row.b], rules=wl.ClueRules.party(), seed=row.seed
        )
        rngs, turns = [random.Random(f"seat {n} {row.seed}") for n in (0, 1)], -1
        while not game.over:
            game.play_turn(bots[game.players[game.seat]], rngs[game.seat])
            turns += 1
        found = [e.seat for e in game.history if e.kind == "clues" and e.details["attempt"].found]
        assert (row.words_a, row.words_b) == (found.count(0), found.count(1))
        assert (row.winner, row.turns) == (game.players[game.winner], turns)
    assert result.problems[["bot", "kind"]].values.tolist() == [["echo", "illegal"]]


def test_a_clue_bot_against_itself_scores_exactly_half(french_vectors):
    twins = dict.fromkeys("ab", wl.clues.BOTS["medium"])
    result = wl.tournament(french_vectors, twins, games=6, rules=wl.ClueRules(), progress=False)
    assert result.win_rate("a", "b") == 0.5
    with pytest.raises(wl.WordlabError, match="ClueRules"):
        wl.tournament(french_vectors, twins, rules=SHORT)


def test_the_progress_bar_can_be_turned_off(play, capsys):
    play({"one": idle, "two": idle}, progress=True)
    assert "0/6" in capsys.readouterr().err
    play({"one": idle, "two": idle})
    assert capsys.readouterr() == ("", "")


def test_an_unbeaten_bot_has_a_finite_rating_and_no_certainty(play):
    result = play({"idle": idle, "greedy": BOTS["greedy"]}, games=20)
    best = result.standings.iloc[0]
    assert (best.name, best.win_rate, best.high) == ("greedy", 1, 1)
    assert 0.5 < best.low < 0.9 and result.interval("greedy", "idle")[0] == pytest.approx(best.low)
    assert 0 < best.rating_low < best.rating < best.rating_high < 1000


@pytest.mark.parametrize("link", ["same", "independent", "opposite"])
@pytest.mark.parametrize("rate", [0.5, 0.9])
def test_intervals_cover_the_truth_however_the_pairs_are_linked(link, rate):
    rng, pairs = np.random.default_rng(0), np.repeat(np.arange(50), 2)
    covered = 0
    for _ in range(500):
        luck = rng.random(50)
        twin = {"same": luck, "independent": rng.random(50), "opposite": 1 - luck}[link]
        low, high = win_interval(np.column_stack([luck, twin]).ravel() < rate, pairs, pairs)
        covered += low <= rate <= high
    assert covered >= 0.92 * 500


def test_intervals_narrow_when_pairs_split_and_widen_when_opponents_are_alike():
    pairs = np.repeat(np.arange(100), 2)
    split = np.ptp(win_interval(np.tile([0, 1], 100), pairs, pairs))
    swept = np.ptp(win_interval(pairs % 2, pairs, pairs))
    assert split < 0.05 and swept == pytest.approx(2 * 1.96 * 0.5 / 10, rel=0.03)
    assert np.ptp(win_interval(pairs // 4 % 2, pairs, pairs // 4)) > 1.8 * swept


def league(strengths, rounds, rng):
    count = len(strengths)
    a, b = np.tile(np.nonzero(1 - np.eye(count)), rounds)
    seeds = np.repeat(np.arange(rounds), count * (count - 1))
    pairs = (seeds * count + np.minimum(a, b)) * count + np.maximum(a, b)
    scores = rng.random(len(a)) < special.expit(strengths[a] - strengths[b])
    return count, a, b, scores.astype(float), pairs, seeds


@pytest.mark.parametrize("spread", [0.5, 20])
def test_ratings_are_those_of_a_general_optimiser(spread):
    count, a, b, scores, *groups = league(spread * np.arange(4.0), 30, np.random.default_rng(1))

    def cost(x):
        played = scores @ special.log_expit(x[a] - x[b])
        played += (1 - scores) @ special.log_expit(x[b] - x[a])
        return x.sum() ** 2 - played - special.log_expit(x[:, None] - x).sum() / 6

    best = optimize.minimize(cost, np.zeros(count)).x * 400 / math.log(10)
    assert bradley_terry(count, a, b, scores, *groups)[0] == pytest.approx(best, abs=0.5)


def test_rating_intervals_cover_the_truth_about_19_times_in_20():
    rng, truth = np.random.default_rng(2), np.array([-1, 0.2, 0.8])
    fits = [bradley_terry(*league(truth, 40, rng)) for _ in range(300)]
    covered = [abs(ratings - truth * 400 / math.log(10)) <= margins for ratings, margins in fits]
    assert 0.93 < np.mean(covered) < 0.985


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"games": 7}, "even"),
        ({"games": 0}, "at least 2"),
        ({"bots": {"one": idle}}, "at least two"),
        ({"bots": [idle, idle]}, "at least two"),
        ({"bots": {"one": idle, "two": "greedy"}}, "wl.pot.BOTS"),
        ({"bots": {"one": idle, 2: idle}}, "text"),
        ({"seed": None}, "seed"),
        ({"rules": {}}, "PotRules"),
        ({"executor": 2}, "ProcessPoolExecutor"),
        ({"time_limit": 0}, "seconds"),
        ({"time_limit": math.nan}, "seconds"),
        ({"time_limit": "1"}, "seconds"),
        ({"clock": -1}, "clock must be"),
        ({"rules": wl.ClueRules()}, "PotRules"),
    ],
)
def test_bad_arguments_are_explained(play, options, remedy):
    with pytest.raises(wl.WordlabError, match=remedy):
        play(**{"bots": {"one": idle, "two": idle}, **options})


def test_win_rate_needs_two_entrants_and_the_global_generator_is_left_alone(play):
    before = random.getstate()
    result = play({"one": idle, "two": BOTS["r2d2"]}, games=2)
    assert random.getstate() == before
    for opponent in ("one", "three"):
        with pytest.raises(wl.WordlabError):
            result.win_rate("one", opponent)
