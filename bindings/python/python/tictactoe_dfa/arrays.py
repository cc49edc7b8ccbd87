"""Exact values for many boards at once."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Rules

NO_MOVE = -128
"""The value of a cell that is taken, and of every cell once the game is won."""
UNCOUNTED = 127
"""As a number of plies: the result is proven, but not its length."""
UNPROVEN = -125
"""A move that is not proven. No value that is proven has this number."""

_MAX_POSITIONS = 100_000_000
_BATCH = 1 << 18


class Dataset(NamedTuple):
    """Boards as int8 (n, height, width), and their values as int8 (n, cells)."""

    boards: NDArray[np.int8]
    values: NDArray[np.int8]


def _checked(boards: ArrayLike) -> NDArray[np.int8]:
    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise ValueError("boards must all have the same height and width") from error
    if array.dtype.kind not in "iuf":
        raise TypeError(f"boards must hold the numbers 1, -1 and 0, not {array.dtype}")
    if array.ndim != 3:
        remedy = "; for one board, give [board]" if array.ndim == 2 else ""
        raise ValueError(f"boards must have shape (n, height, width), not {array.shape}{remedy}")
    # A cast would turn 255 into -1, and 0.5 into 0.
    if array.dtype != np.int8 and (odd := np.argwhere(~np.isin(array, (-1, 0, 1)))).size:
        raise ValueError(f"row {odd[0][0]}: {array[tuple(odd[0])]} is no mark; use 1, -1 and 0")
    return np.ascontiguousarray(array, dtype=np.int8)


def values(
    boards: ArrayLike,
    win: int | None = None,
    time: float | None = None,
    threads: int | None = None,
    unproven: Literal["raise", "mark"] = "raise",
    rules: str | Rules | None = None,
) -> NDArray[np.int8]:
    """The exact value of every move, as int8 (n, cells), for boards of shape (n, height, width).

    +p wins in p plies, -p loses in p, 0 draws, and NO_MOVE is no move. `win` is the shorter side by
    default. Past 16 cells the prover answers, on `threads` and with `time` seconds for each move.
    An impossible board raises ValueError with its row. So does a move that is not proven, unless
    `unproven` is "mark": its value is then UNPROVEN. `rules` are those of any other game.
    """
    if unproven not in ("raise", "mark"):
        raise ValueError(f'unproven must be "raise" or "mark", not {unproven!r}')
    return _native.values(_checked(boards), win, time, threads, unproven == "mark", rules)


def batches(
    size: int | str | Rules = 3, win: int | None = None, unique: bool = False, batch_size: int = 65_536
) -> Iterator[Dataset]:
    """The positions of `dataset`, so many at a time."""
    if not 1 <= batch_size <= _MAX_POSITIONS:
        raise ValueError(f"batch_size must be from 1 to {_MAX_POSITIONS:,}, not {batch_size}")
    positions = _native.Positions(size, win, unique)
    count = -(-positions.remaining // batch_size)
    return (Dataset(*positions.take(batch_size)) for _ in range(count))


def dataset(size: int | str | Rules = 3, win: int | None = None, unique: bool = False) -> Dataset:
    """Every position that a game reaches, by ply and finished ones included, with its `values`.

    With `unique`, one of each class under rotation and reflection. Past 100 million positions,
    use `batches`.
    """
    positions = _native.Positions(size, win, unique)
    count = positions.remaining
    if count > _MAX_POSITIONS:
        raise ValueError(f"{count:,} positions are too many for one array; use batches")
    whole = Dataset(*(np.empty((count, *part.shape[1:]), np.int8) for part in positions.take(0)))
    for start in range(0, count, _BATCH):
        rows = slice(start, start + _BATCH)
        whole.boards[rows], whole.values[rows] = positions.take(_BATCH)
    return whole
