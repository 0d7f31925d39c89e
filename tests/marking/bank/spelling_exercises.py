"""Answers to the exercises of chapter 3."""

from collections import Counter
from functools import partial
from itertools import pairwise, product

from rapidfuzz.distance import OSA

from .answers import right, wrong


def edits(word, alphabet, *, itself=False, swaps=True, at_end=True):
    places = range(len(word))
    found = [word[:i] + new + word[i + 1 :] for i in places for new in ["", *alphabet]]
    found += [word[:i] + new + word[i:] for i in range(len(word) + at_end) for new in alphabet]
    if swaps:
        found += [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in places[:-1]]
    return [string for string in found if itself or string != word]


def confusions(pairs, *, any_length=False, any_number=False, step=1):
    found = []
    for typo, word in pairs:
        places = [pair[::step] for pair in zip(word, typo) if len(set(pair)) == 2]
        if (any_length or len(typo) == len(word)) and (any_number or len(places) == 1):
            found += places
    return {pair: found.count(pair) for pair in found}


def word_pairs(sentences, *, start=("",), case=str.lower, gap=None):
    return sum((Counter(pairwise([*start, *case(s).split(gap)])) for s in sentences), Counter())


def cased(typo, word, *, shortest=2, first=str.capitalize):
    if typo == typo.upper() and len(typo) >= shortest:
        return word.upper()
    return first(word) if typo[0].isupper() else word


def by_testing(word, alphabet):
    sizes = range(max(len(word) - 1, 0), len(word) + 2)
    texts = ["".join(letters) for size in sizes for letters in product(alphabet, repeat=size)]
    return {text for text in texts if OSA.distance(text, word) == 1}


RIGHT = [
    ("one_edit_strings", edits),
    ("letter_confusions", confusions),
    ("count_word_pairs", word_pairs),
    ("copy_case", cased),
]
WRONG = [
    ("one_edit_strings", by_testing, "without rapidfuzz"),
    (
        "copy_case",
        lambda typo, w: w if typo.islower() else cased(typo[0].upper() + typo[1:], w),
        "not the case",
    ),
    ("one_edit_strings", partial(edits, itself=True), "itself"),
    ("one_edit_strings", partial(edits, swaps=False), "as long as"),
    ("one_edit_strings", partial(edits, at_end=False), "longer than"),
    ("one_edit_strings", lambda word, _: edits(word, "abc"), "not one edit away"),
    ("one_edit_strings", lambda word, _: None, "kind of value"),
    ("letter_confusions", partial(confusions, any_length=True), "one length"),
    ("letter_confusions", partial(confusions, any_number=True), "exactly one place"),
    ("letter_confusions", partial(confusions, step=-1), "meant, typed"),
    ("letter_confusions", lambda pairs: confusions(set(pairs)), "every time"),
    ("count_word_pairs", partial(word_pairs, start=()), "first word"),
    ("count_word_pairs", partial(word_pairs, case=str), "lower-case"),
    ("count_word_pairs", partial(word_pairs, gap=" "), "not a pair"),
    ("count_word_pairs", lambda lines: word_pairs([" ".join(lines)]), "one sentence"),
    ("count_word_pairs", lambda lines: dict.fromkeys(word_pairs(lines), 1), "every time"),
    ("count_word_pairs", lambda lines: list(word_pairs(lines)), "dictionary"),
    ("copy_case", partial(cased, shortest=1), "not the case"),
    ("copy_case", partial(cased, first=str.title), "not the case"),
    ("copy_case", lambda typo, word: cased(typo, word)[: len(typo)], "Only the case"),
]
BANK = [right(*entry) for entry in RIGHT] + [wrong(*entry) for entry in WRONG]
