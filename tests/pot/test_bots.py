"""The bots of the letter pot, its levels and its hints."""

import os
import random
import subprocess
import sys
from itertools import product

import pytest

import wordlab as wl
from wordlab.pot import BOTS, LEVELS, Planner, hint
from wordlab.pot.odds import DRAWS, Odds

EVERYONE = {**BOTS, **LEVELS, "hint": lambda view, rng: hint(view)}


def view(words, pot, *hands, **rules):
    lexicon = wl.Lexicon(words.split()) if isinstance(words, str) else words
    hands = [hand.split() for hand in hands or ("", "")]
    rules = wl.PotRules(**rules)
    return wl.PotGame.from_position(lexicon, pot=pot, hands=hands, rules=rules).view()


def word(bot, position, seed=0):
    move = EVERYONE.get(bot, bot)(position, random.Random(seed))
    return move and move.word


def finish(lexicon, names, seed=0, **rules):
    game = wl.PotGame(lexicon, list("abcdef")[: len(names)], rules=wl.PotRules(**rules), seed=seed)
    rng = random.Random(seed)
    while not game.over:
        game.play_turn(EVERYONE[names[game.seat]], rng)
    return game


def refused(game, names):
    """Illegal moves, except the repeats that R2D2 is meant to make."""
    codes = [(names[e.seat], e.details["code"]) for e in game.history if e.kind == "illegal"]
    return [code for code in codes if code != ("r2d2", "already_played")]


def test_glados_finds_chou_only_on_the_toy_list_and_in_order(french):
    assert word("glados", view("chou xylophone", "XCZHOLUM")) == "chou"
    assert word("glados", view("chou xylophone", "XCZOHLUM")) is None
    assert word("glados", view(french, "XCZHOLUM")) != "chou"


def test_glados_stops_at_the_first_playable_word():
    assert word("glados", view("li lion lions", "lions")) == "lion"
    assert word("glados", view("li lion lions", "lions", "", "lion")) == "lions"


def test_r2d2_tries_five_letters_longest_first_and_forgets():
    assert {word("r2d2", view("tea seat", "aste"), seed) for seed in range(9)} == {"seat"}
    assert {word("r2d2", view("planet", "planet"), seed) for seed in range(9)} == {None}
    assert {word("r2d2", view("tea", "teaxyz"), seed) for seed in range(20)} == {"tea", None}
    assert word("r2d2", view("tea", "tea", "", "tea")) == "tea"


@pytest.mark.parametrize("bot", ["glados", "r2d2"])
def test_the_classic_bots_take_one_word_a_turn_from_the_pot(french, bot):
    kinds = [event.kind for event in finish(french, [bot, bot]).history]
    assert kinds.count("make") >= 10 and not {"steal", "extend", "join"} & set(kinds)
    assert all(turn.count("make") <= 1 for turn in " ".join(kinds).split("end_turn"))


def test_greedy_prefers_lead_then_length_then_the_alphabet():
    assert word("greedy", view("planet art", "planet", "", "rat")) == "art"
    assert word("greedy", view("tea seat east", "aste")) == "east"
    assert word("greedy", view("lions", "s", "lion", "")) is None


def test_the_planner_takes_a_win_that_needs_two_moves():
    position = view("cat dog coat", "catdog", words_to_win=2)
    assert word("greedy", position) == "coat"
    assert word("planner", position) in {"cat", "dog"}


def test_the_planner_shares_letters_between_two_steals():
    words = "cats dogs coat"
    position = view(words, "so", "", "cat dog", bag={"x": 1})
    first = BOTS["planner"](position, None)
    assert {first.word, word("planner", position.after(first))} == {"coat", "dogs"}


def test_the_planner_prefers_a_word_that_cannot_be_stolen_and_protects_its_own():
    assert word("planner", view("tea eat tax", "teax")) == "tax"
    assert word("planner", view("lion lions", "s", "lion", "")) == "lions"


def test_the_planner_does_not_leave_the_next_player_a_word():
    position = view("cab cas sxx", "cabs", bag={"x": 1})
    assert word(Planner(redraw=False, deny=False), position) == "cab"
    assert word(Planner(redraw=False), position) == "cas"


def test_the_planner_takes_small_steps_only_if_they_draw_letters():
    assert word("planner", view("awe ware water", "water")) == "awe"
    assert word("planner", view("awe ware water", "water", word_draw=0)) == "water"


def test_the_odds_agree_with_counting_every_draw(french):
    lexicon, rules = french.common(30_000), wl.PotRules()
    odds, bag = Odds(lexicon, rules), rules.weights(lexicon)
    signatures, total = {"".join(sorted(w)) for w in lexicon}, sum(w for _, w in bag)
    for held, pot in product(["lion", "maison", "quiz", "porte", "chevaux"], ["", "v", "e"]):
        exact = sum(
            p * q
            for (a, p), (b, q) in product(bag, bag)
            if any(
                "".join(sorted(held + old + new)) in signatures
                for old, new in product({"", pot}, ["", a, b, a + b])
                if old + new
            )
        )
        counted = odds.threat(lexicon.index.signature(held), pot).draws
        assert counted / DRAWS == pytest.approx(exact / total**2, abs=0.025)


