import signal
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.checking.source import limits
from autograder.checking.source.ungradable import Ungradable
from tests.support.submissions import DOUBLE, TRIPLE, answer_of, outcome_of, program_of

# A body for `double`, the line of the error in it, and the cause.
BODIES = [
    ("    y = max(x，1)\n    return y", 1, "type , with"),
    ("    y = x\n    return （y）", 2, "type ( with"),
    ("\u3000\u3000return x", 1, "invisible character"),
    ("    y = x\n      return y", 2, "indentation does not match"),
    ("    y = x\n  return y", 2, "indentation does not match"),
    ("    y = x\nreturn y", 2, "outside its function"),
    ("    y = x\n\treturn y", 2, "tabs and spaces"),
    ("    for i in x:\n    return x", 2, "indented block is missing"),
    ("    y = (x + 1\n    return y", 1, "bracket is never closed"),
    ("    return x)", 1, "brackets do not match"),
    ("    y = 'x\n    return y", 1, "string is never closed"),
    ('    """Twice x.\n    return x', 1, "string is never closed"),
    ("    if x\n        return x", 1, "colon is missing"),
    ("    print x\n    return x", 1, "Python 2"),
    ("    now we double the number\n    return x", 1, "prose"),
    ("    y = x\n下面计算结果，然后返回\n    return y", 2, "prose"),
    ("    y = x\n下面计算结果\n    return y", 2, "prose"),
    ("    y = x\nz = y\n    return z", 3, "indentation does not match"),
    ('    """Twice."""\ny = x\nreturn y', 3, "outside its function"),
    ("    y = x\n    第一步：求两倍（见教材）\n    return y", 2, "prose"),
    ("    y = 'C:\\Users'\n    return y", 1, "backslash"),
    ("    return x\0", 1, "invisible character"),
    ("    return " + "(" * 500 + "x" + ")" * 500, 1, "too deeply nested"),
    ("    return " + "-" * 20_000 + "x", 0, "too deeply nested"),
    ("    return x" + " + x" * 20_000, 0, "too deeply nested"),
]
AFTER = 'K = 3\ndef triple(x):\n    """Thrice\nx."""\n    return A * K * x\n'


@pytest.mark.parametrize(("body", "line", "cause"), BODIES, ids=[b[0][:30] for b in BODIES])
def test_a_syntax_error_costs_its_own_function(body, line, cause):
    text = f"A = 1\ndef double(x):\n{body}\n{AFTER}"
    for files, place in (text, ""), (["pass", text], "cell 2, "):
        program = program_of(files)
        double = program.functions["double"]
        assert double.state == "broken"
        assert f"at {place}line {line + 2}:" in double.problem.en
        assert f"第 {line + 2} 行" in double.problem.zh
        assert cause in double.problem.en
        assert outcome_of(program, "triple").answer == 15


@pytest.mark.parametrize(
    "line",
    [
        *(
            "double(x):",
            "df double(x):",
            "defdouble(x):",
            ">>> def double(x):",
            "def double（x）：",
        ),
        *(" def double(x):", "    def double(x):", "\u3000def double(x):", "Def double(\n x\n):"),
    ],
)
@pytest.mark.parametrize("last", ["out.append(3 * x)", "return out.append(3 * x)"])
def test_a_damaged_def_line_costs_only_its_function(line, last):
    before = (
        f"def triple(x):\n    fill(out := [], x)\n    return out\ndef fill(out, x):\n    {last}"
    )
    program = program_of(f"{before}\n\n\n{line}\n    return 2 * x\n")
    assert outcome_of(program, "triple").answer == 15
    assert program.functions["double"].state == "broken"


