"""Whether a log has memory, what its states are, and how sure that is."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import pandas as pd

from . import _keywords, _native, _tables
from ._columns import Data
from ._feedback import progress_bar, tell
from ._keywords import Reading
from .dataset import Dataset, as_dataset
from .errors import DataError, SettingError
from .model import Model

if TYPE_CHECKING:
    from typing_extensions import Unpack

Conclusion: TypeAlias = Literal["yes", "no", "unsure"]
FigureKind: TypeAlias = Literal[
    "models", "reach", "sizes", "graph", "timeline", "episodes", "course", "subjects", "forecast"
]
_LARGEST = 2**32 - 1


@dataclass(frozen=True, eq=False)
class Figure:
    """A figure of an analysis, which draws itself in a notebook.

    Attributes:
        svg: The drawing. Its labels are text, which a drawing program can edit.
        table: The numbers in it.
    """

    svg: str = field(repr=False)
    table: pd.DataFrame

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it as SVG, to a path that ends in ``.svg``."""
        if Path(path).suffix.lower() != ".svg":
            raise SettingError(f"A figure is SVG, so its path must end in .svg, and {path} does not.", "path")
        _keywords.path(path).write_text(self.svg, encoding="utf-8")


def _interval(effect: dict[str, float] | None, name: str) -> dict[str, float]:
    return {name: effect["bits"], "low": effect["low"], "high": effect["high"]} if effect else {}


