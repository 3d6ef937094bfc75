"""Notes and progress bars."""

import inspect
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from .errors import Note

_SECONDS_BEFORE_BAR = 1.0


def tell(notes: Iterable[str]) -> None:
    """Warns of each note, at the caller's own line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("psr_playground."):
        frame, level = frame.f_back, level + 1
    for note in notes:
        warnings.warn(note, Note, stacklevel=level)


@contextmanager
def progress_bar(title: str, is_wanted: bool) -> Iterator[Callable[[float], object] | None]:
    """Gives what takes the share of the work that is done. Work that is soon over shows no bar."""
    if not is_wanted or sys.stderr is None:
        yield None
        return
    layout = "{desc} {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(desc=title, total=1.0, delay=_SECONDS_BEFORE_BAR, leave=False, miniters=0, bar_format=layout) as bar:
        yield lambda share: bar.update(min(share, 1.0) - bar.n)
