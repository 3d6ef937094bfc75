"""Logs that have been read."""

from __future__ import annotations

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from . import _columns, _keywords, _native, _tables
from ._columns import Data
from ._feedback import tell
from ._keywords import Reading
from .errors import DataError, QuestionError, SettingError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .model import Model


@dataclass(frozen=True)
class _Input:
    """All that reading takes, which is what a pickle holds."""

    content: bytes | _columns.Columns | None
    """A file's, a table's, or none for a sample log."""
    name: str = ""
    reading: str = "{}"
    like: Model | None = None
    row_labels: pd.Index[Any] | None = None

    def read(self) -> _native.Dataset:
        like = self.like._native if self.like else None
        if self.content is None:
            return _native.Dataset.sample(self.name)
        if isinstance(self.content, bytes):
            return _native.Dataset.of_file(self.name, self.content, self.reading, like)
        try:
            return _native.Dataset.of_columns(self.content, self.reading, like)
        except DataError as error:
            # The library counts lines, as in a file.
            if error.line is not None and self.row_labels is not None:
                error.args = (
                    f"{error} That is the row with the index {_columns.label(self.row_labels[error.line - 2])}.",
                )
            elif isinstance(error, QuestionError) and " line " in str(error):
                error.args = (f"{error}\n\nThe table's first row is line 2.",)
            raise


class Dataset:
    """A log as it was read. `read` makes one, and it goes wherever data do, without being read again."""

    def __init__(self, given: _Input) -> None:
        self._input = given
        self._native = given.read()

    def __reduce__(self) -> tuple[Any, ...]:
        return Dataset, (self._input,)

    def __len__(self) -> int:
        """How many steps it has."""
        return self._native.steps()

    def __repr__(self) -> str:
        return f"<Dataset {self._native.name()}: {len(self):,} steps, {self._native.episodes():,} episodes>"

    @property
    def actions(self) -> list[str]:
        """Their labels. The one action of a log without actions is ``step``."""
        return self._native.labels()[0]

    @property
    def observations(self) -> list[str]:
        """Their labels."""
        return self._native.labels()[1]

    @property
    def notes(self) -> list[str]:
        """What was left out or filled in, each with its count."""
        return self._native.notes()

    @property
    def index(self) -> pd.Index[Any]:
        """For each step, the index of its row in the DataFrame. Steps that have no such row are counted from 0."""
        rows, labels = self._native.rows(), self._input.row_labels
        if labels is None or len(rows) == 0:
            return pd.RangeIndex(len(self))
        is_unmoved = len(rows) == len(labels) and np.all(rows[1:] > rows[:-1])
        return labels if is_unmoved else labels.take(rows)

    def to_frame(self) -> pd.DataFrame:
        """A row for each step: ``episode``, counted from 1, ``action``, ``observation`` and ``reward``."""
        return self._by_step(_tables.as_frame(self._native.table()))

    def _by_step(self, table: pd.DataFrame) -> pd.DataFrame:
        table.index = self.index
        # pandas cannot group by a name that both the index and a column have.
        return table.rename_axis([None if name in table.columns else name for name in table.index.names])


def _input_of(data: object, reading: Mapping[str, Any], like: Model | None) -> _Input:
    choices = _keywords.reading_json(reading)
    if isinstance(data, str) and data in _native.sample_logs():
        if choices != "{}":
            raise SettingError(f"{data} is read in one way only, so it takes no keywords for reading.")
        return _Input(None, data)
    if isinstance(data, str | os.PathLike):
        return _Input(Path(data).read_bytes(), Path(data).name, choices, like)
    frame = _columns.as_frame(data)
    return _Input(_columns.of_frame(frame), "", choices, like, frame.index)


def as_dataset(
    data: object, reading: Mapping[str, Any], like: Model | None = None, *, is_kept: bool = False
) -> Dataset:
    """One that is kept has its own copy of the input, since the user may change theirs before it is pickled."""
    if not isinstance(data, Dataset):
        given = _input_of(data, reading, like)
        return Dataset(deepcopy(given) if is_kept else given)
    if _keywords.reading_json(reading) != "{}":
        raise SettingError(f"A Dataset has been read already, so give {', '.join(reading)} to psr.read instead.")
    return data


def read(data: Data, *, like: Model | None = None, **reading: Unpack[Reading]) -> Dataset:
    """Reads a log once, for several calls, or to see how it is understood.

    Args:
        data: A DataFrame, which is read as the same table is in a file; the path of any file that ``psr`` reads;
            a dictionary of columns; an array or a list of observations; or a list of episodes, each a list of
            observations or of ``(action, observation)``.
        like: A model, to read the data as its own log was read.
        **reading: Which column is which, and the answers to any questions. See `Reading`.

    Raises:
        QuestionError: The data can be read in more than one way.
    """
    dataset = as_dataset(data, reading, like, is_kept=True)
    tell(dataset.notes)
    return dataset
