"""Deadlines, and what late work costs."""

import math
import re
import unicodedata
from datetime import date, datetime, timedelta, timezone, tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

DAY = timedelta(days=1)
Points = Annotated[float, Meta(ge=0, le=100)]

_WRITTEN = re.compile(
    r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?日?"
    r"(?:[ T]*(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?(Z|[-+]\d\d:?\d\d)?)?"
)


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    grace_minutes: Annotated[float, Meta(ge=0, le=1_000_000)] = 0
    penalty_per_day: Points = 0  # of the 100, for each started 24 hours after the deadline
    max_penalty: Points = 100


class Policy(Struct, frozen=True):
    """One assignment's. Its times have fixed offsets, so their differences are real time."""

    time_zone: str = ""
    deadline: datetime | None = None
    late: Late = Late()
    extensions: dict[str, datetime] = {}  # by student id

    @property
    def zone(self) -> tzinfo | None:
        if self.time_zone:
            return ZoneInfo(self.time_zone)
        return self.deadline.tzinfo if self.deadline else None

    def instant(self, submitted_at: datetime) -> datetime:
        """An LMS's time, which may lack a zone. An hour that the clocks repeat is its first."""
        if submitted_at.tzinfo or not self.zone:
            return submitted_at
        return _fixed(submitted_at.replace(tzinfo=self.zone, fold=0))

    def days_after(self, moment: datetime, days: int) -> datetime:
        """At the same time on the course's clock, even if that changes in between."""
        return _fixed(moment.astimezone(self.zone) + days * DAY)

    def days_late(self, submitted_at: datetime, due: datetime) -> int:
        over = self.instant(submitted_at) - due
        return math.ceil(over / DAY) if over > timedelta(minutes=self.late.grace_minutes) else 0

    def penalty(self, days_late: int) -> float:
        return min(days_late * self.late.penalty_per_day, self.late.max_penalty)

    def show(self, moment: datetime) -> str:
        """On the course's clock."""
        moment = self.instant(moment)
        if moment.tzinfo and self.zone:
            moment = moment.astimezone(self.zone)
        return moment.isoformat(" ", "seconds")


def read_time(written: str | date, zone: tzinfo | None) -> datetime:
    """A time as staff type it. A date alone means the end of that day. Raises ValueError."""
    text = " ".join(unicodedata.normalize("NFKC", str(written)).upper().split())
    match = _WRITTEN.fullmatch(text)
    if not match:
        raise ValueError(
            f'cannot read "{written}" as a time. Write the year first and use the 24-hour clock, '
            'as in "2026-10-12 23:59"'
        )
    year, month, day, *clock, offset = match.groups()
    hour, minute, second = (int(part or 0) for part in clock) if clock[0] else (23, 59, 59)
    midnight = (hour, minute, second) == (24, 0, 0)
    try:
        local = datetime(int(year), int(month), int(day), 0 if midnight else hour, minute, second)
        if not 1970 < local.year < 3000:
            raise ValueError("check the year")
        local += DAY * midnight
        if offset:
            return datetime.fromisoformat(local.isoformat() + offset)
    except ValueError as error:
        raise ValueError(f'"{written}" is not a time: {error}') from error
    if zone is None:
        raise ValueError(
            f'"{written}" has no time zone. Put a line such as time_zone = "Asia/Shanghai" '
            "at the top of course.toml"
        )
    first, again = (_fixed(local.replace(tzinfo=zone, fold=fold)) for fold in (0, 1))
    if first < again:
        raise ValueError(
            f'"{written}" happens twice in {zone}, as the clocks go back. '
            f'Write "{first}" for the first or "{again}" for the second'
        )
    if first > again:
        raise ValueError(
            f'"{written}" does not exist in {zone}: the clocks skip it. Choose another time'
        )
    return first


def _fixed(moment: datetime) -> datetime:
    # Python subtracts two times of one ZoneInfo by the wall clock, which is wrong when it changes.
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()), fold=0)