class Analysis:
    """What `analyse` found. It draws itself in a notebook, and it can be pickled. docs/analysis.md explains it."""

    def __init__(self, data: Dataset, seed: int, native: _native.Analysis) -> None:
        self._data, self._seed, self._native = data, seed, native

    def __getstate__(self) -> tuple[Any, ...]:
        shown = self._shown()
        names = [card["name"] for card in shown.get("cards", [])]
        return self._data, self._seed, self._native.results(), shown.get("count"), names

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._data, self._seed, results, count, names = state
        self._native = _native.Analysis(self._data._native, self._seed, results, None, None)
        self.show(count)
        if any(names):
            self.name_states(names)

    def __repr__(self) -> str:
        answers = (f"{key}={getattr(self, key)}" for key in ("past_helps", "order_matters", "beyond_last_k"))
        return f"<Analysis: {', '.join(answers)}, states={self._shown().get('count')}>"

    def _repr_html_(self) -> str:
        return self._native.html()

    @property
    def findings(self) -> dict[str, Any]:
        """Every answer, number and sentence, under the keys that ``psr analyse`` prints."""
        findings: dict[str, Any] = json.loads(self._native.findings())
        return findings

    def _shown(self) -> dict[str, Any]:
        return self.findings["states"] or {}

    def _answer(self, key: str) -> Conclusion:
        answer: Conclusion = self.findings[key]
        return answer

    @property
    def past_helps(self) -> Conclusion:
        """Does the past help to predict at all?"""
        return self._answer("past_helps")

    @property
    def order_matters(self) -> Conclusion:
        """Does order matter, or would shuffling within each episode do as well?"""
        return self._answer("order_matters")

    @property
    def beyond_last_k(self) -> Conclusion:
        """Is there more than the last few steps hold?"""
        return self._answer("beyond_last_k")

    @property
    def answers(self) -> pd.DataFrame:
        """The three questions, each with its answer, and its effect in bits per step with an interval."""
        rows = [{**row, **_interval(row["effect"], "bits")} for row in self.findings["questions"]]
        return pd.DataFrame(rows, columns=["question", "answer", "meaning", "bits", "low", "high"])

    @property
    def models(self) -> pd.DataFrame:
        """Each model's held-out loss in bits per step, and its gain over no memory with an interval."""
        rows = [{**row, **_interval(row["gain"], "gain")} for row in self.findings["models"]]
        return pd.DataFrame(rows, columns=["title", "bits", "gain", "low", "high"]).astype({"gain": float})

    @property
    def reach(self) -> pd.DataFrame:
        """The share of the gain that a window of so many steps keeps."""
        return pd.DataFrame(self.findings["reach"], columns=["window", "share"])

    @property
    def sizes(self) -> pd.DataFrame:
        """The held-out loss for each number of states, and whether those states come back in refits."""
        return pd.DataFrame(self._shown().get("sizes"), columns=["states", "bits", "standard_error", "is_stable"])

    @property
    def states(self) -> pd.DataFrame:
        """The states that are shown, or their groups. ``recovered`` counts the refits in which one came back."""
        columns = ["title", "share", "mean_stay", "members", "leads", "recovered", "is_doubtful"]
        return pd.DataFrame(self._shown().get("cards"), columns=columns)

    @property
    def surprises(self) -> pd.DataFrame:
        """The stretches that the model expected least. Their steps are counted from 1 in their episode."""
        found = self._shown().get("surprises", [])
        rows = [{**row, "first": row["steps"][0], "last": row["steps"][1]} for row in found]
        return pd.DataFrame(rows, columns=["episode", "first", "last", "bits", "expected_bits"])

    @property
    def statistics(self) -> pd.DataFrame:
        """Statistics of the real log, beside their range in logs drawn from the model."""
        found = json.loads(self._native.statistics())
        rows = [{**row, "low": row["simulated"][0], "high": row["simulated"][1]} for row in found]
        return pd.DataFrame(rows, columns=["name", "real", "low", "high", "is_within"])

    @property
    def methods(self) -> str:
        """What was run, in words for a paper."""
        return str(self.findings["methods"])

    @property
    def model(self) -> Model:
        """The model whose states are shown."""
        return Model(self._native.model())

    def show(self, states: int | None = None) -> None:
        """Shows the largest model with at most so many states, or else the suggested one. Nothing is fitted again."""
        self._native.show(None if states is None else _keywords.whole_number("states", states, 1, _LARGEST))

    def name_states(self, names: Sequence[str]) -> None:
        """Names the states in order, in every table and figure and in the model, until another size is shown."""
        self._native.name_states(_keywords.names(names))

    def figure(
        self,
        kind: FigureKind,
        *,
        width: float = 780,
        height: float | None = None,
        title: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
        steps: tuple[int, int] | None = None,
        episode: int | None = None,
        action: int | None = None,
    ) -> Figure:
        """One of the page's figures. Sizes are in pixels.

        ``steps`` gives the timeline's first step and the one after its last. ``episode`` and ``action`` are the
        places of those of the forecast. All count from 0.
        """
        look = {"width": width, "height": height, "title": title, "xLabel": x_label, "yLabel": y_label}
        part = {"kind": kind, "steps": steps, "episode": episode, "action": action}
        drawn = self._native.figure(_keywords.as_json({**look, **part, "onPaper": True}))
        if drawn is None:
            raise DataError(f"This log has no figure “{kind}”. docs/analysis.md says what each one needs.")
        return Figure(drawn[0], _tables.as_frame(drawn[1]))

    def report(self) -> str:
        """The figures, numbers and methods, as the text of one HTML file."""
        return self._native.report(None)

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Writes that file. It never replaces a log."""
        self._native.report(_keywords.path(path))


def analyse(
    data: Data,
    *,
    seed: int = 1,
    states: int | None = None,
    workers: int | None = None,
    progress: bool = True,
    **reading: Unpack[Reading],
) -> Analysis:
    """Says whether a log has memory, what its hidden states are, and how sure that is.

    Args:
        data: See `read`. ``"sample-mice"`` is a log to try it on.
        seed: Decides the folds, the shuffling and the learners' own random choices.
        states: Show at most so many, in place of as many as predict well and come back in refits.
        workers: How many threads to use, in place of one for each core. The result is the same.
        progress: Whether to show a bar, once the work has taken a second.
        **reading: See `Reading`.
    """
    seed, workers = _keywords.whole_number("seed", seed, 0, _LARGEST), _keywords.workers(workers)
    states = None if states is None else _keywords.whole_number("states", states, 1, _LARGEST)
    dataset = as_dataset(data, reading, is_kept=True)
    tell(dataset.notes)
    with progress_bar("Analysing", progress) as bar:
        analysis = Analysis(dataset, seed, _native.Analysis(dataset._native, seed, [], workers, bar))
    analysis.show(states)
    tell(filter(None, [analysis.findings["note"]]))
    return analysis
