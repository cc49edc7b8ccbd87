"""The Python package's speed, beside PettingZoo's tic-tac-toe in the same run. Needs pygame too."""

import resource
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from pettingzoo.classic import tictactoe_v3

import tictactoe_dfa as ttt
from tictactoe_dfa.pettingzoo import env

NOISE = np.random.default_rng(1).integers(1, 100, (4096, 9), dtype=np.int8)


def rate(work: Callable[[], int]) -> float:
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def one_at_a_time(game: Any) -> int:
    """Random legal moves through the usual loop; only moves count as steps."""
    moves = 0
    for _ in range(1000):
        game.reset()
        for _ in game.agent_iter():
            seen, _, ended, _, _ = game.last()
            game.step(None if ended else int((seen["action_mask"] * NOISE[moves % 4096]).argmax()))
            moves += not ended
    return moves


def vectorised(games: Any) -> int:
    (_, info), ended, moves = games.reset(seed=1), np.zeros(len(NOISE), bool), 0
    for step in range(300):
        moves += len(ended) - int(ended.sum())
        actions = (info["action_mask"] * np.roll(NOISE, step, axis=0)).argmax(axis=1)
        _, _, ended, _, info = games.step(actions)
    return moves


def main() -> None:
    started = time.perf_counter()
    boards, _ = ttt.dataset(4)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"dataset(4): {len(boards):,} in {time.perf_counter() - started:.1f} s, {peak:.0f} MiB")
    sample = boards[np.random.default_rng(1).integers(len(boards), size=2_000_000)]
    speed = statistics.median(rate(lambda: len(ttt.values(sample, threads=1))) for _ in range(5))
    print(f"values on 4x4, one thread: {speed:,.0f} positions a second")

    peer, own = tictactoe_v3.env(), env()
    many = gymnasium.make_vec("tictactoe_dfa:TicTacToe-v0", len(NOISE), opponent=None)
    works = [lambda: one_at_a_time(peer), lambda: one_at_a_time(own), lambda: vectorised(many)]
    runs = [[rate(work) for work in works] for _ in range(5)]
    for index, name in enumerate(["tictactoe_v3", "env", "vectorised"]):
        speed = statistics.median(run[index] for run in runs)
        ratio = statistics.median(run[index] / run[0] for run in runs)
        print(f"{name}: {speed:,.0f} steps a second, {ratio:.1f}x")


if __name__ == "__main__":
    main()
