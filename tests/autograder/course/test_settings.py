from datetime import datetime

import pytest

from autograder.course.settings import read_settings
from autograder.errors import CourseError

HEAD = '# 机器学习课程，请勿外传\nid = "ml"\nseed = "西瓜-42"\n'
ZONE = 'time_zone = "Asia/Shanghai"\n'
NEW_YORK = 'time_zone = "America/New_York"\n'


@pytest.fixture
def read(tmp_path):
    (tmp_path / "hw1").mkdir()
    (tmp_path / "hw1" / "questions.py").touch()

    def read(text, encoding="utf-8"):
        (tmp_path / "course.toml").write_bytes(text.encode(encoding))
        return read_settings(tmp_path / "course.toml")

    return read


def due(written, zone=ZONE):
    return f"{HEAD}{zone}[assignments.hw1]\ndeadline = {written}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_how_the_file_was_saved_changes_nothing(read, encoding, newline):
    assert read(HEAD.replace("\n", newline), encoding).seed == "西瓜-42"


def test_a_number_is_a_seed(read):
    assert read("id = 2026\nseed = 42\n") == read('id = "2026"\nseed = "42"\n')


@pytest.mark.parametrize(
    "written",
    [
        '"2026-10-12 23:59:59"',
        "2026-10-12T23:59:59",
        "2026-10-12 15:59:59Z",
        "2026-10-12",
        '"2026/10/12"',
        '" 2026.10.12  23:59:59 +08:00"',
        '"2026年10月12日23：59：59"',
        '"２０２６－１０－１２"',
    ],
)
def test_spellings_of_one_deadline(read, written):
    expected = datetime.fromisoformat("2026-10-12 23:59:59+08:00")
    assert read(due(written)).policy("hw1").deadline == expected


def test_24_00_is_the_end_of_the_day(read):
    assert read(due('"2026-10-12 24:00"')).policy("hw1") == read(due('"2026-10-13 0:00"')).policy(
        "hw1"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (due('"10/12/2026"'), "year first"),
        (due('"2026-10-12 11:59 PM"'), "24-hour"),
        (due('"2026-02-30"'), "day"),
        (due("2026-10-12 23:59"), "line 6"),
        (due("“2026-10-12”"), "straight quotes"),
        (due("2026-10-12", zone=""), "no time zone"),
        (due('"2026-11-01 01:30"', NEW_YORK), "happens twice.*-04:00.*-05:00"),
        (due('"2026-03-08 02:30"', NEW_YORK), "does not exist"),
        (due("2026-10-12").replace("hw1", "hw_1"), "hw_1.*Choose from: hw1"),
        (due("2026-10-12").replace("deadline", "dedline"), "dedline"),
        (due("2026-10-12") + "late = { penalty = 5 }", "hw1.*penalty"),
        (HEAD + '[assignments.hw1.extensions]\n001 = "2026-10-12"', "no deadline"),
        (HEAD + 'time_zone = "Beijing"', "Beijing.*Asia/Shanghai"),
        (HEAD + 'time_zone = "Asia"', "unknown"),
        (HEAD + 'language = "chinese"', '"zh" or "en"'),
        (HEAD + "[late]\npenalty_per_day = -10", "penalty_per_day"),
        (HEAD + "[late]\npenalty_per_day = nan", "penalty_per_day"),
        ("", "id"),
    ],
)
def test_a_mistake_gets_one_line_with_the_file_and_the_cause(read, text, cause):
    with pytest.raises(CourseError, match=f"course.toml: .*{cause}") as raised:
        read(text)
    assert "\n" not in str(raised.value)


def test_an_assignment_changes_only_what_it_names_of_the_late_policy(read):
    text = due("2026-10-12") + "late = { penalty_per_day = 5 }\n[late]\nmax_penalty = 12\n"
    policy = read(text).policy("hw1")
    assert [policy.penalty(days) for days in range(4)] == [0, 5, 10, 12]


def test_the_bundled_course_deducts_nothing_and_its_examples_work(course, read):
    assert course.settings.policy("hw1").deadline is None
    lines = (course.root / "assignments" / "course.toml").read_text("utf-8").splitlines()
    examples = [
        line[2:] if line[2:3] == "[" or (" = " in line[:20] and line[0] == "#") else line
        for line in lines
    ]
    policy = read("\n".join(examples)).policy("hw1")
    assert policy.penalty(1) == 5
    assert policy.extensions["202611001"] > policy.deadline
