"""Prints, as JSON, the CPU seconds of the package and of a peer on the same work. They take turns."""

import json
import resource
import statistics
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM

import psr_playground as psr

TURNS = 5
MILLION = 1_000_000


def clock():
    """Of every thread, and of the programs that have ended."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def seconds(work):
    started = clock()
    work()
    return clock() - started


def contest(name, ours, theirs):
    turns = [(seconds(ours), seconds(theirs)) for _ in range(TURNS)]
    return [name, *map(statistics.median, zip(*turns, strict=True))]


def same_models(states, symbols, rng):
    """A random hidden Markov model, as ours and as hmmlearn's."""
    start, moves = rng.dirichlet([1] * states), rng.dirichlet([1] * states, states)
    emissions = rng.dirichlet([1] * symbols, states)
    peer = CategoricalHMM(states, implementation="scaling")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = start @ moves, moves, emissions
    file = {
        "format": "psr-playground-model",
        "version": 2,
        "actions": ["step"],
        "observations": list(map(str, range(symbols))),
        "start": start.tolist(),
        "normaliser": [1] * states,
        "operators": [
            {"action": 0, "observation": symbol, "matrix": (moves * emissions[:, symbol]).tolist()}
            for symbol in range(symbols)
        ],
    }
    return psr.Model.from_json(json.dumps(file)), peer


def beside_hmmlearn():
    """Whole calls, from an array. hmmlearn has its faster implementation, which is not its default."""
    rng = np.random.default_rng(1)
    for states, steps, symbols, iterations in [(4, 100_000, 5, 30), (11, 20_000, 7, 100), (92, 20_000, 17, 10)]:
        data = rng.integers(symbols, size=(steps, 1))
        peer = partial(CategoricalHMM, states, n_iter=iterations, tol=-np.inf, implementation="scaling", random_state=1)
        yield contest(
            f"Fit {states} states to {steps:,} steps of {symbols} symbols, {iterations} iterations",
            partial(psr.fit, data, "em", states=states, iterations=iterations, progress=False),
            lambda peer=peer, data=data: peer().fit(data),
        )
    for states, symbols in [(2, 2), (4, 5), (11, 7), (30, 17)]:
        (model, peer), data = same_models(states, symbols, rng), rng.integers(symbols, size=(MILLION, 1))
        np.testing.assert_allclose(model.states(data).iloc[:, 5:], peer.predict_proba(data), atol=1e-9)
        name = f"Smooth 1,000,000 steps in {states} states"
        yield contest(name, partial(model.states, data), partial(peer.predict_proba, data))


def command(words):
    quiet = subprocess.DEVNULL
    return partial(subprocess.run, [sys.argv[2], *words.split()], check=True, stdout=quiet, stderr=quiet)


def beside_command():
    """Python's start and its imports are left out."""
    short, long = psr.simulate("cheese", 100_000), psr.simulate("cheese", MILLION)
    short.to_csv("short.csv", index=False)
    long.to_csv("long.csv", index=False)
    fit = partial(psr.fit, progress=False)
    yield contest("Fit auto to 100,000 steps", lambda: fit(short).to_json(), command("fit short.csv --out -"))
    for kind, data in [("DataFrame", long), ("file", "long.csv")]:
        yield contest(
            f"Fit markov to 1,000,000 steps, from a {kind}",
            lambda data=data: fit(data, "markov", order=1).to_json(),
            command("fit long.csv --learner markov --set markov.order=1 --out -"),
        )
    link = "#v=3&domain=cheese&learner=cg,markov&trials=4"
    yield contest("Run 8 trials", partial(psr.run, link, progress=False), command(f"run {link}"))
    yield contest(
        "Analyse the sample log",
        lambda: psr.analyse("sample-mice", progress=False).statistics,
        command("analyse sample-mice"),
    )


warnings.simplefilter("ignore", psr.Note)
print(json.dumps(list({"hmmlearn": beside_hmmlearn, "command": beside_command}[sys.argv[1]]())))
