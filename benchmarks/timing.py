"""Timing whole commands."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest process
    output: str


def timed(
    *command: object, cwd: Path, repeats: int = 3, before: Callable[[], object] = lambda: None
) -> Timing:
    """The best of `repeats` runs, each after an untimed `before()`."""
    runs = []
    for _ in range(repeats):
        before()
        with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = time.perf_counter() - start, status
            log.seek(0)
            output = log.read()
        if status and "Usage:" not in output:
            raise SystemExit(f"{command} failed:\n{output}")
        runs.append(
            Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
        )
    return min(runs)
