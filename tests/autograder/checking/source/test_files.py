import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.checking.source.ungradable import Ungradable
from tests.support.submissions import DOUBLE, STUB, TRIPLE, answer_of, notebook, program_of

FINISHED = DOUBLE + TRIPLE
OTHER_WAY = "def double(x):\n    return x + x\n" + TRIPLE
CHINESE = "# 计算两倍\ndef double(x):\n    return len('好瓜') * x  # 返回结果\n"
OTHER_WORK = "def fit(x): return x\ndef predict(x): return x\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    for text in CHINESE, notebook(CHINESE):
        assert program_of(text.replace("\n", line_end).encode(encoding)).source == CHINESE


@given(st.text(st.characters(codec="gb2312", min_codepoint=0x4E00), min_size=1, max_size=8))
def test_any_gbk_comment_is_harmless(comment):
    assert answer_of(f"# {comment}\n{DOUBLE}".encode("gbk")) == 10


@pytest.mark.parametrize(
    ("encoding", "word"),
    [*(("gbk", word) for word in ("结果", "求和", "权重", "計算")), ("cp1252", "café")],
)
def test_one_short_word_is_enough_to_read_a_file(encoding, word):
    text = f"def double(x):\n    {word} = 2 * x\n    return {word}\n"
    assert program_of(text.encode(encoding)).source == text


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=40))
def test_utf_8_is_never_taken_for_anything_else(comment):
    text = f"{DOUBLE}# {comment}\n"
    assert program_of(text).source == text


@pytest.mark.parametrize("comment", ["許功蓋".encode("big5"), "好".encode() + b"\x81\xff"])
def test_other_bytes_garble_only_themselves(comment):
    assert answer_of(b"def double(x):\n    print('%s')\n    return 2 * x\n" % comment) == 10


