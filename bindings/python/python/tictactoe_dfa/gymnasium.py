"""Gymnasium environments with a built-in opponent, as `tictactoe_dfa:TicTacToe-v0`.

An observation is int8 (height, width, 2): the agent's marks, then the other side's. The action mask
is `info["action_mask"]`. The reward is 1 for a win, and -1 for a loss or an illegal move.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _rendering
from ._native import Arena, Game, Player, Rules

Int8 = NDArray[np.int8]
Info = dict[str, Any]

_SEEDS = 1 << 63


class _Games:
    """Games against one kind of opponent. A copy goes on just as the original would."""

    def __init__(
        self,
        size: int | str | Rules = 3,
        win: int | None = None,
        opponent: str | Player | None = "best",
        side: str = "x",
        nodes: int = 10_000,
        rules: Mapping[str, object] | None = None,
    ) -> None:
        self.empty = Game(size, win, play_out=True, rules=rules)
        if isinstance(opponent, str):
            opponent = Player(opponent, nodes=nodes, vary=True)
        self.opponent, self.side = opponent, side
        self.empty.observe(side)
        shape = (self.empty.height, self.empty.width, 2)
        self.observations = spaces.Box(0, self.empty.marks or 1, shape, np.int8)
        self.actions: spaces.Space[Any] = spaces.Discrete(self.empty.height * self.empty.width)
        self._restore([])

    def _restore(self, saved: list[tuple[int, list[int], bool]]) -> None:
        self._arena = Arena(self.empty, self.opponent, self.side, saved)

    def __getstate__(self) -> Info:
        return {**self.__dict__, "_arena": self._arena.saved()}

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        self._restore(state["_arena"])

    @property
    def arena(self) -> Arena:
        if not self._arena:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._arena

    def reset(
        self,
        random: np.random.Generator,
        seeds: Sequence[int | None],
        mask: NDArray[np.bool_] | None = None,
    ) -> None:
        """Restarts the games in `mask`, or all. One without a seed goes on from its last."""
        given = [None if seed is None else int(seed) % _SEEDS for seed in seeds]
        if mask is not None or self._arena:
            rows = range(len(seeds)) if mask is None else np.flatnonzero(mask).tolist()
            self.arena.restart([(row, given[row]) for row in rows])
            return
        drawn = random.integers(_SEEDS, size=len(seeds)).tolist()
        chosen = [own if seed is None else seed for seed, own in zip(given, drawn, strict=True)]
        self._restore([(seed, [], False) for seed in chosen])

    def step(self, actions: Any) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu" or cells.ndim != 1:
            raise TypeError(f"an action is one whole number a game, not {actions!r}")
        return self.arena.step(cells.astype(np.int64, copy=False))

    def action_masks(self) -> NDArray[np.bool_]:
        return self.arena.observe()[1].astype(np.bool_)

    def render(self, mode: str | None) -> list[_rendering.Frame]:
        frames = []
        for _, moves, _ in self.arena.saved():
            game = self.empty.copy()
            for cell in moves:
                game.play(cell)
            frames.append(_rendering.render(game, mode))
        return frames


class TicTacToeEnv(gymnasium.Env[Int8, Any]):
    """One game, which X starts.

    Takes `size`, `win` and `rules` as Game does; `opponent`, which is a level, a Player, or None for
    the agent to play both sides; the agent's `side`; and the opponent's `nodes` a move.
    """

    metadata = {"render_modes": _rendering.MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self._games, self.render_mode = _Games(**settings), _rendering.checked(render_mode)
        self.observation_space, self.action_space = self._games.observations, self._games.actions
        self._has_ended = False

    def _observe(self) -> tuple[Int8, Info]:
        if self.render_mode == "human":
            self.render()
        planes, masks = self._games.arena.observe()
        return planes[0], {"action_mask": masks[0]}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Int8, Info]:
        super().reset(seed=seed)
        self._games.reset(self.np_random, [seed])
        self._has_ended = False
        return self._observe()

    def step(self, action: Any) -> tuple[Int8, float, bool, bool, Info]:
        if self._has_ended:
            raise gymnasium.error.ResetNeeded("the game is over; call reset")
        rewards, ended = self._games.step([action])
        self._has_ended = bool(ended[0])
        planes, info = self._observe()
        return planes, float(rewards[0]), self._has_ended, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, where maskable learners look for them."""
        return self._games.action_masks().ravel()

    def render(self) -> Any:
        return self._games.render(self.render_mode)[0]


class TicTacToeVectorEnv(VectorEnv[Int8, Any, Any]):
    """`num_envs` such games, stepped natively. The step after a game's end restarts it."""

    metadata = {**TicTacToeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self._games, self.num_envs = _Games(**settings), num_envs
        self.render_mode = _rendering.checked(render_mode)
        self.max_episode_steps = max_episode_steps
        # The steps of each game so far; -1 if the next one restarts it.
        self._steps = np.zeros(num_envs, np.int64)
        self.single_observation_space = self._games.observations
        self.single_action_space = self._games.actions
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _observe(self) -> tuple[Int8, Info]:
        if self.render_mode == "human":
            self.render()
        planes, masks = self._games.arena.observe()
        return planes, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Int8, Info]:
        """A single seed counts up from game to game. `options["reset_mask"]` picks the games."""
        seeds: Sequence[int | None]
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        mask = (options or {}).get("reset_mask")
        for name, each in [("seed", seeds), ("reset_mask", mask)]:
            if each is not None and len(each) != self.num_envs:
                raise ValueError(f"{name} has {len(each)} entries for {self.num_envs} games")
        self._games.reset(self.np_random, seeds, mask)
        self._steps[slice(None) if mask is None else np.flatnonzero(mask)] = 0
        return self._observe()

    def step(self, actions: Any) -> tuple[Int8, Any, Any, Any, Info]:
        rewards, ended = self._games.step(actions)
        truncated = np.zeros_like(ended)
        if self.max_episode_steps is not None:
            self._steps += 1
            truncated = self._steps >= self.max_episode_steps
            self._games.arena.cut_short(np.flatnonzero(truncated).tolist())
            self._steps[ended | truncated] = -1
        planes, info = self._observe()
        return planes, rewards, ended, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves of each game."""
        return self._games.action_masks()

    def render(self) -> Any:
        return tuple(self._games.render(self.render_mode))
