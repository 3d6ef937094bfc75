"""Links to the page."""

import json

import pandas as pd

from ._feedback import tell
from .analysis import Analysis

_LOCAL_PAGE = "http://127.0.0.1:8205/"


def link(result: pd.DataFrame | Analysis, page: str = _LOCAL_PAGE) -> str:
    """The address at which the page shows the same experiment or analysis.

    A link holds settings, and no data or Python. So your own learners are left out, and the page asks for the file
    of a log. For a DataFrame, that is ``data.csv``, as ``to_csv`` writes it.

    Args:
        result: A table from `run`, `simulate` or `grade`, or an analysis.
        page: Where the page is served. The default is the address of ``npm start``.
    """
    if isinstance(result, Analysis):
        keys, reading = result._native.link(), result._data._input.reading
    elif isinstance(result, pd.DataFrame) and "link" in result.attrs:
        keys, reading = str(result.attrs["link"]), result.attrs.get("reading", "{}")
    else:
        raise TypeError("Only an analysis, or a table from run, simulate or grade, has a link.")
    if keywords := ", ".join(json.loads(reading)):
        tell([f"A link does not say how a log is read. Choose the same in the page as you did here, for: {keywords}."])
    return page.split("#")[0] + keys
