"""A student at work in the script."""

import zipfile

import pytest

from tests.support.release import RIGHT, Laptop, small_course


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path, small_course(tmp_path / "course"), "en")


def test_pytest_gets_past_a_syntax_error_and_code_that_blocks(laptop):
    blocking = "import time\ntime.sleep(999)\ninput()\n"
    laptop.fill(RIGHT | {"centre": blocking + RIGHT["centre"], "spread": "def spread(x):\n    x +"})
    said = laptop.run("-m", "pytest").stdout
    assert "1 failed, 2 passed" in said
    assert "spread does not pass. Syntax error" in said


@pytest.mark.parametrize(("content", "cause"), [(None, "not in this folder"), (b"", "empty")])
def test_pytest_says_why_there_is_nothing_to_check(laptop, content, cause):
    script = laptop.folder / "stats.py"
    script.unlink() if content is None else script.write_bytes(content)
    said = laptop.run("-m", "pytest").stdout
    assert "3 failed" in said
    assert cause in said


def test_the_untouched_script_says_what_is_left_and_importing_it_is_silent(laptop):
    done = laptop.run("stats.py")
    assert (done.returncode, done.stderr) == (0, "")
    assert "on_points will run once you have written: spread" in done.stdout
    assert not laptop.exports
    assert laptop.run("-c", "import stats; print(stats.centre.__name__)").stdout == "centre\n"


def test_the_filled_script_exports_itself_and_keeps_the_students_own_helper(laptop):
    own = "def _mean(x):\n    return x.mean()\n\ndef centre(x):\n    return x - _mean(x)"
    laptop.fill(RIGHT | {"centre": own})
    said = laptop.run("stats.py").stdout
    assert "spread: 1.0" in said
    assert "3 of 3" in said
    script = (laptop.folder / "stats.py").read_bytes()
    assert zipfile.ZipFile(*laptop.exports).read("stats.py") == script
