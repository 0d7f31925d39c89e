"""The solver against a brute force, its letter values, and the game."""

import json
import os
import pickle
import random
import warnings
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlab as wl
from wordlab import limits
from wordlab.rack import solver as solver_module

MONTA = wl.LetterValues.load("monta")


def solver_of(words, values=MONTA, block=None):
    with pytest.MonkeyPatch.context() as patch:
        if block:
            patch.setattr(solver_module, "_BLOCK", block)
        return wl.RackSolver(wl.Lexicon(words), wl.LetterValues(values))


def brute_force(words, values, rack, bonus_at, blanks):
    """Try every word with its blanks in every place. (word, points), best first."""
    plays = []
    for word in words:
        scores = []
        for count in range(blanks + 1):
            for blanked in combinations(range(len(word)), count):
                real = [(i, c) for i, c in enumerate(word) if i not in blanked]
                used = [c for _, c in real]
                if all(used.count(c) <= rack.count(c) for c in used):
                    scores.append(
                        sum(values.get(c, 0) * (1 + (i + 1 == bonus_at)) for i, c in real)
                    )
        if scores:
            plays.append((word, max(scores)))
    return sorted(plays, key=lambda play: (-play[1], len(play[0]), play[0]))


@settings(max_examples=300)
@given(
    words=st.lists(st.text("abcdя", min_size=1, max_size=6), max_size=25, unique=True),
    values=st.fixed_dictionaries({c: st.integers(0, 9) for c in "abcdя"}),
    rack=st.text("abcdяz7", max_size=9),
    bonus_at=st.integers(0, 7),
    blanks=st.integers(0, 3),
    block=st.sampled_from([1, 2, 5, 100]),
    n=st.integers(1, 5),
)
def test_every_query_agrees_with_brute_force(words, values, rack, bonus_at, blanks, block, n):
    solver, options = solver_of(words, values, block), {"bonus_at": bonus_at, "blanks": blanks}
    right = brute_force(words, values, rack, bonus_at, blanks)
    top = solver.top(rack, n, **options)
    assert [(play.word, play.points) for play in top] == right[:n]
    assert solver.best(rack, **options) == (top[0] if top else wl.RackWord(None, 0, rack))
    assert solver.playable(rack, **options) == [word for word, _ in right]
    size = len(rack.replace("7", "")) + blanks
    assert solver.anagrams(rack, blanks=blanks) == sorted(w for w, _ in right if len(w) == size)
    for word in words:
        if word in dict(right):
            assert solver.play(word, rack, **options).points == dict(right)[word]
        else:
            with pytest.raises(wl.IllegalMove):
                solver.play(word, rack, **options)


@pytest.mark.parametrize("block", [1, 3, 16])
def test_skipping_blocks_never_loses_the_best_word(block):
    rng = random.Random(block)
    words = sorted({"".join(rng.choices("aedbfxq", k=rng.randint(1, 5))) for _ in range(80)})
    solver = solver_of(words, block=block)
    for _ in range(150):
        rack = "".join(rng.choices("aedbfxq", k=rng.randint(0, 7)))
        bonus_at, blanks = rng.randint(0, 4), rng.randint(0, 2)
        plays = solver.top(rack, 2, bonus_at=bonus_at, blanks=blanks)
        right = brute_force(words, dict(MONTA), rack, bonus_at, blanks)
        assert [(play.word, play.points) for play in plays] == right[:2]


def test_the_french_list_agrees_with_brute_force(french):
    values, rng = wl.LetterValues.load("fr"), random.Random(0)
    solver = wl.RackSolver(french, values)
    for size, bonus_at, blanks in [(7, 0, 0), (12, 3, 0), (9, 2, 1), (5, 1, 2)]:
        rack = "".join(rng.choices("eeeaaiissnrtoulcpzx", k=size))
        gone = str.maketrans("", "", rack)
        near = [w for w in french if len(w) <= size + blanks and len(w.translate(gone)) <= blanks]
        right = brute_force(near, dict(values), rack, bonus_at, blanks)
        plays = solver.top(rack, 20, bonus_at=bonus_at, blanks=blanks)
        assert plays and [(play.word, play.points) for play in plays] == right[:20]


