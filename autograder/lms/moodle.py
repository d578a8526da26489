"""Moodle: NAME_PARTICIPANT_assignsubmission_PLUGIN, and the offline grading worksheet."""

import re
from dataclasses import replace

from autograder.lms.interface import Column, GradeSheet, HandIn, HandIns, Listing, Person, Row
from autograder.lms.people import People
from autograder.lms.table import Table
from autograder.sheets.cells import as_number, as_time

NAME = "Moodle"

_ENTRY = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?")
_ANONYMOUS = "Participant|参与者"
_STATUS = "status|状态"
_MODIFIED = "(lastmodified|最后修改|最近修改).*"  # of the submission, and then of the grade
_OF_GRADE = "(?i)grade|教师|成绩"


def read_names(listing: Listing) -> HandIns:
    hand_ins: HandIns = {}
    for entry in listing.names:
        if match := _ENTRY.fullmatch(entry):
            name, number, file = match.groups("")
            # A team's number is its group's, so the name has to bear the number out.
            sender = Person({"moodle": number}, "" if re.fullmatch(_ANONYMOUS, name) else name)
            hand_ins[entry] = HandIn((name, number), (sender,), file)
    return hand_ins


def feedback_entry(person: Person) -> str:
    """The name that brings a page in the feedback-files zip to this person, in any version."""
    name = " ".join(re.findall(r"[^\W_]+", person.name)) or "Participant"
    return f"{name}_{person.ids['moodle']}_assignsubmission_file_feedback.html"


def read_sheet(table: Table) -> GradeSheet | None:
    """Goes by the order of the columns where it can, since language packs reword the headings."""
    headed = [index for index, heading in enumerate(table.header) if heading]
    if len(headed) < 3:
        return None
    named = table.column("identifier|识别码") if table.columns(_MODIFIED) else None
    first = headed[0] if named is None else named
    pattern = re.compile(rf"(?:{_ANONYMOUS}) ?(\d+)" if named is None else r"\D+(\d+)")
    if named is None and not pattern.fullmatch(table.cell(next(table.body(), table.top), first)):
        return None
    people = _people(table, first)
    times = (i for i in table.columns(_MODIFIED) if not re.search(_OF_GRADE, table.header[i]))
    submitted = next(times, None)
    rows = [
        _row(table, index, people.at(index), match[1], submitted)
        for index in table.body()
        if (match := pattern.fullmatch(table.cell(index, first)))
    ]
    columns = _grade_column(table, rows)
    graded = {index for column in columns for index in (column.index, column.comment)}
    return GradeSheet(
        NAME,
        table,
        rows,
        columns,
        identity=[index for index in headed if index not in graded],
        capped=True,
        advice=[
            "Upload in the language that you downloaded in. If Moodle changes no grade, as on a "
            'second upload, tick "Allow updating records that have been modified more recently".',
            "Some versions of Moodle skip a grade of 0: check any zeros after the upload.",
        ],
    )


def _people(table: Table, first: int) -> People:
    people = People.of(table)
    if people.ids["number"] == first:  # headed "ID" in some languages, but no student number
        people = People.of(table, number=None)
    taken = (*people.ids.values(), table.column(_STATUS))
    unnamed = people.names == (None,) and first + 1 not in taken
    return replace(people, names=(first + 1,)) if unnamed else people


def _row(table: Table, index: int, person: Person, participant: str, submitted: int | None) -> Row:
    status = table.cell(index, table.column(_STATUS)).casefold()
    modified = table.cell(index, submitted).strip("-")
    submitted_at = as_time(modified) if modified else None
    doubt = ""
    if re.match("draft|草稿", status):
        doubt = "a draft in Moodle: it was never submitted"
    elif re.match("no submission|未提交|没有提交", status):
        doubt = "Moodle's worksheet shows no submission: download it again for the time"
    elif modified and not submitted_at:
        doubt = f"the time in Moodle's worksheet is unclear: {modified}"
    return Row(
        index,
        Person(person.ids | {"moodle": participant}, person.name),
        group=table.cell(index, table.column("group|群组|小组")),
        submitted_at=submitted_at,
        late=bool(re.search(r"\blate\b|之后|迟", status)),
        doubt=doubt,
        locked=table.cell(index, table.column("gradecanbechanged|允许更改成绩")) in ("No", "否"),
    )


def _grade_column(table: Table, rows: list[Row]) -> list[Column]:
    """It comes just before the maximum, which is one number all the way down."""
    after = max(table.columns(_MODIFIED), default=len(table.header))
    constant = [
        index
        for index in range(after)
        if len({as_number(table.cell(row.index, index)) for row in rows} - {None}) == 1
        and all(table.cell(row.index, index) for row in rows)
    ]
    maximum = table.column("maximumgrade|最高成绩") or max(constant, default=0)
    if not maximum or table.column("scale|量表") is not None:
        return []
    comments = table.columns("feedbackcomments|.*评语|反馈(意见|评论)")
    most = next(filter(None, (as_number(table.cell(row.index, maximum)) for row in rows)), None)
    grade = table.column("grade|成绩") or maximum - 1
    return [Column(grade, "", most, min(comments, default=None), html=True)]
