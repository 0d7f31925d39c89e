"""Every rule of the clue board."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pytest

import wordlab as wl
from wordlab.clues import related

# Each target has three clues of its own that find it, and is the farthest word from MISS.
HITS = {
    "cheval": ["poney", "âne", "mulet"],
    "jardin": ["parc", "verger", "potager"],
    "été": ["juin", "juillet", "août"],
    "livre": ["roman", "tome", "album"],
}
MISS = ["flou", "vague", "brume"]


def toy_vectors(tag=""):
    table = {}
    for axis, (target, clues) in zip(np.eye(6), HITS.items()):
        table |= {word: axis + [0, 0, 0, 0, 0, n / 10] for n, word in enumerate([target, *clues])}
    table |= {"chevaux": [1, 0, 0, 0, 0, 0.9], "jardinier": [0, 1, 0, 0, 0, 0.9]}
    table |= {word: [0, 0, 0, 0, 1, n / 10] for n, word in enumerate([*MISS, "nuée", "buée"])}
    return wl.Vectors([word + tag for word in table], list(table.values()))


TOY = toy_vectors()


class Die:
    """Shows the given faces of an ordinary die, or each less one if it is magic."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def randrange(self, sides):
        return next(self.faces) - 1


def game_of(*faces, traps=None, targets=HITS, vectors=TOY, players="AB", seed=0, **rules):
    rules = wl.ClueRules(**{"k": 2, **rules})
    game = wl.ClueGame(vectors, list(players), rules=rules, targets=targets, seed=seed)
    game.board = [(traps or {}).get(square, "word") for square in range(rules.squares)]
    game._die = Die([*faces, *[1] * 99])
    return game


def state(game):
    return game.view(), copy.copy(game.history), game.over


def sharp(view, rng):
    return HITS[view.target]


def test_six_traps_lie_where_the_rules_allow():
    seen = {"back": set(), "again": set(), "word": set()}
    for seed in range(300):
        board = wl.ClueGame(TOY, ["A", "B"], targets=HITS, seed=seed).board
        assert Counter(board) == {"word": 18, "back": 3, "again": 3}
        for square, kind in enumerate(board):
            seen[kind].add(square)
    assert seen["back"] == set(range(3, 23)) and seen["again"] == set(range(1, 23))


@pytest.mark.parametrize(("magic", "faces"), [(False, range(1, 7)), (True, range(6))])
def test_the_die_is_fair(magic, faces):
    rules = wl.ClueRules(magic_die=magic)
    games = (wl.ClueGame(TOY, ["A", "B"], rules=rules, targets=HITS, seed=s) for s in range(600))
    counts = Counter(game.roll() for game in games)
    assert sorted(counts) == list(faces) and min(counts.values()) > 70


def test_a_turn_starts_with_a_roll_and_then_needs_clues():
    game = game_of(4)
    assert (game.positions, game.seat, game.target, game.winner) == ([0, 0], 0, None, None)
    for move in (lambda: game.give(MISS), game.swap_target):
        with pytest.raises(wl.IllegalMove, match="Roll"):
            move()
    assert game.roll() == 4 and game.positions == [4, 0] and game.target in HITS
    with pytest.raises(wl.IllegalMove, match="before you roll"):
        game.roll()


def test_again_asks_for_another_roll():
    game = game_of(2, 3, traps={2: "again"})
    game.roll()
    assert (game.positions, game.seat, game.target) == ([2, 0], 0, None)
    game.roll()
    assert game.positions == [5, 0] and game.target


@pytest.mark.parametrize("behind", ["word", "back", "again"])
def test_going_back_sets_off_no_other_trap(behind):
    game = game_of(6, traps={6: "back", 3: behind})
    game.roll()
    assert game.positions == [3, 0] and game.target


@pytest.mark.parametrize("under", ["back", "again"])
def test_a_zero_plays_a_word_where_you_stand(under):
    game = game_of(1, traps={5: under}, magic_die=True)
    game.positions[0] = 5
    assert game.roll() == 0 and game.positions == [5, 0] and game.target


