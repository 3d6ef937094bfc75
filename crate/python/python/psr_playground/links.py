"""Links to the page."""

import pandas as pd

from .analysis import Analysis

_LOCAL_PAGE = "http://127.0.0.1:8205/"


def link(result: pd.DataFrame | Analysis, page: str = _LOCAL_PAGE) -> str:
    """The address at which the page shows the same experiment or analysis.

    A link holds settings, and no data or Python. So your own learners are left out, and the page asks for the file
    of a log.

    Args:
        result: A table from `run`, `simulate` or `grade`, or an analysis.
        page: Where the page is served. The default is the address of ``npm start``.
    """
    if isinstance(result, Analysis):
        return page.split("#")[0] + result._native.link()
    if not isinstance(result, pd.DataFrame) or "link" not in result.attrs:
        raise TypeError("Only an analysis, or a table from run, simulate or grade, has a link.")
    return page.split("#")[0] + str(result.attrs["link"])
