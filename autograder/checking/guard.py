"""Keeping code that runs in this process from hanging or flooding it. Windows has no signals."""

import contextlib
import ctypes
import io
import threading
import time
import warnings
from collections.abc import Callable

import numpy as np

MAX_PRINTED = 1000
PATIENCE = 5  # times the CPU limit, for code that waits instead of computing


class OutOfTime(KeyboardInterrupt):
    """An interrupt, so that `except Exception` in a student's loop does not swallow it."""


class Printed(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


def finishes(work: Callable[[], object], cpu_seconds: float) -> bool:
    """Do `work` quietly, or stop it when its time is up."""
    running, stopped = threading.Lock(), threading.Event()
    worker = ctypes.c_ulong(threading.get_ident())
    cpu_limit = time.process_time() + cpu_seconds
    wall_limit = time.monotonic() + PATIENCE * cpu_seconds

    def watch() -> None:
        while not running.acquire(timeout=0.05):
            if time.process_time() > cpu_limit or time.monotonic() > wall_limit:
                stopped.set()
                ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(OutOfTime))

    watcher = threading.Thread(target=watch, daemon=True)
    with (
        contextlib.redirect_stdout(Printed()),
        contextlib.redirect_stderr(Printed()),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        contextlib.suppress(OutOfTime),
    ):
        running.acquire()
        watcher.start()
        try:
            work()
        finally:
            running.release()
            watcher.join()
    return not stopped.is_set()