def test_an_alphabet_too_large_for_the_masks():
    rng, alphabet = random.Random(0), "abcdefghijklmnopqrstuvwxyzбвгджзиклмнп"
    words = sorted({"".join(rng.choices(alphabet, k=3)) for _ in range(300)})
    values = {letter: rng.randint(1, 9) for letter in alphabet}
    solver = solver_of(words, values)
    for blanks in (0, 1):
        right = brute_force(words, values, alphabet[20:], 2, blanks)
        assert solver.playable(alphabet[20:], bonus_at=2, blanks=blanks) == [w for w, _ in right]


@given(rack=st.text("aAáÃbBtTuvV 7!\t", max_size=14), blanks=st.integers(0, 2))
def test_no_tile_is_created_or_lost(rack, blanks):
    tiles = "".join(rack.lower().replace("á", "a").replace("ã", "a").split())
    solver = solver_of(["batata", "uva", "aba", "tabu", "a"])
    for play in [solver.best(rack, blanks=blanks), *solver.top(rack, blanks=blanks)]:
        wanted, left = Counter(play.word or ""), ""
        for tile in tiles:
            if wanted[tile]:
                wanted[tile] -= 1
            else:
                left += tile
        assert play.leftover == left
        assert wanted.total() <= blanks


def test_the_reference_cases(reference):
    folder = reference / "rack"
    bank = list(wl.Lexicon.load(folder / "words.txt"))
    values = wl.LetterValues.load(folder / "letters.txt")
    cases = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    assert cases and values == MONTA
    for case in cases:
        solver = wl.RackSolver(wl.Lexicon(bank + case["extra_words"]), values)
        play = solver.best(case["rack"], bonus_at=case["bonus_at"])
        assert play == wl.RackWord(case["word"], case["points"], case["leftover"]), case


def test_the_real_tile_takes_the_bonus_and_the_blank_the_other_copy():
    solver = solver_of(["pizza"])
    assert [solver.best("piza", bonus_at=n, blanks=1).points for n in (0, 3, 4)] == [18, 31, 31]
    assert solver.best("pia", bonus_at=3, blanks=2).points == 5
    assert solver.best("pizza", bonus_at=10**30).points == 31


def test_polite_answers_skip_the_words_to_avoid():
    solver = wl.RackSolver(wl.Lexicon(["rota", "ator", "ar"], avoid=["ator"]), MONTA)
    assert solver.best("rota").word == "ator"
    assert solver.best("rota", polite=True).word == "rota"
    assert solver.playable("rota", polite=True) == ["rota", "ar"]
    assert solver.anagrams("rota", polite=True) == ["rota"]


def test_the_longest_rack_and_the_longest_word():
    word = "a" * limits.WORD_LENGTH
    solver = solver_of([word])
    assert solver.best("a" * limits.RACK_LENGTH).points == len(word)
    assert solver.best("", blanks=len(word)) == wl.RackWord(word, 0, "")
    with pytest.raises(wl.WordlabError, match="at most 1,000 tiles"):
        solver.best("a" * (limits.RACK_LENGTH + 1))


@pytest.mark.parametrize(
    "call, named",
    [
        (lambda s: s.best(["u", "v"]), "rack"),
        (lambda s: s.best("uva", bonus_at=-1), "bonus_at"),
        (lambda s: s.best("uva", blanks=1.5), "blanks"),
        (lambda s: s.anagrams("uva", blanks=-1), "blanks"),
        (lambda s: s.top("uva", 0), "n must"),
        (lambda s: s.play("vau", "uva"), "not a known word"),
        (lambda s: s.play("u-va", "uva"), "not a known word"),
        (lambda s: s.play("uva", "u", blanks=1), "lacks V A.*only 1"),
        (lambda s: s.export(None), "path"),
        (lambda s: wl.RackSolver(["uva"], MONTA), "Lexicon"),
        (lambda s: wl.RackSolver(s.lexicon, {"u": 1}), "LetterValues"),
    ],
)
def test_bad_input_is_named(call, named):
    with pytest.raises(wl.WordlabError, match=named):
        call(solver_of(["uva"]))


