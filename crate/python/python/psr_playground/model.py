"""Fitting a model, and using it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _keywords, _native, _tables
from ._columns import Data, is_list
from ._feedback import progress_bar, tell
from ._keywords import Reading
from .dataset import as_dataset
from .errors import SettingError
from .filtering import Filter

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class HiddenStates:
    """A model's hidden states, as ``psr inspect`` gives them. Each table has the states down its side.

    Attributes:
        summary: Each state's ``share`` of the steps, its ``mean_stay`` in steps, and its ``group``.
        emissions: The probability of each observation at the step that leads to the state.
        predictions: The same at the next step, for each state and action.
        moves: The probability of each state after the next step, under the actions that the log took.
    """

    summary: pd.DataFrame
    emissions: pd.DataFrame
    predictions: pd.DataFrame
    moves: pd.DataFrame


class Model:
    """A learned model, from `fit` or `load`. It never changes, so threads can share it, and it can be pickled.

    Its methods read data as the model's own log was read, unless their keywords say otherwise. A table with a row
    for each step has the DataFrame's own index and order.
    """

    def __init__(self, native: _native.Model) -> None:
        self._native = native

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_json, (self.to_json(),)

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._native.equals(other._native)

    def __hash__(self) -> int:
        return hash((self.training_steps, *self.settings.items()))

    def __repr__(self) -> str:
        return f"<Model: {self._native.description()}>"

    def _repr_html_(self) -> str:
        return self._native.html()

    @property
    def actions(self) -> list[str]:
        """The labels of those that it knows."""
        return self._native.labels()[0]

    @property
    def observations(self) -> list[str]:
        """The labels of those that it knows, which head the columns of `predict`."""
        return self._native.labels()[1]

    @property
    def settings(self) -> dict[str, str]:
        """What made it, as a link spells it."""
        return self._native.settings()

    @property
    def training_steps(self) -> int:
        """How many steps it learned from."""
        return self._native.training_steps()

    @property
    def dimension(self) -> int | None:
        """The length of its state vector, if it has one."""
        return self._native.dimension()

    @property
    def core_tests(self) -> list[str]:
        """In words, without the empty test."""
        return self._native.core_tests()

    def hidden_states(self) -> HiddenStates:
        """What each hidden state is like. Models of ``auto``, ``stream`` and ``em`` have them."""
        listed = self._native.hidden_states()
        states = pd.Index([state["name"] for state in listed], name="state")
        moves = np.zeros((len(listed), len(listed)))
        for row, state in zip(moves, listed, strict=True):
            for target, chance in state["moves"]:
                row[target] = chance
        summary = pd.DataFrame(listed, index=states)[["share", "mean_stay", "group"]]
        return HiddenStates(
            summary=summary.astype({"mean_stay": float}).fillna({"mean_stay": np.inf}),
            emissions=pd.DataFrame([state["emissions"] for state in listed], states, self.observations),
            predictions=pd.DataFrame(
                [row for state in listed for row in state["predictions"]],
                pd.MultiIndex.from_product([states, self.actions], names=["state", "action"]),
                self.observations,
            ),
            moves=pd.DataFrame(moves, states, states.rename("next")),
        )

    def with_state_names(self, names: Sequence[str]) -> Model:
        """The same model with its states named in order, or their groups if there are over 12."""
        return Model(self._native.with_state_names(_keywords.names(names)))

    def predict(self, data: Data, **reading: Unpack[Reading]) -> pd.DataFrame:
        """A column for each observation, and a row for each step: the prediction made before it was seen."""
        dataset = as_dataset(data, reading, self)
        table, notes = self._native.predict(dataset._native)
        tell(notes)
        return dataset._by_row(_tables.as_frame(table))

    def score(self, data: Data, **reading: Unpack[Reading]) -> pd.DataFrame:
        """A row for each ``episode``, with its scored ``steps`` and their ``log2_probability``.

        The table's ``attrs["bits_per_step"]`` is the mean log loss.
        """
        (table, bits), notes = self._native.score(as_dataset(data, reading, self)._native)
        tell(notes)
        scores = _tables.as_frame(table)
        scores.attrs["bits_per_step"] = bits
        return scores

    def states(self, data: Data, *, before: bool = False, **reading: Unpack[Reading]) -> pd.DataFrame:
        """A row for each step: its likeliest ``state``, then each state's probability given the whole episode.

        With ``before``, the row has the state vector before the step instead, which uses no later step.
        """
        dataset = as_dataset(data, reading, self)
        table, notes = self._native.states(dataset._native, before)
        tell(notes)
        return dataset._by_row(_tables.as_frame(table))

    def transform(self, data: Data, **reading: Unpack[Reading]) -> NDArray[np.float64]:
        """The state vector before each step, with the steps in the order of `predict`."""
        dataset = as_dataset(data, reading, self)
        vectors, notes = self._native.state_vectors(dataset._native)
        tell(notes)
        return vectors.reshape(len(dataset), -1)[dataset._placement()[0]]

    def forecast(self, data: Data, ahead: int = 1, **reading: Unpack[Reading]) -> pd.DataFrame:
        """What is expected after each episode's end, for each action, up to so many steps ahead."""
        ahead = _keywords.whole_number("ahead", ahead, 1, _native.LONGEST_FORECAST)
        table, notes = self._native.forecast(as_dataset(data, reading, self)._native, ahead)
        tell(notes)
        return _tables.as_frame(table)

    def sample(self, steps: int, *, seed: int = 1, **settings: Any) -> pd.DataFrame:
        """A log drawn from the model, under random actions. It takes the keywords of `simulate`."""
        from .experiment import simulate  # That module takes models, so it imports this one.

        return simulate(self, steps=steps, seed=seed, **settings)

    def filter(self) -> Filter:
        """Follows one episode step by step, from its start."""
        return Filter(_native.Filter(self._native))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file, which `load`, the page and ``psr`` open. It never replaces a log."""
        self._native.save(_keywords.path(path))

    def to_json(self) -> str:
        """The text of that file."""
        return self._native.to_json()

    @staticmethod
    def from_json(text: str) -> Model:
        """From the text of a model file."""
        return Model(_native.Model.from_json(text))


def fit(data: Data, learner: str = "auto", *, seed: int = 1, progress: bool = True, **keywords: Any) -> Model:
    """Learns a model from every step of the data. It is the one that ``psr fit`` gives, to the bit.

    Args:
        data: See `read`.
        learner: ``auto`` is the most accurate. ``em`` is a paper's baseline, which stops after 10 ``iterations``
            unless you give more. docs/settings.md lists them all.
        seed: Decides the learner's own random choices.
        progress: Whether to show a bar, once the work has taken a second.
        **keywords: The learner's settings, such as ``states=5`` for ``em``, and those of `Reading`, such as
            ``episode="day"``.

    Raises:
        QuestionError: The data can be read in more than one way.
        SettingError: A keyword or its value is not allowed.
        LearnerError: The learner cannot run on these data.
    """
    if "lengths" in keywords or is_list(learner):
        raise TypeError("Episodes go in a list, as in psr.fit(np.split(steps, np.cumsum(lengths)[:-1])).")
    if "random_state" in keywords:
        raise SettingError("random_state is called seed here.", "random_state")
    if not isinstance(learner, str):
        raise TypeError(f"learner takes a built-in one's name, and not {learner!r}. psr.run takes your own class.")
    reading, settings = _keywords.split(keywords)
    own = {key if "." in key else f"{learner}.{key}": value for key, value in settings.items()}
    chosen = _keywords.pairs({"learner": learner, "seed": seed, **own})
    dataset = as_dataset(data, reading)
    with progress_bar("Fitting", progress) as bar:
        native, notes = _native.Model.fit(dataset._native, chosen, bar)
    tell(notes)
    return Model(native)


def load(path: str | os.PathLike[str]) -> Model:
    """Reads a model file, as `Model.save`, the page and ``psr fit`` write it."""
    return Model(_native.Model.load(_keywords.path(path)))
