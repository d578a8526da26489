"""The global names in compiled code: exact about scopes, and quicker than walking a tree."""

import inspect
import re
from dataclasses import dataclass, field
from opcode import EXTENDED_ARG, opmap
from types import CodeType

_LOAD_GLOBAL, _STORE_GLOBAL = opmap["LOAD_GLOBAL"], opmap["STORE_GLOBAL"]
_STORE_NAME, _IMPORT_NAME = opmap["STORE_NAME"], opmap["IMPORT_NAME"]
_LOADS = [opmap[op] for op in ("LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS") if op in opmap]
_WANTED = bytes([_LOAD_GLOBAL, _STORE_GLOBAL, _STORE_NAME, _IMPORT_NAME, *_LOADS])
_NAMING = re.compile(b"[" + re.escape(_WANTED) + b"]")
_RUN_AT_ONCE = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


@dataclass(slots=True)
class Names:
    binds: set[str] = field(default_factory=set)  # when the statement runs
    reads: set[str] = field(default_factory=set)  # when the statement runs
    binds_later: set[str] = field(default_factory=set)  # when a function in it is called
    reads_later: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)  # all of those, and attributes
    imports_something: bool = False


def names_in(statement: CodeType) -> Names:
    names = Names()
    pending = [(statement, False)]
    while pending:
        code, later = pending.pop()
        names.words.update(code.co_names)
        raw = code.co_code
        # What a statement or a class binds before reading it, such as a loop variable, is its own.
        own = names.binds if code is statement else set()
        for found in _NAMING.finditer(raw[::2]):
            at = 2 * found.start()
            operation, index = raw[at], raw[at + 1]
            if at and raw[at - 2] == EXTENDED_ARG:
                index |= raw[at - 1] << 8
            name = code.co_names[index >> 1 if operation == _LOAD_GLOBAL else index]
            if operation == _IMPORT_NAME:
                names.imports_something = True
            elif operation == _STORE_NAME:
                own.add(name)
            elif operation == _STORE_GLOBAL:
                (names.binds_later if later else names.binds).add(name)
            elif operation == _LOAD_GLOBAL or name not in own:
                (names.reads_later if later else names.reads).add(name)
        for inner in code.co_consts:
            if type(inner) is CodeType:
                deferred = inner.co_flags & inspect.CO_NEWLOCALS and (
                    inner.co_name not in _RUN_AT_ONCE
                    and not inner.co_name.startswith("<generic parameters")
                )
                pending.append((inner, later or bool(deferred)))
    names.reads -= {"__name__", "__annotations__"}
    names.binds -= {"__doc__"}
    return names


def moved(code: CodeType, lines: int) -> CodeType:
    """The same code, further down the file."""
    constants = tuple(moved(c, lines) if type(c) is CodeType else c for c in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=constants)
