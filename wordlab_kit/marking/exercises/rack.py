"""The exercises of the best-word chapter."""

from collections.abc import Iterable, Iterator
from typing import Any

from wordlab.i18n import _
from wordlab.lexicon import Lexicon
from wordlab.rack.solver import RackSolver
from wordlab.rack.values import LetterValues
from wordlab.text import without

from ..checks import exercise
from ..trial import Trial

_WORDS = (
    *("pe", "dor", "uva", "ovo", "asa", "pato", "dado", "rota"),
    *("ator", "fava", "vaso", "folga", "faixa", "porta", "batata"),
)


def _solver() -> RackSolver:
    return RackSolver(Lexicon(_WORDS), LetterValues.load("monta"))


@exercise
def leftover_tiles(trial: Trial) -> None:
    for word, rack in [
        ("pe", "pe"),
        ("pe", "xpe"),
        ("uva", "folgauv"),
        ("pe", "peep"),
        ("dor", "adobrzd"),
        ("batata", "atyaibtata"),
        ("ovo", "o7vo!o"),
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


class _Ranking(list[str]):
    """A list that notes how far it has been read."""

    deepest = 0

    def __iter__(self) -> Iterator[str]:
        return (self[place] for place in range(len(self)))

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        read = range(len(self))[place]
        self.deepest = max(
            self.deepest, 1 + max(read if isinstance(read, range) else [read], default=0)
        )
        return found

    def __deepcopy__(self, memo: object) -> "_Ranking":
        return self  # a trial copies lists, and a copy would keep the count to itself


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
        ("rota", 1),
        ("uvaso", 3),
        ("portad", 5),
        ("uvabatt", 2),
        ("portauv", 1),
        ("batatapor", 6),
        ("dadope", 1),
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

    long = _Ranking(["quiz", *sorted(a + b + c for a in "aeiou" for b in "lnrst" for c in "aeiou")])
    trial.expect(trial("quizal", long, dict(values), 1) == "quiz", _("Another word scores more."))
    trial.expect(
        long.deepest < len(long) // 2,
        _(
            "Right, but it read {read} words of {total}. Stop once none can catch up.",
            read=long.deepest,
            total=len(long),
        ),
    )
    trial.forbid([RackSolver], _("Write it yourself, without the engine."))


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
    ]:
        found = list(trial(_trie(_WORDS), rack, blanks))
        right = set(solver.playable(rack, blanks=blanks))
        for word in found:
            trial.expect(
                word in right, _("{word!r} cannot be made from these tiles and blanks.", word=word)
            )
        trial.expect(set(found) == right, _("At least one word that can be made is missing."))
        trial.expect(
            len(found) == len(right),
            _("A word is listed twice. Is a blank ever needed while the real tile is there?"),
        )
    trial(_trie(Lexicon.load("en").common(10_000)), "qzx", 1)
    trial.limit_work(15_000, _("Do not go down a branch that the tiles and blanks cannot pay for."))


def _trie(words: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return root
