"""Exact values, unbeatable opponents and checked automata for n-in-a-row.

Cells count from 0, row by row. A board is an int8 array of shape (height, width), with 1 for the
side to move, -1 for the other and 0 for a free cell.
"""

from importlib.util import find_spec

from ._native import Game, Player, Rules, Table
from .analysis import Move, Solution, analyze, solve
from .arrays import NO_MOVE, UNCOUNTED, UNPROVEN, Dataset, batches, dataset, values
from .exercises import Puzzle, puzzles
from .grading import Grade, grade

__all__ = [
    "NO_MOVE",
    "UNCOUNTED",
    "UNPROVEN",
    "Dataset",
    "Game",
    "Grade",
    "Move",
    "Player",
    "Puzzle",
    "Rules",
    "Solution",
    "Table",
    "analyze",
    "batches",
    "dataset",
    "grade",
    "puzzles",
    "solve",
    "values",
]

if find_spec("gymnasium"):
    from gymnasium import register as _register

    _register(
        "TicTacToe-v0",
        entry_point="tictactoe_dfa.gymnasium:TicTacToeEnv",
        vector_entry_point="tictactoe_dfa.gymnasium:TicTacToeVectorEnv",
        # A wrapper would hide action_masks(), and the environment enforces its order itself.
        order_enforce=False,
        disable_env_checker=True,
    )
