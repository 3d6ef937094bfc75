"""Python's values as the library's columns."""

import datetime
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, Union

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _native
from .errors import DataError

if TYPE_CHECKING:
    from .dataset import Dataset

Data: TypeAlias = Union[
    pd.DataFrame, "pd.Series[Any]", str, "os.PathLike[str]", Mapping[str, Any], NDArray[Any], Iterable[Any], "Dataset"
]
Cells: TypeAlias = NDArray[np.int64] | NDArray[np.float64] | tuple[list[str], NDArray[np.int32]]
Columns: TypeAlias = list[tuple[str, Cells]]

_PLAIN = (str, bytes, int, float, np.generic)
# From so many on, equally long lists may well be a table's rows: tuples of any length, and others up to this one.
_LEAST_ROWS = 10
_MOST_CELLS = 4


def is_list(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether it holds several values, and not by name."""
    return not isinstance(value, (*_PLAIN, Mapping)) and pd.api.types.is_list_like(value)


def label(value: object) -> str:
    """A value as the text that a file would have for it. A missing one is empty."""
    if isinstance(value, str):
        return value
    if value is None or value is pd.NA or value is pd.NaT or value is np.ma.masked:
        return ""
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, datetime.timedelta | np.timedelta64):
        return label(pd.Timedelta(value).total_seconds())
    if isinstance(value, int | np.integer):
        return str(int(value))
    if isinstance(value, float | np.floating):
        # By way of its own digits, so that a float32's 0.1 stays 0.1.
        return _native.spell_number(float(str(value)))
    if isinstance(value, np.ndarray | pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        # Their own text leaves out the middle.
        return str(value.tolist())
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _cells(column: "pd.Series[Any] | pd.Index[Any]") -> Cells:
    dtype = column.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "iu" and np.can_cast(dtype, np.int64):
        return column.to_numpy(np.int64)
    if dtype.name.lower() == "float64":
        return column.to_numpy(np.float64, na_value=np.nan)
    if dtype.name == "object" and pd.api.types.infer_dtype(column) != "string":
        # Cells may be unhashable, and True would count as 1.
        column = pd.Index([label(value) for value in column], dtype=object)
    codes, values = column.array.factorize()
    labels = list(values.astype(str)) if dtype.kind == "M" else [label(value) for value in values]
    return labels, codes.astype(np.int32)


def of_frame(frame: pd.DataFrame) -> Columns:
    """The levels of the index that have names come first, as in a file."""
    levels: list[tuple[object, pd.Series[Any] | pd.Index[Any]]] = [
        (name, frame.index.get_level_values(place))
        for place, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    return [(label(name), _cells(column)) for name, column in [*levels, *frame.items()]]


def _series(values: Any) -> "pd.Series[Any]":
    if isinstance(values, np.ndarray) and values.ndim > 1:
        raise DataError(f"A column must have one dimension, and this has the shape {values.shape}.")
    is_plain = not isinstance(values, list | tuple) or set(map(type, values)) in ({int}, {float}, {bool})
    # Left to itself, pandas would turn integers beside None into floats, which may lose digits.
    return pd.Series(values, dtype=None if is_plain else object, copy=False)


def _of_mapping(columns: Mapping[str, Any]) -> pd.DataFrame:
    series = {name: _series(values) for name, values in columns.items()}
    lengths = {name: len(values) for name, values in series.items()}
    if len(set(lengths.values())) > 1:
        raise DataError(f"The columns must be equally long, and their lengths are {lengths}.")
    # A plain array goes by position, beside the index of any Series.
    given = {name: one if isinstance(columns[name], pd.Series) else one.array for name, one in series.items()}
    return pd.DataFrame(given, copy=False)


def _of_steps(steps: Sequence[Any] | NDArray[Any]) -> pd.DataFrame:
    """Steps are observations, pairs of an action and an observation, or rows as dictionaries."""
    if isinstance(steps, np.ndarray) and steps.dtype != object:
        if steps.shape[1:] in ((), (1,)):
            return _of_mapping({"observation": steps.ravel()})
        if steps.shape[1:] == (2,):
            return _of_mapping({"action": steps[:, 0], "observation": steps[:, 1]})
        raise DataError(f"An episode's array has one column or two, and a step here has the shape {steps.shape[1:]}.")
    kinds = set(map(type, steps))
    if all(issubclass(kind, _PLAIN) for kind in kinds) or not any(map(pd.api.types.is_list_like, steps)):
        return _of_mapping({"observation": list(steps)})
    if all(issubclass(kind, Mapping) for kind in kinds):
        return pd.DataFrame(list(steps), dtype=object)
    for step in steps:
        if not isinstance(step, list | tuple | np.ndarray) or len(step) != 2:
            raise DataError(f"Each step must be a pair of an action and an observation, or none. One is {step!r}.")
    return _of_mapping({"action": [step[0] for step in steps], "observation": [step[1] for step in steps]})


def _steps_of(episode: object) -> Any:
    if not is_list(episode) or isinstance(episode, Set | pd.DataFrame):
        raise DataError(f"Each episode must be a list of steps, and one is {reprlib.repr(episode)}.")
    return episode if isinstance(episode, list | np.ndarray) else list(episode)


def _of_episodes(episodes: Sequence[Any]) -> pd.DataFrame:
    if all(isinstance(episode, pd.DataFrame) for episode in episodes):
        frame: pd.DataFrame = pd.concat(episodes)
        if "episode" in frame or "episode" in frame.index.names:
            raise DataError("Each DataFrame in a list is one episode, so none may have a column “episode”.")
        frame = frame if any(frame.index.names) else frame.reset_index(drop=True)
    else:
        episodes = [_steps_of(episode) for episode in episodes]
        kinds = {(one.dtype, one.shape[1:]) if type(one) is np.ndarray else None for one in episodes}
        are_alike = len(kinds) == 1 and None not in kinds
        frame = _of_steps(np.concatenate(episodes) if are_alike else list(chain.from_iterable(episodes)))
    numbers = np.repeat(np.arange(1, len(episodes) + 1), [len(episode) for episode in episodes])
    return frame.assign(episode=numbers)


def _is_step(item: object) -> bool:
    if isinstance(item, tuple):
        return len(item) == 2 and not any(map(is_list, item))
    return not is_list(item)


def _may_be_rows(items: list[Any]) -> bool:
    kind = type(items[0])
    if not issubclass(kind, list | tuple) or len(items) < _LEAST_ROWS:
        return False
    width = len(items[0])
    return (1 < width <= _MOST_CELLS or kind is not list) and all(
        type(item) is kind and len(item) == width and not any(map(pd.api.types.is_list_like, item)) for item in items
    )


def as_frame(data: object) -> pd.DataFrame:
    """Any data that are in memory, as a table. Where rows could be steps or episodes, the reader asks."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Categorical) or (isinstance(data, pd.Series) and not any(map(is_list, data.iloc[:1]))):
        return pd.DataFrame({"observation": data})
    if isinstance(data, Mapping):
        return _of_mapping(data)
    if isinstance(data, np.ndarray) and data.ndim > 0:
        if data.dtype.names or (data.ndim == 2 and data.shape[1] > 1):
            return pd.DataFrame(data)
        if data.ndim < 3 and data.dtype != object:
            return _of_steps(data)
        data = list(data.ravel() if data.ndim == 2 else data)
    if not is_list(data) or isinstance(data, Set) or hasattr(data, "columns"):
        kind = f"{type(data).__module__}.{type(data).__qualname__}".removeprefix("builtins.")
        raise TypeError(f"Data are a pandas DataFrame, a path, a list of episodes or arrays, and not {kind}.")
    items = list(data)
    if any(kind.__module__.startswith("psr_playground") for kind in set(map(type, items))):
        raise TypeError("Several models or logs go to run's domain in a dictionary, each under its name.")
    if all(map(_is_step, items)):
        return _of_steps(items)
    return pd.DataFrame(items, dtype=object) if _may_be_rows(items) else _of_episodes(items)