def test_the_ranking_is_exported_as_json(tmp_path):
    solver = solver_of(["rota", "Pé", "ator", "uva"], block=3)
    assert solver.ranking() == [("uva", 7), ("pe", 4), ("ator", 4), ("rota", 4)]
    solver.export(tmp_path / "r.json")
    rows = json.loads((tmp_path / "r.json").read_bytes())
    assert rows == [{"word": word, "points": points} for word, points in solver.ranking()]
    solver_of([]).export(tmp_path / "r.json")
    assert json.loads((tmp_path / "r.json").read_bytes()) == []
    with pytest.raises(wl.BadFile, match="cannot be written"):
        solver.export(tmp_path / "nowhere" / "r.json")


def test_letters_with_no_value_are_reported():
    with pytest.warns(UserWarning, match="No value is given for k w"):
        solver = solver_of(["kiwi", "uva"])
    assert solver.unvalued == "kw" and "k w" in repr(solver)
    assert solver.best("kiwi").points == 2
    with warnings.catch_warnings(action="error"):
        assert solver_of(["k", "a" * 60, "e" * 60]).unvalued == "k"
        assert solver_of(["kiwi"], {"k": 0, "w": 0, "i": 1}).unvalued == ""


def test_a_kept_letter_with_no_value_warns_however_rare():
    lexicon = wl.Lexicon(["ñ", "a" * 60, "e" * 60], keep="ñ")
    with pytest.warns(UserWarning, match="ñ"):
        solver = wl.RackSolver(lexicon, wl.LetterValues.load("monta", keep="ñ"))
    assert solver.best("ñ").points == 0


def test_a_table_that_values_a_letter_apart():
    table = {"A": 1, "O": 1, "N": 1, "Ñ": 8}
    with pytest.raises(wl.WordlabError, match="keep='ñ'"):
        wl.LetterValues(table)
    solver = wl.RackSolver(wl.Lexicon(["año", "ano"], keep="ñ"), wl.LetterValues(table, keep="Ñ"))
    assert solver.best("AN\u0303ON", bonus_at=2) == wl.RackWord("año", 18, "n")
    assert solver.playable("ano") == ["ano"]


@pytest.mark.parametrize("of_words, of_values", [("ñ", ""), ("", "ñ"), ("ñ", "ç")])
def test_words_and_values_must_keep_the_same_letters(of_words, of_values):
    lexicon, values = wl.Lexicon(["año"], keep=of_words), wl.LetterValues(MONTA, keep=of_values)
    with pytest.raises(wl.WordlabError, match="Load both with keep='ç?ñ'"):
        wl.RackSolver(lexicon, values)


@pytest.mark.parametrize(
    "table, named",
    [
        ({"CH": 5}, "'CH' is not one letter"),
        ({"ß": 5}, "keep='ß'"),
        ({"a": 1, "A": 2}, "worth 1 and 2"),
        ({"a": -1}, "value of 'a'"),
        ({1: "a"}, "tile must be"),
        ([("a", 1)], "Mapping"),
    ],
)
def test_a_bad_table_is_refused_by_name(table, named):
    with pytest.raises(wl.WordlabError, match=named):
        wl.LetterValues(table)


@pytest.fixture(scope="module")
def common(french):
    return wl.RackSolver(french.common(3_000), wl.LetterValues.load("fr"))


