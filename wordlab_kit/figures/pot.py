"""Chapter 7's figures: Glados's walks on the tree of prefixes, and the price of R2D2's cap."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from wordlab.errors import WordlabError
from wordlab.i18n import _
from wordlab.lexicon import Lexicon
from wordlab.text import fold

BLUE, ORANGE, GREEN, TILE = "#0072B2", "#C24E00", "#007A5A", "#F3E3BE"
MOST_TILES = 8  # the tree of a larger pot is too dense to read
MOST_NAMES = 20  # of words, written on the tree
TRIES_SHOWN = 9

Walk = Sequence[str]  # what Glados holds after each letter that she reads
Try = tuple[Sequence[str], str | None, int]  # R2D2's letters, its word, and its look-ups


def read_pot(typed: str) -> str:
    """The letters of a text box, folded."""
    pot = "".join(fold(typed).split())
    if not (pot.isascii() and pot.isalpha() and len(pot) <= MOST_TILES):
        raise WordlabError(_("Type from 1 to {most} letters, from A to Z.", most=MOST_TILES))
    return pot


def swapped(typed: str, x: float) -> str:
    """The pot after the tile in column `x` has changed places with the next one."""
    tiles, place = list("".join(typed.upper().split())), round(x)
    if 0 <= place < len(tiles) and len(tiles) > 1:
        place = min(place, len(tiles) - 2)
        tiles[place], tiles[place + 1] = tiles[place + 1], tiles[place]
    return "".join(tiles)


def draw_walks(
    figure: Figure,
    pot: str,
    walks: Sequence[Walk],
    word: str | None,
    lexicon: Lexicon,
    largest: Lexicon,
) -> str:
    """The walks as rows of tiles, and on the tree. It is laid out for the `largest` list."""
    figure.set_size_inches(7.5, 4.3)
    left, right = figure.subplots(1, 2, width_ratios=[1, 1.05])
    _draw_rows(left, pot, walks, word, lexicon)
    prefixes = _prefixes(pot, lexicon)
    whole = prefixes | _prefixes(pot, largest)
    named = sorted(_words(whole, largest), key=largest.rank)[:MOST_NAMES]
    heights = _heights(whole, set(named))
    words = _words(prefixes, lexicon)
    unknown = [_branch(prefix, heights) for prefix in sorted(whole - prefixes)]
    right.add_collection(LineCollection(unknown, colors="0.9", linewidths=0.7))
    _draw_tree(right, {prefix: heights[prefix] for prefix in sorted(prefixes)}, words, named)
    _draw_paths(right, heights, walks, word)
    right.set(xlim=(-0.3, max(5, *map(len, whole)) + 0.9), ylim=(1.02, -0.02))
    verdict = _("Glados finds {word}.", word=word.upper()) if word else _("Glados finds nothing.")
    return " ".join([verdict, _("Words in the pot: {count}.", count=len(words))])


def _prefixes(pot: str, lexicon: Lexicon) -> set[str]:
    """The scenery behind the walks: each start of a word that the pot can spell, level by level."""
    found, level = {""}, {""}
    while level:
        longer = {p + c for p in level for c in pot if p.count(c) < pot.count(c)}
        level = set(filter(lexicon.has_prefix, longer))
        found |= level
    return found


def _words(prefixes: Iterable[str], lexicon: Lexicon) -> list[str]:
    return sorted(p for p in prefixes if len(p) >= 3 and p in lexicon and p not in lexicon.avoid)


def _heights(prefixes: set[str], named: set[str]) -> dict[str, float]:
    """From 0 to 1, in alphabetical order. Named words get room, and dead ends share the rest."""
    children = defaultdict(list)
    for prefix in sorted(prefixes - {""}):
        children[prefix[:-1]].append(prefix)
    crowd = 10 / max(10, len(prefixes - set(children)))
    heights, top = {}, 0.0

    def place(prefix: str) -> None:
        nonlocal top
        start, margin = top, 0.4 if len(prefix) == 1 else 0
        top += margin + (1 if prefix in named else 0 if children[prefix] else crowd)
        for child in children[prefix]:
            place(child)
        top += margin
        heights[prefix] = start + 0.5 if prefix in named else (start + top) / 2

    place("")
    return {prefix: height / top for prefix, height in heights.items()}


def _draw_rows(
    axes: Axes, pot: str, walks: Sequence[Walk], word: str | None, lexicon: Lexicon
) -> None:
    tiles = [(column, -1.3, TILE) for column in range(len(pot))]
    for column, letter in enumerate(pot):
        _letter(axes, column, -1.3, letter, "black")
    for row, walk in enumerate(walks):
        found = walk[-1] == word
        axes.text(-1, row, str(row + 1), ha="center", va="center")
        for column, before, after in zip(range(row, len(pot)), ["", *walk], walk):
            if after != before:
                tiles.append((column, row, GREEN if found else ORANGE))
            _letter(axes, column, row, pot[column], "white" if after != before else "0.5")
        ending = f"✓ {walk[-1].upper()}" if found else _hope(walk[-1], lexicon)
        axes.text(MOST_TILES - 0.3, row, ending, va="center", color=GREEN if found else ORANGE)
    _tiles(axes, tiles, size=290)
    axes.set(xlim=(-1.4, MOST_TILES + 3.4), ylim=(MOST_TILES - 0.4, -2))
    axes.set_title(_("The pot, and her walks along it"))
    axes.set_axis_off()


def _hope(prefix: str, lexicon: Lexicon) -> str:
    """The commonest word that made `prefix` look promising."""
    hopes = (w for w in lexicon.words if w.startswith(prefix) and w not in lexicon.avoid)
    hope = next((w for w in hopes if len(w) >= 3), None) if prefix else None
    return _("{word}?", word=lexicon.spelling(hope)) if hope else ""


def _draw_tree(
    axes: Axes, heights: Mapping[str, float], words: Sequence[str], named: Sequence[str]
) -> None:
    branches = [_branch(prefix, heights) for prefix in heights if prefix]
    axes.add_collection(LineCollection(branches, colors="0.55", linewidths=0.7))
    axes.scatter([len(w) for w in words], [heights[w] for w in words], 16, BLUE, zorder=3)
    box = {"facecolor": "white", "edgecolor": "none", "pad": 0.3, "alpha": 0.85}
    for prefix, height in heights.items():
        if len(prefix) == 1:
            axes.text(0.75, height, prefix.upper(), ha="right", va="center", bbox=box, zorder=4)
        elif prefix in words and (prefix in named or len(words) <= 3):
            place = len(prefix) + 0.2, height
            axes.text(*place, prefix.upper(), size=8, color=BLUE, va="center", bbox=box)
    axes.set_title(_("Every prefix that the pot can spell"))
    axes.set_axis_off()


def _draw_paths(
    axes: Axes, heights: Mapping[str, float], walks: Sequence[Walk], word: str | None
) -> None:
    ends = [walk[-1] for walk in walks]
    for kept in dict.fromkeys(ends):
        number = ends.index(kept) + 1  # of the first walk that ends here
        if kept and kept in heights:
            colour, style = (GREEN, "solid") if kept == word else (ORANGE, (0, (2, 0.7)))
            path = [_branch(kept[:size], heights) for size in range(1, len(kept) + 1)]
            axes.add_collection(LineCollection(path, colors=colour, linewidths=2, linestyles=style))
            place = len(kept), heights[kept]
            axes.scatter(*place, 120, colour, zorder=4)
            axes.text(*place, str(number), color="w", size=8, ha="center", va="center", zorder=5)


def _branch(prefix: str, heights: Mapping[str, float]) -> list[tuple[float, float]]:
    return [(len(prefix) - 1, heights[prefix[:-1]]), (len(prefix), heights[prefix])]


def draw_tries(
    figure: Figure, pots: Sequence[str], tries: Mapping[int, Sequence[Try]], cap: int
) -> str:
    """`tries` holds, for each cap, R2D2's try at each of the `pots`."""
    figure.set_size_inches(7.5, 3.9)
    left, right = figure.subplots(1, 2, width_ratios=[1.45, 1])
    _draw_samples(left, pots[:TRIES_SHOWN], tries[cap])
    work = {c: mean(lookups for _letters, _word, lookups in tries[c]) for c in tries}
    empty = {c: 100 * mean(word is None for _letters, word, _lookups in tries[c]) for c in tries}
    right.plot(list(work.values()), list(empty.values()), "o-", color="0.6")
    right.scatter(work[cap], empty[cap], 150, ORANGE, marker="D", zorder=3)
    for c in tries:
        if c <= len(pots[0]):  # any larger cap is the same bot
            place = work[c], empty[c]
            right.annotate(str(c), place, xytext=(6, 8), textcoords="offset points")
    right.set(xscale="log", xlim=(2, max(40_000, 3 * max(work.values()))))
    right.set(ylim=(-3, max(80, max(empty.values()) + 8)), title=_("All the pots, for each cap"))
    right.set(xlabel=_("Look-ups a try (log scale)"), ylabel=_("Tries that find nothing (%)"))
    right.set_xticks([10, 100, 1000, 10_000], ["10", "100", "1000", "10000"])
    right.xaxis.set_minor_locator(NullLocator())
    return _(
        "R2D2 finds nothing in {empty:.0f}% of {pots} pots. Look-ups a try: {work:,.0f}.",
        empty=empty[cap],
        pots=len(pots),
        work=work[cap],
    )


