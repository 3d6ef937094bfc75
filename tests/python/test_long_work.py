"""Ctrl-C, the GIL and progress. The work here would take long, so a test ends only if it is interrupted."""

import subprocess
import sys

import pytest

import psr_playground as psr

PATIENCE = 120
# Another thread sends the signal, once the bar shows that the work is under way. It could not if the GIL were held.
SCRIPT = """
import io, signal, sys, threading, time
import psr_playground as psr

def interrupt():
    while "%" not in bar.getvalue() and not is_looping:
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)

class Endless:
    def __init__(self, *_):
        global is_looping
        is_looping = True
        while True:
            pass

signal.signal(signal.SIGINT, signal.default_int_handler)
log, bar, is_looping = psr.simulate("hallway2", 300_000), io.StringIO(), False
sys.stderr = bar
threading.Thread(target=interrupt, daemon=True).start()
try:
    {call}
except KeyboardInterrupt:
    # The threads that were left must stop too.
    while True:
        before = time.process_time()
        time.sleep(0.3)
        if time.process_time() - before < 0.005:
            break
    print("interrupted", len(psr.simulate("tiger", 5)))
finally:
    sys.stderr = sys.__stderr__
"""


@pytest.mark.parametrize(
    "call",
    [
        "psr.fit(log, 'em', states=50, iterations=2000)",
        "psr.analyse(log)",
        "psr.run(domain='cheese', learner='cg', steps=100_000_000, trials=1000)",
        "psr.run(domain='cheese', learner='cg', steps=100_000_000, learners={'mine': Endless})",
    ],
)
def test_ctrl_c_stops_the_work_and_python_goes_on(call):
    script = [sys.executable, "-c", SCRIPT.format(call=call)]
    outcome = subprocess.run(script, capture_output=True, text=True, timeout=PATIENCE)
    assert outcome.stdout == "interrupted 5\n", outcome.stderr


def test_a_bar_shows_only_if_it_is_wanted(log, capsys, monkeypatch):
    monkeypatch.setattr(psr._feedback, "_SECONDS_BEFORE_BAR", 0)
    psr.fit(log, "markov", progress=False)
    assert capsys.readouterr().err == ""
    psr.fit(log, "markov")
    assert "Fitting" in capsys.readouterr().err
