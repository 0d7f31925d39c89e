import re

import pytest

import wordlab as wl


def decoder(*encodings):
    def decode(data):
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            return data.decode("utf-16")
        for encoding in encodings:
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                pass

    return decode


def ranker(pattern=r"[^\W\d]+", tie=lambda word: 0):
    def rank(text):
        words = re.findall(pattern, text.lower())
        return sorted(dict.fromkeys(words), key=lambda word: (-words.count(word), tie(word)))

    return rank


def parser(number=r"\d+", strict=True):
    def parse(text):
        rows = re.findall(rf"^({number}).*:(.*)", text.lower(), re.M)
        pairs = {(c.strip(), int(n)) for n, letters in rows for c in letters.split(",")}
        return None if strict and len(dict(pairs)) < len(pairs) else dict(pairs)

    return parse


def test_other_right_answers_pass(capsys):
    wl.check("decode_text", decoder("utf-8-sig", "cp1252"))
    wl.check("ranked_words", ranker())
    wl.check("parse_values", parser())
    assert capsys.readouterr().out.count("correct on all") == 3


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("decode_text", decoder("utf-8", "cp1252")),
        ("decode_text", decoder("cp1252", "utf-8-sig")),
        ("decode_text", decoder("utf-8-sig", "latin-1")),
        ("decode_text", lambda data: data.decode("utf-8-sig", "ignore")),
        ("ranked_words", ranker("[a-z]+")),
        ("ranked_words", ranker(r"\w+")),
        ("ranked_words", ranker(r"\S+")),
        ("ranked_words", ranker(tie=str)),
        ("parse_values", parser(number=r"\d")),
        ("parse_values", parser(strict=False)),
    ],
)
def test_wrong_answers_fail(name, answer):
    with pytest.raises(AssertionError, match="not right yet"):
        wl.check(name, answer)