@pytest.mark.parametrize("face", [3, 6])
def test_reaching_or_passing_the_last_square_wins_at_once(face):
    game = game_of(face)
    game.positions[0] = 20
    game.roll()
    assert (game.over, game.winner, game.positions, game.target) == (True, 0, [23, 0], None)
    for move in (game.roll, game.end_turn, game.swap_target, lambda: game.give(MISS)):
        with pytest.raises(wl.IllegalMove, match="over"):
            move()


def test_tries_belong_to_the_turn():
    game = game_of(players="ABC")
    game.roll()
    target = game.target
    miss = game.give(MISS)
    assert not miss.found and miss.target_rank > 2
    assert (game.target, game.tries_left, game.view().tried) == (target, 2, (tuple(MISS),))
    hit = game.give(HITS[target])
    assert hit.found and hit.target_rank == 1 and len(hit.neighbors) == 2
    assert (game.target, game.tries_left, game.seat) == (None, 2, 0)
    game.roll()
    game.give(MISS), game.give(MISS)
    assert (game.positions, game.seat, game.target, game.tries_left) == ([2, 0, 0], 1, None, 3)
    game.end_turn(), game.end_turn()
    assert game.seat == 0


def test_words_per_turn_ends_each_turn():
    game = game_of(words_per_turn=2)
    for positions in ([2, 0], [2, 2], [4, 2]):
        game.play_turn(sharp, random.Random(0))
        assert game.positions == positions


def test_no_target_comes_twice_until_all_were_seen():
    game = game_of()
    game.play_turn(sharp, random.Random(0))
    shown = [event.details["target"] for event in game.history if event.kind == "target"]
    assert game.winner == 0 and sorted(shown[:4]) == sorted(shown[4:8]) == sorted(HITS)


@pytest.mark.parametrize(
    ("clues", "code"),
    [
        (["juin", "août"], "three_clues"),
        ("juin juillet août parc", "three_clues"),
        (None, "three_clues"),
        (["juin", "août", 3], "three_clues"),
        (["juin", "ETE", "août"], "clue_is_target"),
        (["août", "juin", "Aout"], "clue_twice"),
        (["juin", "juilet", "août"], "unknown_word"),
        (["juin", "", "août"], "unknown_word"),
    ],
)
def test_a_refused_clue_costs_nothing(clues, code):
    game = game_of(targets=["été"])
    game.roll()
    before = state(game)
    with pytest.raises(wl.WordlabError) as caught:
        game.give(clues)
    assert caught.value.code == code and state(game) == before
    assert game.give("Juin, juillet aout").found


def test_relatives_are_refused_only_when_banned():
    classic, party = game_of(targets=["cheval"]), game_of(targets=["cheval"], ban_relatives=True)
    classic.roll(), party.roll()
    assert classic.give("chevaux poney âne").found
    with pytest.raises(wl.IllegalMove, match="relative"):
        party.give("chevaux poney âne")
    assert wl.ClueRules.party(k=5) == wl.ClueRules(k=5, words_per_turn=2, ban_relatives=True)


@pytest.mark.parametrize(
    "pair",
    "chat/chats chat/chatte chien/chienne œil/yeux travail/travaux jeu/jeux danse/danseur "  # noqa: SIM905
    "boulanger/boulangère acteur/actrice flor/flores leão/leões gato/gata gato/gatinho "
    "animal/animais homem/homens city/cities knife/knives run/running teach/teacher".split(),
)
def test_relatives(pair):
    a, b = pair.split("/")
    assert related(a, b) and related(b, a)


