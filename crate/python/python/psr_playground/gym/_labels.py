"""What a log calls an environment's actions and observations."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from .environment import WorldEnv


def _speller(space: spaces.Space[Any], role: str) -> Callable[[Any], str]:
    """The parts of a value join as several columns of a log do."""
    if isinstance(space, spaces.Discrete):
        return lambda value: str(int(value))
    is_whole = isinstance(space, spaces.Box) and np.issubdtype(space.dtype, np.integer)
    if is_whole or isinstance(space, spaces.MultiDiscrete | spaces.MultiBinary):
        return lambda value: "+".join(str(int(part)) for part in np.ravel(value))
    if isinstance(space, spaces.Tuple | spaces.Dict):
        named = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        parts = [(key, _speller(part, role)) for key, part in named]
        return lambda value: "+".join(spell(value[key]) for key, spell in parts)
    raise TypeError(f"The {role} space must be discrete, and it is {space}. Wrap the environment to bin it.")


class Labels:
    """Those of a world are its own, so that a model of `simulate`'s steps fits its environment."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        self.action = _speller(env.action_space, "action")
        self.observation = _speller(env.observation_space, "observation")
        self.observes_at_reset = True
        world = env.unwrapped
        if isinstance(world, WorldEnv) and env.action_space is world.action_space:
            self.action = world.actions.__getitem__
        if isinstance(world, WorldEnv) and env.observation_space is world.observation_space:
            self.observation, self.observes_at_reset = world.observations.__getitem__, False
