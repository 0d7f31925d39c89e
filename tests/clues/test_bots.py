"""The clue bots and the hints: legal, honest, polite, and of three strengths."""

import pickle
import random

import numpy as np
import pytest

import wordlab as wl
from tests.needs_gensim import datapath
from wordlab import bundled
from wordlab.clues import BOTS, hint
from wordlab.text import is_letters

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


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_the_levels_are_apart(language):
    vectors = wl.Vectors.load(language, play=True)
    targets = random.Random(0).sample(vectors.targets[1::2], 60)  # the others tuned the levels
    easy, medium, hard, hints = (share_found(vectors, bot, targets) for bot in GIVERS)
    assert 0.25 < easy < medium - 0.1 < hard - 0.2 and hints > 0.9


@pytest.mark.parametrize("play", [False, True])
@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_clues_are_legal_polite_and_near_the_target(language, play):
    vectors, rng = wl.Vectors.load(language, play=play), random.Random(1)
    avoid = set(bundled.lines(language, "avoid.txt"))
    for target in rng.sample(vectors.targets, 15):
        view = facing(vectors, target).view()
        for giver in GIVERS:
            clues = giver(view, rng)
            assert view.allows(clues) and not avoid & set(map(wl.fold, clues))
            assert all(vectors.rank(clue, target) < len(vectors) / 40 for clue in clues)


def test_the_easy_bot_gives_up_after_a_miss(french_vectors):
    game = facing(french_vectors, "chien")
    assert BOTS["easy"](game.view(), None)
    assert not game.give("table océan courir").found
    assert BOTS["easy"](game.view(), None) is None and BOTS["medium"](game.view(), None)


def test_bots_and_hints_skip_a_teachers_words_to_avoid(french_vectors):
    usual = {
        clue for bot in BOTS.values() for clue in bot(facing(french_vectors, "chat").view(), None)
    }
    view = facing(wl.Vectors.load("fr", avoid=usual), "chat").view()
    assert all(usual.isdisjoint(giver(view, random.Random(0))) for giver in GIVERS)


def test_a_bot_never_asks_the_referee(french_vectors, monkeypatch):
    view = facing(french_vectors, "chien").view()
    monkeypatch.setattr("wordlab.vectors.search.Space.dots", None)
    assert all(len(giver(view, random.Random(0))) == 3 for giver in GIVERS)


@pytest.mark.parametrize("giver", [BOTS["hard"], hint])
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
    assert said and all(map(is_letters, said)) and "the" not in said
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
