"""The speller: right text that it spoils, and beside symspellpy its suggestions, time and memory.

The collected misspellings are other people's lists, none of them shipped: the reference set, the
dictionary of codespell, and the autocorrection tables of LibreOffice if it is installed. The
generated ones are random slips in the held-out word pairs. symspellpy's figures are in brackets.
To score another version's speller on the same cases too, put its checkout in `BASELINE`.
"""

import json
import os
import random
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import psutil
from rapidfuzz import distance, process
from symspellpy import SymSpell, Verbosity

from tools.bundle.sources import DEFAULT_WORK, Sources
from wordlab import bundled
from wordlab.lexicon import Lexicon
from wordlab.spelling import Speller
from wordlab.spelling.candidates import NearWords
from wordlab.text import fold

from .measure import compare, duration, timed
from .prose import works
from .spelling_cases import HABITS, MISPRINTS, RIGHT, WRITTEN

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT.parent / "shared" / "reference" / "spelling" / "spell-testset1.txt"
AUTOCORRECT = Path(os.environ.get("AUTOCORRECT", "/usr/lib/libreoffice/share/autocorr"))
SOURCES = Sources(Path(os.environ.get("WORDLAB_SOURCES", DEFAULT_WORK)))
BASELINE = os.environ.get("BASELINE")
Case = tuple[str | None, str, str]  # the word before, the typo, the word meant


class Score(NamedTuple):
    right: float  # the share of first suggestions
    seconds: float  # for a word


def written(language: str) -> list[Case]:
    entries = (entry.split(":") for entry in WRITTEN[language].split())
    return [(None, typo, word) for word, typos in entries for typo in typos.split(",")]


def habits(language: str) -> list[Case]:
    entries = (entry.split(":") for entry in HABITS[language].split())
    return [(None, typo, word.replace("_", " ")) for typo, word in entries]


def reference() -> list[Case]:
    entries = (line.split(":") for line in REFERENCE.read_text().splitlines())
    return [(None, typo, word) for word, typos in entries for typo in typos.split()]


def collected(lexicon: Lexicon, language: str) -> dict[str, list[Case]]:
    """Up to 1,500 entries of each list that turn a lower-case non-word into one word of ours."""
    lists = {}
    table = AUTOCORRECT / f"acor_{ {'en': 'en-US', 'pt': 'pt-BR'}.get(language, language) }.dat"
    if table.exists():
        blocks = ElementTree.fromstring(zipfile.Path(table, "DocumentList.xml").read_bytes())
        lists["LibreOffice"] = [[text for _, text in sorted(block.items())] for block in blocks]
    if language == "en":
        lines = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8").splitlines()
        lists["codespell"] = [line.split("->") for line in lines]

    def listed(word: str) -> bool:
        return word in lexicon and word in lexicon.spellings(word)

    found = {}
    for name, pairs in lists.items():
        cases: list[Case] = [
            (None, typo, word)
            for typo, word in pairs
            if typo.isalpha() and typo.islower() and listed(word) and not listed(typo)
        ]
        found[f"from {name}"] = random.Random(0).sample(cases, min(1500, len(cases)))
    return found


def is_hard(case: Case) -> bool:
    _, typo, word = case
    return distance.OSA.distance(fold(typo), fold(word)) >= 3


def generated(lexicon: Lexicon, language: str, count: int) -> list[Case]:
    """Held-out pairs whose second word is made a non-word by one edit, of any kind, anywhere."""
    rng = random.Random(0)
    rows = [line.split("\t") for line in bundled.lines(language, "pairs_held_out.tsv.gz")]
    rows = [row for row in rows if len(row[1]) > 2 and row[1] in lexicon]
    cases: list[Case] = []
    for before, word, _ in rng.choices(rows, [int(row[2]) for row in rows], k=3 * count):
        i, letter = rng.randrange(len(word) - 1), rng.choice("abcdefghijklmnopqrstuvwxyz")
        a, b = word[i], word[i + 1]
        typo = word[:i] + rng.choice([b, b + a, letter + b, a + letter + b]) + word[i + 2 :]
        if typo not in lexicon:
            cases.append((before, typo, word))
    return cases[:count]


