"""Marking one submission, so that a fault stays in its function and is charged once."""

from collections.abc import Collection, Mapping, Sequence

from autograder.checking.source.recover import recover
from autograder.checking.source.ungradable import Ungradable
from autograder.grading.examples import find_example
from autograder.grading.explaining import explained_mark, unwritten_mark
from autograder.grading.results import Mark, Result
from autograder.grading.session import Session
from autograder.grading.suite import Suite, Test
from autograder.grading.verdict import Verdict, judge
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.watch import Run

# Of the time limit: for a last try of code that calls a function already known to loop.
BRIEF = 0.1


def mark_submission(
    suite: Suite,
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    only: Collection[str] | None = None,
    cpu_seconds: float | None = None,
    *,
    examples: bool = True,
) -> Result:
    """`only` and `cpu_seconds` narrow the grading, for `verify`."""
    settings = suite.settings
    try:
        program = recover(files, suite.names, suite.assignment.name, settings.allowed_imports)
    except Ungradable as error:
        return Result(error.status, error.problem)
    session = Session(program, sandbox, cpu_seconds or settings.limits.cpu_seconds)
    tests = [test for test in suite.tests.values() if only is None or test.name in only]
    marks = _Marker(suite, session, examples).mark(tests)
    return Result(
        marks=marks,
        file=program.file,
        source=program.source,
        cells=list(program.cells),
        notes=[*program.notes, *session.notes()],
        doubts=list(program.doubts),
        course_id=program.course_id,
        written_id=program.written_id,
    )


class _Marker:
    def __init__(self, suite: Suite, session: Session, examples: bool) -> None:
        self.suite, self.session, self.program = suite, session, session.program
        self.examples = examples
        self.failed = set(suite.dropped)
        self.looping: set[str] = set()

    def mark(self, tests: Sequence[Test]) -> list[Mark]:
        written = [t.task for t in tests if self.program.functions[t.name].state == "written"]
        together = self.session.run(written) if written else {}
        marks = []
        for test in tests:
            function = self.program.functions[test.name]
            if function.state == "written":
                mark = self._mark(test, together.get(test.name), alone=len(written) == 1)
            else:
                mark = unwritten_mark(test.name, function)
            if mark.share < 1:
                self.failed.add(test.name)
            marks.append(mark)
        return marks

    def _mark(self, test: Test, first: Run | None, *, alone: bool) -> Mark:
        verdict = self._best(test, first, alone=alone)
        mark = explained_mark(test, verdict, self.program, self.session.cpu_seconds)
        if verdict.run.ending == "timeout":
            self.looping.add(test.name)
        elif self.examples and mark.failures and not self._calls_a_loop(test):
            mark.example = find_example(test, verdict, self.session)
        return mark

    def _best(self, test: Test, first: Run | None, *, alone: bool) -> Verdict:
        """A pass among the others is final. A failure must be repeated in a fresh child."""
        own = self._judge(test, first) if first else None
        if own and own.share == 1:
            return own
        earlier = self.suite.names[: self.suite.names.index(test.name)]
        uses = self.program.functions[test.name].uses
        helpers = [name for name in earlier if name in self.failed and name in uses]
        helped = self._try(test, helpers) if helpers else None
        if helped and helped.share == 1:
            return helped
        if not own or not (alone or own.run.ending == "timeout"):
            brief = helped and self._calls_a_loop(test)
            own = self._try(test, [], BRIEF * self.session.cpu_seconds if brief else None)
        # On a tie, what went wrong with right helpers is the function's own fault.
        return helped if helped and helped.share >= own.share else own

    def _try(self, test: Test, helpers: list[str], cpu_seconds: float | None = None) -> Verdict:
        stand_ins = {name: self.suite.stand_ins[name] for name in helpers}
        run = self.session.run([test.task], stand_ins, cpu_seconds)[test.name]
        return self._judge(test, run, helpers)

    def _judge(self, test: Test, run: Run, helpers: Sequence[str] = ()) -> Verdict:
        return judge(test.trials, run, self.program.forbidden(test.name, run.outcomes), helpers)

    def _calls_a_loop(self, test: Test) -> bool:
        return bool(self.looping & self.program.functions[test.name].uses)
