"""An assignment's `experiments.py`, cut into cells that use the student's own functions."""

import ast
import io
import re
import tokenize
from collections.abc import Collection
from dataclasses import dataclass, field

from autograder.course.course import Assignment

LAB = "autograder.checking.home.lab"
STAFF_ONLY = ("assignments", "autograder", "reference")


@dataclass(frozen=True)
class Experiment:
    name: str
    source: str
    needs: list[str]  # the assignment's functions that it calls, through helpers too


@dataclass(frozen=True)
class Experiments:
    shared: str = ""  # imports, constants and helpers
    each: list[Experiment] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)  # the files that they read


def read_experiments(assignment: Assignment) -> Experiments:
    path = assignment.folder / "experiments.py"
    if not path.exists():
        return Experiments()
    names = [question.name for question in assignment.questions]
    with assignment.course.blaming(f"assignments/{assignment.name}/experiments.py"):
        source = _without_comments(_set_apart(path.read_text(encoding="utf-8-sig")))
        module = ast.parse(source)
        body = module.body[1:] if ast.get_docstring(module) is not None else module.body
        if clashes := {name for node in body for name in _defined(node)}.intersection(names):
            raise ValueError(f"it defines {min(clashes)}, which students are to write")
        imports, helpers, each = [], [], []
        for node in body:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                imports += _as_imported_at_home(node, names)
            elif isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                reached = _reached(node, body)
                needs = [name for name in names if name in reached]
                each.append(Experiment(node.name, _text(node, source), needs))
            else:
                helpers.append(_text(node, source))
        for inner in ast.walk(module):
            if inner not in body and _staff_modules(inner):
                raise ValueError(f"move `{ast.unparse(inner)}` to the top of the file")
        folder = assignment.course.root / "assignments" / "data"
        data = {name: (folder / name).read_bytes() for name in _tables(module)}
    return Experiments("\n\n\n".join(filter(None, ["\n".join(imports), *helpers])), each, data)


def _without_comments(source: str) -> str:
    """Comments are for staff, and in one language."""
    lines = source.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            code = lines[row - 1][:column].rstrip()
            lines[row - 1 : row] = [code] if code else []
    return "\n".join(lines)


def _set_apart(source: str) -> str:
    """Rename private helpers: coming later in the file, they would replace a student's own."""
    for name in {name for node in ast.parse(source).body for name in _defined(node)}:
        if name.startswith("_") and name.strip("_"):
            source = re.sub(rf"(?<![\w.}}]){name}\b", f"_lab{name}", source)
    return source


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}


def _reached(start: ast.stmt, body: list[ast.stmt]) -> set[str]:
    reached: set[str] = set()
    waiting = [start]
    while waiting:
        new = {n.id for n in ast.walk(waiting.pop()) if isinstance(n, ast.Name)} - reached
        reached |= new
        waiting += [node for node in body if _defined(node) & new]
    return reached


def _as_imported_at_home(node: ast.Import | ast.ImportFrom, names: Collection[str]) -> list[str]:
    line, modules = ast.unparse(node), _staff_modules(node)
    if not modules:
        return [] if line.startswith("from __future__") else [line]
    if isinstance(node, ast.ImportFrom):
        if node.module == LAB:
            return [line.replace(LAB, "melon_checks.home.lab")]
        if all(alias.name in names and not alias.asname for alias in node.names):
            return []
    raise ValueError(
        f"students cannot run `{line}`. Import only this assignment's functions, by their names"
    )


def _staff_modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        modules = ["assignments" if node.level else node.module or ""]
    else:
        modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
    return [module for module in modules if module.partition(".")[0] in STAFF_ONLY]


def _text(node: ast.stmt, source: str) -> str:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return "\n".join(source.split("\n")[first - 1 : node.end_lineno])


def _tables(module: ast.Module) -> list[str]:
    names = []
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "read_table":
            match node.args:
                case [ast.Constant(str(name))] if not re.search(r"[/\\:]", name):
                    names.append(name)
                case _:
                    raise ValueError("give read_table the name of a file in data/, as a literal")
    return names
