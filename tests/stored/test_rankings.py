import hashlib
import json

import wordlab as wl
from wordlab.rack import ranking


def test_a_saved_ranking_is_still_found_and_read(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLAB_CACHE", str(tmp_path))
    words, values = wl.Lexicon.load("en", play=False), wl.LetterValues.load("en")
    first = wl.RackSolver(words, values).ranking()
    name = "ranking-97bd31373c96c5bcb6c7cc680d1d679002544a9d197d3c0d5862ec6305a849a3.bin"
    released = "1898292b9388fc5883792e5f0282f7ff8a2be27b81798bb9cfe1ba1d6146b0bf"
    assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() == released
    monkeypatch.setattr(ranking, "rank", None)  # so that only the file can give the answer
    assert wl.RackSolver(words, values).ranking() == first


def test_an_exported_ranking_keeps_its_form(tmp_path):
    words = wl.Lexicon(["año", "ano", "no"], keep="ñ")
    values = wl.LetterValues({"a": 1, "n": 1, "o": 1, "ñ": 8}, keep="ñ")
    wl.RackSolver(words, values).export(tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == [
        {"word": "año", "points": 10},
        {"word": "ano", "points": 3},
        {"word": "no", "points": 2},
    ]
