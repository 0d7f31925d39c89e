"""Checks for the exercises of chapter 3, on spelling."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise, product
from typing import Any

from rapidfuzz.distance import OSA

from wordlab.i18n import _
from wordlab.text import differences

from ..cases import english, string, strings
from ..checks import exercise
from ..trial import Trial


@exercise
def one_edit_strings(trial: Trial) -> None:
    cases = [("a", "ab"), ("ab", "ab"), ("", "xy"), ("too", "ot"), ("cats", "acstu")]
    for _case in trial.extra(10):
        alphabet = "".join(trial.rng.sample("abcdefgh", 3))
        cases.append((string(trial.rng, alphabet), alphabet))
    for word, alphabet in cases:
        sizes = range(max(len(word) - 1, 0), len(word) + 2)
        texts = ("".join(letters) for size in sizes for letters in product(alphabet, repeat=size))
        expected = {text for text in texts if OSA.distance(word, text) == 1}
        found = set(trial(word, alphabet))
        trial.expect(word not in found, _("The word itself is no edit away."))
        for text in sorted(found - expected, key=repr):
            trial.expect(
                False, _("{string!r} is not one edit away with these letters.", string=text)
            )
        for text in sorted(expected - found):
            missing = {
                -1: _("A string shorter than the word is missing. Try both ends of the word."),
                0: _("A string as long as the word is missing. Try both ends of the word."),
                1: _("A string longer than the word is missing. Try both ends of the word."),
            }
            trial.expect(False, missing[len(text) - len(word)])
    with trial.limit_work(10_000, _("Make each edit in turn: do not test every possible string.")):
        found = set(trial("plan", "abcdelnp"))
    trial.expect({"plane", "pan", "clan"} <= found, _("A string is missing."))


@exercise
def letter_confusions(trial: Trial) -> None:
    cases = [
        [("cet", "cat")],
        [],
        [("cet", "cat"), ("het", "hat"), ("pan", "pen")],
        [("form", "from"), ("kat", "cat")],
        [("cets", "cat"), ("do", "dig"), ("cat", "cat"), ("dok", "dog")],
        [("bad", "bed"), ("bad", "bed")],
    ]
    for _case in trial.extra(15):
        words = strings(trial.rng, "aek", 8, range(2, 4))
        cases.append(list(zip(trial.rng.choices(words, k=8), trial.rng.choices(words, k=8))))
    for pairs in cases:
        expected = Counter(
            (meant, typed)
            for typo, word in pairs
            if len(typo) == len(word) and differences(typo, word) == 1
            for meant, typed in zip(word, typo)
            if meant != typed
        )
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
    cases = [
        ["go"],
        ["the cat"],
        [],
        ["the cat", "the dog"],
        ["The cat saw the cat", "", "no  no no"],
    ]
    for _case in trial.extra(10):
        words = [*trial.rng.sample(english(500), 3), "The", "the"]
        cases.append([" ".join(trial.rng.choices(words, k=size)) for size in (2, 1, 6)])
    for sentences in cases:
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
    cases = [
        ("teh", "the", "the"),
        ("Teh", "the", "The"),
        ("tEH", "the", "the"),
        ("WICH", "which", "WHICH"),
        ("Untill", "until", "Until"),
        ("Ecole", "école", "École"),
        ("Dont", "don't", "Don't"),
        ("U", "you", "You"),
        ("TEh", "the", "The"),
    ]
    for _case in trial.extra(5):
        word, typo = trial.rng.choice(english(2_000)), string(trial.rng, "aeirst", range(2, 8))
        cases.append((typo, word, word))
        cases.append((typo.capitalize(), word, word.capitalize()))
        cases.append((typo.upper(), word, word.upper()))
    for typo, word, expected in cases:
        found = trial(typo, word)
        trial.expect(found.lower() == word, _("Only the case of the word may change."))
        trial.expect(found == expected, _("That is not the case that the task gives to this typo."))


def _counts(trial: Trial, answer: Any) -> dict[Any, int]:
    trial.expect(isinstance(answer, Mapping), _("Return a dictionary or a Counter."))
    return {key: count for key, count in answer.items() if count}
