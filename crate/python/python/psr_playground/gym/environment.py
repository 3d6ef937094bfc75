"""A world as an environment."""

from __future__ import annotations

import operator
from typing import Any

import gymnasium
from gymnasium.spaces import Discrete

from ..experiment import World, one_world


class WorldEnv(gymnasium.Env[Any, Any]):
    """A built-in world, a ``.POMDP`` file or a model, as an environment. It never terminates.

    In a world, an observation follows an action. So ``reset`` gives one more than the last observation's index,
    which means that nothing has been seen yet.

    Attributes:
        actions: The label of each action.
        observations: The label of each observation.
    """

    def __init__(self, world: World, render_mode: None = None) -> None:
        if render_mode is not None:
            raise ValueError(f"A world has no render mode, so it cannot take {render_mode!r}. The page draws them.")
        self._world = one_world(world, {}).world()
        self.actions, self.observations = self._world.labels()
        self.action_space = Discrete(len(self.actions))
        self.observation_space = Discrete(len(self.observations) + 1)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        """Draws a start state."""
        super().reset(seed=seed)
        self._world.reset(int(self.np_random.integers(2**32)))
        return len(self.observations), {}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        """Takes the action with this index."""
        observation, reward = self._world.act(operator.index(action))
        return observation, reward, False, False, {}
