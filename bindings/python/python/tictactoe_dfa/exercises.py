"""Positions with one right move, which is proven to be the only one."""

from typing import Literal, NamedTuple

from . import _native
from ._native import Game, Rules


class Puzzle(NamedTuple):
    """A position of a game that X began. `game.board` is its array."""

    game: Game
    answer: int
    result: str
    """ "win" if only the answer wins, or "draw" if only it holds."""
    plies: int | None
    """Both sides' moves to the end of a win."""
    line: list[int]
    """From the answer on. That of a win runs to its end, against the longest defence."""


def puzzles(
    size: int | str | Rules = 3,
    win: int | None = None,
    count: int = 10,
    plies: int | None = None,
    seed: int = 0,
    kind: Literal["any", "win", "hold"] = "any",
) -> list[Puzzle]:
    """`count` puzzles, no two of them mirror images, or fewer if no more can be proven.

    With `plies`, only wins of exactly that length. The same seed gives the same puzzles.
    """
    found = _native.puzzles(size, win, count, kind, plies, seed)
    return [Puzzle(Game(size, win, moves=puzzle[0]), *puzzle[1:]) for puzzle in found]
