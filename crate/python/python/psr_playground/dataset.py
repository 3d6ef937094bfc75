"""Logs that have been read."""

from __future__ import annotations

import os
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _columns, _keywords, _native, _tables
from ._columns import Data
from ._feedback import tell
from ._keywords import Reading
from .errors import DataError, QuestionError, SettingError

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .model import Model

IN_MEMORY = "data.csv"
"""What a table in memory is called. With the name of a file, a link makes the page ask for it."""


@dataclass(frozen=True)
class _Input:
    """All that reading takes, which is what a pickle holds."""

    content: bytes | _columns.Columns | None
    """A file's, a table's, or none for a sample log."""
    name: str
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
            return _native.Dataset.of_columns(self.name, self.content, self.reading, like)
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
        return f"<Dataset: steps {len(self):,}, episodes {self._native.episodes():,}>"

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
        """That of a table with a row for each step, and so of the rows of `Model.transform`."""
        return self._placement()[1]

    def to_frame(self) -> pd.DataFrame:
        """The steps in the order read: ``episode``, counted from 1, ``action``, ``observation`` and ``reward``."""
        return _tables.as_frame(self._native.table())

    def _placement(self) -> tuple[slice | NDArray[np.intp], pd.Index[Any]]:
        """The steps that have a row in the DataFrame, in the order of those rows, and the rows' index."""
        rows, labels = self._native.rows(), self._input.row_labels
        if labels is None:
            return slice(None), pd.RangeIndex(len(self))
        if len(rows) == len(labels) and rows[-1] == len(rows) - 1 and np.all(rows[1:] > rows[:-1]):
            return slice(None), labels
        steps = np.argsort(rows, kind="stable")[: np.count_nonzero(rows != _native.NO_ROW)]
        return steps, labels.take(rows[steps])

    def _by_row(self, table: pd.DataFrame) -> pd.DataFrame:
        steps, index = self._placement()
        table = table if isinstance(steps, slice) else table.take(steps)
        # pandas cannot group by a name that both the index and a column have.
        table.index = index.set_names([None if name in table.columns else name for name in index.names])
        return table


def _input_of(data: object, reading: Mapping[str, Any], like: Model | None) -> _Input:
    choices = _keywords.reading_json(reading)
    if isinstance(data, str) and data in _native.sample_logs():
        if choices != "{}":
            raise SettingError(f"{data} is read in one way only, so it takes no keywords for reading.")
        return _Input(None, data)
    if isinstance(data, str | os.PathLike):
        return _Input(_keywords.path(data).read_bytes(), os.path.basename(data), choices, like)
    frame = _columns.as_frame(data)
    columns = _columns.of_frame(frame)
    _keywords.check_numbered_columns(reading, [name for name, _ in columns])
    return _Input(columns, IN_MEMORY, choices, like, frame.index)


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
