"""The library's tables as DataFrames."""

from typing import Any

import pandas as pd


def _part(kind: str, name: Any, cells: Any) -> "pd.DataFrame | pd.Series[Any]":
    if kind == "matrix":
        return pd.DataFrame(cells.reshape(-1, len(name)), columns=name, copy=False)
    if kind == "labels":
        labels, codes = cells
        cells = pd.Categorical.from_codes(codes, categories=labels)
    return pd.Series(cells, name=name, dtype="Int64" if kind == "counts" else None, copy=False)


def as_frame(parts: list[tuple[str, Any, Any]]) -> pd.DataFrame:
    """Joins the parts that the native module gives."""
    return pd.concat([_part(*part) for part in parts], axis=1)
