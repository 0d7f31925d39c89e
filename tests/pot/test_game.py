"""The rules of the letter pot."""

import dataclasses
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlab as wl
from wordlab import letter_index

WORDS = wl.Lexicon(
    "at tea eat ate seat east tease rat art star start treat tearat chou lion lions été".split()  # noqa: SIM905
)


def position(pot, *hands, lexicon=WORDS, seat=0, **rules):
    hands = [hand.split() for hand in hands or ("", "")]
    return wl.PotGame.from_position(
        lexicon, pot=pot, hands=hands, seat=seat, rules=wl.PotRules(**rules), seed=1
    )


def brute_force(view):
    """The table of moves in the rules, tried on every word."""
    table = sorted((seat, word) for seat, hand in enumerate(view.hands) for word in hand)
    choices = [uses for size in range(3) for uses in combinations(table, size)]
    choices = [(uses, Counter("".join(word for _, word in uses))) for uses in choices]
    pot, found = Counter(view.pot), []
    for word in view.lexicon:
        if len(word) < view.rules.min_length or word in view.played:
            continue
        letters = Counter(word)
        for uses, taken in choices:
            if taken <= letters and (rest := letters - taken) <= pot:
                own = [seat == view.seat for seat, _ in uses]
                if own in ([], [False]) or (own == [True] and rest):
                    found.append((word, uses))
                if len(own) == 2 and any(own) and not rest:
                    found.append((word, uses))
    return [wl.Move(*move) for move in sorted(found)]


def state(game):
    return game.view(), list(game.history), game.turns, game.over, game._bag.getstate()


@st.composite
def games(draw):
    word = st.text("abcñ", min_size=1, max_size=6)
    lexicon = wl.Lexicon(draw(st.lists(word, min_size=1, max_size=40)), keep="ñ")
    hands = [[] for _ in range(draw(st.integers(2, 4)))]
    for held in draw(st.lists(st.text("abcz", min_size=1, max_size=3), max_size=6, unique=True)):
        hands[draw(st.integers(0, len(hands) - 1))].append(held)
    return wl.PotGame.from_position(
        lexicon,
        pot=draw(st.text("abcñz", max_size=9)),
        hands=hands,
        seat=draw(st.integers(0, len(hands) - 1)),
        rules=wl.PotRules(min_length=draw(st.integers(1, 4))),
        seed=0,
    )


@pytest.mark.parametrize("most_subsets", [0, 10**6], ids=["bit sets", "signatures"])
@settings(max_examples=120)
@given(game=games())
def test_legal_moves_are_those_of_a_brute_force(game, most_subsets):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(letter_index, "MOST_SUBSETS", most_subsets)
        assert game.legal_moves() == brute_force(game.view())


@settings(max_examples=60)
@given(games())
def test_a_word_is_accepted_exactly_when_it_has_a_move_and_takes_the_best(game):
    view, moves = game.view(), brute_force(game.view())

    def lead(move):
        hands = view.after(move).hands
        return 2 * len(hands[view.seat]) - sum(map(len, hands))

    for word in game.lexicon:
        ways = [move for move in moves if move.word == word]
        if ways:
            best = min(ways, key=lambda m: (-lead(m), -sum(len(w) for _, w in m.uses), m.uses))
            assert view.resolve(word) == best
            assert [view.resolve(way) for way in ways] == ways
        else:
            with pytest.raises(wl.IllegalMove):
                view.resolve(word)


def test_legal_moves_on_real_words_and_large_pots(french):
    lexicon = french.common(1500)
    for pot in ["", "eas", "retinas", "abcdeeefgilmnoprsstu", "etaoinsrlu" * 30]:
        game = position(pot, "par tir", "son mai", lexicon=lexicon)
        assert game.legal_moves() == brute_force(game.view())


def test_legal_moves_in_a_wide_alphabet():
    rng, alphabet = random.Random(0), [chr(0x4E00 + n) for n in range(80)]
    lexicon = wl.Lexicon("".join(rng.choices(alphabet, k=rng.randint(2, 4))) for _ in range(600))
    pot = "".join(rng.choices(alphabet, k=70))
    game = position(pot, alphabet[70], alphabet[79], lexicon=lexicon)
    assert game.legal_moves() == brute_force(game.view()) != []


