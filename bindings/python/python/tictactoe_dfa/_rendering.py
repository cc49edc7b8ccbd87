"""A game as the environments show it."""

import numpy as np
from numpy.typing import NDArray

from ._native import Game

Frame = str | NDArray[np.uint8] | None

MODES = ["ansi", "human", "rgb_array"]
# The paper, the grid, X and O.
_COLOURS = np.array([[255, 255, 255], [190, 190, 190], [200, 50, 40], [30, 90, 190]], np.uint8)
_PIXELS, _LEAST_CELL = 480, 8


def checked(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode must be one of {MODES}, not {mode!r}")
    return mode


def render(game: Game, mode: str | None) -> Frame:
    if mode == "human":
        print(game, end="\n\n")
    if mode == "rgb_array":
        return _picture(game)
    return str(game) if mode == "ansi" else None


def _picture(game: Game) -> NDArray[np.uint8]:
    # Video encoders want even sides.
    side = max(_LEAST_CELL, _PIXELS // max(game.width, game.height) // 2 * 2)
    down, right = np.abs((np.mgrid[:side, :side] + 0.5) / side - 0.5)
    grid = (np.maximum(down, right) > 0.5 - 1 / side).astype(np.uint8)
    cross = (np.abs(down - right) < 0.07) & (down + right < 0.6)
    ring = np.abs(np.hypot(down, right) - 0.28) < 0.06
    tiles = np.stack([grid, np.where(cross, 2, grid), np.where(ring, 3, grid)])
    cells = tiles[np.sign(game.observe("x")[0]) @ np.array([1, 2])]
    picture: NDArray[np.uint8] = _COLOURS[cells.swapaxes(1, 2)]
    return picture.reshape(game.height * side, game.width * side, 3)