@pytest.mark.parametrize("size, blanks", [(3, 0), (3, 1), (7, 0), (7, 2), (20, 1)])
def test_a_perfect_game_makes_par(common, size, blanks):
    game = wl.RackGame(common, rounds=8, size=size, blanks=blanks, seed=size)
    while not game.over:
        assert len(game.rack) == size - blanks and 1 <= game.bonus_at <= size
        best = common.best(game.rack, bonus_at=game.bonus_at, blanks=blanks, polite=True)
        assert game.play(best.word.upper()).played == best
    assert game.score == game.par > 0
    assert [event.kind for event in game.history] == ["deal", "word"] * 8
    for move in (game.skip, game.hint, lambda: game.play(best.word)):
        with pytest.raises(wl.IllegalMove, match="over"):
            move()


def test_a_seed_fixes_the_racks_whatever_is_played(common):
    def racks(seed, hints):
        game = wl.RackGame(common, seed=seed, bonus=False)
        while not game.over:
            for _ in range(hints):
                game.hint()
            game.skip()
        assert game.score == 0 < game.par and game.bonus_at == 0
        return [result.rack for result in game.results]

    assert racks(1, 0) == racks(1, 2) != racks(2, 0)


def test_a_refused_word_leaves_the_game_untouched(common):
    game = wl.RackGame(common, seed=1)
    before = game.rack, list(game.history), list(game.results)
    for word in ("", "gouvernement", "".join(sorted(game.rack)), None):
        with pytest.raises(wl.WordlabError):
            game.play(word)
    assert (game.rack, game.history, game.results) == before


def test_hints_show_one_more_letter_but_never_the_last():
    game = wl.RackGame(solver_of(["pato"]), size=4, seed=0)
    assert [game.hint() for _ in range(4)] == ["p···", "pa··", "pat·", "pat·"]
    game.skip()
    assert game.hint() == "p···"


def test_a_word_to_avoid_is_never_offered_but_can_be_played():
    solver = wl.RackSolver(wl.Lexicon(["ator", "rota"], avoid=["ator"]), MONTA)
    game = wl.RackGame(solver, size=4, seed=0)
    assert game.skip().best.word == "rota"
    assert game.play("ator").played.points == 5


def test_a_game_can_be_pickled_and_goes_on_alike(common):
    game = wl.RackGame(common, seed=3)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.skip(), copy.rack) == (game.skip(), game.rack)


@pytest.mark.parametrize("options", [{"rounds": 0}, {"size": 2}, {"blanks": 3}, {"size": 3}])
def test_a_game_that_cannot_be_dealt_is_refused(options):
    with pytest.raises(wl.WordlabError):
        wl.RackGame(solver_of(["pato"]), **options)


def test_the_same_hint_counts_once():
    game = wl.RackGame(solver_of(["pe"]), size=3, seed=0)
    assert (game.hint(), game.hint(), game.hints) == ("p·", "p·", 1)
    game.skip()
    assert (game.hint(), game.hints) == ("p·", 2)
    assert [event.kind for event in game.history].count("hint") == 2


def test_a_word_to_avoid_is_not_left_out_in_silence():
    solver = wl.RackSolver(wl.Lexicon(["rato", "ato", "ar"], avoid=["ato"]), MONTA)
    assert [solver.left_out("rato", n) for n in (1, 2)] == [False, True]
    assert solver.left_out("at", blanks=1) and not solver.left_out("at")

    lexicon = wl.Lexicon(["rota", "rotas"], avoid=["rotas"])
    game = wl.RackGame(wl.RackSolver(lexicon, MONTA), size=5, rounds=40, bonus=False, seed=0)
    rounds = [game.skip() for _ in range(39)]
    assert {("s" in r.rack, r.left_out) for r in rounds} == {(True, True), (False, False)}


@pytest.mark.parametrize(
    "slip",
    [
        lambda solver: wl.RackGame(solver, bonus="no"),
        lambda solver: solver.best("pato", polite="no"),
        lambda solver: solver.anagrams("pato", polite="no"),
    ],
)
def test_no_is_not_taken_for_true(slip):
    with pytest.raises(wl.WordlabError, match="True or False, not 'no'"):
        slip(solver_of(["pato"]))


