"""A small failing example, from a child that saw no hidden input and no stand-in."""

import numpy as np

from autograder.checking.calls import Raised
from autograder.checking.plain import Plain, show
from autograder.checking.text import Text
from autograder.checking.trial import Trial
from autograder.grading.pasteable import pasteable
from autograder.grading.results import Example
from autograder.grading.session import Session
from autograder.grading.suite import Test, task
from autograder.grading.verdict import Verdict

DRAWS = 6  # of each failed case, before giving up
SHARE_OF_TIME = 0.5
RAISES = Text("The function raises {kind}.", "函数抛出了 {kind}。")


def find_example(test: Test, verdict: Verdict, session: Session) -> Example | None:
    failed = [index for index, fault in enumerate(verdict.faults) if fault]
    failed.sort(key=lambda index: _size(test.trials[index]))
    # The smallest case nearly always fails again, so it is tried alone first.
    for indices, numbers in ((failed[:1], range(2)), (failed, range(DRAWS))):
        trials = [t for index in indices for n in numbers if (t := test.redrawn(index, n))]
        if not trials:
            continue
        seconds = SHARE_OF_TIME * session.cpu_seconds
        run = session.run([task(test.name, trials)], cpu_seconds=seconds)[test.name]
        for trial, outcome in zip(trials, run.outcomes, strict=False):
            if isinstance(outcome, Raised):
                return _example(test, trial, outcome.message, RAISES.format(kind=outcome.kind))
            if fault := trial.judge(outcome):
                problem = fault.message
                assert isinstance(problem, Text)
                return _example(test, trial, _shown(trial, outcome.answer), problem)
        if run.ending:
            break
    return None


def _example(test: Test, trial: Trial, actual: str, problem: Text) -> Example:
    code = pasteable(test.name, trial, test.parameters)
    return Example(trial.title, code, show(trial.answer), actual, problem)


def _shown(trial: Trial, answer: Plain) -> str:
    first_draw = answer[0] if trial.expected.draws and isinstance(answer, tuple) else answer
    return show(first_draw)[:2000]


def _size(trial: Trial) -> int:
    return sum(value.size for value in trial.arguments if isinstance(value, np.ndarray))
