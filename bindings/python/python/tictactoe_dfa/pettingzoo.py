"""A PettingZoo environment for any board, and for the nested games."""

import operator
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _rendering
from ._native import Game, Rules

_SIDES = {"player_1": "X", "player_2": "O"}


class TicTacToeEnv(AECEnv):  # type: ignore[misc]
    """Two agents, who step as in PettingZoo's own `tictactoe_v3`. An illegal move loses.

    An observation is (height, width, 2): the agent's marks, then the other's.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tictactoe_dfa_v0",
        "render_modes": _rendering.MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        size: int | str | Rules = 3,
        win: int | None = None,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._empty = Game(size, win, play_out=True, rules=rules)
        self.render_mode = _rendering.checked(render_mode)
        self.possible_agents = list(_SIDES)
        height, width = self._empty.height, self._empty.width
        self.action_spaces: dict[str, Any] = {a: spaces.Discrete(height * width) for a in _SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, self._empty.marks or 1, (height, width, 2), np.int8),
                action_mask=spaces.Box(0, 1, (height * width,), np.int8),
            )
            for agent in _SIDES
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so a seed goes to the action spaces."""
        if seed is not None:
            for offset, space in enumerate(self.action_spaces.values()):
                space.seed(seed + offset)
        self.game = self._empty.copy()
        self.agents = list(_SIDES)
        self.agent_selection, self._skip_agent_selection = "player_1", None
        self.rewards = dict.fromkeys(_SIDES, 0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_SIDES, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {"player_1": {}, "player_2": {}}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        planes, mask = self.game.observe(_SIDES[agent])
        # As in tictactoe_v3, the selected agent sees the free cells even once the game is over.
        if agent != self.agent_selection:
            mask[:] = 0
        elif self.game.result is not None or self.game.to_move != _SIDES[agent]:
            mask[:] = (self.game.board == 0).ravel()
        return {"observation": planes, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        cells = self.game.width * self.game.height
        if not 0 <= operator.index(action) < cells:
            raise ValueError(f"{action} is not an action; they are 0 to {cells - 1}")
        try:
            self.game.play(action)
        except ValueError:
            self._end(agent, -1, 0)
            self.truncations = dict.fromkeys(_SIDES, True)
            self._deads_step_first()
        else:
            self.agent_selection = "player_2" if agent == "player_1" else "player_1"
            if (result := self.game.result) is not None:
                reward = 0 if result == "draw" else 1 if result == _SIDES[agent] else -1
                self._end(agent, reward, -reward)
        if self.render_mode == "human":
            self.render()

    def _end(self, mover: str, reward: int, other_reward: int) -> None:
        self.rewards = {agent: reward if agent == mover else other_reward for agent in _SIDES}
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(_SIDES, True)

    def render(self) -> _rendering.Frame:
        return _rendering.render(self.game, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""


env = raw_env = TicTacToeEnv
