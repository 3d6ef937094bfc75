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


def command_table(*arguments):
    return pd.read_csv(io.StringIO(command(*arguments)), float_precision="round_trip")


def assert_same_table(ours, printed):
    """Every number to the bit, and every label as text."""
    assert list(ours.columns) == list(printed.columns)
    as_printed = pd.read_csv(io.StringIO(ours.to_csv(index=False)), float_precision="round_trip")
    pd.testing.assert_frame_equal(as_printed, printed, check_exact=True, check_dtype=False)
