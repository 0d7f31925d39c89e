"""The drawings of chapter 4: two rankings, a scan with its bound, and a search in a trie."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any

from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.text import fold, is_letters

BLUE, ORANGE, GREY = "#0072B2", "#D55E00", "#999999"
MOST_WORDS, MOST_LETTERS = 16, 26  # of a typed list, and of a typed word or rack

Trie = Mapping[str, Any]
Visit = tuple[str, str, Trie]  # the prefix, the tiles left and the node


def typed_words(text: str) -> list[str]:
    """The different words of a text box, folded."""
    words = list(dict.fromkeys(fold(text).replace(",", " ").split()))
    if not 1 <= len(words) <= MOST_WORDS:
        raise WordlabError(_("Type from 1 to {most} words.", most=MOST_WORDS))
    return [typed_rack(word) for word in words]


def typed_rack(text: str) -> str:
    """The letters of a text box, folded, without spaces."""
    letters = "".join(fold(text).split())
    if not is_letters(letters) or len(letters) > MOST_LETTERS:
        raise WordlabError(_("Type letters only: from 1 to {most} of them.", most=MOST_LETTERS))
    return letters


def draw_rankings(
    figure: Figure,
    right: Sequence[str],
    tried: Sequence[str],
    numbers: Mapping[str, tuple[int, float]],
    k: int,
) -> str:
    """Join each word's places in two orders. `numbers` holds its points and its weight."""
    wrong = [(a, b) for a, b in combinations(right, 2) if tried.index(a) > tried.index(b)]
    crossed = {word for pair in wrong for word in pair}
    axes = figure.add_subplot(xlim=(-2.1, 3.3), ylim=(max(len(right), 10) - 0.5, -1.5))
    axes.set_axis_off()
    axes.text(0, -1.1, _("The three rules"), ha="right", weight="bold")
    axes.text(1, -1.1, _("The weight, highest first"), weight="bold")
    lines = [[(0.05, right.index(word)), (0.95, tried.index(word))] for word in right]
    colours = [ORANGE if word in crossed else GREY for word in right]
    widths = [2.2 if word in crossed else 1 for word in right]
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=widths))
    usual = all(weight == k * points - len(word) for word, (points, weight) in numbers.items())
    for word, (points, weight) in numbers.items():
        style: dict[str, Any] = {"va": "center", "color": ORANGE if word in crossed else "black"}
        sum_ = f"{k} × {points} − {len(word)} = {weight}" if usual else f"{weight:g}"
        axes.text(0, right.index(word), f"{word} ({points})", ha="right", **style)
        axes.text(1, tried.index(word), f"{sum_}   {word}", **style)
    if not wrong:
        return _("No lines cross: the two orders are the same.")
    return _(
        "Pairs in the wrong order: {count}. For one, {better} should come before {worse}.",
        count=len(wrong),
        better=wrong[0][0],
        worse=wrong[0][1],
    )


def draw_scan(
    figure: Figure,
    words: Sequence[str],
    points: Sequence[int],
    with_bonus: Sequence[int],
    bounds: Sequence[int],
) -> str:
    """A bar for each word that fits, in ranking order. `with_bonus` has only those read so far."""
    if not words:
        raise WordlabError(_("This rack makes no word."))
    read = len(with_bonus)

    def merit(place: int, scores: Sequence[int]) -> tuple[int, int, str]:
        return -scores[place], len(words[place]), words[place]

    best = min(range(read), key=lambda place: merit(place, with_bonus))
    axes = figure.add_subplot(xlim=(0.4, max(len(words), 10) + 0.6), ylabel=_("Points"))
    places = range(1, len(words) + 1)
    colours = [BLUE] * read + ["0.85"] * (len(words) - read)
    gains = [total - plain for total, plain in zip(with_bonus, points)]
    axes.bar(places, points, color=colours, label=_("Without the bonus"))
    axes.bar(places[:read], gains, bottom=points[:read], fc="#E69F00", hatch="//", label=_("Bonus"))
    edges = [n + 0.5 for n in range(len(words) + 1)]
    axes.stairs(bounds, edges, baseline=None, color=ORANGE, lw=2, label=_("Bound"))
    axes.axhline(with_bonus[best], color="black", ls="--", lw=1, label=_("Best so far"))
    axes.axvline(read + 0.5, color="black", lw=2)
    axes.plot(best + 1, with_bonus[best], "*", color="black", markersize=13)
    top = max(2 * points[0], bounds[0] + 1, with_bonus[best] + 1)  # the same wherever the bonus is
    axes.set_ylim(0, top)
    axes.locator_params(axis="y", integer=True, nbins=6)
    axes.set_xticks([])
    for place, word in zip(places, words):  # inside the axes, so that long words need no margin
        ink = "white" if place <= read else "black"
        box = {"fc": colours[place - 1], "lw": 0, "pad": 1}
        axes.text(place, 0.025 * top, word, rotation=90, ha="center", color=ink, bbox=box)
    axes.set_xlabel(_("The first words that fit, in the order of the ranking"))
    figure.legend(loc="outside upper center", ncols=4)

    found = _(
        "Best so far: {word}, with a score of {score}.", word=words[best], score=with_bonus[best]
    )
    following = min(read, len(words) - 1)  # its bound holds for every word after it too
    bound = bounds[following]
    if any(score > most for score, most in zip(with_bonus, bounds)):
        verdict = _("A word scores above the orange line, so that line is not a bound.")
    elif merit(best, with_bonus) <= merit(following, bounds):
        verdict = _("Later words score {bound} at most, and none can win: stop.", bound=bound)
    elif read < len(words):
        verdict = _("A later word might score {bound} and win: read on.", bound=bound)
    else:
        return found
    return f"{found} {verdict}"


