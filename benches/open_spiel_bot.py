"""OpenSpiel's C++ MCTS bot as an outside player: open_spiel_bot.py gomoku|ultimate MILLISECONDS.

The bot is limited by simulations, so each move's count is set from the speed of the last one.
"""
import sys
import time

import pyspiel


def mcts(game, simulations):
    evaluator = pyspiel.RandomRolloutEvaluator(1, time.time_ns() % 2**31)
    return pyspiel.MCTSBot(game, evaluator, 2.0, simulations, 1000, True, time.time_ns() % 2**31, False)


class TimedBot:
    def __init__(self, game, seconds):
        self.game, self.seconds, self.speed = game, seconds, 0.0
        self.search(game.new_initial_state())

    def search(self, state):
        """The node of the best action."""
        started = time.perf_counter()
        root = mcts(self.game, max(20, int(self.speed * self.seconds))).mcts_search(state)
        self.speed = root.explore_count / (time.perf_counter() - started)
        return root.best_child()


def gomoku(seconds):
    game = pyspiel.load_game("mnk", {"m": 15, "n": 15, "k": 5})
    bot, state = TimedBot(game, seconds), game.new_initial_state()
    for line in sys.stdin:
        command, *numbers = line.replace(",", " ").split()
        if command == "START":
            print("OK", flush=True)
        elif command == "TURN":
            state.apply_action(int(numbers[1]) * 15 + int(numbers[0]))
        if command in ("BEGIN", "TURN"):
            action = bot.search(state).action
            state.apply_action(action)
            print(f"{action % 15},{action // 15}", flush=True)


def ultimate(seconds):
    """OpenSpiel takes a free choice of board as an action of its own, before the cell."""
    game = pyspiel.load_game("ultimate_tic_tac_toe")
    bot, state, board = TimedBot(game, seconds), game.new_initial_state(), None

    def chooses_board():
        return state.action_to_string(state.legal_actions()[0]).startswith("Choose")

    for line in sys.stdin:
        row, column = map(int, line.split())
        for _ in range(int(input())):
            input()
        if row >= 0:
            if chooses_board():
                state.apply_action(row // 3 * 3 + column // 3)
            board = row % 3 * 3 + column % 3
            state.apply_action(board)
        best = bot.search(state)
        if chooses_board():
            board = best.action
            state.apply_action(board)
            best = best.best_child() if best.children else bot.search(state)
        cell = best.action
        state.apply_action(cell)
        print(board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3, flush=True)


if __name__ == "__main__":
    {"gomoku": gomoku, "ultimate": ultimate}[sys.argv[1]](int(sys.argv[2]) / 1000)