@pytest.mark.parametrize("seed", range(10))
def test_no_letter_is_created_or_lost_and_no_word_is_played_twice(french, seed):
    rng = random.Random(seed)
    game = wl.PotGame(french, list("abcdef")[: 2 + seed % 5], seed=seed)
    played = []
    while not game.over:
        moves = game.legal_moves()
        if moves and rng.random() < 0.8:
            played.append(game.play(rng.choice(moves)).word)
        else:
            game.end_turn()
        drawn = "".join(e.details["letters"] for e in game.history if e.kind == "draw")
        assert sorted(game.pot + "".join(map("".join, game.hands))) == sorted(drawn)
    assert len(set(played)) == len(played) >= 10


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("at", "too_short"),
        ("", "too_short"),
        ("zzz", "unknown_word"),
        ("rat", "already_played"),
        ("chou", "cannot_make"),
        ("art", "cannot_make"),  # your own word must grow
        (wl.Move("star"), "wrong_uses"),
        (wl.Move("star", ((1, "rat"),)), "wrong_uses"),
        (wl.Move("star", 7), "wrong_uses"),
        (wl.Move(7), "not_a_move"),
        (None, "not_a_move"),
        (["star"], "not_a_move"),
    ],
)
def test_a_refused_move_changes_nothing(move, code):
    game = position("sat", "rat", "lion")
    before = state(game)
    with pytest.raises(wl.WordlabError) as refusal:
        game.play(move)
    assert (refusal.value.code, state(game)) == (code, before)


@pytest.mark.parametrize(
    ("pot", "mine", "theirs", "word", "kind", "left", "hands"),
    [
        ("uxcoh", "", "", "CHOU", "make", "x", [["chou"], []]),
        ("etet", "", "", "Été", "make", "t", [["ete"], []]),
        ("sxs", "lion", "", "lions", "extend", "xs", [["lions"], []]),
        ("sx", "", "rat", "star", "steal", "x", [["star"], []]),
        ("x", "", "rat", "art", "steal", "x", [["art"], []]),
        ("x", "tea", "rat", "tearat", "join", "x", [["tearat"], []]),
        ("x", "tea rat", "", "tearat", "join", "x", [["tearat"], []]),
    ],
)
def test_each_kind_of_move(pot, mine, theirs, word, kind, left, hands):
    game = position(pot, mine, theirs)
    game.play(word)
    move, draw = game.history
    assert (move.kind, draw.kind, len(draw.details["letters"])) == (kind, "draw", 1)
    assert (game.pot, game.hands, game.seat) == (left + draw.details["letters"], hands, 0)


def test_a_join_needs_a_word_of_your_own_and_no_pot_letter():
    assert "tearat" not in [m.word for m in position("", "", "tea rat").legal_moves()]
    assert "tearat" not in [m.word for m in position("t", "tea", "ra").legal_moves()]


def test_a_bare_word_gains_most_then_spares_the_pot_then_takes_the_lowest_uses():
    assert position("seat", "tea", "eat").play("seat").uses == ((1, "eat"),)
    assert position("st", "", "rat star").play("start").uses == ((1, "star"),)
    assert position("s", "", "tea eat", "ate").play("seat").uses == ((1, "eat"),)
    assert position("seat", "tea", "").play("seat").uses == ()


def test_a_word_that_left_the_table_cannot_come_back():
    game = position("ratx", "", "rat")
    game.play("art")
    with pytest.raises(wl.IllegalMove, match="already played"):
        game.play("rat")


@pytest.mark.parametrize("players", range(2, 7))
def test_the_lowest_letter_starts_and_turns_go_round(players):
    ties = 0
    for seed in range(20):
        game = wl.PotGame(WORDS, list("abcdef")[:players], seed=seed)
        opening = game.pot[:players]
        ties += opening.count(min(opening)) > 1
        first = min(range(players), key=lambda seat: (opening[seat], seat))
        for turn in range(players + 1):
            assert (game.seat, len(game.pot)) == ((first + turn) % players, players + 2 * turn + 2)
            game.end_turn()
    assert ties


