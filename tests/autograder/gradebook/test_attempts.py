"""Which attempt counts."""

import pytest

from tests.support.gradebook import (
    FULL,
    LATE_POLICY,
    LIN,
    ONE_THIRD,
    ROSTER,
    TWO_THIRDS,
    UNREADABLE,
    WANG,
)

MOODLE_ENTRY = "林晓舟_7301_assignsubmission_file/hw1.py"


def blackboard(time):
    return f"HW1_{LIN}_attempt_2026-10-{time}_hw1.py"


def worksheet(modified):
    return (
        "Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (submission),"
        f'Last modified (grade)\nParticipant 7301,林晓舟,{LIN},Submitted,,100,"{modified}",-\n'
    )


def test_the_latest_counts_and_staff_hear_that_it_scores_less(desk):
    attempts = {blackboard("12-21-00-00"): TWO_THIRDS, blackboard("11-09-00-00"): FULL}
    said = desk.grade(attempts, roster=ROSTER)
    assert desk.scores[LIN] == 66.67
    assert "scores 66.67, less than the 100" in said


def test_the_order_of_the_lms_beats_the_order_of_grading(desk):
    desk.grade({"lin_4101_88009_hw1.py": TWO_THIRDS})
    said = desk.grade({"lin_4101_88001_hw1.py": FULL})
    assert desk.scores == {"4101": 66.67}
    assert "A later attempt than the one in this download still counts for 4101" in said


def test_an_ungradable_attempt_leaves_the_earlier_score_flagged(desk):
    desk.grade({f"{LIN}.py": TWO_THIRDS, f"{WANG}.py": FULL}, roster=ROSTER)
    desk.grade({f"{LIN}.py": UNREADABLE, f"{WANG}.py": FULL})
    assert desk.scores[LIN] == 66.67
    assert "could not be graded" in desk.notes(LIN)


def test_in_unknown_order_the_best_counts_flagged(desk):
    entries = {f"{LIN}_a.py": ONE_THIRD, f"{LIN}_b.py": FULL, f"{LIN}_c.py": TWO_THIRDS}
    desk.grade(entries | {f"{WANG}.py": FULL}, roster=ROSTER)
    assert desk.scores[LIN] == 100
    assert "order of the attempts is unknown" in desk.notes(LIN)


def test_a_changed_file_is_a_new_attempt_and_the_old_download_does_not_undo_it(desk):
    first = desk.download({"ann.py": FULL, "bo.py": FULL})
    desk.grade(first)
    said = desk.grade({"ann.py": ONE_THIRD, "cy.py": FULL})
    assert "ann: 100 -> 33.33: attempt 3 (ann.py) counts" in said
    assert "still counts for ann" in desk.grade(first)
    assert desk.scores == {"ann": 33.33, "bo": 100, "cy": 100}

    desk.set("ann --attempt 1")
    assert desk.scores["ann"] == 100
    desk.set("ann --undo attempt")
    assert desk.scores["ann"] == 33.33


def test_old_files_count_again_only_when_the_lms_gives_them_a_new_time(desk):
    a, b = desk.download({MOODLE_ENTRY: FULL}), desk.download({MOODLE_ENTRY: ONE_THIRD})
    sheets = [worksheet(f"{day} October 2026, 9:00 AM") for day in (10, 11, 12)]
    desk.grade(a, roster=sheets[0])
    desk.grade(b, roster=sheets[1])
    for stale in (sheets[0], sheets[1], None):
        desk.grade(a, roster=stale)
        assert desk.scores[LIN] == 33.33
    desk.grade(a, roster=sheets[2])
    assert desk.scores[LIN] == 100
    assert "files are those of attempt 1" in desk.notes(LIN)


def test_a_zip_and_a_sheet_of_different_weeks_bring_no_old_attempt_back(desk):
    old, new = (worksheet(f"{day} October 2026, 9:00 AM") for day in (10, 11))
    for code, sheet in ((FULL, old), (ONE_THIRD, old), (FULL, new)):
        desk.grade({MOODLE_ENTRY: code}, roster=sheet)
    assert desk.scores[LIN] == 33.33


@pytest.mark.parametrize("again", ["hw1.py", "hw1-1.py"])
def test_of_two_uploads_of_one_file_to_canvas_the_later_counts(desk, again):
    entries = {
        "lin_4101_88001_hw1.py": FULL,
        "lin_4101_88002_mine.py": TWO_THIRDS,
        f"lin_4101_88101_{again}": "from mine import double, size, square",
    }
    assert "less than the 100" in desk.grade(entries)
    assert desk.scores == {"4101": 66.67}


def test_new_files_with_an_old_sheet_are_flagged_until_their_time_is_known(desk):
    desk.configure(LATE_POLICY)
    old, new = (worksheet(f"{day} October 2026, 9:00 AM") for day in (12, 13))
    desk.grade({MOODLE_ENTRY: TWO_THIRDS}, roster=old)
    desk.grade({MOODLE_ENTRY: FULL}, roster=old)
    assert desk.scores[LIN] == 100
    assert "download it again" in desk.notes(LIN)
    desk.grade({MOODLE_ENTRY: FULL}, roster=new)
    assert desk.scores[LIN] == 90
    assert "download it again" not in desk.notes(LIN)


def test_late_work_with_no_time_is_listed_and_not_penalised(desk):
    desk.configure(LATE_POLICY)
    said = desk.grade({"lin_LATE_4101_88001_hw1.py": FULL, "wang_4102_88002_hw1.py": FULL})
    assert desk.scores == {"4101": 100, "4102": 100}
    assert "4101 lin: It is marked late" in said
    assert not desk.notes("4102")
    desk.set("4101 --submitted '2026-10-14 08:00'")
    assert desk.scores["4101"] == 80


def test_the_penalty_has_a_grace_a_cap_and_a_floor(desk):
    desk.configure(LATE_POLICY.replace("max_penalty = 30", "max_penalty = 40"))
    handed_in = {"a": ("13-00-01", FULL), "b": ("13-00-02", FULL), "c": ("30-00-00", FULL)}
    handed_in["d"] = ("30-00-00", ONE_THIRD)
    desk.grade(
        {f"HW1_{who}_attempt_2026-10-{at}-00_hw1.py": code for who, (at, code) in handed_in.items()}
    )
    assert desk.scores == {"a": 100, "b": 90, "c": 60, "d": 0}
    assert desk.table["d"]["penalty"] == desk.table["d"]["raw_score"] == "33.33"


def test_old_files_under_a_new_name_are_no_new_attempt(desk):
    others = {f"{WANG}/hw1.py": FULL}
    desk.grade(others | {f"{LIN}/hw1.py": FULL}, roster=ROSTER)
    desk.grade(others | {f"{LIN}/hw1.py": ONE_THIRD})
    desk.grade(others | {f"{LIN}_林晓舟/hw1.py": FULL})
    assert desk.scores[LIN] == 33.33
