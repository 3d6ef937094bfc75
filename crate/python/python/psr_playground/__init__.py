"""Predictive state representations: models that describe a hidden world by predictions of what would be observed.

>>> import psr_playground as psr
>>> log = psr.simulate("tiger", steps=5000)
>>> model = psr.fit(log)
>>> model.predict(log).shape
(5000, 2)

With Gymnasium installed, importing this also registers each built-in world, as in ``psr/tiger-v0``.
"""

from contextlib import suppress

from . import _native
from ._columns import Data
from ._keywords import Reading
from .analysis import Analysis, Figure, analyse
from .dataset import Dataset, read
from .errors import (
    Answer,
    DataError,
    Error,
    LearnerError,
    ModelError,
    Note,
    Question,
    QuestionError,
    SettingError,
)
from .experiment import WORLDS, Learner, grade, run, simulate
from .filtering import Filter
from .links import link
from .model import HiddenStates, Model, fit, load

# Gymnasium may be missing, or too old.
with suppress(ImportError):
    from . import gym as gym

__version__: str = _native.VERSION

__all__ = [
    "WORLDS",
    "Analysis",
    "Answer",
    "Data",
    "DataError",
    "Dataset",
    "Error",
    "Figure",
    "Filter",
    "HiddenStates",
    "Learner",
    "LearnerError",
    "Model",
    "ModelError",
    "Note",
    "Question",
    "QuestionError",
    "Reading",
    "SettingError",
    "analyse",
    "fit",
    "grade",
    "link",
    "load",
    "read",
    "run",
    "simulate",
]