def test_a_kept_letter_sorts_beside_its_plain_one():
    lexicon = wl.Lexicon(["ñoz"], keep="ñ")
    for seed in range(20):
        game = wl.PotGame(lexicon, ["a", "b"], seed=seed)
        assert game.pot[game.seat] == min(game.pot[:2], key="ñoz".index)


@pytest.mark.parametrize(("bag", "share"), [(None, 5 / 8), ({"A": 1, "b": 9, "c": 0}, 0.1)])
def test_letters_follow_the_distinct_words_or_the_bag(bag, share):
    rules = wl.PotRules(turn_draw=100, bag=bag)
    game = wl.PotGame(wl.Lexicon(["aaaa", "abbb", "ABBB"]), ["a", "b"], rules=rules, seed=0)
    for _ in range(50):
        game.end_turn()
    assert set(game.pot) == {"a", "b"}
    assert game.pot.count("a") / len(game.pot) == pytest.approx(share, abs=0.02)


def test_the_stream_of_letters_depends_on_the_seed_alone(french):
    def letters(seed, bot):
        game = wl.PotGame(french, ["a", "b"], seed=seed)
        while not game.over:
            game.play_turn(wl.pot.BOTS[bot], random.Random())
        return "".join(e.details["letters"] for e in game.history if e.kind == "draw")[:40]

    assert letters(1, "greedy") == letters(1, "r2d2") != letters(2, "greedy")


def test_the_winning_word_ends_the_game_at_once():
    game = position("teachou", "rat", "", words_to_win=2)
    game.play("tea")
    assert (game.over, game.winner, game.legal_moves()) == (True, 0, [])
    for action in (game.end_turn, lambda: game.play("chou"), lambda: game.play_turn(None, None)):
        with pytest.raises(wl.IllegalMove, match="over"):
            action()


def test_a_game_still_open_after_500_turns_is_a_draw():
    game = wl.PotGame(WORDS, ["a", "b"], seed=0)
    while not game.over:
        game.end_turn()
    assert (game.turns, game.winner, len(game.pot)) == (500, None, 1002)


def test_the_rules_set_the_draws_and_the_shortest_word():
    game = position("at", min_length=2, word_draw=3, turn_draw=0)
    game.play("at")
    game.end_turn()
    assert len(game.pot) == 3


def test_a_bot_goes_on_until_it_passes_or_errs():
    game = position("teachoulion")
    words = iter(["tea", wl.Move("chou"), "zzz", "lion"])
    game.play_turn(lambda view, rng: next(words), random.Random(0))
    assert (game.hands, game.seat) == ([["tea", "chou"], []], 1)
    assert [e.details["code"] for e in game.history if e.kind == "illegal"] == ["unknown_word"]
    assert game.view().moves_this_turn == 0


def test_the_view_cannot_change_the_game():
    game = position("sat", "rat", "lion", bag={"a": 1})
    before, view = state(game), game.view()
    for thing, name in [(view, "pot"), (view.rules, "words_to_win")]:
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(thing, name, 1)
    assert hash((view.hands, view.played, view.rules))  # so they hold nothing changeable
    view.after(view.legal_moves().pop())
    game.hands[0].clear()
    assert state(game) == before


@pytest.mark.parametrize(
    "make",
    [
        lambda: wl.PotGame(WORDS, ["a"]),
        lambda: wl.PotGame(WORDS, list("abcdefg")),
        lambda: wl.PotGame(["tea"], ["a", "b"]),
        lambda: wl.PotGame(wl.Lexicon([]), ["a", "b"]),
        lambda: wl.PotGame(WORDS, ["a", "b"], rules={"min_length": 2}),
        lambda: wl.PotGame.from_position(WORDS, pot="a", hands=["tea", "rat"]),
        lambda: wl.PotGame.from_position(WORDS, pot="a", hands=[[], None]),
        lambda: position("a1"),
        lambda: position("a", "tea", "tea"),
        lambda: position("a", seat=2),
        lambda: position("a", words_to_win=0),
        lambda: position("a", bag="abc"),
        lambda: position("a", bag=(1, 2)),
        lambda: position("a", bag={"a": 0}),
        lambda: position("a", bag={"a": 1, "b": -1}),
        lambda: position("a", bag={"ab": 1}),
        lambda: position("a", bag={1: 1}),
    ],
)
def test_bad_arguments_are_explained(make):
    with pytest.raises(wl.WordlabError):
        make()