def draw_trie(figure: Figure, trie: Trie, visits: Sequence[Visit], step: int) -> str:
    """The trie after the first `step` of a search's `visits`."""
    nodes, places = _lay_out(trie)
    if len(nodes) > 70:
        raise WordlabError(_("That trie is too large to draw. Type fewer words, or shorter ones."))
    entered = {visit[0] for visit in visits}
    seen = [visit[0] for visit in visits[:step]]
    here, tiles, _node = visits[len(seen) - 1]
    cuts = [prefix for prefix in nodes if prefix not in entered and prefix[:-1] in seen]

    def is_cut(prefix: str) -> bool:
        return prefix.startswith(tuple(cuts))

    def colour(prefix: str) -> str:
        return BLUE if prefix in seen else "0.8" if is_cut(prefix) else "black"

    depth, rows = (max(place[n] for place in places.values()) for n in (0, 1))
    axes = figure.add_subplot(xlim=(-0.4, max(depth, 5) + 0.4), ylim=(max(rows, 7) + 0.6, -0.7))
    axes.set_axis_off()
    axes.set_title(_("Tiles left: {tiles}", tiles=" ".join(tiles.upper())))
    below = [prefix for prefix in nodes if prefix]
    edges = LineCollection(
        [[places[prefix[:-1]], places[prefix]] for prefix in below],
        colors=[colour(prefix) for prefix in below],
        linewidths=[4 if here.startswith(prefix) else 1.2 for prefix in below],
        linestyles=[":" if is_cut(prefix) else "-" for prefix in below],
        zorder=1,
    )
    axes.add_collection(edges)
    ends = [prefix for prefix in nodes if "" in nodes[prefix]]
    _mark(axes, [places[here]], s=620, c="#E69F00")
    for marker, group in [("s", ends), ("o", [prefix for prefix in nodes if prefix not in ends])]:
        fills = [BLUE if prefix in seen else "white" for prefix in group]
        rims = [colour(prefix) for prefix in group]
        _mark(axes, [places[prefix] for prefix in group], s=270, marker=marker, c=fills, ec=rims)
    for prefix in below:
        ink = "white" if prefix in seen else GREY if is_cut(prefix) else "black"
        axes.text(*places[prefix], prefix[-1].upper(), ha="center", va="center_baseline", color=ink)
    middles = [[(a + b) / 2 for a, b in zip(places[cut], places[cut[:-1]])] for cut in cuts]
    _mark(axes, middles, s=90, marker="X", c=ORANGE)
    _key(axes.scatter)
    figure.legend(loc="outside right upper", labelspacing=0.9)
    return _(
        "Nodes visited: {seen} of {nodes}. Cuts: {cuts}. Words ruled out: {lost}. Found: {found}",
        seen=len(seen),
        nodes=len(nodes),
        cuts=len(cuts),
        lost=sum(map(is_cut, ends)),
        found=", ".join(prefix for prefix in seen if prefix in ends) or "–",
    )


def _lay_out(trie: Trie) -> tuple[dict[str, Trie], dict[str, tuple[float, float]]]:
    """Each prefix's node and place: a row for each leaf, and a parent amid its children."""
    nodes: dict[str, Trie] = {}
    places: dict[str, tuple[float, float]] = {}
    leaves: list[str] = []

    def place(prefix: str, node: Trie) -> float:
        nodes[prefix] = node
        rows = [place(prefix + letter, child) for letter, child in node.items() if letter]
        if not rows:
            rows = [len(leaves)]
            leaves.append(prefix)
        places[prefix] = len(prefix), (rows[0] + rows[-1]) / 2
        return places[prefix][1]

    place("", trie)
    return nodes, places


def _mark(axes: Any, points: Sequence[Sequence[float]], **style: Any) -> None:
    axes.scatter([point[0] for point in points], [point[1] for point in points], **style)


def _key(scatter: Callable[..., Any]) -> None:
    scatter([], [], s=90, c=BLUE, ec="#E69F00", lw=3, label=_("Here"))
    scatter([], [], s=90, c=BLUE, label=_("Visited"))
    scatter([], [], s=90, c="white", ec="black", marker="s", label=_("End of a word"))
    scatter([], [], s=90, c=ORANGE, marker="X", label=_("Cut: no such tile"))
