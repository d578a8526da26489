"""From the files that a student handed in to one Program."""

import ast
import json
from collections.abc import Collection, Mapping, Sequence

from ..text import Text
from .program import Function, Program
from .ungradable import Ungradable


def recover(
    files: Mapping[str, bytes], names: Sequence[str], assignment: str, allowed: Collection[str]
) -> Program:
    for path, data in files.items():
        if not path.endswith((".py", ".ipynb")):
            continue
        source = data.decode("utf-8-sig")
        if path.endswith(".ipynb"):
            cells = json.loads(source)["cells"]
            source = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
        body = ast.parse(source).body
        functions = dict.fromkeys(names, Function("missing"))
        for node in body:
            if isinstance(node, ast.FunctionDef) and node.name in names:
                uses = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} & set(names)
                functions[node.name] = Function(
                    "stub" if isinstance(node.body[-1], ast.Raise) else "written",
                    (node.lineno, node.end_lineno or 0),
                    uses=frozenset(uses - {node.name}),
                )
        kept = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Assign, ast.ClassDef)
        return Program(path, source, functions, [n for n in body if isinstance(n, kept)])
    raise Ungradable("no code", Text("No code was found.", "没有找到代码。"))