@pytest.mark.parametrize(
    "content",
    [
        {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": DOUBLE}]}]},
        {
            "nbformat": 2,
            "worksheets": [{"cells": [{"cell_type": "code", "input": DOUBLE.split("\n")}]}],
        },
        {"cells": [{"cell_type": "code", "source": DOUBLE + "# \ud800", "id": 7, "outputs": 3}]},
        {
            "cells": [
                {"cell_type": "code", "source": DOUBLE},
                {"cell_type": "raw", "source": STUB},
                {},
            ]
        },
    ],
)
def test_old_and_invalid_notebooks_are_read_in_silence(content, capfd, recwarn):
    files = {"hw.ipynb": json.dumps(content)}
    assert answer_of(files) == 10
    assert program_of(files).source.encode("utf-8")
    assert capfd.readouterr() == ("", "")
    assert not recwarn


def test_stamps_and_the_written_id():
    script = program_of(f"# melon: course=c1 assignment=hw\nSTUDENT_ID = ' 007 '\n{DOUBLE}")
    assert (script.course_id, script.written_id) == ("c1", "007")
    stamp = {"melon": {"course": "c2", "assignment": "hw"}}
    book = program_of(notebook("STUDENT_ID = 2024", DOUBLE, metadata=stamp))
    assert (book.course_id, book.written_id) == ("c2", "2024")


@pytest.mark.parametrize(
    ("files", "chosen", "doubted"),
    [
        ({"hw.py": STUB, "作业 (1).ipynb": notebook(FINISHED)}, "作业 (1).ipynb", False),
        ({"hw.py": FINISHED, "hw.ipynb": notebook(STUB)}, "hw.py", False),
        ({"hw.py": "# same\n" + FINISHED, "hw.ipynb": notebook(FINISHED)}, "hw.ipynb", False),
        ({"hw.py": OTHER_WAY, "hw.ipynb": notebook(FINISHED)}, "hw.ipynb", True),
        ({"hw.py": OTHER_WAY, "old.ipynb": notebook(FINISHED)}, "hw.py", True),
        ({"hw.py": OTHER_WAY, "x.zip/hw.py": FINISHED}, "hw.py", True),
        ({"v1.py": OTHER_WAY, "v2.py": FINISHED}, "v2.py", True),
        ({"a.py": DOUBLE, "b.py": TRIPLE}, "b.py", True),
        ({"hw.py": DOUBLE, "hw.ipynb": notebook(FINISHED)[:200]}, "hw.py", True),
    ],
)
def test_one_rule_chooses(files, chosen, doubted):
    for order in files, dict(reversed(files.items())):
        program = program_of(order)
        assert (program.file, bool(program.doubts)) == (chosen, doubted)
        assert all(path in program.notes[0].en for path in files if path != chosen)


def test_clutter_is_passed_over():
    clutter = ["__MACOSX/._hw.py", ".ipynb_checkpoints/hw-checkpoint.py", "tests/double.py"]
    files = dict.fromkeys([*clutter, "melon_checks/hw.py", "README.md"], FINISHED)
    files |= {"data.json": '{"a": 1}', "requirements.txt": "numpy", "report.pdf": "%PDF-1.4"}
    program = program_of({**files, "__init__.py": "", "answer.txt": DOUBLE})
    assert (program.file, program.notes, program.doubts) == ("answer.txt", [], [])


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({}, "no code file"),
        ({"data.csv": "a,b"}, "no code file"),
        ({"hw.py": ""}, "empty file"),
        ({"hw.ipynb": b"\0" * 4096}, "empty file"),
        ({"hw.py": b"\xef\xbb\xbf\r\n"}, "empty file"),
        ({"hw.ipynb": notebook()}, "empty file"),
        ({"hw.ipynb": notebook(FINISHED)[:-40]}, "cut-off file"),
        ({"hw.ipynb": notebook(FINISHED)[:-40], "hw.py": STUB}, "cut-off file"),
        ({"hw.ipynb": "```json\n" + notebook(FINISHED)}, "damaged notebook"),
        ({"hw.ipynb": notebook(FINISHED)[:-2] + ",\n}"}, "damaged notebook"),
        ({"hw.ipynb": '{"cells": 3}'}, "damaged notebook"),
        ({"hw.ipynb": notebook(FINISHED).replace(",", "", 1)}, "damaged notebook"),
        ({"hw.ipynb": '{"cells":' + "[" * 100_000 + "\n}"}, "damaged notebook"),
        ({"hw.ipynb": "%PDF-1.7"}, "PDF file"),
        ({"hw.docx": b"PK\3\4"}, "Word document"),
        ({"hw.ipynb": b"PK\3\4", "hw.py": STUB}, "damaged zip"),
        ({"hw.zip": b"Rar!\x1a\7"}, "rar archive"),
        ({"hw.7z": b"7z\xbc\xaf'\x1c", "photo.jpg": b"\xff\xd8\xff"}, "7z archive"),
        ({"onlinetext.html": "My answer: <b>def double(x)</b>"}, "web page"),
        ({"hw.ipynb": "<!DOCTYPE html><html>"}, "web page"),
        ({"hw.py": "print('hello')"}, "no function found"),
        ({"hw.py": OTHER_WORK}, "wrong assignment"),
        ({"hw.py": "# melon: course=c assignment=hw9\n"}, "wrong assignment"),
    ],
)
def test_what_cannot_be_graded_gets_a_status(files, status):
    with pytest.raises(Ungradable) as refusal:
        program_of(files)
    assert refusal.value.status == status


@given(st.data())
def test_a_notebook_cut_anywhere_is_called_cut_off(data):
    whole = notebook(CHINESE, TRIPLE).encode()
    with pytest.raises(Ungradable) as refusal:
        program_of({"hw.ipynb": whole[: data.draw(st.integers(1, len(whole) - 1))]})
    assert refusal.value.status == "cut-off file"


def test_the_functions_outweigh_the_stamp():
    assert answer_of("# melon: course=c assignment=hw9\n" + OTHER_WORK + FINISHED) == 10


def test_an_untouched_handout_is_graded():
    assert program_of(STUB).functions["double"].state == "stub"


@given(st.binary(max_size=200), st.sampled_from(["hw.py", "hw.ipynb", "hw.txt", "hw"]))
def test_any_bytes_get_a_status(data, path):
    with pytest.raises(Ungradable):
        program_of({path: data})
