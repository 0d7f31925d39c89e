"""The checks of chapter 9."""

from ..checks import exercise
from ..trial import Trial


@exercise
def decode_text(run: Trial) -> None:
    for text in ["lion", "été", "cœur à 5 €", "año\nniño", ""]:
        for encoding in ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"]:
            mark = "\ufeff" * (encoding == "utf-16-be")
            found = run((mark + text).encode(encoding))
            run.expect(
                not found.startswith("\ufeff"), "The byte-order mark is not part of the text."
            )
            run.expect(found == text, f"Those bytes are {text!r}.")


@exercise
def ranked_words(run: Trial) -> None:
    cases = [
        ("cat", "cat"),
        ("dog cat cat", "cat dog"),
        ("The cat saw the dog.", "the cat saw dog"),
        ("Yes, yes: no... no! NO?", "no yes"),
        ("el niño y el año 2027", "el niño y año"),
        ("", ""),
    ]
    for text, ranking in cases:
        found, right = list(run(text)), ranking.split()
        run.expect(sorted(found) == sorted(right), "Give each word once: letters only, lower case.")
        run.expect(
            found == right, "Most frequent first; on a tie, the one that the text has first."
        )


@exercise
def parse_values(run: Trial) -> None:
    cases: list[tuple[str, dict[str, int] | None]] = [
        ("1 point: A", {"a": 1}),
        ("1 point: A, E\n2 points: D", {"a": 1, "e": 1, "d": 2}),
        ("13 pontos: Q,Z\n", {"q": 13, "z": 13}),
        ("8 puntos: Ñ, X\n\n1 punto: N", {"ñ": 8, "x": 8, "n": 1}),
        ("1 point: A, A", {"a": 1}),
        ("1 point: A, E\n2 points: a", None),
    ]
    for text, right in cases:
        complaint = "That is not what the text says." if right else "One letter has two values."
        run.expect(run(text) == right, complaint)
