"""Running one student's program, around any top-level statement that never ends."""

from collections.abc import Mapping, Sequence

from autograder.checking.source.program import Program
from autograder.checking.text import Text
from autograder.sandbox.sandbox import Sandbox
from autograder.sandbox.stand_in import StandIn
from autograder.sandbox.watch import Report, Run
from autograder.sandbox.wire import Task

MAX_FATAL_STEPS = 3  # then only definitions are run, since each costs a whole time limit


class Session:
    def __init__(self, program: Program, sandbox: Sandbox, cpu_seconds: float) -> None:
        self.program, self._sandbox, self.cpu_seconds = program, sandbox, cpu_seconds
        self._fatal: list[int] = []
        self._troubled: set[str] = set()

    def run(
        self,
        tasks: Sequence[Task],
        stand_ins: Mapping[str, StandIn] | None = None,
        share: float = 1,
    ) -> dict[str, Run]:
        """Run `tasks` in one fresh child, each for `share` of the time limit.

        A function that was not reached has no entry.
        """
        names = [task.name for task in tasks]
        report = self._report(names, tasks, stand_ins, share)
        if report.failed_steps:
            self._troubled.update(names)
        if report.fatal_step is not None:
            return {name: Run(ending="crash") for name in names}
        return report.runs

    def notes(self) -> list[Text]:
        """What was skipped. Students see this, so it comes from a child that has no inputs."""
        failed = {}
        if self._troubled:
            report = self._report(sorted(self._troubled), [], None, 1)
            lines = {step[0] for step in self.program.plan(self._troubled)}
            failed = {line: e.kind for line, e in report.failed_steps.items() if line in lines}
        causes = failed | dict.fromkeys(self._fatal)
        return [self.program.skipped(line, causes[line]) for line in sorted(causes)]

    def _report(
        self,
        names: Sequence[str],
        tasks: Sequence[Task],
        stand_ins: Mapping[str, StandIn] | None,
        share: float,
    ) -> Report:
        while True:
            steps = self.program.plan(names, self._fatal, len(self._fatal) >= MAX_FATAL_STEPS)
            report = self._sandbox.run(steps, tasks, self.cpu_seconds, stand_ins, share)
            if report.fatal_step is None or len(self._fatal) > MAX_FATAL_STEPS:
                return report
            if all(step[0] != report.fatal_step for step in steps):
                return report
            self._fatal.append(report.fatal_step)
