"""`assignments/course.toml`."""

from pathlib import Path
from typing import Annotated

import msgspec

from autograder.checking.text import Language
from autograder.errors import CourseError


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cpu_seconds: Annotated[float, msgspec.Meta(gt=0, le=600)] = 2
    memory_mb: Annotated[int, msgspec.Meta(ge=64, le=65536)] = 512


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]+$")]  # public: stamped into handouts
    seed: Annotated[str, msgspec.Meta(min_length=1)]  # secret: draws the hidden cases
    language: Language = "zh"
    allowed_imports: tuple[str, ...] = ("numpy",)  # besides the standard library
    limits: Limits = Limits()


def read_settings(path: Path) -> Settings:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Settings)
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise CourseError(f"{path}: {error}") from error
