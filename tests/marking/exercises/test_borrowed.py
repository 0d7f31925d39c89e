"""A right answer that calls the engine is refused, wherever the engine's modules lie."""

import random

import pytest

import wordlab as wl

from . import test_files, test_pot, test_rack, test_vectors

WORDS = wl.Lexicon(["tea", "eat"])
SOLVER = wl.RackSolver(WORDS, wl.LetterValues.load("en"))
POT = wl.PotGame.from_position(WORDS, pot="tea", hands=[[], []]).view()
CLUES = wl.ClueGame(wl.Vectors(["cat", "dog"], [[1, 0], [0, 1]]), ["a", "b"]).view()


@pytest.mark.parametrize(
    ("name", "right", "engine"),
    [
        ("words_in_pot", test_pot.growing, lambda: WORDS.index.within("tea")),
        ("words_in_pot", test_pot.growing, lambda: SOLVER.playable("tea")),
        ("words_in_pot", test_pot.growing, lambda: POT.legal_moves()),
        ("league_bot", test_pot.rare_letters, lambda: wl.pot.Planner()(POT, random.Random(0))),
        ("league_bot", test_pot.rare_letters, lambda: wl.pot.hint(POT)),
        ("best_with_bonus", test_rack.scan, lambda: SOLVER.best("tea")),
        ("my_clue_giver", test_vectors.giver(), lambda: wl.clues.hint(CLUES)),
        (
            "decode_text",
            test_files.decoder("utf-8-sig", "cp1252"),
            lambda: wl.lexicon.read_option("avoid", [], None),
        ),
    ],
)
def test_it_is_refused(name, right, engine):
    def borrowing(*arguments):
        engine()
        return right(*arguments)

    with pytest.raises(AssertionError, match="yourself|of your own"):
        wl.check(name, borrowing)
