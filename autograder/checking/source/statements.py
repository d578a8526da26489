"""One top-level statement, compiled, with what it binds, reads and changes.

A statement knows nothing of the file around it, so that a whole class can share the handout's.
"""

import __future__

import ast
import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from ..text import Text
from .bytecode import names_in
from .effects import DEFINITIONS, FUNCTIONS, Effects, effects_of, last_name, root, run_now, stored
from .loading import FILENAME

# Annotations are never evaluated, so they cannot fail.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_IMPORTERS = {"__import__", "import_module"}
_BY_STRING = {"globals", "eval", "exec", "vars", "getattr"}
_MAKE_FUNCTIONS = {"vectorize", "frompyfunc", "getattr", "eval", "staticmethod", "next"}
_NO_EFFECTS = Effects()


def compiled(node: ast.stmt) -> CodeType:
    code: CodeType = compile(ast.Module([node], []), FILENAME, "exec", _FLAGS, dont_inherit=True)
    return code


@dataclass(frozen=True, slots=True)
class Broken:
    """Lines that are not Python, counted from 1."""

    last: int
    line: int  # of the error
    cause: Text
    binds: frozenset[str]  # what they were meant to define
    first: int = 1


@dataclass(frozen=True, slots=True)
class Import:
    module: str
    level: int = 0  # leading dots
    member: str = ""  # the `b` of `from a import b`


class Statement:
    def __init__(self, node: ast.stmt, guarded: bool = False) -> None:
        self.node = node
        self.guarded = guarded  # under `if __name__ == "__main__"`
        self.code = compiled(node)
        self.names = names_in(self.code)
        self.first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
        self.last = node.end_lineno or node.lineno
        plain_function = isinstance(node, FUNCTIONS) and not self.names.reads
        parts = [node] if plain_function else list(run_now(node))
        self.effects = _NO_EFFECTS if plain_function else effects_of(parts)
        self.imports = _imports(node) if self._may_import() else []
        # The names that it binds to code: with `def`, `class`, `import` or a lambda.
        self.defines = {
            name: part for part in parts for name in _defined(part) if name in self.names.binds
        }
        self.is_literal = isinstance(node, (ast.Assign, ast.AnnAssign)) and not self.names.reads
        # Whether it is sure to bind its names, whatever they were before.
        self.is_final = self.is_literal or node in self.defines.values()
        self.is_stub = isinstance(node, FUNCTIONS) and _is_stub(node.body)
        self.is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        self.is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        self.may_bind = self.names.binds | (self.strings if self._binds_by_string() else set())

    def _may_import(self) -> bool:
        return self.names.imports_something or not _IMPORTERS.isdisjoint(self.names.words)

    def _binds_by_string(self) -> bool:
        return "exec" in self.effects.calls or "globals" in self.effects.changes

    @cached_property
    def strings(self) -> set[str]:
        """The names inside its strings, if it looks names up by string."""
        if _BY_STRING.isdisjoint(self.names.words):
            return set()
        texts = (n.value for n in ast.walk(self.node) if isinstance(n, ast.Constant))
        return {word for t in texts if isinstance(t, str) for word in re.findall(r"\w+", t)}

    @cached_property
    def looks_up_globals(self) -> bool:
        read = self.names.reads | self.names.reads_later
        by_module = "modules" in self.names.words and "getattr" in read
        return by_module or not read.isdisjoint(("globals", "eval", "exec"))

    @cached_property
    def loop_variables(self) -> set[str]:
        targets = [n.target for n in run_now(self.node) if isinstance(n, ast.For)]
        return stored(part for target in targets for part in ast.walk(target))

    @cached_property
    def called(self) -> set[str]:
        """The names that it calls, at once or later."""
        callees = (n.func for n in ast.walk(self.node) if isinstance(n, ast.Call))
        return {callee.id for callee in callees if isinstance(callee, ast.Name)}

    @cached_property
    def changed_by_calls(self) -> set[str]:
        """The variables that the functions in it change."""
        effects = effects_of(ast.walk(self.node))
        return effects.changes | effects.commands | self.names.binds_later

    @cached_property
    def changes_arguments(self) -> bool:
        parameters = {n.arg for n in ast.walk(self.node) if isinstance(n, ast.arg)}
        updated = {root(n.target) for n in ast.walk(self.node) if isinstance(n, ast.AugAssign)}
        return not parameters.isdisjoint(self.changed_by_calls | updated)

    def gives_value(self, name: str) -> bool:
        """Whether it plainly binds `name` to something that is no function."""
        if name in self.defines:
            return False
        if name in self.effects.calls:
            return True
        return name in self.names.binds and not any(
            name in stored(ast.walk(target))
            and any(map(_may_be_function, _unpacked(target, part.value)))
            for part in run_now(self.node)
            if isinstance(part, (ast.Assign, ast.AnnAssign))
            for target in (part.targets if isinstance(part, ast.Assign) else [part.target])
        )


def _may_be_function(value: ast.expr | None) -> bool:
    match value:
        case ast.Call(func=callee):
            computes = root(callee) in ("np", "numpy", "math") or hasattr(builtins, root(callee))
            return not computes or last_name(callee) in _MAKE_FUNCTIONS or root(callee) == "globals"
    kinds = (ast.Name, ast.Attribute, ast.Subscript, ast.Lambda, ast.IfExp, ast.BoolOp)
    return isinstance(value, kinds)


def _unpacked(target: ast.expr, value: ast.expr | None) -> Sequence[ast.expr | None]:
    """What the names in `target` may get."""
    if not isinstance(target, ast.Name):
        match value:
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                return parts
            case ast.ListComp(elt=part) | ast.GeneratorExp(elt=part):
                return [part]
    return [value]


def _defined(node: ast.AST) -> list[str]:
    if isinstance(node, DEFINITIONS):
        return [node.name]
    match node:
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name.partition(".")[0] for alias in aliases]
        case ast.Assign(targets=targets, value=ast.Lambda()):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.AnnAssign(target=ast.Name(id=name), value=ast.Lambda()):
            return [name]
    return []


def _imports(statement: ast.stmt) -> list[Import]:
    imports = []
    for node in ast.walk(statement):
        match node:
            case ast.Import():
                imports += [Import(alias.name) for alias in node.names]
            case ast.ImportFrom():
                imports += [Import(node.module or "", node.level, a.name) for a in node.names]
            case ast.Call(args=[ast.Constant(value=str(module)), *_]) if (
                last_name(node.func) in _IMPORTERS
            ):
                imports.append(Import(module))
    return imports


def _is_stub(body: list[ast.stmt]) -> bool:
    for node in body:
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Pass():
                continue
            case ast.Raise(exc=ast.expr() as error) if root(error) == "NotImplementedError":
                continue
        return False
    return True