@pytest.mark.filterwarnings("ignore:No frequencies")
def test_an_export_never_overwrites_its_inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = {"words.txt": "uva\npe\n", "values.txt": "a 1\ne 1\np 3\nu 1\nv 5\n"}
    for name, text in inputs.items():
        Path(name).write_text(text)
    lexicon, values = wl.Lexicon.load("words.txt"), wl.LetterValues.load("values.txt")
    os.link("words.txt", "link.txt")
    monkeypatch.chdir(tmp_path.parent)
    for words, name in product([lexicon, lexicon.common(1)], [*inputs, "link.txt"]):
        with pytest.raises(wl.BadFile, match="another file"):
            wl.RackSolver(words, values).export(f"{tmp_path.name}/{name}")
    assert {name: (tmp_path / name).read_text() for name in inputs} == inputs


def test_a_failed_export_keeps_the_previous_one(tmp_path, monkeypatch):
    def full_disk(path, content):
        path.write_text("[")
        raise OSError(28, "No space left on device")

    solver_of(["pe"]).export(tmp_path / "r.json")
    previous = (tmp_path / "r.json").read_text()
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(wl.BadFile, match="No space left"):
        solver_of(["uva"]).export(tmp_path / "r.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == [previous]


@pytest.mark.parametrize(
    "content",
    [
        '{"cells": []}',
        '["uva", "pe"]',
        '[\n{"word": "pe", "points": 4, "note": "mine"}\n]\n',
        '[\n{"word": "pe", "points": 4}\n]\nmy notes\n',
        "[\n",
    ],
)
def test_an_export_replaces_no_other_file(tmp_path, content):
    (tmp_path / "r.json").write_text(content)
    with pytest.raises(wl.BadFile, match="something other than an exported ranking"):
        solver_of(["uva"]).export(tmp_path / "r.json")
    assert (tmp_path / "r.json").read_text() == content


@pytest.mark.parametrize(
    "earlier",
    ["[\n\n]\n", '[\r\n{"word": "año", "points": 10},\r\n{"word": "no", "points": 0}\r\n]\r\n'],
)
def test_an_export_replaces_an_earlier_one(tmp_path, earlier):
    (tmp_path / "r.json").write_bytes(earlier.encode())
    solver_of(["uva"]).export(tmp_path / "r.json")
    assert json.loads((tmp_path / "r.json").read_bytes()) == [{"word": "uva", "points": 7}]


@pytest.mark.skipif(os.name == "nt", reason="needs links, modes and named pipes")
def test_an_export_keeps_a_link_a_mode_and_a_pipe(tmp_path):
    solver, file, link, pipe = solver_of(["uva"]), *(tmp_path / name for name in "abc")
    file.touch(0o600)
    link.symlink_to(file)
    solver.export(link)
    assert (
        link.is_symlink() and file.stat().st_mode & 0o777 == 0o600 and b"uva" in file.read_bytes()
    )
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        solver.export(pipe)
        assert reader.read() == file.read_bytes()
    with pytest.raises(wl.BadFile, match="cannot be written"):
        solver.export(tmp_path)


def test_turkish_capitals_and_hindi_vowel_signs():
    with pytest.raises(wl.WordlabError, match="keep='ı'"):
        wl.LetterValues({"I": 2, "İ": 1})
    assert wl.LetterValues({"I": 2, "İ": 1}, keep="ı").score("KIZ KİR") == 3
    lexicon = wl.Lexicon(["पानी"])
    solver = wl.RackSolver(lexicon, wl.LetterValues(dict.fromkeys("पानी", 1)))
    assert solver.anagrams("नीपा") == ["पानी"] and solver.play("पानी", "नीपा").points == 4
    assert wl.PotGame.from_position(lexicon, pot="नी", hands=[[], ["पा"]]).play("पानी").uses


def test_values_in_a_named_encoding(write_and_load):
    values = write_and_load(
        wl.LetterValues, "v.txt", "я 3\nж 5".encode("koi8-r"), encoding="koi8-r"
    )
    assert values == {"я": 3, "ж": 5}
