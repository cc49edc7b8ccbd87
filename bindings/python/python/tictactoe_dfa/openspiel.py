"""An OpenSpiel bot for `tic_tac_toe`, `mnk`, `gomoku` and `ultimate_tic_tac_toe`."""

from typing import Any

import pyspiel

from ._native import Game, Player, Rules


def _chooses_board(state: Any) -> bool:
    """In OpenSpiel's Ultimate, a free choice of board is an action of its own."""
    return bool(state.action_to_string(state.legal_actions()[0]).startswith("Choose"))


def _rules(game: Any) -> str | Rules:
    """The game, as `Game` takes it."""
    name, settings = game.get_type().short_name, game.get_parameters()
    if name == "tic_tac_toe":
        return Rules(3)
    if name == "ultimate_tic_tac_toe":
        return "ultimate"
    if name == "mnk":
        height, width = game.observation_tensor_shape()[1:]
        return Rules(f"{width}x{height}", settings["k"])
    if name != "gomoku":
        raise ValueError(f"{name} is not tic_tac_toe, mnk, gomoku or ultimate_tic_tac_toe")
    if settings["dims"] not in (2, 3):
        raise ValueError("gomoku is played with dims=2 or dims=3")
    size = "x".join([str(settings["size"])] * settings["dims"])
    return Rules(size, settings["connect"], wrap=settings["wrap"], misere=settings["anti"])


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either side of `game`, as `player` or else at the level "best"."""

    def __init__(self, game: Any, player: Player | None = None) -> None:
        super().__init__()
        self._game, self._player = game, player or Player()
        self._rules = _rules(game)
        self._empty = Game(self._rules, play_out=True)
        self._planned: tuple[list[int], int] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Bot, (self._game, self._player)

    def restart_at(self, state: Any) -> None:
        """Each step starts from the state alone, so there is nothing to do."""

    def _replay(self, state: Any) -> tuple[Game, int]:
        """Our game of Ultimate after the state's moves, and the small board that is in play."""
        game, replay, board = self._empty.copy(), self._game.new_initial_state(), 0
        for action in state.history():
            if not _chooses_board(replay):
                game.play((board // 3 * 3 + action // 3) * 9 + board % 3 * 3 + action % 3)
            board = action
            replay.apply_action(action)
        return game, board

    def step(self, state: Any) -> int:
        if self._empty.layers > 1:
            return self._player.choose(Game(self._rules, moves=state.history(), play_out=True))
        if self._rules != "ultimate":
            # A state that was set up has marks, but no history.
            mover = "xo"[state.current_player()]
            position = Game(self._rules, play_out=True, board=str(state), to_move=mover)
            return self._player.choose(position)
        game, board = self._replay(state)
        if self._planned is not None and self._planned[0] == state.history():
            return self._planned[1]
        row, column = divmod(self._player.choose(game), 9)
        chosen, place = row // 3 * 3 + column // 3, row % 3 * 3 + column % 3
        if _chooses_board(state):
            self._planned = ([*state.history(), chosen], place)
            return chosen
        # Someone else may have chosen the board, and another one than it would have.
        return place if chosen == board else int(state.legal_actions()[0])
