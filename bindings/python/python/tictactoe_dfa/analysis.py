"""What one position is worth, in any game."""

from typing import NamedTuple

from . import _native
from ._native import Game


class Move(NamedTuple):
    """A move's worth to the side that makes it."""

    cell: int
    result: str
    """ "win", "draw" or "loss" if that is proven, else "unknown"."""
    plies: int | None
    """Both sides' moves to the end, if that is proven too."""
    estimate: float | None
    """A guess from -1 to 1, where nothing is proven."""


class Solution(NamedTuple):
    """A position's worth to the side to move, and a move that achieves it."""

    result: str
    plies: int | None
    best: int | None
    nodes: int


def analyze(
    game: Game, time: float | None = None, nodes: int | None = None, threads: int | None = None
) -> list[Move]:
    """Every legal move, the best first. It takes `time` seconds or `nodes`, by default a second."""
    return [Move(*move) for move in _native.analyze(game, time, nodes, threads)]


def solve(
    game: Game, time: float | None = None, nodes: int | None = None, threads: int | None = None
) -> Solution:
    """The proven value of the position, or "unknown". By default there is no limit."""
    return Solution(*_native.solve(game, time, nodes, threads))