def test_the_planner_beats_greedy(french):
    lexicon = french.common(20_000)
    assert sum(finish(lexicon, ["planner", "greedy"], seed).winner == 0 for seed in range(10)) >= 8


@pytest.mark.parametrize("bot", EVERYONE)
def test_no_bot_offers_a_word_to_avoid(french, bot):
    for bad in sorted(w for w in french.avoid if w in french and 3 <= len(w) <= 5)[:8]:
        alone = wl.Lexicon([bad], language="fr")
        assert word(bot, view(wl.Lexicon([bad]), bad, words_to_win=1)) == bad
        assert word(bot, view(alone, bad, words_to_win=1)) is None
        assert word(bot, view(alone, bad[0], "", bad[1:])) is None


@pytest.mark.parametrize("seed", range(15))
def test_bots_play_legally_with_any_players_rules_and_list(french, seed):
    rng = random.Random(seed)
    lexicon = rng.choice([french.common(2500), wl.Lexicon(["a", "tea", "eat", "seat", "tease"])])
    names = ["planner", *rng.choices(list(EVERYONE), k=1 + seed % 5)]
    game = finish(
        lexicon,
        names,
        seed,
        words_to_win=rng.choice([1, 3, 12]),
        min_length=rng.choice([1, 3, 6]),
        turn_draw=rng.choice([0, 1, 2, 9]),
        word_draw=rng.choice([0, 1, 3]),
        max_turns=12,
        bag=rng.choice([None, {"e": 1}, {"e": 0.5, "t": 0.25, "a": 1, "s": 1, "ж": 1, "z": 0}]),
    )
    assert refused(game, names) == []


def test_a_tiny_list_ends_in_a_draw_with_a_swollen_pot():
    names = ["glados", "planner", "easy"]
    game = finish(wl.Lexicon(["chou", "xylophone"]), names)
    assert (game.winner, game.turns, sum(map(len, game.hands))) == (None, 500, 2)
    assert len(game.pot) > 950 and refused(game, names) == []


def test_the_planner_copes_with_a_huge_pot(french):
    position = view(french.common(20_000), "abcdefghilmnoprstuv" * 3, "lion", "chat rue")
    assert position.resolve(BOTS["planner"](position, None))


def test_a_game_is_the_same_under_any_hash_seed():
    script = (
        "import wordlab as wl\n"
        "game = wl.PotGame(wl.Lexicon.load('en').common(5000), ['a', 'b', 'c'], seed=1)\n"
        "while not game.over: game.play_turn(wl.pot.BOTS['planner'], None)\n"
        "print(game.history)"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second and b"steal" in first


def test_easy_plays_one_familiar_word_a_turn_and_the_levels_are_in_order(french):
    game = finish(french, ["easy", "easy"])
    assert max(french.rank(e.details["word"]) for e in game.history if "uses" in e.details) < 2000
    assert max(e.details["moves"] for e in game.history if e.kind == "end_turn") == 1
    for pair in (["medium", "easy"], ["hard", "medium"]):
        assert sum(finish(french, pair, seed).winner == 0 for seed in range(6)) >= 5


@pytest.mark.filterwarnings("ignore:No frequencies")
def test_without_frequencies_easy_knows_the_short_words(french):
    lexicon = wl.Lexicon(sorted(french.words[:20_000]))
    game = finish(lexicon, ["easy", "easy"])
    assert lexicon.ranked == 0 and game.winner is not None
    assert max(len(e.details["word"]) for e in game.history if "uses" in e.details) <= 5
    assert finish(lexicon, ["easy", "easy"], min_length=7, words_to_win=1).winner is not None


def test_a_hint_is_familiar_if_it_can_be_and_is_what_typing_its_word_does(french):
    game, rng = wl.PotGame(french, ["a", "b"], seed=3), random.Random(0)
    ranks = []
    while not game.over:
        position, move = game.view(), hint(game.view())
        useful = [m.word for m in game.legal_moves() if position.gain(m) > 0]
        useful = [french.rank(w) for w in useful if w not in french.avoid]
        if useful:
            assert move == position.resolve(move.word)
            assert french.rank(move.word) < 8000 or min(useful) >= 8000
            ranks.append(french.rank(move.word))
        game.play_turn(BOTS["r2d2"], rng)
    assert min(ranks) < 8000 < max(ranks)
    assert hint(view(french, "xq")) is None


def test_the_planner_refuses_bad_settings():
    for options in ({"depth": 0}, {"protect": "yes"}):
        with pytest.raises(wl.WordlabError):
            Planner(**options)


@pytest.mark.filterwarnings("ignore:.*set aside")
def test_a_game_on_the_classic_word_list(reference):
    lexicon, names = wl.Lexicon.load(reference / "pot" / "dico.txt"), ["planner", "glados", "r2d2"]
    game = finish(lexicon, names)
    assert game.winner == 0 and refused(game, names) == []
    assert len(game.hands[0]) == 10 and all(held in lexicon for held in game.hands[0])
