"""Prints the CPU seconds that a peer takes to fit, as the median of three fits, reading left out."""

import statistics
import sys
import time

import numpy


def em(path, steps, states, iterations):
    from hmmlearn.hmm import CategoricalHMM

    labels = numpy.loadtxt(path, dtype=str, skiprows=1, max_rows=int(steps))
    symbols = numpy.unique(labels, return_inverse=True)[1].reshape(-1, 1)
    settings = {"n_iter": int(iterations), "tol": -numpy.inf, "implementation": "scaling"}
    return lambda: CategoricalHMM(int(states), random_state=1, **settings).fit(symbols)


def spectral(path, rank, variant, length):
    from splearn import Spectral
    from splearn.datasets.base import load_data_sample

    settings = {"lrows": int(length), "lcolumns": int(length), "version": variant, "smooth_method": "trigram"}
    strings = load_data_sample(path).data
    return lambda: Spectral(rank=int(rank), mode_quiet=True, **settings).fit(strings)


def seconds(fit):
    started = time.process_time()
    fit()
    return time.process_time() - started


fit = {"em": em, "spectral": spectral}[sys.argv[1]](*sys.argv[2:])
print(statistics.median(seconds(fit) for _ in range(3)))