def symspell(language: str) -> SymSpell:
    """symspellpy with its own English list. For the others it is given ours, in rank order."""
    peer = SymSpell()
    if language == "en":
        peer.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    else:
        ranked, unranked = bundled.word_list(language, play=True)
        for rank, word in enumerate(ranked + unranked):
            peer.create_dictionary_entry(word, 10**9 // (rank + 10))
    return peer


def score(cases: list[Case], suggest: Callable[[str, str | None], list[str]]) -> Score:
    start = time.process_time()
    found = [suggest(typo, before) for before, typo, _ in cases]
    seconds = time.process_time() - start
    first = [words[:1] == [word] for words, (_, _, word) in zip(found, cases)]
    return Score(sum(first) / len(cases), seconds / len(cases))


def versus(name: str, cases: list[Case], speller: Speller, peer: SymSpell) -> None:
    """One suggestion each, in CPU time: the best of five turns. Neither remembers its answers."""

    def ours(typo: str, _: str | None) -> list[str]:
        return speller.suggest(typo, k=1)

    def theirs(typo: str, _: str | None) -> list[str]:
        return [found.term for found in peer.lookup(typo, Verbosity.TOP)]

    turns = [(score(cases, ours), score(cases, theirs)) for _ in range(5)]
    we, they = (min(scores) for scores in zip(*turns))
    mended = sum(speller.correct(typo) == word for _, typo, word in cases) / len(cases)
    wrong = sum(speller.correct(typo) not in (typo, word) for _, typo, word in cases) / len(cases)
    print(
        f"  {len(cases):,} {name}: {we.right:.1%} right ({they.right:.1%}), "
        f"{mended:.1%} mended, {wrong:.1%} miscorrected, "
        f"{duration(we.seconds)} a word ({duration(they.seconds)}), "
        f"{we.seconds / they.seconds:.1f} times as long (target: at most 2)"
    )


def baseline(language: str, expression: str, inputs: object) -> Any:
    """The value of an expression of `speller` and `inputs`, by the wordlab in `BASELINE`."""
    code = (
        "import json, sys, wordlab\n"
        f"speller, inputs = wordlab.Speller.load({language!r}), json.load(sys.stdin)\n"
        f"print(json.dumps({expression}))"
    )
    command = [sys.executable, "-c", code]  # which imports from the working folder first
    return json.loads(
        subprocess.check_output(command, input=json.dumps(inputs), cwd=BASELINE, text=True)
    )


def baseline_on_misspellings(language: str, sets: dict[str, list[Case]]) -> None:
    typos = [typo for cases in sets.values() for _, typo, _ in cases]
    answers = baseline(
        language, "{t: [speller.suggest(t), speller.correct(t)] for t in inputs}", typos
    )
    for name, cases in sets.items():
        right = sum(answers[typo][0][:1] == [word] for _, typo, word in cases) / len(cases)
        mended = sum(answers[typo][1] == word for _, typo, word in cases) / len(cases)
        wrong = sum(answers[typo][1] not in (typo, word) for _, typo, word in cases) / len(cases)
        print(
            f"  baseline, {name}: {right:.1%} right, {mended:.1%} mended, {wrong:.1%} miscorrected"
        )


def start_up(build: str) -> tuple[float, float]:
    """The seconds and the resident MB that the expression `build` takes in a new process."""
    code = f"from benchmarks.bench_spelling import *; report_cost(lambda: {build})"
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()
    return float(seconds), float(megabytes)


def report_cost(build: Callable[[], object]) -> None:
    before = resident_mb()
    start = time.process_time()
    _built = build()
    print(time.process_time() - start, resident_mb() - before)


def resident_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def ready(language: str) -> Speller:
    """A speller that has answered once, so that nothing is left to build."""
    speller = Speller.load(language)
    speller.suggest("zxqjkwvprtm")  # so far from any word that every search is made
    return speller


def measure(language: str) -> None:
    print(f"\n{language}")
    (ours, our_mb), (theirs, their_mb) = (
        start_up(f"{f}({language!r})") for f in ("ready", "symspell")
    )
    compare("  start-up", ours, "symspellpy", theirs)
    print(f"  memory: {our_mb:.0f} MB, symspellpy {their_mb:.0f} MB")
    speller, peer = ready(language), symspell(language)
    source = Lexicon.load(language, play=False)
    real = collected(source, language)
    if language == "en" and REFERENCE.exists():
        real["from Norvig"] = reference()
    hard = [case for cases in real.values() for case in cases if is_hard(case)]
    slips = generated(source, language, 1000)
    sets = {"model-written": written(language), "habits": habits(language), "generated": slips}
    sets |= real
    if len(hard) > 20:
        sets["of those collected, three edits away or more"] = hard
    for name, cases in sets.items():
        versus(name, cases, speller, peer)
    if BASELINE:
        baseline_on_misspellings(language, sets)
    in_context = score(slips, lambda typo, before: speller.suggest(typo, before=before, k=1))
    print(f"  generated, given the word before: {in_context.right:.1%} right")
    on_right_text(speller, language)
    if language == "fr":
        against_a_scan(speller, [typo for _, typo, _ in written(language)])


def on_right_text(speller: Speller, language: str) -> None:
    """The words that `correct` changes. All count as spoilt but the labelled misprints."""
    misprints = set(MISPRINTS[language].split())
    words = changed = spoilt = 0
    texts = works(SOURCES, language)
    for name, text in texts.items():
        count = len(re.findall(r"[^\W\d]+", text))
        changes = [found.word for found in speller.corrections(text)]
        wrong = sum(word not in misprints for word in changes)
        print(f"  {name}: {1000 * wrong / count:.2f} words in 1,000 spoilt")
        words, changed, spoilt = words + count, changed + len(changes), spoilt + wrong
    print(
        f"  all {words:,} words: {1000 * changed / words:.2f} in 1,000 changed, "
        f"{1000 * spoilt / words:.2f} spoilt (target: under 1)"
    )
    if BASELINE:
        expression = "sum(len(speller.corrections(text)) for text in inputs)"
        changed = baseline(language, expression, list(texts.values()))
        print(f"  baseline: {1000 * changed / words:.2f} in 1,000 changed")
    cases = RIGHT[language].split()
    wrong = sum(speller.correct(case) != case for case in cases)
    print(f"  {len(cases)} right words of difficult kinds: {wrong} spoilt")


def against_a_scan(speller: Speller, typos: list[str]) -> None:
    """The index against measuring the distance to every word, for the same candidates."""
    lexicon = speller.lexicon
    folded, index = [lexicon.fold(typo) for typo in typos], NearWords(lexicon)

    def scan(typo: str) -> dict[str, int]:
        found = process.extract(
            typo, lexicon.words, scorer=distance.OSA.distance, score_cutoff=2, limit=None
        )
        return {word: int(edits) for word, edits, _ in found}

    slow, expected = timed(lambda: [scan(typo) for typo in folded], repeat=1)
    fast, found = timed(lambda: [index.within(typo, 2) for typo in folded])
    assert found == expected
    whole, _ = timed(lambda: [speller.suggest(typo) for typo in typos])
    compare("  the words two edits away", fast / len(typos), "a scan", slow / len(typos))
    compare("  a ranked suggestion", whole / len(typos), "a scan alone", slow / len(typos), 5)


def main() -> None:
    for language in sys.argv[1:] or ("en", "fr", "pt"):
        measure(language)


if __name__ == "__main__":
    main()
