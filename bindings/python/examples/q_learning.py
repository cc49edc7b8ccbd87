"""Trains a tabular agent on 3x3 by self-play, and reports how far from perfect it is."""

import random
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

import tictactoe_dfa as ttt

worth: defaultdict[bytes, list[float]] = defaultdict(lambda: [0.0] * 9)


def policy(board: NDArray[np.int8]) -> int:
    return max(np.flatnonzero(board == 0).tolist(), key=worth[board.tobytes()].__getitem__)


def train(games: int, rng: random.Random) -> None:
    for _ in range(games):
        game = ttt.Game(first=rng.choice("xo"), play_out=True)
        while game.result is None:
            board = game.board
            cell = rng.choice(game.legal_moves()) if rng.random() < 0.5 else policy(board)
            game.play(cell)
            # What is good for the other side is bad for this one.
            after = game.board
            ended = {None: None, "draw": 0.0}.get(game.result, 1.0)
            target = -0.9 * worth[after.tobytes()][policy(after)] if ended is None else ended
            worth[board.tobytes()][cell] = target


boards, values = ttt.dataset(3)
unfinished = (values != ttt.NO_MOVE).any(axis=1)
boards, results = boards[unfinished], np.sign(values[unfinished])
rng, played = random.Random(1), 0
for games in (1_000, 9_000, 140_000):
    train(games, rng)
    played += games
    chosen = results[np.arange(len(boards)), [policy(board) for board in boards]]
    grade = ttt.grade(policy)
    print(
        f"{played:6} games: keeps the best result in {np.mean(chosen == results.max(axis=1)):.1%}"
        f" of positions; {grade.verdict}, with {grade.mistakes} mistakes that play can reach"
    )
