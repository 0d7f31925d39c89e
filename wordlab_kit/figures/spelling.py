"""The drawings of chapter 3: the table of edits, a test of prices, and the candidates' costs."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from wordlab.errors import WordlabError
from wordlab.i18n import _, local
from wordlab.text import fold, is_letters

BLUE, PALE_BLUE, ORANGE, YELLOW = "#0072B2", "#CDE6F5", "#D55E00", "#F5D58C"
MOST_LETTERS = 14
MOST_COST = 32  # the end of the axis of costs

Cell = tuple[int, int]
Ways = Mapping[Cell, Sequence[tuple[Cell, float]]]  # into each cell: from where, at what price


def typed_word(text: str) -> str:
    """The word of a text box, folded. It may be empty."""
    word = fold(text).strip()
    if (word and not is_letters(word)) or len(word) > MOST_LETTERS:
        raise WordlabError(_("Type one word, of at most {most} letters.", most=MOST_LETTERS))
    return word


def draw_table(
    figure: Figure, meant: str, typed: str, table: Mapping[Cell, float], ways: Ways, cell: Cell
) -> str:
    """The table with a cheapest path, the ways into one `cell`, and the words lined up."""
    rows, columns = len(meant), len(typed)
    cell = min(cell[0], rows), min(cell[1], columns)
    path = [(rows, columns)]
    while path[0] != (0, 0):
        path.insert(0, min(ways[path[0]], key=lambda way: table[way[0]] + way[1])[0])

    grid, side = figure.subplots(1, 2, width_ratios=[1, 1.1])
    size = max(rows, columns, 5)
    shades = np.zeros((rows + 1, columns + 1))
    shades[tuple(zip(*path))] = 1
    shades[cell] = 2
    colours = ListedColormap(["white", PALE_BLUE, YELLOW])
    grid.set_axis_off()
    grid.pcolormesh(*_borders(columns, rows), shades, cmap=colours, vmin=0, vmax=2, ec="0.8", lw=1)
    grid.set(xlim=(-1.7, size + 0.6), ylim=(size + 0.6, -1.7))
    centred: dict[str, Any] = {"ha": "center", "va": "center", "size": 12 if size < 10 else 9}
    for (i, j), cost in table.items():
        grid.text(j, i, f"{cost:g}", weight="bold" if (i, j) in path else "normal", **centred)
    for i, letter in enumerate(meant, 1):
        grid.text(-0.9, i, letter, color=BLUE, weight="bold", **centred)
    for j, letter in enumerate(typed, 1):
        grid.text(j, -0.9, letter, color=BLUE, weight="bold", **centred)
    grid.text(-1.6, rows / 2, _("Meant"), rotation=90, **centred)
    grid.text(columns / 2, -1.6, _("Typed"), **centred)

    side.set_axis_off()
    side.set(xlim=(0, 1), ylim=(11, 0))
    prefixes = {"meant": meant[: cell[0]], "typed": typed[: cell[1]]}
    side.text(0.02, 0.7, _("From “{meant}” to “{typed}”", **prefixes), weight="bold", clip_on=True)
    usable = [way for way in ways[cell] if way[1] < math.inf]
    for line, (source, price) in enumerate(usable, 2):
        total = table[source] + price
        colour = ORANGE if total == table[cell] else "0.45"
        style = {"color": colour, "weight": "bold" if total == table[cell] else "normal"}
        side.text(0.02, line, _edit(meant, typed, source, cell), **style)
        side.text(0.98, line, f"{table[source]:g} + {price:g} = {total:g}", ha="right", **style)
        _arrow(grid, source, cell, colour, thick=total == table[cell])
    _line_up(side, meant, typed, path)
    return _(
        "This cell: {cell:g}. The distance between the whole words: {distance:g}.",
        cell=table[cell],
        distance=table[rows, columns],
    )


def _borders(*lengths: int) -> list[np.ndarray]:
    return [np.arange(length + 2) - 0.5 for length in lengths]


def _edit(meant: str, typed: str, source: Cell, cell: Cell) -> str:
    """The name of the edit that leads from one cell to another."""
    old, new = meant[source[0] : cell[0]], typed[source[1] : cell[1]]
    if len(old) == 2:
        return "⇘ " + _("Swap {old}", old=old)
    if not new:
        return "↓ " + _("Drop {old}", old=old)
    if not old:
        return "→ " + _("Add {new}", new=new)
    if old == new:
        return "↘ " + _("Keep {old}", old=old)
    return "↘ " + _("Change {old} to {new}", old=old, new=new)


def _arrow(grid: Axes, source: Cell, cell: Cell, colour: str, thick: bool) -> None:
    bend = 0.3 if cell[0] - source[0] == 2 else 0  # a swap goes round the cell between
    style = {"arrowstyle": "-|>", "connectionstyle": f"arc3,rad={bend}", "shrinkA": 7, "shrinkB": 7}
    arrow = style | {"color": colour, "lw": 2.5 if thick else 1}
    grid.annotate("", cell[::-1], source[::-1], arrowprops=arrow)


def _line_up(side: Axes, meant: str, typed: str, path: Sequence[Cell]) -> None:
    """The two words one over the other, with a column for each step of the path."""
    side.text(0.02, 7.4, _("The blue path lines the words up"), weight="bold")
    width = 0.96 / max(len(path) - 1, 8)
    for step, (source, cell) in enumerate(zip(path, path[1:])):
        old, new = meant[source[0] : cell[0]], typed[source[1] : cell[1]]
        box = {"fc": PALE_BLUE, "ec": PALE_BLUE if old == new else "black", "pad": 3}
        pair = f"{old or '–'}\n{new or '–'}"
        place = 0.02 + (step + 0.5) * width
        side.text(place, 9, pair, ha="center", va="center", family="monospace", size=13, bbox=box)


def draw_prices(
    figure: Figure,
    mistakes: Sequence[tuple[str, str, str]],
    before: Sequence[float],
    scores: Sequence[float],
) -> str:
    """The scores on the tuning words and, if given, the held-out ones, against those `before`.

    Each of the `mistakes`, on the tuning words, is a typo, the answer and the word meant.
    """
    bars, listing = figure.subplots(2, 1, height_ratios=[1, 2.3])
    bars.barh(range(len(scores)), scores, color=[BLUE, ORANGE], height=0.7)
    for row, score in enumerate(scores):
        bars.text(101, row, f"{score:.0f}%", va="center", weight="bold")
    bars.vlines(before, [-0.45, 0.55], [0.45, 1.45], color="black", label=_("By frequency alone"))
    bars.set(xlim=(0, 108), ylim=(1.6, -0.6), xlabel=_("Right answers (%)"))
    bars.set_yticks([0, 1], [_("Tuning words"), _("Held-out words")])
    if len(scores) == 1:
        bars.text(1, 1, _("Hidden"), va="center", color="0.45")
    figure.legend(loc="outside upper right")

    listing.set_axis_off()
    listing.set_title(_("Tuning words still wrong: typo → answer (word meant)"), size=10)
    lines = [f"{typo} → {answer} ({word})" for typo, answer, word in mistakes]
    if len(lines) > 20:
        lines[19:] = ["…"]
    for left, column in [(0, lines[:10]), (0.52, lines[10:])]:
        listing.text(left, 1, "\n".join(column), va="top", size=9.5, in_layout=False)
    said = _("On the tuning words, from {old:.0f}% to {new:.0f}%.", old=before[0], new=scores[0])
    if len(scores) == 1:
        return said
    held = _("On the held-out words, from {old:.0f}% to {new:.0f}%.", old=before[1], new=scores[1])
    return f"{said} {held}"


def draw_costs(figure: Figure, costs: Mapping[str, tuple[float, float]]) -> str:
    """A bar for each candidate, of the cost of its slip and the cost of the word."""
    if not costs:
        raise WordlabError(_("No word is within two edits of that."))
    totals = {word: sum(parts) for word, parts in costs.items()}
    winner = min(totals, key=totals.__getitem__)
    possible = [word for word in totals if totals[word] < math.inf]
    axes = figure.add_subplot(xlim=(-8, MOST_COST + 7), ylim=(7.6, -0.6), yticks=[])
    rows, slips = range(len(costs)), [slip for slip, meaning in costs.values()]
    rest = [min(total, MOST_COST) - slip for total, slip in zip(totals.values(), slips)]
    colours = [ORANGE if word in possible else "0.85" for word in costs]
    axes.barh(rows, slips, color=BLUE)
    axes.barh(rows, rest, left=slips, color=colours, hatch="//")
    axes.fill([], [], fc=BLUE, label=_("Cost of the slip"))
    axes.fill([], [], fc=ORANGE, hatch="//", label=_("Cost of the word here"))
    for row, (word, total) in enumerate(totals.items()):
        wins = word == winner and word in possible
        style: dict[str, Any] = {"va": "center", "weight": "bold" if wins else "normal"}
        label = f"{local(total):.1f}" if word in possible else _("Infinite")
        axes.text(-0.4, row, word, ha="right", **style)
        axes.text(min(total, MOST_COST) + 0.4, row, label + " ★" * wins, **style)
    axes.set(xticks=range(0, MOST_COST, 5), xlabel=_("Cost: the lowest wins"))
    axes.spines["left"].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2)
    if not possible:
        return _("Every candidate is impossible: the model has no answer.")
    return _(
        "The answer is {word}, at a cost of {cost:.1f}. Impossible candidates: {count}.",
        word=winner,
        cost=totals[winner],
        count=len(costs) - len(possible),
    )
