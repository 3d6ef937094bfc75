"""Gymnasium: the worlds as environments, logs from any discrete environment, and the predictive state for an agent.

It needs the extra ``gym``.
"""

import gymnasium

from ..experiment import WORLDS
from .environment import WorldEnv
from .traces import collect
from .wrapper import PredictiveState

__all__ = ["PredictiveState", "WorldEnv", "collect"]

# A world never ends by itself.
_EPISODE_STEPS = 100

for _world in WORLDS:
    gymnasium.register(
        f"psr/{_world}-v0", "psr_playground.gym:WorldEnv", max_episode_steps=_EPISODE_STEPS, kwargs={"world": _world}
    )
