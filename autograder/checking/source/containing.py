"""Rewriting code that reaches a forbidden library, so that only what depends on it is lost.

A statement that wants a value from a placeholder is abandoned, and the variables that it would
have set become placeholders too. A plot or a printed comparison then costs nothing, while an
answer that depends on the library ends as a placeholder.
"""

import ast
import copy
from collections.abc import Callable

from .effects import DEFINITIONS, FUNCTIONS, effects_of, last_name, run_now, stored
from .placeholder import HARMLESS
from .statements import Import

_CATCH_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_MAX_DEPTH = 6  # Python allows 20 nested blocks; below this depth the enclosing statement answers


def contained(node: ast.stmt, is_forbidden: Callable[[Import], bool]) -> ast.stmt:
    """A rewritten copy of a top-level statement."""

    def rewrite(node: ast.stmt, own: set[str], optional: bool, depth: int) -> ast.stmt:
        if optional and any(is_forbidden(i) and not _harmless(i) for i in _imported(node)):
            return _at(node, "raise ModuleNotFoundError('not allowed in this course')")
        new = copy.copy(node)
        if isinstance(new, DEFINITIONS):
            new.decorator_list = [_idle_if_forbidden(d) for d in new.decorator_list]
            variables = stored(part for line in new.body for part in run_now(line))
            own, optional, depth = variables if isinstance(new, FUNCTIONS) else set(), False, 0
        for field in ("body", "orelse", "finalbody"):
            inside = optional or (field == "body" and _has_fallback(node))
            if block := getattr(node, field, None):
                setattr(new, field, [rewrite(line, own, inside, depth + 1) for line in block])
        if isinstance(node, DEFINITIONS) or optional or depth > _MAX_DEPTH:
            return new
        return _abandonable(new, node, own)

    return rewrite(node, stored(run_now(node)), optional=False, depth=0)


def optional_imports(node: ast.stmt) -> set[Import]:
    """The imports that the code can do without."""
    blocks = [
        part.body for part in ast.walk(node) if isinstance(part, ast.Try) and _has_fallback(part)
    ]
    return {found for block in blocks for line in block for found in _imported(line)}


def _harmless(wanted: Import) -> bool:
    return wanted.module.partition(".")[0] in HARMLESS


def _imported(node: ast.stmt) -> list[Import]:
    match node:
        case ast.Import():
            return [Import(alias.name) for alias in node.names]
        case ast.ImportFrom():
            return [Import(node.module or "", node.level, alias.name) for alias in node.names]
    return []


def _has_fallback(node: ast.stmt) -> bool:
    return isinstance(node, ast.Try) and any(
        handler.type is None or _CATCH_IMPORT_ERRORS & set(map(last_name, ast.walk(handler.type)))
        for handler in node.handlers
    )


def _abandonable(new: ast.stmt, original: ast.stmt, own: set[str]) -> ast.stmt:
    parts = list(run_now(original))
    kinds = set(map(type, parts))
    if kinds & {ast.Break, ast.Continue} and not isinstance(original, (ast.For, ast.While)):
        return new  # its loop is abandoned instead
    if isinstance(original, (ast.Global, ast.Nonlocal, ast.Pass)):
        return new
    if ast.Return in kinds:
        instead = "return __placeholder__"
    elif kinds & {ast.Yield, ast.YieldFrom}:
        instead = "yield __placeholder__"
    else:
        changed = effects_of(parts).changes
        inner = [part.target for part in parts if isinstance(part, ast.comprehension)]
        hidden = {name for target in inner for name in ast.walk(target)}
        lost = (changed & own) | stored(part for part in parts if part not in hidden)
        instead = f"__left_unchanged__({', '.join(sorted(changed - own))}); "
        instead += " = ".join([*sorted(lost), "__placeholder__"])
    wrapper = _at(original, f"try: pass\nexcept __unavailable__(): {instead}")
    assert isinstance(wrapper, ast.Try)
    wrapper.body = [new]
    return wrapper


def _idle_if_forbidden(decorator: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name("__decorator__", ast.Load()), decorator)
    return ast.copy_location(ast.Call(name, [decorator], []), decorator)


def _at(place: ast.stmt, code: str) -> ast.stmt:
    node = ast.parse(code).body[0]
    for part in ast.walk(node):
        ast.copy_location(part, place)
    return node
