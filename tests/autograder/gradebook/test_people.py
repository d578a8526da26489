"""Who is who, as rosters come and change."""

from tests.support.gradebook import FULL, LIN, ONE_THIRD, OTHER_WANG, ROSTER, TWO_THIRDS, WANG

MAIL = {f"{LIN}_林晓舟.py": TWO_THIRDS, f"{WANG}_王一禾.py": FULL}
CANVAS_SHEET = (
    "Student,ID,SIS User ID,SIS Login ID,Section,HW1 (5501)\n"
    f"林晓舟,4101,{LIN},lin,A,\n王一禾,4102,{WANG},wang,A,\n"
)


def test_a_roster_that_comes_later_doubles_nobody_and_keeps_overrides(desk):
    desk.grade(MAIL | {f"{OTHER_WANG}_王一禾.py": ONE_THIRD})
    desk.set(f"{LIN}_林晓舟 --total 80")
    desk.set(f"{OTHER_WANG}_王一禾 --excuse")
    desk.grade(MAIL, roster=ROSTER)  # the third student is not in this download
    expected = {LIN: 80, WANG: 100, OTHER_WANG: "excused"}
    assert desk.scores == expected
    assert {path.stem for path in desk.out.glob("*/*")} == set(expected)
    assert "total set to 80" in desk.melon("set", desk.out, LIN)

    desk.grade(MAIL)  # the roster is remembered
    assert desk.scores == expected
    desk.set(f"{LIN} --undo total")
    assert desk.scores[LIN] == 66.67


def test_the_ids_of_an_lms_join_a_later_roster(desk):
    desk.grade({"林晓舟_4101_88001_hw1.py": TWO_THIRDS, "王一禾_4102_88002_hw1.py": FULL})
    desk.set("4101 --question double 10")
    desk.grade({"王一禾_4102_88002_hw1.py": FULL}, roster=CANVAS_SHEET)
    assert desk.scores == {LIN: 76.67, WANG: 100}


def test_an_unmatched_entry_is_graded_then_assigned_for_good(desk):
    download = desk.download({f"{LIN}.py": FULL, "王一禾.py": TWO_THIRDS})
    assert "王一禾.py" in desk.grade(download, roster=ROSTER)
    assert desk.table["王一禾.py"]["status"] == "unmatched"
    assert desk.scores == {LIN: 100, WANG: "missing", OTHER_WANG: "missing", "王一禾.py": 66.67}

    desk.set(f"{WANG} --entry 王一禾.py")
    desk.set(f"{WANG} --attempt 2")
    desk.set(f"{OTHER_WANG} --entry 王一禾.py", reason="it was the other one")
    desk.grade(download, roster=ROSTER)
    assert desk.scores == {LIN: 100, WANG: "missing", OTHER_WANG: 66.67}
    assert not desk.notes(OTHER_WANG)
    assert {path.stem for path in desk.out.glob("results/*")} == {LIN, OTHER_WANG}

    desk.grade({f"{LIN}.py": FULL, "王一禾.py": FULL})
    assert desk.scores[OTHER_WANG] == 100
    assert "changed since it was assigned" in desk.notes(OTHER_WANG)

    desk.set(f"{WANG} --undo attempt --entry 王一禾.py --team")
    assert desk.scores == {LIN: 100, WANG: 100, OTHER_WANG: 100}
    for id in (WANG, OTHER_WANG):
        desk.set(f"{id} --undo entry")
    assert desk.table["王一禾.py"]["status"] == "unmatched"


def test_leaving_the_roster_loses_no_work(desk):
    download = desk.download(MAIL)
    desk.grade(download, roster=ROSTER)
    desk.grade(download, roster=f"学号,姓名\n{LIN},林晓舟\n")
    assert desk.scores == {LIN: 66.67, WANG: 100}
    assert "Not on the latest roster" in desk.notes(WANG)


