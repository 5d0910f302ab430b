"""A key that is equal only for variants that play the same games, on the same playtest."""

import dis
import functools
import hashlib
import re
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from sim.engine.native.source import outside_values
from sim.engine.reach import function_in, is_designers, module_of
from sim.rules import walk
from sim.rules.digests import Digest
from sim.rules.files import DataFile
from sim.rules.parameters import Parameter
from sim.variants.siblings import import_ahead

PACKAGE = Path(__file__).parents[1]
_BOOKKEEPING = re.compile(
    "__.*__|import .*|_parameters|_file|_siblings|_folder|_about|_abc_impl|_is_protocol"
)
_READERS = re.compile(
    r"read_(text|bytes|csv|excel|json|parquet)|loadtxt|genfromtxt|environ|getenv" "|import_module"
)


class Key(Digest):
    """Reads all the way into a design: its code, and whatever that code names.

    playtest's own code and other libraries' are known by name. `files` are the sources it met.
    """

    def __init__(self, *values: Any) -> None:
        super().__init__()
        self.files: set[str] = set()
        self._order: dict[int, tuple[int, Any]] = {}
        self.add(values)

    @property
    def text(self) -> str:
        return self.bytes().hex()[:20]

    def add(self, value: Any) -> None:
        value = function_in(value)
        if isinstance(value, DataFile):
            self.note(value.digest)
        elif isinstance(value, bool | float | np.floating):
            self.note(repr(value))
        else:
            super().add(value)
            if isinstance(value, int) and hasattr(value, "doc"):
                self.add(vars(value))

    def left_out(self, part: Any) -> Any:
        return ("folder",) if isinstance(part, Parameter) else ("_settings",)

    def outside(self, value: Any) -> None:
        if isinstance(value, np.ndarray):
            super().outside(value)
        elif isinstance(value, CodeType):
            self.note(value.co_code, value.co_names, value.co_argcount, value.co_varnames)
            self.note(value.co_freevars, value.co_exceptiontable)
            self.add(value.co_consts)
        elif walk.FORMS[type(value)] == walk.SHARED:
            self.inside(value)
        elif not isinstance(value, FunctionType | type | ModuleType):
            super().outside(value)
        elif not is_designers(value):
            self.note(module_of(value), getattr(value, "__qualname__", ""))
        elif id(value) in self._order:
            self.note("same", self._order[id(value)][0])
        else:
            self._order[id(value)] = len(self._order), value
            self._code(value)

    def _code(self, value: Any) -> None:
        if isinstance(value, FunctionType):
            import_ahead(value)
            self.files.add(value.__code__.co_filename)
            self.add((value.__code__, value.__defaults__, value.__kwdefaults__, vars(value)))
            self.add([pair for pair in outside_values(value) if pair[0] != "__file__"])
            return
        if isinstance(value, ModuleType):
            self.files.add(getattr(value, "__file__", None) or "")
        else:
            self.note(value.__name__)
            self.add(value.__bases__)
        if members := getattr(value, "__members__", None):
            self.add([(name, walk.attributes(member)) for name, member in members.items()])
        own = sorted(vars(value).items())
        self.add([(name, member) for name, member in own if _counts(name, member)])


def _counts(name: str, member: Any) -> bool:
    if type(member).__name__ in ("member_descriptor", "_tuplegetter") or name.startswith("_value2"):
        return False
    if isinstance(member, FunctionType):
        # What `dataclass` writes follows from the fields, and is not the same in every process.
        return name != "__repr__"
    return not _BOOKKEEPING.fullmatch(name)


def reads_files(functions: list[FunctionType]) -> str:
    """The name of one of a design's functions that reads a file or the environment, if any does."""
    for function in filter(is_designers, functions):
        for step in dis.get_instructions(function):
            opens = (step.opname, step.argval) == ("LOAD_GLOBAL", "open")
            if opens or (step.opcode in dis.hasname and _READERS.fullmatch(step.argval)):
                return function.__name__
    return ""


@functools.cache
def playtest_digest() -> str:
    """Of all the code and data that go into a game's row."""
    digest = hashlib.sha256()
    for layer in ("rules", "kit", "bots", "clock", "engine"):
        for file in sorted((PACKAGE / layer).rglob("*")):
            if file.suffix in (".py", ".xz", ".txt"):
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
