"""What machine code depends on: every function it can reach, and every constant they read."""

import builtins
import dis
import hashlib
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.engine.late_imports import imports_in
from sim.rules.game import members
from sim.rules.state import steady_repr
from sim.rules.walk import ATOMS, FORMS, contents

_LIBRARY_FOLDERS = tuple(
    {sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")}
)
_OPERATORS = ("__len__", "__getitem__", "__contains__")


@cache
def is_library(module: str) -> bool:
    """Whether a module is somebody else's installed code, which nobody edits between runs."""
    top = module.partition(".")[0]
    if top in ("sim", "designs", "__main__") or top not in sys.modules:
        return False
    file = getattr(sys.modules[top], "__file__", None) or ""
    installed = file.startswith(_LIBRARY_FOLDERS) or "site-packages" in file
    return top in sys.stdlib_module_names or installed


def is_ours(value: object) -> bool:
    """A function, class or module whose source we compile, rather than leave to Numba."""
    if isinstance(value, ModuleType):
        return not is_library(value.__name__)
    return isinstance(value, FunctionType | type) and not is_library(value.__module__ or "")


def methods(cls: type) -> dict[str, Any]:
    return {
        name: value
        for name, value in sorted(members(cls).items())
        if isinstance(value, FunctionType | property | staticmethod)
        and (not name.startswith("__") or name in _OPERATORS)
    }


def function_of(member: Any) -> FunctionType:
    return getattr(member, "fget", None) or getattr(member, "__func__", member)


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return set(code.co_names).union(*inner)


@lru_cache(maxsize=4096)
def _globals_in(code: CodeType) -> frozenset[str]:
    """Not its attributes' names, which a global may share by chance."""
    inner = (_globals_in(const) for const in code.co_consts if isinstance(const, CodeType))
    steps = (step for step in dis.get_instructions(code) if step.opcode in dis.hasname)
    named = (step.argval for step in steps if re.search("GLOBAL|LOAD_NAME", step.opname))
    return frozenset(named).union(*inner, (each.kept_as for each in imports_in(code)))


def outside_values(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """The globals and enclosed variables that a function names."""
    for name in sorted(_globals_in(function.__code__)):
        if name in function.__globals__ and function.__globals__[name] is not builtins:
            yield name, function.__globals__[name]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        yield from ((name, value) for value in contents(cell))


def named_members(holder: Any, function: FunctionType) -> dict[str, Any]:
    """The attributes of a class or module that a function might ask it for."""
    wanted = sorted(names_in(function.__code__))
    return {name: getattr(holder, name) for name in wanted if hasattr(holder, name)}


def _constant_repr(value: object) -> str:
    """An object with attributes of its own may change as it is used, so only its kind counts."""
    return type(value).__name__ if hasattr(value, "__dict__") else steady_repr(value)


class Reach:
    """Walks functions and what they read, to digest them and to list the names they use."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._hash = hashlib.sha256()
        self._seen: dict[int, Any] = {}

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:20]

    def add(self, value: Any, reader: FunctionType | None = None) -> "Reach":
        if isinstance(value, CodeType):
            shape = (value.co_code, value.co_names, value.co_argcount, value.co_varnames)
            self._note((*shape, value.co_freevars, value.co_exceptiontable))
            self.add(value.co_consts)
        elif isinstance(value, FunctionType) and is_ours(value):
            self._add_function(value)
        elif isinstance(value, type | ModuleType) and is_ours(value) and reader:
            if (key := hash((id(value), id(reader)))) not in self._seen:
                self._seen[key] = value
                for base in getattr(value, "__mro__", [value]):
                    for member in named_members(base, reader).items():
                        self.add(member, reader)
        elif value is FORMS or value is ATOMS:
            pass  # They grow with every type that this process has met, whatever the design.
        elif isinstance(value, np.ndarray):
            self._note((value.dtype, value.shape))
            self._hash.update(value.tobytes() if value.dtype != object else b"")
        elif isinstance(value, tuple | list):
            self._note((type(value).__name__, getattr(value, "_fields", ()), len(value)))
            for item in value:
                self.add(item, reader)
        elif isinstance(value, dict):
            self.add(list(value.items()), reader)
        elif isinstance(value, set | frozenset):
            self._note(sorted(map(repr, value)))
        elif value is None or isinstance(value, int | float | complex | str | bytes | np.generic):
            self._note(value)
        elif inner := getattr(value, "py_func", None) or getattr(value, "__wrapped__", None):
            self.add(inner)
        else:
            self._note(getattr(value, "__name__", None) or _constant_repr(value))
            self._note(repr(getattr(value, "_value_", "")))
        return self

    def _add_function(self, function: FunctionType) -> None:
        self._note(function.__name__)
        if id(function) in self._seen:
            return
        self._seen[id(function)] = function
        self.names |= names_in(function.__code__)
        twin = getattr(function, "native", None)
        self.add((function.__code__, function.__defaults__, function.__kwdefaults__, twin))
        for named in outside_values(function):
            self.add(named, function)

    def _note(self, value: object) -> None:
        self._hash.update(f"{value!r}\0".encode())


def names_reached(cls: type, start: set[str]) -> set[str]:
    """Every name that can come up once these methods of a class are called."""
    known, reach, done = methods(cls), Reach(), set[str]()
    while pending := ((start | reach.names) & set(known)) - done:
        done |= pending
        for name in pending:
            reach.add(function_of(known[name]))
    return start | reach.names
