"""Drawing the clue board's track and its die."""

from markupsafe import Markup

from wordlab.clues.game import ClueGame
from wordlab.i18n import N_, _

from ..markup import div, pawn, span

_COLUMNS, _ROWS = 12, 4
_SIGNS = {"back": "−3", "again": "↻", "finish": "⚑"}
_NAMES = {
    "start": N_("First square"),
    "finish": N_("Finish"),
    "word": N_("Play a word"),
    "back": N_("Go back 3"),
    "again": N_("Roll again"),
}
_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]  # places on a three-by-three grid


def track(game: ClueGame) -> Markup:
    """The squares as a snake. A long board folds the rows far from any pawn or the flag."""
    kinds = ["start", *game.board[1:-1], "finish"]
    last = len(kinds) - 1
    wanted = range(last + 1)
    ahead = min(last, game.positions[game.seat] + 6)
    near = [*game.positions, ahead, last] if last >= _COLUMNS * _ROWS else wanted
    rows, drawn = [], 0  # the squares before `drawn` are dealt with
    for row in sorted({number // _COLUMNS for number in near}):
        if drawn < row * _COLUMNS:
            folded = _("squares {first} to {last}", first=drawn, last=row * _COLUMNS - 1)
            rows.append(div("gap", "⋯ ", folded, " ⋯"))
        drawn = (row + 1) * _COLUMNS
        squares = []
        for number in wanted[row * _COLUMNS : (row + 1) * _COLUMNS]:
            kind = kinds[number]
            pawns = [pawn(seat) for seat, at in enumerate(game.positions) if at == number]
            parts = span("number", number), span("sign", _SIGNS.get(kind, "")), span("pawns", pawns)
            squares.append(div(f"square {kind}-square", parts, title=_(_NAMES[kind])))
        rows.append(div("row leftward" if row % 2 else "row", squares))
    return div("track", rows)


def die(face: int | None) -> Markup:
    pips = [span("pip" if str(place) in _PIPS[face or 0] else "") for place in range(9)]
    return div("die", pips, role="img", aria_label="" if face is None else face)
