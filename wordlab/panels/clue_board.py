"""Drawing the clue board's track and its die."""

from markupsafe import Markup

from ..clues.game import ClueGame
from .markup import div, pawn, span
from .wording import Wording

_COLUMNS, _ROWS = 12, 2
_SIGNS = {"back": "−3", "again": "↻", "word": ""}
_PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]  # places on a three-by-three grid


def track(game: ClueGame, say: Wording) -> Markup:
    """The squares as a snake. A long board shows the rows where the player to move is."""
    last = len(game.board) - 1
    top = min(game.positions[game.seat] // _COLUMNS, last // _COLUMNS - _ROWS + 1)
    squares = []
    for number in range(top * _COLUMNS, min(last + 1, (top + _ROWS) * _COLUMNS)):
        row, column = divmod(number, _COLUMNS)
        kind = game.board[number]
        end = {0: "start", last: "finish"}.get(number)
        arrow = "↓" if column == _COLUMNS - 1 else "←" if row % 2 else "→"
        place = _COLUMNS - column if row % 2 else column + 1
        squares.append(
            div(
                f"square {end or kind}-square",
                span("number", number, f" {arrow}" * (number < last)),
                span("sign", "⚑" if number == last else _SIGNS[kind]),
                span(
                    "pawns", [pawn(seat) for seat, at in enumerate(game.positions) if at == number]
                ),
                title=say.plain(f"square_{end or kind}"),
                style=f"grid-area: {row - top + 1} / {place}",
            )
        )
    return div("track", squares)


def die(face: int | None) -> Markup:
    pips = [span("pip" * (str(place) in _PIPS[face or 0])) for place in range(9)]
    return div("die", pips, role="img", aria_label="" if face is None else face)
