"""Marks that go by a measure."""

from collections.abc import Callable, Mapping

from wordlab.i18n import _

from ..trial import Trial


def award_tier(
    trial: Trial,
    work: float,
    tiers: Mapping[int, int],
    least: int,
    advice: Callable[[int], str] = lambda n: _("More marks need at most {n}%.", n=n),
    luck: float = 1,
) -> None:
    """Give the most marks whose limit in `tiers` is at least `work`, or else `least`.

    An unlucky draw can multiply the work by `luck`.
    """

    def marks_for(work: float) -> int:
        return max((marks for marks, limit in tiers.items() if work <= limit), default=least)

    marks = marks_for(work)
    higher = min((more for more in tiers if more > marks), default=0)
    trial.award(marks, advice(tiers[higher]) if higher else "", with_luck=marks_for(work / luck))


def award_share(trial: Trial, share: float, tiers: list[float], luck: float) -> None:
    """Give a mark for each of the `tiers` that `share` reaches. A draw can take `luck` from it."""
    marks = sum(share >= tier for tier in tiers)
    if marks < len(tiers):
        advice = _("The next mark needs {share:.0%}.", share=tiers[marks])
        trial.award(marks, advice, with_luck=sum(share + luck >= tier for tier in tiers))