STRANGERS = {
    "fr": "chat/château mer/mercredi lion/lit pain/pays mer/mère mer/mères port/porte cou/couette "
    "table/tableau vis/visage moi/mois conte/contexte sel/selle jambe/jambon",
    "pt": "sol/soldado bola/bolo casa/caso prata/prato mês/mesa leite/leitor porta/porto",
    "en": "cat/cattle corn/corner corn/corners cat/cater flow/flower butter/button moth/mother "
    "ham/hammer wall/wallet bus/busy",
}
FAMILIES = {
    "fr": "mer/mers chant/chanteur fleur/fleurs souris/chauve-souris lait/laitier",
    "pt": "mar/mares gato/gatinho sapato/sapateiro pão/pães chuva/guarda-chuva",
    "en": "farm/farmer friend/friendly act/actor car/cars pain/painful fire/fired",
}


@pytest.mark.parametrize("language", STRANGERS)
def test_look_alikes_are_parted_and_families_are_not(language):
    for pairs, expected in ((STRANGERS, False), (FAMILIES, True)):
        for a, b in (pair.split("/") for pair in pairs[language].split()):
            assert related(a, b) == related(b, a) == related(a, b, language) == expected, (a, b)


def test_a_language_has_only_its_own_endings():
    assert related("zorbal", "zorbaux", "fr") and not related("zorbal", "zorbaux", "en")


def test_a_form_of_the_target_is_a_clue_under_the_classic_rules_only():
    vectors = wl.Vectors.load("fr", play=True)
    classic, party = (
        game_of(vectors=vectors, targets=["aller"], ban_relatives=ban) for ban in (False, True)
    )
    classic.roll(), party.roll()
    assert classic.stand_ins("irai vais partir") == {} and classic.give("irai vais partir").found
    with pytest.raises(wl.IllegalMove, match="relative"):
        party.give("irai venir partir")


def test_stand_ins_are_shown_and_can_find_their_word(french_vectors):
    first, second = "bicyclette", "bécane"
    classic, party = (
        game_of(vectors=french_vectors, targets=["vélo"], ban_relatives=ban)
        for ban in (False, True)
    )
    classic.roll(), party.roll()
    assert classic.give([first, second, "moto"]).found
    with pytest.raises(wl.IllegalMove, match="borrow"):
        party.give([first, second, "moto"])
    with pytest.raises(wl.IllegalMove, match="borrow"):
        party.stand_ins([first, second, "moto"])
    events = len(party.history)
    assert party.stand_ins(f"{first}, cycliste, moto") == {first: "vélo"}
    assert party.stand_ins("roue cycliste moto") == {}
    assert (party.tries_left, len(party.history)) == (3, events)
    attempt = party.give([first, "cycliste", "moto"])
    assert attempt.found and attempt.stand_ins == {first: "vélo"}


@pytest.mark.parametrize("metric", ["cosine", "euclidean"])
@pytest.mark.parametrize("combine", ["mean", "sum"])
def test_the_answer_follows_the_settings(french_vectors, metric, combine):
    clues, way = ["table", "océan", "courir"], {"metric": metric, "combine": combine}
    game = game_of(vectors=french_vectors, targets=["chien"], k=7, **way)
    game.roll()
    attempt = game.give(clues)
    everything = french_vectors.nearest(clues, k=10**6, **way)
    assert attempt.neighbors == everything[:7] and not set(clues) & set(dict(everything))
    assert everything[attempt.target_rank - 1][0] == "chien"


def test_each_player_has_their_own_passes_and_tries_stay_used():
    game = game_of(passes=1)
    game.roll()
    old = game.target
    game.give(MISS)
    assert game.swap_target() == game.target != old
    assert (game.tries_left, game.passes_left, game.view().tried) == (2, [0, 1], ())
    game.end_turn(), game.end_turn(), game.roll()
    with pytest.raises(wl.IllegalMove, match="no pass"):
        game.swap_target()


def test_a_pass_never_brings_the_same_word_back():
    game = game_of(passes=50, targets=["été", "livre"])
    game.roll()
    assert all(game.target != game.swap_target() for _ in range(50))


