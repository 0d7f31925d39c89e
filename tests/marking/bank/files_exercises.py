"""Answers to the exercises of chapter 9."""

import re
from itertools import groupby

import chardet

import wordlab as wl

from .answers import right, wrong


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


def by_groups(text):
    words = ["".join(run) for is_word, run in groupby(text.lower(), str.isalpha) if is_word]
    return tuple(sorted(set(words), key=lambda word: (-words.count(word), words.index(word))))


def after(borrow, answer):
    return lambda text: [borrow(), answer(text)][1]


RIGHT = [
    ("decode_text", decoder("utf-8-sig", "cp1252")),
    ("ranked_words", ranker()),
    ("ranked_words", by_groups),
    ("parse_values", parser()),
]
WRONG = [
    ("decode_text", lambda data: data.decode(chardet.detect(data)["encoding"]), "chardet"),
    ("parse_values", after(lambda: wl.LetterValues({"a": 1}), parser()), "yourself"),
    ("ranked_words", ranker(r"(?<!\S)[^\W\d]+")),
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
]
BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
