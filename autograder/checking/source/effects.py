"""Which objects a piece of code changes in place, as far as its text shows."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "insert", "add", "update", "setdefault", "register"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "reverse", "sort", "fill"),
}
_CHANGE_FIRST_ARGUMENT = {
    *("setattr", "setitem", "shuffle", "heapify", "heappush", "heappop", "insort"),
    *("fill_diagonal", "copyto", "put", "put_along_axis", "putmask", "place", "at"),
}


@dataclass(slots=True)
class Effects:
    changes: set[str] = field(default_factory=set)  # `a[k] = v`, `a.append(v)`
    commands: set[str] = field(default_factory=set)  # `a.anything()`, with the result dropped
    calls: set[str] = field(default_factory=set)
    passes: set[tuple[str, str]] = field(default_factory=set)  # a callee, and its argument
    aliases: set[tuple[str, str]] = field(default_factory=set)  # `row = a[0]`, `for row in a`
    attributes: set[str] = field(default_factory=set)  # those that are assigned to


def root(node: ast.AST) -> str:
    """The variable at the start of `a.b[c].d()`, or "" if there is none."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST) -> str:
    """The `c` of `a.b.c`, or of a plain `c`."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def run_now(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and its parts, without the bodies of the functions that it defines."""
    pending = [node]
    while pending:
        part = pending.pop()
        yield part
        if isinstance(part, FUNCTIONS):
            pending += [*part.decorator_list, *part.args.defaults]
        elif not isinstance(part, ast.Lambda):
            pending += ast.iter_child_nodes(part)


def stored(nodes: Iterable[ast.AST]) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def effects_of(nodes: Iterable[ast.AST]) -> Effects:
    effects = Effects()
    for node in nodes:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()):
                effects.changes.add(root(node))
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                effects.changes.add(root(node))
                effects.attributes.add(node.attr)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                effects.commands.add(root(method))
            case ast.Call():
                _record_call(node, effects)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                for decorator in node.decorator_list:
                    effects.calls.add(root(decorator))
                    if isinstance(getattr(decorator, "func", decorator), ast.Attribute):
                        effects.commands.add(root(decorator))
            case ast.Assign(targets=[ast.Name(id=alias)], value=ast.Name() | ast.Subscript()):
                effects.aliases.add((alias, root(node.value)))
            case ast.For():
                wrapped = last_name(getattr(node.iter, "func", node)) in ("enumerate", "zip")
                sources = list(
                    map(root, getattr(node.iter, "args", [])[:4] if wrapped else [node.iter])
                )
                targets = stored(ast.walk(node.target))
                effects.aliases.update((t, source) for t in targets for source in sources)
    touched = effects.changes | effects.commands
    effects.changes.update([source for alias, source in effects.aliases if alias in touched])
    effects.changes.discard("")
    return effects


def _record_call(call: ast.Call, effects: Effects) -> None:
    callee, name = root(call.func), last_name(call.func)
    effects.calls.add(callee)
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    effects.passes.update((callee, a.id) for a in arguments if isinstance(a, ast.Name))
    if name in _CHANGE_FIRST_ARGUMENT and call.args:
        effects.changes.add(root(call.args[0]))
    elif name in _CHANGING_METHODS and isinstance(call.func, ast.Attribute):
        effects.changes.add(callee)
    effects.changes.update(root(k.value) for k in call.keywords if k.arg == "out")