def test_tagged_keys_are_played_without_their_tag():
    game = game_of(vectors=toy_vectors("_n"), targets=["cheval_n"])
    game.roll()
    assert game.target == "cheval"
    for clues in ("cheval_n poney âne", "CHEVAL_N poney âne", "poney poney_n âne"):
        with pytest.raises(wl.IllegalMove):
            game.give(clues)
    assert game.give("poney âne_n mulet").found


@pytest.mark.parametrize("answer", [None, ["zzz", "yyy", "xxx"], ["flou"], 7])
def test_a_bot_that_gives_up_or_cheats_ends_its_turn(answer):
    game = game_of()
    game.play_turn(lambda view, rng: answer, random.Random(0))
    assert game.seat == 1 and (game.history[-2].kind == "illegal") == (answer is not None)


def test_a_seed_fixes_the_game_whatever_the_bots_draw():
    def wasteful(view, rng):
        rng.random()
        return sharp(view, rng)

    games = [wl.ClueGame(TOY, ["A", "B"], targets=HITS, seed=seed) for seed in (1, 1, 2)]
    games.append(pickle.loads(pickle.dumps(games[0])))
    for game, bot in zip(games, (sharp, wasteful, sharp, sharp)):
        game.play_turn(bot, random.Random(0))
    assert games[0].history == games[1].history == games[3].history != games[2].history


@pytest.mark.parametrize(
    ("name", "value"),
    [("tries", 0), ("k", 2.5), ("squares", 23), ("passes", -1), ("metric", "cos")]
    + [("combine", "max"), ("magic_die", "yes"), ("ban_relatives", "no"), ("words_per_turn", 0)],
)
def test_a_bad_rule_is_named(name, value):
    with pytest.raises(wl.WordlabError, match=f"^{name} must"):
        wl.ClueRules(**{name: value})


@pytest.mark.parametrize(
    "changes",
    [{"players": ["A"]}, {"players": ["A", "A"]}, {"players": "AB"}, {"vectors": "fr"}]
    + [{"rules": {}}, {"targets": []}, {"targets": "chat"}, {"targets": 3}]
    + [{"targets": [word]} for word in ("zzzz", "bicyclette", "Paris")],
)
def test_a_game_that_cannot_be_played_is_refused(french_vectors, changes):
    with pytest.raises(wl.WordlabError):
        wl.ClueGame(**{"vectors": french_vectors, "players": ["A", "B"], **changes})


def test_hints_are_logged_limited_and_free_to_repeat(french_vectors):
    game = game_of(vectors=french_vectors, targets=["chien"], hints=1)
    with pytest.raises(wl.IllegalMove, match="Roll"):
        game.hint()
    game.roll()
    clues = game.hint()
    assert game.hint() == clues and game.view().allows(clues) and game.hints_left == [0, 1]
    logged = [event.details for event in game.history if event.kind == "hint"]
    assert logged == [{"target": "chien", "clues": clues}]
    assert not game.give("table océan courir").found
    with pytest.raises(wl.IllegalMove, match="no hint left"):
        game.hint()


def test_hints_have_no_limit_under_the_classic_rules(french_vectors):
    game = game_of(vectors=french_vectors, targets=["chien"])
    game.roll()
    game.hint()
    assert game.hints_left == [None, None]


def test_a_hint_that_cannot_be_given_costs_nothing():
    vectors = wl.Vectors(["cat", "dog"], np.eye(2))
    game = game_of(vectors=vectors, targets=["cat"], hints=1)
    game.roll()
    with pytest.raises(wl.IllegalMove, match="no hint for"):
        game.hint()
    assert game.hints_left == [1, 1]


def test_likely_slips_are_explained(french_vectors):
    game = game_of(vectors=french_vectors, targets=["chien"])
    with pytest.raises(wl.WordlabError, match=r"game\.view\(\)"):
        wl.clues.hint(game)
    with pytest.raises(wl.WordlabError, match=r"random\.Random"):
        game.play_turn(lambda view, rng: rng.sample(MISS, 3), None)
    game.play_turn(lambda view, rng: MISS, None)  # a bot that needs no chance needs no rng
    assert game.seat == 1