def _draw_samples(axes: Axes, pots: Sequence[str], tries: Sequence[Try]) -> None:
    tiles = []
    for row, (pot, (letters, word, _lookups)) in enumerate(zip(pots, tries)):
        left = list(letters)
        for column, letter in enumerate(pot):
            kept = letter in left
            if kept:
                left.remove(letter)
                tiles.append((column, row, GREEN if word else ORANGE))
            _letter(axes, column, row, letter, "white" if kept else "0.5")
        ending = f"✓ {word.upper()}" if word else "✗"
        axes.text(len(pot) - 0.2, row, ending, va="center", color=GREEN if word else ORANGE)
    _tiles(axes, tiles, size=250)
    axes.set(xlim=(-0.6, max(12, len(pots[0])) + 4), ylim=(TRIES_SHOWN - 0.5, -0.7))
    axes.set_title(_("The first pots, and the letters that it keeps"))
    axes.set_axis_off()


def _letter(axes: Axes, x: float, y: float, letter: str, colour: str) -> None:
    axes.text(x, y, letter.upper(), color=colour, weight="bold", ha="center", va="center_baseline")


def _tiles(axes: Axes, tiles: Sequence[tuple[float, float, str]], size: float) -> None:
    columns, rows, colours = zip(*tiles)
    axes.scatter(columns, rows, size, colours, marker="s")
