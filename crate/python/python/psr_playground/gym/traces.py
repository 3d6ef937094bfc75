"""Logs from an environment."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
import pandas as pd

from .. import _keywords
from .._feedback import progress_bar
from ._labels import Labels

_MOST_STEPS = 100_000_000
_LARGEST_SEED = 2**32 - 1
_STEPS_BETWEEN_UPDATES = 1000


def collect(
    env: gymnasium.Env[Any, Any],
    steps: int,
    *,
    policy: Callable[[Any], Any] | None = None,
    seed: int = 1,
    progress: bool = True,
) -> pd.DataFrame:
    """Acts in an environment whose actions and observations are discrete, and gives a log for `fit`.

    The log has ``episode``, ``observation``, ``action``, ``next_observation`` and ``reward``. A `WorldEnv` shows
    nothing at a reset, so its log has the columns of `simulate` instead.

    Args:
        env: It is reset first, and after each episode.
        steps: How many to take in all.
        policy: Gives an action for the latest observation. Without one, actions are random.
        seed: For the environment and the random actions.
        progress: Whether to show a bar, once the work has taken a second.
    """
    steps = _keywords.whole_number("steps", steps, 1, _MOST_STEPS)
    seed = _keywords.whole_number("seed", seed, 0, _LARGEST_SEED)
    if isinstance(env, gymnasium.vector.VectorEnv):
        raise TypeError("collect takes one environment, as gymnasium.make gives it, and no vector of them.")
    labels, actions = Labels(env), deepcopy(env.action_space)
    # With one seed for both, the actions would follow the environment's own draws.
    actions.seed(int(np.random.SeedSequence(seed).generate_state(1)[0]))
    rows = []
    episode, (observation, _) = 1, env.reset(seed=seed)
    with progress_bar("Collecting", progress) as bar:
        for step in range(steps):
            before = labels.observation(observation) if labels.observes_at_reset else None
            action = policy(observation) if policy else actions.sample()
            observation, reward, terminated, truncated, _ = env.step(action)
            rows.append((episode, before, labels.action(action), labels.observation(observation), float(reward)))
            if terminated or truncated:
                episode, (observation, _) = episode + 1, env.reset()
            if bar and step % _STEPS_BETWEEN_UPDATES == 0:
                bar(step / steps)
    log = pd.DataFrame(rows, columns=["episode", "observation", "action", "next_observation", "reward"])
    if labels.observes_at_reset:
        return log
    return log.drop(columns="observation").rename(columns={"next_observation": "observation"})
