"""Checks for the exercises of chapter 3, on spelling."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise, product
from typing import Any

from rapidfuzz.distance import OSA

from wordlab.i18n import _

from ..checks import exercise
from ..trial import Trial


@exercise
def one_edit_strings(trial: Trial) -> None:
    for word, alphabet in [("a", "ab"), ("ab", "ab"), ("", "xy"), ("too", "ot"), ("cats", "acstu")]:
        sizes = range(max(len(word) - 1, 0), len(word) + 2)
        strings = ("".join(letters) for size in sizes for letters in product(alphabet, repeat=size))
        expected = {string for string in strings if OSA.distance(word, string) == 1}
        found = set(trial(word, alphabet))
        trial.expect(word not in found, _("The word itself is no edit away."))
        for string in sorted(found - expected, key=repr):
            trial.expect(
                False, _("{string!r} is not one edit away with these letters.", string=string)
            )
        for string in sorted(expected - found):
            missing = {
                -1: _("A string shorter than the word is missing. Try both ends of the word."),
                0: _("A string as long as the word is missing. Try both ends of the word."),
                1: _("A string longer than the word is missing. Try both ends of the word."),
            }
            trial.expect(False, missing[len(string) - len(word)])
    trial("plan", "abcdelnp")
    trial.limit_work(5_000, _("Make each edit in turn: do not test every possible string."))


@exercise
def letter_confusions(trial: Trial) -> None:
    cases: list[tuple[list[tuple[str, str]], dict[tuple[str, str], int]]] = [
        ([("cet", "cat")], {("a", "e"): 1}),
        ([], {}),
        ([("cet", "cat"), ("het", "hat"), ("pan", "pen")], {("a", "e"): 2, ("e", "a"): 1}),
        ([("form", "from"), ("kat", "cat")], {("c", "k"): 1}),
        ([("cets", "cat"), ("do", "dig"), ("cat", "cat"), ("dok", "dog")], {("g", "k"): 1}),
        ([("bad", "bed"), ("bad", "bed")], {("e", "a"): 2}),
    ]
    for pairs, expected in cases:
        found = _counts(trial, trial(pairs))
        backwards = {(typed, meant): count for (meant, typed), count in expected.items()}
        trial.expect(found == expected or found != backwards, _("A key is (meant, typed)."))
        trial.expect(
            found.keys() <= expected.keys(),
            _("Count a pair only if its words have one length and differ in exactly one place."),
        )
        trial.expect(found == expected, _("A confusion is missing, or is not counted every time."))


@exercise
def count_word_pairs(trial: Trial) -> None:
    for sentences in (
        ["go"],
        ["the cat"],
        [],
        ["the cat", "the dog"],
        ["The cat saw the cat", "", "no  no no"],
    ):
        expected = Counter(pair for s in sentences for pair in pairwise(["", *s.lower().split()]))
        found = _counts(trial, trial(sentences))
        for pair in sorted(found.keys() - expected.keys(), key=repr):
            trial.expect(
                False, _("{pair!r} is not a pair of lower-case words of one sentence.", pair=pair)
            )
        starts = all(pair in found for pair in expected if not pair[0])
        trial.expect(starts, _('The first word of each sentence comes after "".'))
        trial.expect(found == expected, _("A pair is missing, or is not counted every time."))


@exercise
def copy_case(trial: Trial) -> None:
    for typo, word, expected in [
        ("teh", "the", "the"),
        ("Teh", "the", "The"),
        ("TEH", "the", "THE"),
        ("WICH", "which", "WHICH"),
        ("Untill", "until", "Until"),
        ("Ecole", "école", "École"),
        ("Dont", "don't", "Don't"),
        ("U", "you", "You"),
        ("TEh", "the", "The"),
    ]:
        found = trial(typo, word)
        trial.expect(found.lower() == word, _("Only the case of the word may change."))
        trial.expect(found == expected, _("That is not the case that the task gives to this typo."))


def _counts(trial: Trial, answer: Any) -> dict[Any, int]:
    trial.expect(isinstance(answer, Mapping), _("Return a dictionary or a Counter."))
    return {key: count for key, count in answer.items() if count}
