"""The real ``psr``, which the tests compare with."""

import io
import os
import subprocess
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def attempt(*arguments):
    command = [os.environ["PSR_COMMAND"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def command(*arguments):
    outcome = attempt(*arguments)
    assert outcome.returncode == 0, outcome.stderr
    return outcome.stdout


def _exact(column):
    try:
        return column.map(float)
    except ValueError:
        return column


def _parsed(text):
    """Python's own ``float`` reads each number back to its bits."""
    return pd.read_csv(io.StringIO(text), dtype=object).apply(_exact)


def command_table(*arguments):
    return _parsed(command(*arguments))


def assert_same_table(ours, printed):
    """Every number to the bit, and every label as text."""
    assert list(ours.columns) == list(printed.columns)
    pd.testing.assert_frame_equal(_parsed(ours.to_csv(index=False)), printed, check_exact=True)
