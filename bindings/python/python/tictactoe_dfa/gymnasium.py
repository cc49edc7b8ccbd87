"""Gymnasium environments with a built-in opponent, as `tictactoe_dfa:TicTacToe-v0`.

An observation is int8 (height, width, 2): the agent's marks, then the other side's. The action mask
is `info["action_mask"]`. The reward is 1 for a win, and -1 for a loss or an illegal move.
"""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._native import Arena, Game, Player

Int8 = NDArray[np.int8]
Info = dict[str, Any]


class _Games:
    """Games against one kind of opponent. A pickled copy has to be reset."""

    def __init__(
        self,
        size: int | str = 3,
        win: int | None = None,
        opponent: str | Player | None = "best",
        side: str = "x",
        nodes: int = 10_000,
        rules: Mapping[str, str] | None = None,
    ) -> None:
        self.empty = Game(size, win, play_out=True, rules=rules)
        if isinstance(opponent, str):
            opponent = Player(opponent, nodes=nodes, vary=True)
        self.opponent, self.side = opponent, side
        self.empty.observe(side)
        self.observations = spaces.Box(0, 1, (self.empty.height, self.empty.width, 2), np.int8)
        self.actions: spaces.Space[Any] = spaces.Discrete(self.empty.height * self.empty.width)
        self._arena: Arena | None = None

    def __getstate__(self) -> Info:
        return {**self.__dict__, "_arena": None}

    @property
    def arena(self) -> Arena:
        if self._arena is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._arena

    def reset(self, random: np.random.Generator, count: int) -> tuple[Int8, Int8]:
        seeds = random.integers(1 << 63, size=count).tolist()
        self._arena = Arena(self.empty, self.opponent, self.side, seeds)
        return self._arena.observe()

    def step(self, actions: Any) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu" or cells.ndim != 1:
            raise TypeError(f"an action is one whole number a game, not {actions!r}")
        return self.arena.step(cells.astype(np.int64, copy=False))


class TicTacToeEnv(gymnasium.Env[Int8, Any]):
    """One game, which X starts.

    Takes `size`, `win` and `rules` as Game does; `opponent`, which is a level, a Player, or None for
    the agent to play both sides; the agent's `side`; and the opponent's `nodes` a move.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self._games, self.render_mode = _Games(**settings), render_mode
        self.observation_space, self.action_space = self._games.observations, self._games.actions

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Int8, Info]:
        super().reset(seed=seed)
        planes, masks = self._games.reset(self.np_random, 1)
        return planes[0], {"action_mask": masks[0]}

    def step(self, action: Any) -> tuple[Int8, float, bool, bool, Info]:
        rewards, ended = self._games.step([action])
        planes, masks = self._games.arena.observe()
        return planes[0], float(rewards[0]), bool(ended[0]), False, {"action_mask": masks[0]}

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, where maskable learners look for them."""
        return self._games.arena.observe()[1][0].astype(np.bool_)  # type: ignore[no-any-return]

    def render(self) -> Any:
        game = self._games.empty.copy()
        for cell in self._games.arena.history():
            game.play(cell)
        return str(game) if self.render_mode == "ansi" else None


class TicTacToeVectorEnv(VectorEnv[Int8, Any, Any]):
    """`num_envs` such games, stepped natively. The step after a game's end restarts it."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, **settings: Any) -> None:
        self._games, self.num_envs = _Games(**settings), num_envs
        self.single_observation_space = self._games.observations
        self.single_action_space = self._games.actions
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self, masks: Int8) -> Info:
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Int8, Info]:
        super().reset(seed=seed)
        planes, masks = self._games.reset(self.np_random, self.num_envs)
        return planes, self._info(masks)

    def step(self, actions: Any) -> tuple[Int8, Any, Any, Any, Info]:
        rewards, ended = self._games.step(actions)
        planes, masks = self._games.arena.observe()
        return planes, rewards, ended, np.zeros_like(ended), self._info(masks)
