"""Makes an import inside a function behave as one at the top of its file.

A designer's modules leave `sys.modules` once a design is read, and reach workers only as values.
So what such an import gives is kept among the function's globals, under a name that no code can
spell. There the study's key, the parcel and the `import` statement itself all find it.
"""

import builtins
import dis
import functools
from collections.abc import Sequence
from types import CodeType
from typing import Any, NamedTuple


class Import(NamedTuple):
    """As `__import__` is asked for it."""

    name: str
    wanted: Sequence[str] | None
    level: int

    @property
    def kept_as(self) -> str:
        return f"import {','.join(self.wanted or ())} {'.' * self.level}{self.name}"


@functools.lru_cache(maxsize=4096)
def imports_in(code: CodeType) -> tuple[Import, ...]:
    # Disassembly is slow, and most functions import nothing.
    listing = dis.get_instructions(code) if dis.opmap["IMPORT_NAME"] in code.co_code[::2] else ()
    steps = [step for step in listing if step.opname != "EXTENDED_ARG"]
    own = [
        Import(step.argval, wanted.argval, level.argval)
        for level, wanted, step in zip(steps, steps[1:], steps[2:])
        if step.opname == "IMPORT_NAME"
    ]
    inner = [const for const in code.co_consts if isinstance(const, CodeType)]
    return (*own, *(found for each in inner for found in imports_in(each)))


@functools.cache
def answer_from_globals() -> None:
    """From now on, in this process. Any other import goes on to Python, untouched."""
    usual = builtins.__import__

    def answer(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if globals and locals is not globals:
            kept = globals.get(Import(name, fromlist, level).kept_as)
            if isinstance(kept, ImportError):
                raise type(kept)(*kept.args)
            if kept is not None:
                return kept
        return usual(name, globals, locals, fromlist, level)

    builtins.__import__ = answer
