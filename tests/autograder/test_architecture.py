import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A package may import only those before it.
LAYERS = """errors checking course sandbox grading sheets lms intake gradebook reports
    release verify demo canvas workflow cli __main__""".split()  # noqa: SIM905


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_imports_run_one_way():
    for path in (ROOT / "autograder").rglob("*.py"):
        layer = path.relative_to(ROOT / "autograder").with_suffix("").parts[0]
        for package, _, rest in (name.partition(".") for name in imported(path)):
            assert package not in ("assignments", "reference"), path
            if package == "autograder" and rest:
                assert layer != "checking", path
                assert LAYERS.index(rest.partition(".")[0]) <= LAYERS.index(layer), (path, rest)


def test_the_reference_imports_nothing_of_the_kit():
    names = {name for path in (ROOT / "reference").glob("*.py") for name in imported(path)}
    assert "numpy" in names
    assert not any(name.startswith(("autograder", "assignments")) for name in names)


def test_the_engine_knows_no_function_by_name(course):
    names = [q.name for name in course.assignment_names for q in course.assignment(name).questions]
    for path in (ROOT / "autograder").rglob("*.py"):
        assert not re.search(rf"\b({'|'.join(names)})\b", path.read_text("utf-8")), path
