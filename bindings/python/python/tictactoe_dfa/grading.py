"""Grading a policy against the truth, in every position that it can be led into."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Rules


class Grade(NamedTuple):
    """How a policy fares. The policy is O."""

    verdict: str
    """ "perfect" (it never loses and misses no win), "never_loses", "loses" or "incomplete"."""
    counterexample: list[int] | None
    """The shortest game that it loses."""
    first: str | None
    """Who starts that game."""
    positions: int
    """The positions that it was asked about."""
    mistakes: int
    """The distinct moves that threw away a win or a draw."""
    sampled: bool
    """Whether only some of its games were seen: it answers at random, or the board is large."""
    findings: list[str]
    """The same in words, as `generator grade` gives them but with cells from 0."""
    score: float | None
    """The share of positions, from 0 to 1, in which it kept the value."""


def _cell(answer: Any, board: NDArray[np.int8]) -> int | None:
    try:
        cell = None if answer is None else operator.index(answer)
    except TypeError:
        raise TypeError(f"the policy gave {answer!r}, not a cell, for {board.tolist()}") from None
    if cell is not None and not 0 <= cell < board.size:
        raise ValueError(f"the policy gave {cell}, which is off the board, for {board.tolist()}")
    return cell


def grade(
    policy: Callable[[NDArray[np.int8]], Any],
    size: int | str | Rules = 3,
    win: int | None = None,
    first: str | None = None,
    batched: bool = False,
) -> Grade:
    """Grades `policy(board) -> cell` in both starting orders, or the one in which `first` starts.

    With `batched` the policy gets int8 (n, height, width), and gives n cells, or (n, cells) scores
    of which the best free cell is taken. None or a taken cell is a gap. What it raises is raised.
    Past 21 cells it is graded on seeded games against the engine, and every mistake is proven.
    """

    def ask(boards: NDArray[np.int8]) -> list[int | None]:
        if not batched:
            return [_cell(policy(board), board) for board in boards]
        free = boards.reshape(len(boards), -1) == 0
        answers = np.asarray(policy(boards))
        if answers.shape == free.shape:
            scores = answers.astype(np.float64)
            if (odd := np.flatnonzero((np.isnan(scores) & free).any(axis=1))).size:
                raise ValueError(f"the policy gave NaN for {boards[odd[0]].tolist()}")
            scores = np.nan_to_num(scores)
            answers = np.where(free, scores, -np.inf).argmax(axis=1)
        if answers.shape != free.shape[:1]:
            shapes = f"{free.shape[:1]} or {free.shape}"
            raise ValueError(f"the policy gave shape {answers.shape}, not {shapes}")
        return [
            _cell(answer, board) for answer, board in zip(answers.tolist(), boards, strict=True)
        ]

    return Grade(*_native.grade(ask, size, win, first))
