"""Keywords as the library takes them: the choices for reading a log, and the settings of a link."""

import json
import os
import reprlib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from . import _native
from ._columns import is_list, label
from .errors import SettingError

Role: TypeAlias = str | int | Sequence[str | int]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a log. They are the reading flags of ``psr``, and docs/logs.md has each.

    A role takes a column's name, a list of names, or ``""`` for none.
    """

    observation: Role
    action: Role
    episode: Role
    reward: Role
    next_observation: Role
    time: Role
    done: Role
    restart: Role
    observe_rewards: bool
    layout: Literal["long", "wide", "lines"]
    columns: str
    split: Literal["characters", "words"]
    step_separator: str
    where: Mapping[str, Any] | str | Sequence[str]
    missing: str | float | Sequence[str | float]
    returning: Literal["gather", "new"]
    case: Literal["merge", "keep"]
    bins: int
    action_bins: int
    dates: Literal["day-first", "month-first", "year-first"]
    sort_anyway: bool
    single_steps: bool
    literal: bool
    sheet: str
    header: bool
    row_names: bool
    empty_lines: Literal["ignore", "missing", "end"]


_READING_KEYS = _native.reading_keys()
_ROLES = ("observation", "action", "episode")


def _labels(values: Any) -> list[str]:
    return [label(value) for value in (values if is_list(values) else [values])]


def _conditions(column: str, values: Any) -> list[str]:
    conditions = [f"{column}={one}" for one in _labels(values)]
    if not conditions:
        raise SettingError(f"where lists no value for “{column}”, so no row would be kept.", "where")
    return conditions


def _choice(key: str, value: Any) -> object:
    if key not in _READING_KEYS:
        advice = "".join(f" Did you mean {near}?" for near in get_close_matches(key, _READING_KEYS, 1))
        raise SettingError(f"“{key}” is no keyword here.{advice} Those for reading are: {', '.join(_READING_KEYS)}.")
    if key == "where" and isinstance(value, Mapping):
        return [one for column, values in value.items() for one in _conditions(column, values)]
    if key in ("where", "missing"):
        return _labels(value)
    if Reading.__annotations__[key] == Role:
        return ",".join(_labels(value))
    return value


def as_json(keywords: Mapping[str, Any]) -> str:
    """``None`` leaves a keyword out."""
    given = {key: value for key, value in keywords.items() if value is not None}
    return json.dumps(given, default=lambda value: value.item() if isinstance(value, np.generic) else repr(value))


def reading_json(keywords: Mapping[str, Any]) -> str:
    """The keywords, all of which are for reading a log."""
    return as_json({key: _choice(key, value) for key, value in keywords.items() if value is not None})


def check_numbered_columns(keywords: Mapping[str, Any], columns: Sequence[str]) -> None:
    """A number must be a column's name. The library would also take it as a place, which it counts from 1."""
    for key, value in keywords.items():
        for one in value if isinstance(value, list | tuple) else [value]:
            if Reading.__annotations__[key] == Role and isinstance(one, int | np.integer) and label(one) not in columns:
                raise SettingError(f"{key} names the column {one}, and the columns are {reprlib.repr(columns)}.", key)


def split(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those for reading a log, and the others. One that is nearly a keyword for reading counts as such."""
    reading = {key: value for key, value in keywords.items() if key in _READING_KEYS or key.removesuffix("s") in _ROLES}
    return reading, {key: value for key, value in keywords.items() if key not in reading}


def _setting(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    return os.fspath(value) if isinstance(value, os.PathLike) else ",".join(_labels(value))


def pairs(settings: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Settings as a link spells them. A dictionary holds a learner's own, and ``None`` leaves one at its default."""
    spelled = []
    for key, value in settings.items():
        if key == "sweep" and isinstance(value, Mapping):
            if len(value) != 1:
                raise SettingError("sweep takes one setting and its values, as in {'cg.window': [100, 300]}.", key)
            spelled += [(key, f"{varied}:{','.join(map(_setting, values))}") for varied, values in value.items()]
        elif isinstance(value, Mapping):
            spelled += pairs({f"{key}.{own}": one for own, one in value.items()})
        elif value is not None:
            spelled.append((key, _setting(value)))
    return spelled


def whole_number(key: str, value: object, least: int, most: int) -> int:
    """For the arguments that are no setting of a link, and so are not checked as one."""
    if not isinstance(value, int | np.integer) or not least <= int(value) <= most:
        raise SettingError(f"{key} cannot be {value!r}. It takes a whole number from {least} to {most:,}.", key)
    return int(value)


def names(given: Sequence[str]) -> list[str]:
    """The names of states, of which one text is no list."""
    if isinstance(given, str):
        raise TypeError(f"The names go in a list, with one for each state, as in [{given!r}].")
    return list(given)


def path(given: str | os.PathLike[str]) -> Path:
    """With ``~`` as the home folder, as pandas has it."""
    return Path(given).expanduser()


def workers(count: int | None) -> int | None:
    """``None`` stands for one thread for each core."""
    return None if count is None else whole_number("workers", count, 1, 1024)
