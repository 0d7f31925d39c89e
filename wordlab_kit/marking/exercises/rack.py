"""The exercises of the best-word chapter."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from wordlab.i18n import _
from wordlab.lexicon import Lexicon
from wordlab.rack.solver import RackSolver
from wordlab.rack.values import LetterValues
from wordlab.text import without

from ..cases import string
from ..checks import exercise
from ..trial import Trial

_WORDS = (
    *("pe", "dor", "uva", "ovo", "asa", "pato", "dado", "rota"),
    *("ator", "fava", "vaso", "folga", "faixa", "porta", "batata"),
)


def _solver() -> RackSolver:
    return RackSolver(Lexicon(_WORDS), LetterValues.load("monta"))


def _rack(trial: Trial, word: str) -> str:
    """The letters of `word` and a few others, shuffled."""
    tiles = word + string(trial.rng, "".join(_WORDS), range(6))
    return "".join(trial.rng.sample(tiles, len(tiles)))


def _words(trial: Trial, count: int) -> list[str]:
    return [trial.rng.choice(_WORDS) for _case in trial.extra(count)]


@exercise
def leftover_tiles(trial: Trial) -> None:
    trial.forbid(without)
    for word, rack in [
        ("pe", "pe"),
        ("pe", "xpe"),
        ("uva", "folgauv"),
        ("pe", "peep"),
        ("dor", "adobrzd"),
        ("batata", "atyaibtata"),
        ("ovo", "o7vo!o"),
        *((word, _rack(trial, word)) for word in _words(trial, 20)),
    ]:
        answer, right = trial(word, rack), without(rack, word)
        trial.expect(isinstance(answer, str), _("The answer should be one string."))
        trial.expect(
            sorted(answer + word) == sorted(rack),
            _("The word and the leftovers together should hold exactly the tiles of the rack."),
        )
        trial.expect(
            answer == right,
            _("These are the right tiles in the wrong order. Which copy of a letter is played?"),
        )


@exercise
def best_with_bonus(trial: Trial) -> None:
    solver = _solver()
    words, values = [word for word, _points in solver.ranking()], solver.values
    for rack, bonus_at in [
        ("uva", 0),
        ("uva", 2),
        ("xz", 1),
        ("pe", 3),
        ("folgauv", 0),
        ("folgauv", 2),
        ("uvaso", 3),
        ("portad", 5),
        ("uvabatt", 2),
        ("portauv", 1),
        ("batatapor", 6),
        ("dadope", 1),
        *((_rack(trial, word), trial.rng.randint(0, 5)) for word in _words(trial, 40)),
    ]:
        answer = trial(rack, list(words), dict(values), bonus_at)
        best = solver.best(rack, bonus_at=bonus_at)
        if best.word is None:
            trial.expect(answer is None, _("No word fits this rack."))
            continue
        trial.expect(answer in solver.playable(rack), _("That is not a word that fits the rack."))
        points = solver.play(answer, rack, bonus_at=bonus_at).points
        trial.expect(points == best.points, _("With the bonus, another word scores more."))
        trial.expect(answer == best.word, _("Another word scores as much, and wins the tie."))

    # "ad" is behind by the highest tile value, so it draws level with its bonus, and is shorter.
    answer = trial("abcd", ["cbd", "ad"], {"a": 3, "b": 2, "c": 2, "d": 0}, 1)
    trial.expect(answer == "ad", _("Another word scores at least as much, and wins a tie."))

    # The winner lies behind 250 words that score a point more without the bonus, and that all fit.
    plain = ["".join(letters) for letters in product("aeiou", repeat=4)][:250]
    rack, worth = 4 * "aeiou" + "z", dict.fromkeys("aeiou", 1) | {"z": 3}
    trial.expect(trial(rack, [*plain, "z"], worth, 1) == "z", _("Another word scores more."))

    long = ["quiz", *map("".join, product("aeiou", repeat=7))]
    advice = _("Stop once no later word can catch up, and do not copy the ranking.")
    with trial.limit_work(5_000, advice):
        answer = trial("quizal", long, dict(values), 1)
    trial.expect(answer == "quiz", _("Another word scores more."))


@exercise
def words_with_blanks(trial: Trial) -> None:
    solver = _solver()
    for rack, blanks in [
        ("pe", 0),
        ("p", 1),
        ("", 2),
        ("pe", 1),
        ("ov", 1),
        ("rota", 0),
        ("rota", 1),
        ("da", 2),
        ("batat", 1),
        ("fvoa", 2),
        *((_rack(trial, word[1:]), trial.rng.randint(0, 3)) for word in _words(trial, 20)),
    ]:
        found = list(trial(_trie(_WORDS), rack, blanks))
        right = set(solver.playable(rack, blanks=blanks))
        for word in found:
            trial.expect(
                word in right, _("{word!r} cannot be made from these tiles and blanks.", word=word)
            )
        for word in sorted(right - set(found)):
            trial.expect(False, _("{word!r} can be made, and is missing.", word=word))
        trial.expect(
            len(found) == len(right),
            _("A word is listed twice. Is a blank ever needed while the real tile is there?"),
        )
    advice = _("Do not go down a branch that the tiles and blanks cannot pay for.")
    trie = _trie(Lexicon.load("en").common(10_000))
    with trial.limit_work(25_000, advice):
        found = list(trial(trie, "qzxs", 1))
    trial.expect("six" in found, _("{word!r} can be made, and is missing.", word="six"))


def _trie(words: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root