JUNK = [
    "这是第一题，求两倍。",
    "Here's my answer to the question",
    "print 'hello'",
    "x = [1, 2,",
    "x = '''never closed",
    "x = 1)",
    "for i in range(3):",
    "for i in range(3):\nprint(i)",
    "\n  print(1)",
    "\n def other(x):\n    return x",
    "def other(x:\n    return x",
    "@decorator\ndef other(x)\n    return x",
    "!pip install 'numpy (",
    "pip install numpy",
    "%matplotlib inline",
    "np.sum?",
    "```python",
    "<<<<<<< HEAD",
    "return 1",
    "\n    see the book (page 3",
    "\n\tdef other(x):\n    return x",
    "df other(x):\n    return x",
    "if __name__ == '__main__':\n    print(1，2)",
    "'''\ndef double(x):\n    return 0\n'''",
    "x = '\\d' is 1",
]
PARTS = ["import math", "K = [\n2,\n]", "def double(x):\n    return math.prod(K) * x", TRIPLE]


@settings(max_examples=300)
@given(
    st.permutations(PARTS),
    st.lists(st.tuples(st.integers(0, 4), st.sampled_from(JUNK)), max_size=3),
    st.sampled_from(["\n", "\n\n\n"]),
    st.booleans(),
)
def test_junk_between_statements_costs_nothing(parts, junk, gap, as_cells):
    parts = list(parts)
    # Two stray triple quotes make one good string, and an indented line joins an open block.
    for place, text in {("'''" in t or t[0] == "\n" or t): (p, t) for p, t in junk}.values():
        parts.insert(place, text)
    files = parts if as_cells else gap.join(parts)
    with warnings.catch_warnings(action="error"):
        assert (answer_of(files), answer_of(files, "triple")) == (10, 15)


@settings(max_examples=300)
@given(st.text("()[]{}'\"\\#:=，%!@ \t\0x1", max_size=12), st.integers(0, 20))
def test_no_damage_inside_a_function_reaches_the_next(damage, position):
    body = "y = max(x, 1); z = y"
    text = f"def double(x):\n    {body[:position]}{damage}{body[position:]}\n    return y\n\n"
    assert answer_of("A = 1\n" + text + AFTER, "triple") == 15


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*JUNK, *PARTS, "\n", "    ", "\\", "else:", "%%time"]) | st.text())
)
def test_any_text_is_recovered_or_refused(pieces):
    try:
        program = program_of("".join(pieces).encode("utf-8"))
    except Ungradable as refusal:
        assert refusal.problem.zh != refusal.problem.en
        return
    count = program.source.count("\n") + 1
    assert all(1 <= step[0] <= count for step in program.plan(["double", "triple"]))
    assert all(
        1 <= f.lines[0] <= f.lines[1] <= count for f in program.functions.values() if f.lines
    )


def test_an_error_under_the_main_guard_spares_the_functions_there():
    assert answer_of("if __name__ == '__main__':\n  def double(x): return 2 * x\n  print 1") == 10


def test_a_long_list_of_errors_is_cut_short():
    notes = program_of(DOUBLE + "a b\n" * 50).notes
    assert len(notes) == 11
    assert notes[-1].en.startswith("40 more")


@pytest.mark.parametrize(
    ("files", "unit"),
    [
        ("a\n" * limits.MAX_LINES, "lines"),
        ("#" * 3_000_000, "characters"),
        ('{"cells": [' + "{}," * 3_000_000, "items"),
    ],
    ids=["lines", "characters", "items"],
)
def test_past_a_limit_the_submission_is_refused(files, unit):
    with pytest.raises(Ungradable, match=f"past the limit of .* {unit}"):
        program_of(files)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # in a gc callback
def test_so_is_code_that_is_slow_to_read(monkeypatch):
    handler = signal.getsignal(signal.SIGPROF)
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.05)
    with pytest.raises(Ungradable, match="seconds"):
        program_of("a = a\n" * 20_000 + "def double(x): return a")
    assert signal.getitimer(signal.ITIMER_PROF) == (0, 0)
    assert signal.getsignal(signal.SIGPROF) == handler
