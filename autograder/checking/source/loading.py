"""Running a plan's steps, in the sandbox or in the student's own kernel."""

from collections.abc import Callable, Collection, Iterable, Mapping
from types import CodeType
from typing import Any

import numpy as np

from ..calls import Raised, describe

FILENAME = "<submission>"
Step = tuple[int, CodeType]


def load(
    steps: Iterable[Step],
    allowed: Collection[str],
    stand_ins: Mapping[str, Callable[..., Any]],
    on_step: Callable[[int], None],
) -> tuple[dict[str, Any], dict[int, Raised]]:
    namespace: dict[str, Any] = {"__name__": "__main__", "np": np, **stand_ins}
    failed = {}
    for line, code in steps:
        on_step(line)
        try:
            exec(code, namespace)
        except BaseException as error:
            failed[line] = describe(error)
        namespace.update(stand_ins)
    return namespace, failed