def test_a_view_takes_a_word_for_a_move_and_a_game_refuses_a_name_for_a_bot():
    game = wl.PotGame.from_position(wl.Lexicon(["lion", "lions"]), pot="xs", hands=[[], ["lion"]])
    view = game.view()
    assert (view.gain("LIONS"), view.kind("lions"), view.from_pot("lions")) == (2, "steal", "s")
    assert view.after("lions").hands == (("lions",), ())
    with pytest.raises(wl.IllegalMove):
        view.gain("lion")
    with pytest.raises(wl.WordlabError, match="BOTS"):
        game.play_turn("greedy", random.Random(0))
    assert game.view() == view and repr(game) == f"<PotGame with seed {game.seed}>"


@pytest.mark.parametrize(
    ("pot", "mine", "theirs", "letters", "said"),
    [
        ("rh", "", "their", "E", "even with 'their', the pot lacks E."),
        ("rh", "their", "", "E", "even with 'their', the pot lacks E."),
        ("rh", "", "", "E I T E", "made: the pot lacks E I T E."),
        ("x", "", "the their", "E", "even with 'their'"),
        ("rh", "eirthe", "", "E I T E", "only rearranges your 'eirthe'"),
    ],
)
def test_the_pot_lacks_the_fewest_letters_that_would_do(pot, mine, theirs, letters, said):
    game = position(pot, mine, theirs, lexicon=wl.Lexicon(["either"]))
    with pytest.raises(wl.IllegalMove) as refusal:
        game.play("either")
    assert refusal.value.details["letters"] == letters and said in str(refusal.value)


def test_names_lose_the_spaces_round_them():
    assert wl.PotGame(WORDS, ["Ana ", " Bob Lee\n"]).players == ["Ana", "Bob Lee"]
    with pytest.raises(wl.WordlabError, match="Two players are called 'Ana'"):
        wl.PotGame(WORDS, ["Ana ", "Ana"])


@pytest.mark.parametrize("rng", [None, 0, "seed"])
def test_a_bot_that_needs_chance_says_so_and_the_others_play(rng):
    game = position("tea")
    before = state(game)
    for bot in (wl.pot.BOTS["r2d2"], wl.pot.LEVELS["easy"], lambda view, rng: rng.random()):
        with pytest.raises(wl.WordlabError, match=r"random\.Random\(0\)"):
            game.play_turn(bot, rng)
    assert state(game) == before
    game.play_turn(wl.pot.BOTS["greedy"], rng)
    assert game.hands[0]


def test_a_game_for_a_view_and_a_class_for_a_bot_are_explained():
    game = position("tea")
    for bot in [wl.pot.hint, *wl.pot.BOTS.values(), *wl.pot.LEVELS.values()]:
        with pytest.raises(wl.WordlabError, match=r"game\.view\(\)"):
            bot(game, random.Random(0))
    with pytest.raises(wl.WordlabError, match=r"Planner\(\)"):
        game.play_turn(wl.pot.Planner, random.Random(0))


def test_a_bot_cannot_change_the_letter_index():
    index = wl.Lexicon(["tea", "eat"]).index
    for name in ("words", "counts", "totals", "anagrams", "within"):
        with pytest.raises(AttributeError, match="cannot be changed"):
            setattr(index, name, ())
        with pytest.raises(AttributeError, match="cannot be changed"):
            delattr(index, name)
    for name in ("words", "counts", "lengths", "totals", "anagrams"):
        with pytest.raises((TypeError, ValueError)):
            getattr(index, name)[0] = 0
