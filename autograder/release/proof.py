"""Before anything is written: the reference passes, and a handout with no work in it does not.

Only the course's own code runs here, so there is no sandbox, and any operating system will do.
"""

import warnings
from collections.abc import Callable
from typing import Any

from autograder.checking.source.loading import load
from autograder.checking.source.recover import recover
from autograder.checking.trial import Trial, cause_of
from autograder.course.drawing import hidden_trials
from autograder.errors import CourseError
from autograder.release.notebook import Handout


def prove(handout: Handout) -> None:
    assignment = handout.assignment
    names = [question.name for question in assignment.questions]
    allowed = assignment.course.settings.allowed_imports
    untouched = {f"{assignment.name}.py": handout.script().encode()}
    steps = recover(untouched, names, assignment.name, allowed).plan(list(handout.stubs))
    stubs, _ = load(steps, allowed, {}, lambda _: None)

    for question in handout.questions:
        hidden = hidden_trials(assignment, question)
        place = f"{assignment.folder / 'questions.py'}: {question.name}, case"
        for trial in (*handout.exercises[question.name].trials, *hidden):
            if cause := _fault(trial, question.reference):
                raise CourseError(f"{place} {trial.name}: the reference fails. {cause}")
        for trial in hidden:
            if not (_fault(trial, stubs[question.name]) and _fault(trial, _empty_body)):
                raise CourseError(f"{place} {trial.name}: a stub scores. Use a stricter judge.")


def _empty_body(*_: object) -> None:
    pass


def _fault(trial: Trial, function: Callable[..., Any]) -> str | None:
    with warnings.catch_warnings(action="ignore"):
        fault = trial.judge(trial.run(function))
    if fault is None:
        return None
    return " ".join(cause_of(fault).split())
