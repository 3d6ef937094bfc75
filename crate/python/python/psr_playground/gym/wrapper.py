"""The predictive state as an agent's observation."""

from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import RecordConstructorArgs
from numpy.typing import NDArray

from .. import _native
from .._feedback import tell
from ..model import Model
from ._labels import Labels


class PredictiveState(gymnasium.Wrapper[NDArray[np.float64], Any, Any, Any], RecordConstructorArgs):
    """Gives the agent a model's state vector in place of each observation, which goes to ``info["observation"]``.

    The model comes from a log of the same environment, such as `collect` gives. Fit it with ``observe_rewards=True``
    if the agent must remember something that only a reward depends on. An observation that the model never saw
    counts as missing.
    """

    def __init__(self, env: gymnasium.Env[Any, Any], model: Model) -> None:
        RecordConstructorArgs.__init__(self, model=model)
        gymnasium.Wrapper.__init__(self, env)
        self._labels, self._filter = Labels(env), _native.Filter(model._native)
        self._takes_first = self._labels.observes_at_reset and _native.START in model.actions
        self._has_warned = False
        low, high = (0.0, 1.0) if model._native.has_hidden_states() else (-np.inf, np.inf)
        self.observation_space = Box(low, high, self._filter.state().shape, np.float64)
        self._bounds = low, high

    def _take_in(self, action: str, observation: Any, reward: float) -> None:
        seen = self._labels.observation(observation)
        if not self._filter.observe_outcome(action, seen, reward) and not self._has_warned:
            self._has_warned = True
            tell(
                [f"The model never saw the observation “{seen}”, or not with its reward. Such steps count as missing."]
            )

    def _state(self) -> NDArray[np.float64]:
        # Rounding can leave a probability just above 1.
        return self._filter.state().clip(*self._bounds)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float64], dict[str, Any]]:
        """Starts an episode in the environment and in the model."""
        observation, info = self.env.reset(seed=seed, options=options)
        self._filter.reset()
        if self._takes_first:
            self._take_in(_native.START, observation, 0.0)
        return self._state(), {**info, "observation": observation}

    def step(self, action: Any) -> tuple[NDArray[np.float64], SupportsFloat, bool, bool, dict[str, Any]]:
        """Takes the action, and moves the model's state past it and its outcome."""
        observation, reward, terminated, truncated, info = self.env.step(action)
        self._take_in(self._labels.action(action), observation, float(reward))
        return self._state(), reward, terminated, truncated, {**info, "observation": observation}