def test_with_no_roster_an_entry_keeps_its_id_and_its_override(desk):
    desk.grade({"ann.py": ONE_THIRD, "bo.py": FULL})
    desk.set("ann --total 50")
    everyone = {"ann.py": TWO_THIRDS, "ann.txt": FULL, "ann/hw1.py": ONE_THIRD, "bo.py": FULL}
    for entries in (everyone, {"ann/hw1.py": ONE_THIRD, "bo.py": FULL}, everyone):
        desk.grade(entries)
        owners = {id: row["entry"] for id, row in desk.table.items()}
        assert owners == {"ann": "ann.py", "ann.txt": "ann.txt", "ann (2)": "ann", "bo": "bo.py"}
        assert (desk.scores["ann"], desk.scores["ann (2)"]) == (50, 33.33)


def test_an_id_written_in_the_file_is_flagged_but_does_not_win(desk):
    signed = f'STUDENT_ID = "{WANG}"\n{FULL}'
    desk.grade({f"{LIN}.py": signed, f"{WANG}.py": signed + "\n"}, roster=ROSTER)
    assert f"written in the file is {WANG}" in desk.notes(LIN)
    assert not desk.notes(WANG)


def test_any_id_gets_a_page_of_its_own_and_stays_text(desk):
    ids = ["../up", "a/b", "a_b", "CON", "长" * 100, LIN]
    desk.grade(MAIL, roster="学号,姓名\n" + "".join(f"{id},=1+1\n" for id in ids))
    assert desk.table[LIN]["name"] == "'=1+1"
    pages = list(desk.folder.rglob("*.html"))
    assert len(pages) == len(desk.table) + 1
    assert {page.parent for page in pages} == {desk.out, desk.out / "feedback"}
    assert not (desk.out / "feedback" / "CON.html").exists()


def test_a_team_keeps_its_work_when_the_roster_is_only_remembered(desk):
    sheet = (
        "Identifier,Full name,ID number,Status,Group,Grade,Maximum Grade,"
        "Last modified (submission),Last modified (grade)\n"
        f"Participant 7301,林晓舟,{LIN},Submitted,Team 3,,100,-,-\n"
        f"Participant 7302,王一禾,{WANG},Submitted,Team 3,,100,-,-\n"
    )
    download = desk.download({"Team 3_52_assignsubmission_file/hw1.py": FULL})
    desk.grade(download, roster=sheet)
    before = desk.table
    desk.grade(download)
    assert desk.table == before
    assert desk.scores == {LIN: 100, WANG: 100}


def test_a_plain_roster_after_the_sheet_of_the_lms_unmatches_nobody(desk):
    download = desk.download({"林晓舟_4101_88001_hw1.py": FULL})
    desk.grade(download, roster=CANVAS_SHEET)
    desk.grade(download, roster=ROSTER)
    assert desk.scores == {LIN: 100, WANG: "missing", OTHER_WANG: "missing"}


def test_a_teammate_is_flagged_when_the_team_hands_in_again(desk):
    desk.grade({"team_4101_88001_hw1.py": ONE_THIRD}, roster=CANVAS_SHEET)
    desk.set(f"{WANG} --entry team_4101_88001_hw1.py --team")
    desk.grade({"team_4101_88101_hw1-1.py": FULL})
    assert "A teammate has handed in attempt 2" in desk.notes(WANG)
    desk.set(f"{WANG} --entry team_4101_88101_hw1-1.py --team")
    assert desk.scores == {LIN: 100, WANG: 100}
    assert not desk.notes(WANG)


def test_a_strangers_file_in_a_shared_folder_is_not_a_students_work(desk):
    late = {f"late/{LIN}.py": ONE_THIRD, "late/202611099.py": FULL}
    own = {f"work/{WANG}.py": "from mine import *", "work/mine.py": TWO_THIRDS}
    desk.grade(late | own, roster=ROSTER)
    expected = {LIN: 33.33, WANG: 66.67, OTHER_WANG: "missing", "late/202611099.py": 100}
    assert desk.scores == expected
