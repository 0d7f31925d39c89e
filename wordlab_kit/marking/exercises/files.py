"""The checks of chapter 9."""

from wordlab import files
from wordlab.i18n import _

from ..checks import exercise
from ..trial import Trial


@exercise
def decode_text(trial: Trial) -> None:
    for text in ["lion", "été", "cœur à 5 €", "año\nniño", ""]:
        for encoding in ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"]:
            mark = "\ufeff" if encoding == "utf-16-be" else ""
            found = trial((mark + text).encode(encoding))
            trial.expect(
                not found.startswith("\ufeff"), _("The byte-order mark is not part of the text.")
            )
            trial.expect(found == text, _("Those bytes are {text!r}.", text=text))
    trial.forbid([files, "chardet"], _("Write it yourself, without wordlab's readers."))


@exercise
def ranked_words(trial: Trial) -> None:
    cases = [
        ("cat", "cat"),
        ("dog cat cat", "cat dog"),
        ("The cat saw the dog.", "the cat saw dog"),
        ("Yes, yes: no... no! NO?", "no yes"),
        ("el niño y el año 2027", "el niño y año"),
        ("", ""),
    ]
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
    cases: list[tuple[str, dict[str, int] | None]] = [
        ("1 point: A", {"a": 1}),
        ("1 point: A, E\n2 points: D", {"a": 1, "e": 1, "d": 2}),
        ("13 pontos: Q,Z\n", {"q": 13, "z": 13}),
        ("8 puntos: Ñ, X\n\n1 punto: N", {"ñ": 8, "x": 8, "n": 1}),
        ("1 point: A, A", {"a": 1}),
        ("1 point: A, E\n2 points: a", None),
    ]
    for text, right in cases:
        wrong = _("That is not what the text says.") if right else _("One letter has two values.")
        trial.expect(trial(text) == right, wrong)
