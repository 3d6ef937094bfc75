"""Following one episode, step by step."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._columns import label

_ONLY_ACTION = _native.ONLY_ACTION


class Filter:
    """A model's state as one episode unfolds. `Model.filter` makes one. It takes only labels that the model knows."""

    def __init__(self, native: _native.Filter) -> None:
        self._native = native

    def copy(self) -> Filter:
        """Another in the same state, to try steps out on."""
        return deepcopy(self)

    __copy__ = copy

    def reset(self) -> None:
        """Starts a new episode."""
        self._native.reset()

    def observe(self, action: object, observation: object) -> None:
        """Takes in a step. A missing observation is ``None``, and so is the action of data without actions."""
        self._native.observe(_action(action), label(observation))

    def predict(self, action: object = None) -> dict[str, float]:
        """Each observation's probability, if the action is taken now."""
        return dict(self._native.predict(_action(action)))

    def probability(self, test: Iterable[tuple[object, object]]) -> float:
        """The probability that a test's observations are seen, if its actions are taken from now."""
        return self._native.probability([(_action(action), label(observation)) for action, observation in test])

    @property
    def state(self) -> NDArray[np.float64]:
        """The state vector. A Markov model and a blend have none."""
        return self._native.state()


def _action(action: object) -> str:
    return _ONLY_ACTION if action is None else label(action)
