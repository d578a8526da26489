import random

import msgspec
import pytest

from autograder.course.drawing import public_trials
from autograder.grading.results import Failure, Mark, Result
from autograder.reports.similar.page import Comparison
from autograder.reports.similar.pairs import PARTNERS, Index
from tests.support.classes import Author, disguised, script, submitted
from tests.support.pages import RUBRIC, Parsed, both


@pytest.fixture(scope="module")
def hw3(course):
    return course.assignment("hw3")


@pytest.fixture(scope="module")
def authors(hw3):
    return [Author(f"test {number}").write(hw3) for number in range(200)]


def compared(submissions):
    results = {standing.student.id: result for standing, result in submissions}
    return Comparison([s for s, _ in submissions], lambda s: results[s.student.id])


def numbered(works):
    return [submitted(str(number), work) for number, work in enumerate(works)]


def flagged(submissions):
    leads = compared(submissions).leads
    return [tuple(int(team[0].student.id) for team in lead.teams) for lead in leads]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["hw1", "hw3"])
def test_generated_authors_and_their_copies_are_right(course, name):
    assignment = course.assignment(name)
    trials = {q.name: public_trials(assignment, q) for q in assignment.questions}
    for seed in range(25):
        work, namespace = Author(seed).write(assignment), {}
        exec(script(disguised(work, seed) if seed % 2 else work)[0], namespace)
        for function, cases in trials.items():
            for trial in cases:
                assert not trial.judge(trial.run(namespace[function])), work[function][-1]


def test_in_a_class_of_200_the_copies_and_nobody_else_are_flagged(authors):
    works = authors[:192]
    whole = {(number, len(works) + number) for number in range(5)}
    works += [disguised(work, 0) for work in works[:5]]
    for number in (5, 6, 7):  # these write three of the eleven functions themselves
        kept = random.Random(number).sample(list(works[number]), 8)
        mixed = authors[192 + number] | {name: works[number][name] for name in kept}
        works.append(disguised(mixed, number))
    found = flagged(numbered(works))
    assert set(found[:5]) == whole
    assert set(found[5:]) == {(5, 197), (6, 198), (7, 199)}


def test_a_whole_copy_stands_out_even_among_one_line_functions(course):
    hw1 = course.assignment("hw1")
    works = [Author(f"test {number}").write(hw1) for number in range(199)]
    assert flagged(numbered([*works, disguised(works[0], 0)])) == [(0, 199)]


@pytest.mark.parametrize("size", [1, 2, 4, 12])
def test_a_small_class_flags_only_its_copy(authors, size):
    assert flagged(numbered(authors[:size])) == []
    assert flagged(numbered([*authors[:size], disguised(authors[0], 0)])) == [(0, size)]


@pytest.mark.parametrize(("sharing", "others"), [(3, 0), (3, 3), (12, 18)])
def test_what_much_of_the_class_shares_is_left_out(authors, sharing, others):
    assert flagged(numbered([authors[-1]] * sharing + authors[:others])) == []


def test_a_ring_is_found(authors):
    found = flagged(numbered([disguised(authors[-1], seed) for seed in range(3)] + authors[:12]))
    assert sorted(found) == [(0, 1), (0, 2), (1, 2)]


def test_starter_code_is_no_evidence(authors):
    handout = "\n".join(text for texts in authors[-1].values() for text in texts)
    submissions = numbered(authors[:2])
    for _, result in submissions:
        result.source += handout  # cells that no answer uses; the docstrings are shared already
    assert flagged(submissions) == []
    stubs = {name: [f"def {name}(X):\n    raise NotImplementedError"] for name in authors[0]}
    assert flagged(numbered([stubs, stubs])) == []


def test_code_moved_into_helpers_is_compared(authors):
    def moved(work, prefix):
        return {
            name: [
                *texts[:-1],
                texts[-1].replace(f"def {name}(", f"def {prefix}{name}("),
                f"def {name}(*arguments):\n    return {prefix}{name}(*arguments)",
            ]
            for name, texts in work.items()
        }

    works = [moved(work, "do_") for work in authors[:10]]
    assert flagged(numbered([*works, moved(authors[3], "my_")])) == [(3, 10)]


def test_teammates_are_one_submission(authors):
    first, second, third = numbered([authors[0]] * 3)
    teammate = msgspec.structs.replace(second[0], entry=first[0].entry), second[1]
    assert flagged([first, teammate]) == []
    (lead,) = compared([first, teammate, third]).leads
    assert [len(team) for team in lead.teams] == [2, 1]


@pytest.mark.parametrize(
    ("kind", "mistake", "sharing", "expected"),
    [
        ("values", "", 2, [(0, 1)]),
        ("values", "known", 2, []),
        ("values", "", 15, []),
        ("raised", "", 2, []),
    ],
)
def test_only_rare_unexplained_wrong_values_flag_different_code(
    authors, kind, mistake, sharing, expected
):
    submissions = numbered(authors[:40])
    for _, result in submissions[:sharing]:
        for mark in result.marks[:3]:
            mark.share, mark.behaviour, mark.mistake = 0, "same", mistake
            mark.failures = [Failure("case", both("A case"), kind)]
    assert flagged(submissions) == expected


def test_the_pairs_scored_grow_with_the_class_and_not_its_square(authors):
    index = Index()
    for _, result in numbered(authors[:60] + [authors[0]] * 60):
        index.add(result)
    assert 120 < len(index.candidates()) <= 2 * PARTNERS * 120


@pytest.mark.parametrize("body", ["return (", "return " + "-" * 9000 + "1", "return '\0\ud800'"])
def test_code_that_cannot_be_read_is_passed_over(authors, body):
    broken = Result(marks=[Mark("sigmoid", 0, (1, 2))], source=f"def sigmoid(z):\n    {body}")
    submissions = numbered([authors[0]] * 2 + authors[1:3])
    submissions[2:] = [(submissions[2][0], broken), (submissions[3][0], None)]
    assert flagged(submissions) == [(0, 1)]


def test_the_page_marks_both_sides_and_says_what_it_is(authors):
    page = Parsed(compared(numbered([authors[0], disguised(authors[0], 0)])).page(RUBRIC))
    copied = sum("my_" in line for _, line in page.marked)
    assert 20 < copied <= len(page.marked) / 2
    assert not any("docstring" in line or line.startswith("def") for _, line in page.marked)
    assert "a lead for a person" in page.text


def test_the_command_writes_its_page_and_changes_nothing_else(melon, authors, tmp_path):
    (tmp_path / "in").mkdir()
    for id, work in {"a": authors[0], "b": authors[1], "c": disguised(authors[0], 0)}.items():
        (tmp_path / "in" / f"{id}.py").write_text(script(work)[0], encoding="utf-8")
    out = tmp_path / "out"
    assert "no gradebook" in melon("similar", tmp_path, status=1).stderr
    melon("grade", "hw3", tmp_path / "in", "--out", out, "--jobs", 1)
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    said = melon("similar", out).stdout
    assert "Submissions compared: 3. Pairs that look alike: 1." in said
    assert "def fit_logistic(my_X" in Parsed((out / "similar.html").read_text("utf-8")).text
    assert {path: path.read_bytes() for path in before} == before
