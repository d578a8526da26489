from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from autograder.course.policy import Late, Policy, read_time


def days_late(deadline, submitted_at, grace=0):
    due = read_time(deadline, ZoneInfo("America/New_York"))
    policy = Policy("America/New_York", due, Late(grace_minutes=grace))
    return policy.days_late(datetime.fromisoformat(submitted_at), due)


@pytest.mark.parametrize(
    ("submitted_at", "grace", "days"),
    [
        ("2026-10-12 12:00:00", 0, 0),
        ("2026-10-12 12:00:01", 0, 1),
        ("2026-10-12 12:15:00", 15, 0),
        ("2026-10-12 12:15:01", 15, 1),
        ("2026-10-13 12:00:00", 15, 1),
        ("2026-10-13 12:00:01", 15, 2),
        ("2026-10-12 16:00:00Z", 0, 0),
        ("2026-10-13 00:00:01+08:00", 0, 1),
    ],
)
def test_each_started_day_after_the_grace_counts(submitted_at, grace, days):
    assert days_late("2026-10-12 12:00", submitted_at, grace) == days


def test_time_is_real_time_when_the_clocks_change():
    # Forward: 01:55 to 03:05 is ten minutes. Back: noon to 11:30 is more than 24 hours.
    assert days_late("2026-03-08 01:55", "2026-03-08 03:05", grace=15) == 0
    assert days_late("2026-03-07 12:00", "2026-03-08 12:30") == 1
    assert days_late("2026-10-31 12:00", "2026-11-01 11:30") == 2


def test_the_repeated_hour_is_read_in_the_students_favour_unless_the_lms_says_which():
    assert days_late("2026-11-01 01:30-04:00", "2026-11-01 01:10") == 0
    assert days_late("2026-11-01 01:30-04:00", "2026-11-01 01:10-05:00") == 1
