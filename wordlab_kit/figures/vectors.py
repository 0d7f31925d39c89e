"""Chapter 5's drawings of real words: a map, a bootstrap, and lengths against cosines."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.vectors import Vectors

from .vectors_plane import BLUE, ORANGE, PALE_BLUE, PALE_ORANGE

MARKERS = "os^DvPX"  # one for each family
MOST_WORDS, MOST_CLUES = 50, 10
ANSWERS = 10


def typed_words(vectors: Vectors, text: str) -> list[str]:
    """The different words of a text box, as the vectors spell them."""
    return list(dict.fromkeys(map(vectors.vocabulary.spelling, text.replace(",", " ").split())))


def typed_families(vectors: Vectors, text: str) -> dict[str, int]:
    """The words of a text box, each with the number of its line."""
    lines = [words for line in text.splitlines() if (words := typed_words(vectors, line))]
    family = {word: number for number, words in enumerate(lines) for word in words}
    if len(lines) > len(MARKERS) or not 3 <= len(set(map(vectors.key, family))) <= MOST_WORDS:
        message = _(
            "Type from 3 to {words} different words, on {lines} lines at most.",
            words=MOST_WORDS,
            lines=len(MARKERS),
        )
        raise WordlabError(message)
    return family


def typed_riddle(vectors: Vectors, clue_text: str, target_text: str) -> tuple[list[str], str]:
    """The clues and the target in two text boxes."""
    clues, targets = typed_words(vectors, clue_text), typed_words(vectors, target_text)
    if not 1 <= len(clues) <= MOST_CLUES or len(targets) != 1:
        raise WordlabError(_("Type from 1 to {most} clues, and one target.", most=MOST_CLUES))
    (target,) = targets
    if target in clues:
        raise WordlabError(_("{word!r} is the target itself. Give another word.", word=target))
    if not vectors.can_answer(target):
        raise WordlabError(_("{word!r} can only be a clue. Choose another target.", word=target))
    return clues, target


def draw_families(
    figure: Figure,
    family: Mapping[str, int],
    places: np.ndarray,
    nearest: Mapping[str, str],
    kept: float,
) -> str:
    """Each word at its row of `places`, joined to its `nearest` word in the whole space."""
    figure.set_size_inches(7.5, 3.9)
    axes = figure.add_subplot(xlim=(-0.9, 0.9), ylim=(-0.75, 0.75), xticks=[], yticks=[])
    axes.set(xlabel=_("First principal direction"), ylabel=_("Second principal direction"))
    places = places * np.where(places[0] > 0, -1, 1)  # a direction's sign is arbitrary
    places /= max(1, np.max(abs(places) / [0.72, 0.68]))  # shrink, if a word would be off the map
    place = dict(zip(family, places))
    strays = [word for word in family if family[nearest[word]] != family[word]]
    links = [(place[word], place[nearest[word]]) for word in family]
    axes.add_collection(LineCollection(links, colors="0.7", linewidths=1, zorder=1))
    for number, marker in enumerate(MARKERS):
        members = places[[family[word] == number for word in family]]
        axes.plot(*members.T, marker, color=f"C{number}", markersize=5)
    _label_apart(axes, place)
    return _(
        "The map keeps {kept:.0%} of the variation. Nearest to a word of another family: {words}.",
        kept=kept,
        words=", ".join(f"{word} → {nearest[word]}" for word in strays) or _("none"),
    )


def _label_apart(axes: Axes, place: Mapping[str, np.ndarray]) -> None:
    """Write each word beside its point, on the side where it covers least."""
    letter, line = 0.017, 0.056  # their sizes, in the axes' units
    taken = [Bbox.from_bounds(x - 0.01, y - 0.02, 0.02, 0.04) for x, y in place.values()]
    for word, (x, y) in place.items():
        width = letter * len(word)
        sides = [
            Bbox.from_bounds(left, y + line * (up - 0.5), width, line)
            for up in (0, 0.8, -0.8, 1.6, -1.6)
            for left in (x + 0.025, x - 0.025 - width)
        ]
        taken.append(box := min(sides, key=lambda side: side.count_overlaps(taken)))
        axes.text(box.x0 + width / 2, box.y0 + line / 2, word, size=9, ha="center", va="center")


def draw_bootstrap(
    figure: Figure, gaps: np.ndarray, low: float, high: float, seen: float, size: int
) -> str:
    """The resampled `gaps`, in points, with their interval and the gap that was `seen`."""
    figure.set_size_inches(7.5, 3.2)
    axes = figure.add_subplot(xlim=(-20, 45), ylim=(0, 1.3), yticks=[])
    axes.set(xlabel=_("Cosine's lead, in percentage points"), ylabel=_("Resamplings"))
    values, counts = np.unique(gaps.round(6), return_counts=True)
    heights = counts / counts.max()
    axes.fill_between(values, heights, step="mid", color=PALE_BLUE)
    inside = (low - 1e-6 <= values) & (values <= high + 1e-6)
    axes.fill_between(values[inside], heights[inside], step="mid", color=BLUE)
    axes.errorbar(
        seen, 1.1, xerr=[[max(seen - low, 0)], [max(high - seen, 0)]], fmt="ko", capsize=5
    )
    axes.axvline(0, color=ORANGE, linestyle="--")
    axes.text(-1, 1.22, _("← Distance is better"), ha="right")
    axes.text(1, 1.22, _("Cosine is better →"))
    facts = _(
        "On {size:,} triples, cosine's lead is {seen:z.1f} points. "
        "The 95% interval: {low:z.1f} to {high:z.1f}.",
        size=size,
        seen=seen,
        low=low,
        high=high,
    )
    verdict = _("It holds 0: we cannot tell.") if low <= 0 <= high else _("It does not hold 0.")
    return f"{facts} {verdict}"


def draw_lengths(
    figure: Figure,
    vectors: Vectors,
    riddle: tuple[Sequence[str], str],
    lengths: np.ndarray,
    cosines: np.ndarray,
    nearness: np.ndarray,
    reach: float,
) -> str:
    """Every word by length and cosine. `nearness` is its Euclidean score for a point of length
    `reach`. Each measure's ten answers lie above its line.
    """
    clues, target = riddle
    others = np.delete(np.arange(len(vectors)), vectors.vocabulary.own_rows(clues))
    by_angle, by_distance = (others[np.argsort(-scores[others])] for scores in (cosines, nearness))
    row = vectors.words.index(target)
    figure.set_size_inches(7.5, 3.9)
    axes, table = figure.subplots(1, 2, width_ratios=[6, 5])
    sizes = np.geomspace(0.95 * lengths.min(), 1.05 * lengths.max(), 100)
    ticks = np.unique(sizes[5::18].round().astype(int))
    axes.set(xscale="log", xlim=(sizes[0], sizes[-1]), ylim=(0, 1))
    axes.set(xlabel=_("Length of the word's vector"), ylabel=_("Cosine to the clues"))
    axes.set_xticks(ticks, map(str, ticks))
    axes.minorticks_off()
    axes.plot(lengths[others], cosines[others], ".", color="0.6", markersize=2, markeredgewidth=0)

    # The words as near as the tenth: length × reach × cosine − length² / 2 is the same for all.
    border = (nearness[by_distance[ANSWERS - 1]] + sizes**2 / 2) / (sizes * reach)
    axes.fill_between(sizes, border, 2, where=border < 2, color=PALE_ORANGE, zorder=0)
    axes.plot(sizes, border, color=ORANGE)
    axes.axhline(cosines[by_angle[ANSWERS - 1]], color=BLUE, linestyle="--")
    ring: dict[str, Any] = {"color": BLUE, "fillstyle": "none", "markersize": 8}
    axes.plot(lengths[by_angle[:ANSWERS]], cosines[by_angle[:ANSWERS]], "o", **ring)
    axes.plot(lengths[by_distance[:ANSWERS]], cosines[by_distance[:ANSWERS]], "^", c=ORANGE, ms=4)
    axes.plot(lengths[row], cosines[row], "*", color="#F0E442", markeredgecolor="black", ms=13)

    table.set_axis_off()
    columns = [(0, _("○ Cosine"), BLUE, by_angle), (0.5, _("▲ Distance"), ORANGE, by_distance)]
    for left, heading, colour, order in columns:
        names = [vectors.words[r] + " ★" * int(r == row) for r in order[:ANSWERS]]
        table.text(left, 1, heading, color=colour, weight="bold", va="top")
        for line, name in enumerate(names, 1):
            table.text(left, 0.95 - 0.093 * line, name, size=9, clip_on=True)

    sentence = _(
        "Rank of {target}: {first:,} by cosine, {second:,} by distance. "
        "Mean length of the ten answers: {angle:.1f} by cosine, {distance:.1f} by distance.",
        target=target,
        first=by_angle.tolist().index(row) + 1,
        second=by_distance.tolist().index(row) + 1,
        angle=lengths[by_angle[:ANSWERS]].mean(),
        distance=lengths[by_distance[:ANSWERS]].mean(),
    )
    borrowed = [
        _("{word} is read as {other}.", word=clue, other=other)
        for clue in clues
        if (other := vectors.stand_in(clue))
    ]
    return " ".join([sentence, *borrowed])
