import pickle
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import wordlab as wl
from wordlab import wording

PACKAGE = Path(wl.__file__).parent


def test_no_refusal_is_worded_twice():
    files = [path.read_text(encoding="utf-8") for path in PACKAGE.rglob("refusals.toml")]
    codes = Counter(code for file in files for code in tomllib.loads(file)["refusal"])
    assert set(codes.values()) == {1}


def test_every_code_that_is_raised_has_a_text():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    codes = set(re.findall(r'(?:Error|IllegalMove)\.of\(\s*"(\w+)"', source))
    assert "two_words" in codes
    assert [code for code in codes if not wording.text(f"refusal.{code}")] == []


def test_an_error_is_made_from_its_code_and_details():
    error = pickle.loads(pickle.dumps(wl.IllegalMove.of("player_twice", name="{Ana}")))
    assert type(error) is wl.IllegalMove
    assert (error.code, error.details) == ("player_twice", {"name": "{Ana}"})
    assert str(error) == "Two players are called '{Ana}'. Give each their own name."
    with pytest.raises(KeyError, match="no_such_code"):
        wl.WordlabError.of("no_such_code")


def test_a_language_with_no_translation_gets_english():
    assert wording.refusal("game_over", {}, "fr").startswith("La partie")
    assert wording.refusal("game_over", {}, "es") == "This game is over. Start a new one."
