"""The pot project's line chart. It is SVG, since a project must run without matplotlib."""

from collections.abc import Iterable, Mapping, Sequence

from IPython.display import SVG, display
from markupsafe import Markup

from wordlab.i18n import _

COLOURS = ["#0072b2", "#d55e00", "#007a5a", "#a0508a", "#555"]
PAGE = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="620" height="300" font-family="sans-serif" '
    'font-size="13" text-anchor="middle"><rect width="620" height="300" fill="white"/>{}</svg>'
)
TEXT = Markup('<text x="{}" y="{}">{}</text>')
TITLE = Markup('<text x="300" y="22" font-weight="bold">{}</text>')
SIDEWAYS = Markup('<text x="-148" y="18" transform="rotate(-90)">{}</text>')
NAME = Markup('<text x="508" y="{}" fill="{}" text-anchor="start">{}</text>')
GRID = Markup('<path d="M60 {}H500" stroke="#ddd"/>')
BAR = Markup('<path d="M{} {}V{}" stroke="#555"/>')
LINE = Markup('<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>')


def chart(
    title: str,
    label: str,
    lines: Mapping[str, Sequence[tuple[int, float]]],
    ticks: Sequence[float],
    bars: Iterable[tuple[int, float, float]] = (),
) -> None:
    """Draw `lines`, a dict of name -> [(games, y), ...], and `bars`, each (games, low, high)."""
    last = max(games for points in lines.values() for games, _value in points) or 1

    def x(games: int) -> int:
        return round(60 + 440 * games / last)

    def y(value: float) -> int:
        return round(250 - 205 * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    parts = [TITLE.format(title), SIDEWAYS.format(label)]
    parts.append(TEXT.format(280, 290, _("Games of self-play")))
    for quarter in range(5):
        games = quarter * last // 4
        parts.append(TEXT.format(x(games), 268, games))
    for tick in ticks:
        parts += [GRID.format(y(tick)), TEXT.format(42, y(tick) + 4, tick)]
    for games, low, high in bars:
        parts.append(BAR.format(x(games), y(low), y(high)))
    for number, (name, points) in enumerate(lines.items()):
        colour = COLOURS[number % len(COLOURS)]
        parts.append(LINE.format(" ".join(f"{x(n)},{y(value)}" for n, value in points), colour))
        parts.append(NAME.format(y(points[-1][1]) + 4, colour, name))
    display(SVG(str(PAGE.format(Markup().join(parts)))))
