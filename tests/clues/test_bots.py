"""The clue bots and the hints: legal, honest, polite, and of three strengths."""

import pickle
import random

import numpy as np
import pytest
from gensim.test.utils import datapath

import wordlab as wl
from wordlab import bundled
from wordlab.clues import BOTS, hint

GIVERS = [*BOTS.values(), hint]


def facing(vectors, target, **rules):
    rules = wl.ClueRules.party(words_per_turn=1, **rules)
    game = wl.ClueGame(vectors, ["A", "B"], rules=rules, targets=[target], seed=0)
    while game.target is None:
        game.roll()
    return game


def share_found(vectors, bot, targets):
    found = 0
    for target in targets:
        game = facing(vectors, target)
        game.play_turn(bot, random.Random(0))
        assert all(event.kind != "illegal" for event in game.history)
        found += game.history[-1].details["found"]
    return found / len(targets)


def test_the_levels_are_apart_and_hints_are_better_still(french_vectors):
    targets = random.Random(0).sample(french_vectors.targets, 80)
    easy, medium, hard, hints = (share_found(french_vectors, bot, targets) for bot in GIVERS)
    assert 0.15 < easy < 0.45 < medium < 0.68 < hard < hints


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_clues_are_legal_and_polite(language):
    vectors, rng = wl.Vectors.load(language), random.Random(1)
    avoid = set(bundled.lines(language, "avoid.txt"))
    for target in rng.sample(vectors.targets, 25):
        view = facing(vectors, target).view()
        for giver in GIVERS:
            clues = giver(view, rng)
            assert view.allows(clues) and not avoid & set(map(wl.fold, clues))


def test_a_bot_never_asks_the_referee(french_vectors, monkeypatch):
    view = facing(french_vectors, "chien").view()
    monkeypatch.setattr("wordlab.vectors.search.Space.dots", None)
    assert all(len(giver(view, random.Random(0))) == 3 for giver in GIVERS)


@pytest.mark.parametrize("giver", GIVERS)
def test_clues_that_missed_are_not_given_again(french_vectors, giver):
    game, rng = facing(french_vectors, "chien", tries=99), random.Random(0)
    for _ in range(15):
        clues = tuple(giver(game.view(), rng))
        assert sorted(clues) not in map(sorted, game.view().tried)
        game._tried.append(clues)


@pytest.mark.parametrize("name", ["lee_fasttext.vec", "test_glove.txt", "euclidean_vectors.bin"])
def test_bots_finish_a_game_on_a_file_with_no_language(name):
    game = wl.ClueGame(wl.Vectors.load(datapath(name)), ["A", "B"], seed=0)
    while not game.over:
        game.play_turn(BOTS["hard" if game.seat else "easy"], random.Random(0))
    said = {c for event in game.history if event.kind == "clues" for c in event.details["clues"]}
    assert said and all(map(str.isalpha, said)) and "the" not in said
    assert all(event.kind != "illegal" for event in game.history)


def test_bots_drop_tags_and_skip_markup_and_rude_words():
    rude = max(bundled.lines("fr", "avoid.txt"), key=len)
    keys = [
        "</s>",
        "le_d",
        f"{rude}_n",
        "chat_n",
        "chats_n",
        "chien_n",
        "loup_n",
        "loup_a",
        "rat_n",
    ]
    view = facing(wl.Vectors(keys, [[9, n] for n in range(len(keys))]), "chat").view()
    for giver in GIVERS:
        assert sorted(giver(view, random.Random(0))) == ["chien", "loup", "rat"]


def test_with_too_few_words_a_bot_gives_up_and_a_hint_is_short():
    vectors, rng = wl.Vectors(["cat", "dog", "the", "</s>"], np.eye(4)), random.Random(0)
    view = facing(vectors, "cat").view()
    assert BOTS["hard"](view, rng) is None and hint(view, rng) == ["dog"]
    assert hint(facing(wl.Vectors(["the"], [[1]]), "the").view(), rng) == []
    assert hint(wl.ClueGame(vectors, ["A", "B"]).view(), rng) == []  # before the roll


def test_bots_can_be_saved_with_a_game():
    assert pickle.loads(pickle.dumps(BOTS)) == BOTS
