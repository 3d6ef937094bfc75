"""What the package raises. A file that cannot be opened or written raises Python's own ``OSError``."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd


class Note(UserWarning):
    """A remark on how data were read, or on an odd result. ``psr`` prints the same ones."""


class Error(Exception):
    """The base of every refusal."""


class SettingError(Error, ValueError):
    """A keyword, a setting or a link is not allowed. ``key`` names the setting, where a value was at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


class DataError(Error, ValueError):
    """Data or a file cannot be used. ``line`` is the one at fault, if any: a table's first row is line 2."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Answer:
    """One way to settle a question. Pass its ``keywords`` to the call that asked."""

    label: str
    keywords: dict[str, Any]

    def __str__(self) -> str:
        spelled = ", ".join(f"{key}={value!r}" for key, value in self.keywords.items())
        return f"{spelled}  # {self.label}"


@dataclass(frozen=True)
class Question:
    """Something that only the data's owner knows. The likeliest answer comes first."""

    topic: str
    text: str
    answers: tuple[Answer, ...]

    def __str__(self) -> str:
        return "\n  ".join([self.text, *map(str, self.answers)])


class QuestionError(DataError):
    """The data can be read in more than one way. ``questions`` lists all that is open."""

    def __init__(self, message: str, questions: Sequence[Question] = ()) -> None:
        super().__init__(message)
        self.questions = tuple(questions)


class LearnerError(Error, RuntimeError):
    """A learner cannot run, or failed. After ``run``, ``results`` has the rows that were finished."""

    results: pd.DataFrame | None = None


class ModelError(Error, TypeError):
    """This kind of model cannot do what was asked, as one without hidden states cannot list them."""


def _from_report(kind: str, text: str) -> Error:
    """The native module calls this with the library's report of an error."""
    report = json.loads(text)
    questions = [
        Question(
            question["topic"],
            question["text"],
            tuple(Answer(answer["label"], answer["reading"]) for answer in question["answers"]),
        )
        for question in report["questions"]
    ]
    if questions:
        has_answers = any(question.answers for question in questions)
        opening = "The data were not read." + (" Answer with the keywords below." if has_answers else "")
        return QuestionError("\n\n".join([opening, *map(str, questions)]), questions)
    message = report["message"]
    return {
        "DataError": DataError(message, report["line"]),
        "LearnerError": LearnerError(message),
        "ModelError": ModelError(message),
        "SettingError": SettingError(message, report["key"]),
    }[kind]
