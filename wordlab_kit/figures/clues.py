"""The drawings of chapter 6: a pawn's distribution on a board, and races under some rules."""

from collections.abc import Mapping, Sequence

import ipywidgets as w
import numpy as np
from matplotlib.figure import Figure

from wordlab.clues.game import BACK
from wordlab.clues.rules import ClueRules
from wordlab.errors import WordlabError
from wordlab.i18n import _

BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#007A59", "#777777"
SQUARES = 24
LONGEST = 40  # turns: longer games share the last bar
FIRST_SQUARE = {"back": BACK, "again": 1}  # that such a trap can lie on

Spread = tuple[np.ndarray, float]  # the distribution after each move, and the mean moves needed
Races = tuple[np.ndarray, np.ndarray]  # each game's winning seat, and its number of turns


def trap_squares(board: Sequence[str], kind: str) -> str:
    """The squares of one kind, as a text box shows them."""
    return " ".join(str(square) for square, found in enumerate(board) if found == kind)


def typed_board(back: str, again: str) -> list[str]:
    """The board whose traps lie on the squares in two text boxes."""
    board = ["word"] * SQUARES
    for kind, text in (("back", back), ("again", again)):
        allowed = [str(square) for square in range(FIRST_SQUARE[kind], SQUARES - 1)]
        for square in text.replace(",", " ").split():
            if square not in allowed:
                message = _(
                    "Type squares from {first} to {last} for this trap, not {text!r:.20}.",
                    first=allowed[0],
                    last=allowed[-1],
                    text=square,
                )
                raise WordlabError(message)
            if board[int(square)] not in ("word", kind):
                raise WordlabError(_("Square {square} has two traps. Keep one.", square=square))
            board[int(square)] = kind
    return board


def change_square(back: w.Text, again: w.Text, x: float, y: float, axes: int) -> None:
    """A click on a square makes it the next kind that it can be: word, back, again, word."""
    square = round(x)
    if axes != 0 or not 0 < square < SQUARES - 1:
        return
    try:
        board = typed_board(back.value, again.value)
    except WordlabError:
        return  # the figure is already saying what to mend
    trap = "back" if square >= BACK else "again"
    board[square] = {"word": trap, "back": "again", "again": "word"}[board[square]]
    back.value, again.value = trap_squares(board, "back"), trap_squares(board, "again")


def draw_board(
    figure: Figure, board: Sequence[str], here: Spread, without: Spread, moves: int
) -> str:
    """Where the pawn is after `moves`, and how soon it finishes: `here`, and `without` traps."""
    (after, needed), (plain, plain_needed) = here, without
    figure.set_size_inches(7.5, 3.5)
    axes, finish = figure.subplots(1, 2, width_ratios=[3, 1])
    squares, chances = np.arange(len(board)), 100 * after[moves]
    axes.set(xlim=(-0.6, len(board) - 0.4), ylim=(-14, 106), xticks=squares[::2])
    axes.set(yticks=[0, 25, 50, 75, 100], xlabel=_("Square"), ylabel=_("Chance of being there (%)"))
    axes.set_title(_("Moves made: {moves}", moves=moves))
    axes.grid(False, axis="x")
    axes.vlines(squares, 0, chances, color=BLUE, linewidth=11)
    for square in squares[chances >= 0.5]:
        axes.text(square, chances[square] + 1, f"{chances[square]:.0f}", ha="center", size=8)

    tiles = np.full(len(board), -7.5)
    axes.plot(squares, tiles, "s", color="0.93", markeredgecolor=GREY, markersize=13)
    axes.plot(squares[-1], tiles[-1], "*", color="black", markersize=10)
    for kind, marker, colour, label in [
        ("back", "<", ORANGE, _("Back 3")),
        ("again", "P", GREEN, _("Roll again")),
    ]:
        traps = [square for square, found in enumerate(board) if found == kind]
        axes.plot(traps, tiles[traps], marker, color=colour, markersize=8, label=label)
    axes.legend(loc="upper center", ncols=2, handletextpad=0)

    finish.set(xlim=(0, len(after) - 1), ylim=(-14, 106), yticks=[0, 50, 100])
    finish.set(title=_("Finished (%)"), xlabel=_("Moves"))
    finish.plot(100 * after[:, -1], "o-", color=BLUE, markevery=[moves], label=_("Here"))
    finish.plot(100 * plain[:, -1], "--", color=GREY, label=_("No trap"))
    finish.legend(loc="lower right", fontsize=8, handlelength=1.5, borderaxespad=0)
    return _(
        "Finished by move {moves}: {share:.0%}. "
        "Moves needed, on average: {needed:.1f} on this board, and {plain:.1f} with no trap.",
        moves=moves,
        share=after[moves, -1],
        needed=needed,
        plain=plain_needed,
    )


def draw_races(
    figure: Figure,
    language: str,
    rules: ClueRules,
    players: int,
    p: float,
    races: Mapping[float, Races],
) -> str:
    """`races` has many games for each chance of success, and `p` is the chance to show in full."""
    winners, turns = races[p]
    figure.set_size_inches(7.5, 3)
    seats, lengths, skill = figure.subplots(1, 3)

    wins = [100 * np.mean(winners == seat) for seat in range(players)]
    seats.set(title=_("Wins (%)"), xlabel=_("Seat"), xlim=(0.4, 6.6), ylim=(0, 108))
    seats.set_xticks(range(1, players + 1))
    seats.bar_label(seats.bar(range(1, players + 1), wins, color=BLUE), fmt="%.0f", size=8)

    shares = [100 * np.mean(turns.clip(max=LONGEST) == n) for n in range(1, LONGEST + 1)]
    lengths.set(title=_("Games (%)"), xlabel=_("Turns in the game"), xlim=(0, LONGEST + 1))
    lengths.set(ylim=(0, 108), xticks=[1, 10, 20, 30, LONGEST])
    lengths.set_xticklabels(["1", "10", "20", "30", f"{LONGEST}+"])
    lengths.stairs(shares, np.arange(LONGEST + 1) + 0.5, fill=True, color=GREEN)

    chances = sorted(races)
    firsts = [100 * np.mean(races[chance][0] == 0) for chance in chances]
    skill.set(title=_("Seat 1 wins (%)"), xlabel=_("Skill: p"), xlim=(0, 1), ylim=(0, 108))
    skill.plot(chances, firsts, color=BLUE)
    skill.plot(p, wins[0], "o", color=ORANGE, markersize=8, clip_on=False)
    for axes in (seats, skill):
        axes.axhline(100 / players, color=GREY, linestyle="--")
    skill.text(0.98, 100 / players - 2, _("A fair share"), ha="right", va="top", size=8)

    sentence = _(
        "With p = {p:.2f}, seat 1 wins {first:.0f}% of games. Mean length in turns: {turns:.1f}. "
        "The last seat never plays in {never:.0%}.",
        p=p,
        first=wins[0],
        turns=turns.mean(),
        never=np.mean(turns < players),
    )
    return f"{sentence}\n{command_line(language, rules, players)}"


def command_line(language: str, rules: ClueRules, players: int) -> str:
    """The command that plays by these rules, in the original program's words."""
    options = {
        "nbJoueur": players,
        "nbTry": rules.tries,
        "kRespond": rules.k,
        "nbCase": rules.squares,
        "deMagi": rules.magic_die,
        "cos": rules.metric == "cosine",
        "pass": rules.passes > 0,
        "party": rules.words_per_turn is not None,
        "lang": language,
    }
    return "wordlab clues " + " ".join(f"{name}={str(v).lower()}" for name, v in options.items())
