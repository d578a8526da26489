"""What intake hands to the gradebook."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct


class Student(Struct, frozen=True):
    id: str  # the student number where the roster has one
    name: str = ""
    aliases: dict[str, str] = {}  # other ids by kind: "canvas", "moodle", "login", "email"


@dataclass(frozen=True)
class Attempt:
    """The files that were handed in together, once."""

    entry: str  # its name in the download, unique there
    read: Callable[[], dict[str, bytes]]  # files by path, archives opened; may raise Ungradable
    students: tuple[Student, ...] = ()  # several for a team; none if a person must decide
    submitted_at: datetime | None = None  # by the LMS; naive if it gave no time zone
    sequence: int | None = None  # grows with later attempts, where the LMS gives no time
    late: bool = False  # the LMS says so
    doubts: tuple[str, ...] = ()  # what a person should look at
