"""The checks of chapter 9."""

from collections import Counter

from wordlab import files
from wordlab.i18n import _
from wordlab.rack.values import LetterValues

from ..cases import string, strings
from ..checks import exercise
from ..trial import Trial


@exercise
def decode_text(trial: Trial) -> None:
    trial.forbid(files, "chardet", "charset_normalizer")
    # No two of these signs in Windows-1252 are valid UTF-8, or a byte-order mark.
    drawn = [string(trial.rng, "abc \néçãñü", range(1, 20)) for _case in trial.extra(5)]
    for text in ["lion", "été", "cœur à 5 €", "año\nniño", "", *drawn]:
        for encoding in ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"]:
            mark = "\ufeff" if encoding == "utf-16-be" else ""
            found = trial((mark + text).encode(encoding))
            trial.expect(
                not found.startswith("\ufeff"), _("The byte-order mark is not part of the text.")
            )
            trial.expect(found == text, _("Those bytes are {text!r}.", text=text))


@exercise
def ranked_words(trial: Trial) -> None:
    cases = [
        ("cat", "cat"),
        ("dog cat cat", "cat dog"),
        ("The cat saw the dog.", "the cat saw dog"),
        ("Yes, yes: no... no!NO? b2b", "no yes b"),
        ("el niño y el año 2027", "el niño y año"),
        ("", ""),
    ]
    for _case in trial.extra(10):
        words = trial.rng.choices(strings(trial.rng, "abéñ", 5), k=9)
        gaps = trial.rng.choices([" ", " ", ", ", "!", " 42 ", "7"], k=9)
        text = "".join(trial.rng.choice([w, w.title()]) + gap for w, gap in zip(words, gaps))
        cases.append((text, " ".join(word for word, _count in Counter(words).most_common())))
    for text, ranking in cases:
        found, right = list(trial(text)), ranking.split()
        trial.expect(
            sorted(found) == sorted(right), _("Give each word once: letters only, lower case.")
        )
        trial.expect(
            found == right, _("Most frequent first; on a tie, the one that the text has first.")
        )


@exercise
def parse_values(trial: Trial) -> None:
    trial.forbid(files, LetterValues)
    cases: list[tuple[str, dict[str, int] | None]] = [
        ("1 point: A", {"a": 1}),
        ("1 point: A, E\n2 points: D", {"a": 1, "e": 1, "d": 2}),
        ("13 pontos: Q,Z\n", {"q": 13, "z": 13}),
        ("8 puntos: Ñ, X\n\n1 punto: N", {"ñ": 8, "x": 8, "n": 1}),
        ("1 point: A, A", {"a": 1}),
        ("1 point: A, E\n2 points: a", None),
    ]
    for _case in trial.extra(15):
        rows = {n: trial.rng.sample("abcdefghijkñ", 2) for n in trial.rng.sample(range(2, 14), 3)}
        text = "\n".join(f"{n} points: {', '.join(row).upper()}" for n, row in rows.items())
        table = {letter: n for n, row in rows.items() for letter in row}
        cases.append((text, table if len(table) == 6 else None))
    for text, right in cases:
        wrong = _("That is not what the text says.") if right else _("One letter has two values.")
        trial.expect(trial(text) == right, wrong)
