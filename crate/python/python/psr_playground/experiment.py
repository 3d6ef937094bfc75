"""Experiments: simulating a trial, comparing learners, and grading predictions."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _keywords, _native, _tables
from ._columns import label
from ._feedback import progress_bar, tell
from .dataset import IN_MEMORY, Dataset, as_dataset
from .errors import DataError, LearnerError, SettingError
from .model import Model

WORLDS: tuple[str, ...] = tuple(_native.worlds())
"""The names of the built-in worlds."""

World: TypeAlias = "str | os.PathLike[str] | Model"
_MOST_TRIALS = 10_000


class Learner(Protocol):
    """A learner of your own. Its class is called with the numbers of actions and of observations.

    Actions and observations are indices, and a missing observation is ``None``.
    """

    def fit(self, episodes: list[list[tuple[int, int | None]]], /) -> object:
        """Learns from lists of ``(action, observation)``. It is called once on each instance."""

    def reset(self) -> object:
        """An episode starts."""

    def predict(self, action: int, /) -> ArrayLike:
        """A probability for each observation, if the action is taken now."""

    def observe(self, action: int, observation: int | None, /) -> object:
        """Takes in a step."""


def _is_name(domain: object) -> bool:
    return isinstance(domain, str | os.PathLike)


def _is_by_name(domain: object) -> bool:
    """A dictionary may as well hold the columns of one log."""
    return isinstance(domain, Mapping) and all(
        isinstance(source, Model | Dataset | pd.DataFrame) or _is_name(source) for source in domain.values()
    )


def experiment(
    link: str | os.PathLike[str],
    domain: Any,
    keywords: Mapping[str, Any],
    learners: Mapping[str, Callable[[int, int], Learner]] | None,
) -> _native.Experiment:
    """With ``learners`` as ``None``, no learner is to run."""
    reading, settings = _keywords.split(keywords)
    sources: list[tuple[str, _native.Model | _native.Dataset]] = []
    if isinstance(domain, str) and not os.path.isfile(domain):
        names = [name.strip() for name in domain.split(",")]
    elif domain is None or _is_name(domain):
        names = [] if domain is None else [os.fspath(domain)]
    elif isinstance(domain, list | tuple) and domain and all(map(_is_name, domain)):
        names = [os.fspath(name) for name in domain]
    else:
        named = domain if _is_by_name(domain) else {"model.json" if isinstance(domain, Model) else IN_MEMORY: domain}
        names = list(named)
        for name, source in named.items():
            if isinstance(source, Model):
                sources.append((name, source._native))
            else:
                sources.append((name, as_dataset(source, reading)._native))
    file, text = (link, "") if isinstance(link, os.PathLike) else (None, link)
    names = [os.path.expanduser(name) for name in names]
    own = None if learners is None else list(learners.items())
    made = _native.Experiment(
        text, file, names, sources, _keywords.pairs(settings), _keywords.reading_json(reading), own
    )
    tell(made.notes())
    return made


def _linked(table: list[tuple[str, Any, Any]], made: _native.Experiment) -> pd.DataFrame:
    frame = _tables.as_frame(table)
    frame.attrs["link"] = made.link()
    return frame


def run(
    link: str | os.PathLike[str] = "",
    *,
    domain: Any = None,
    learner: str | Sequence[str] | None = None,
    learners: Mapping[str, Callable[[int, int], Learner]] | None = None,
    workers: int | None = None,
    progress: bool = True,
    **settings: Any,
) -> pd.DataFrame:
    """Runs an experiment, and gives the results table of ``psr run``.

    Args:
        link: A link from the page, or the `pathlib.Path` of an experiment file. Keywords override it.
        domain: A world's name or a file's path, or a list of those; a log or a `Model`; or a dictionary of
            DataFrames, logs' paths and models by name.
        learner: The names of built-in learners.
        learners: Classes of your own by name, which join those. See `Learner`. They run on the calling thread.
        workers: How many threads the built-in learners use, in place of one for each core.
        progress: Whether to show a bar, once the work has taken a second.
        **settings: Any key of a link, such as ``steps=20000``, ``trials=3``, ``cg={"window": 200}`` or
            ``sweep={"cg.window": [100, 300]}``, and those of `Reading` for the logs.

    Raises:
        LearnerError: A learner failed, or one of yours gave a prediction that is no distribution. An exception in
            your own code is raised as it is.
    """
    if not isinstance(learners, Mapping | None) or callable(learner):
        raise TypeError('learner takes the names of built-in learners, and learners your own, as in {"mine": Mine}.')
    if link in WORLDS:
        raise SettingError(f"The first argument is a link. A world goes in domain, as in domain={link!r}.", "link")
    for name, maker in (learners or {}).items():
        if not callable(maker):
            raise TypeError(f"learners takes a class for “{name}”, to be made anew for each fit, and not {maker!r}.")
    made = experiment(link, domain, {"learner": learner, **settings}, learners or {})
    with progress_bar("Running", progress) as bar:
        table, notes, failure = made.run(_keywords.workers(workers), bar)
    tell(notes)
    results = _linked(table, made)
    results.attrs["reading"] = _keywords.reading_json(_keywords.split(settings)[0])
    if isinstance(failure, LearnerError):
        failure.results = results
    if failure:
        raise failure
    return results


def one_world(world: World, settings: Mapping[str, Any]) -> _native.Experiment:
    """A world may be given as a link."""
    if isinstance(world, str) and "#" in world and not os.path.exists(world):
        return experiment(world, None, settings, None)
    return experiment("", world, settings, None)


def simulate(
    world: World,
    steps: int | None = None,
    *,
    seed: int | None = None,
    trial: int = 1,
    test: bool = False,
    **settings: Any,
) -> pd.DataFrame:
    """The steps that a trial learns from, as a log: ``episode``, ``action``, ``observation`` and ``reward``.

    Actions and observations are categorical, and their codes are the indices that a `Learner` gets.

    Args:
        world: One of `WORLDS`, the path of a ``.POMDP`` or model file, a `Model`, or a link.
        steps: 100,000 unless it is given.
        seed: 1 unless it is given.
        trial: Which trial of the same experiment, counted from 1.
        test: Give the trial's test run instead. Its first 100 steps are not scored.
        **settings: Other keys of a link, such as ``episode_length=50`` or ``rewards="observed"``.
    """
    made = one_world(world, {"steps": steps, "seed": seed, **settings})
    return _linked(made.steps(_keywords.whole_number("trial", trial, 1, _MOST_TRIALS), test), made)


def grade(
    world: World,
    predictions: pd.DataFrame | ArrayLike | str | os.PathLike[str],
    *,
    seed: int | None = None,
    trial: int = 1,
    name: str = "predictions",
    **settings: Any,
) -> pd.DataFrame:
    """Scores predictions of a trial's test run, and gives a row of the results table.

    Args:
        world: As for `simulate`. So are ``seed``, ``trial`` and ``settings``.
        predictions: A row for each step of ``simulate(..., test=True)``, made before its observation was seen. The
            columns of a DataFrame or a file are known by their labels, and those of an array by the world's order.
        name: What the table calls the learner.
    """
    made = one_world(world, {"seed": seed, **settings})
    trial = _keywords.whole_number("trial", trial, 1, _MOST_TRIALS)
    if isinstance(predictions, str | os.PathLike):
        table, notes = made.grade_file(trial, name, _keywords.path(predictions))
    else:
        labels = None
        if isinstance(predictions, pd.DataFrame):
            # Columns of text may lie beside those that the library picks.
            labels = [label(column) for column in predictions.columns]
            predictions = predictions.astype(object).apply(pd.to_numeric, errors="coerce").astype(np.float64)
        try:
            numbers = np.asarray(predictions, dtype=np.float64)
        except (TypeError, ValueError) as cause:
            raise DataError(f"Predictions must be a table of numbers: {cause}") from None
        if numbers.ndim != 2:
            raise DataError(f"Predictions need a row for each step, and these have the shape {numbers.shape}.")
        table, notes = made.grade(trial, name, labels, numbers)
    tell(notes)
    return _linked(table, made)
