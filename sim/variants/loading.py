"""Runs a design's file, and the files that it imports, afresh each time."""

import contextlib
import importlib
import inspect
import re
import sys
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from sim.engine.mistakes import blamed_on, is_designers_file
from sim.engine.native.source import is_library
from sim.engine.watchdog import stopped_if_stuck
from sim.errors import InputError
from sim.rules.game import Game
from sim.rules.sources import remember
from sim.variants.keys import Key


@dataclass
class Reading:
    """What a file drew on: the place of each design that it asked for, and each module's file.

    A place that is filled in beforehand is used instead of the usual one.
    """

    parents: dict[str, Path] = field(default_factory=dict)
    modules: dict[str, Path] = field(default_factory=dict)


_reading: ContextVar[Reading | None] = ContextVar("reading", default=None)


def parents() -> dict[str, Path]:
    return (_reading.get() or Reading()).parents


def run_file(file: Path, ours: Sequence[str], text: str | None = None) -> ModuleType:
    """`ours` are the packages that stay imported. `text` stands in for a file yet to be written."""
    try:
        source = file.read_bytes() if text is None else text
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    module = ModuleType(f"design_{re.sub(r'[^A-Za-z0-9]', '_', file.stem)}")
    module.__file__ = str(file.resolve())
    if text:
        remember(module.__file__, text)
    with _fresh_imports(file.resolve().parent, module, ours), blamed_on(str(file)):
        with stopped_if_stuck(f"Reading {file.name}"):
            exec(compile(source, module.__file__, "exec"), vars(module))
            # Keying imports what the methods will, which must be while those files can be found.
            Key(_designs_in(module))
    return module


@contextlib.contextmanager
def _fresh_imports(folder: Path, module: ModuleType, ours: Sequence[str]) -> Iterator[None]:
    """Let a design import the files beside it, and read those anew each time."""
    before, bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.modules[module.__name__] = module
    # Bytecode files miss an edit that keeps the size and comes within the same second.
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = bytecode
        sys.path.remove(str(folder))
        added = set(sys.modules) - before
        for name in [n for n in added if n.partition(".")[0] not in ours and not is_library(n)]:
            if file := getattr(sys.modules.pop(name), "__file__", None):
                remember(file)
                vars(module).setdefault("__files__", []).append(file)
                if (reading := _reading.get()) and name != module.__name__:
                    reading.modules[name] = Path(file)


@contextlib.contextmanager
def apart(reading: Reading, roots: Sequence[Path], ours: Sequence[str]) -> Iterator[None]:
    """Set aside the designer's imported modules, or a revision would use today's helpers."""
    staying = (*ours, "__main__", "__mp_main__")
    names = [n for n in list(sys.modules) if n.partition(".")[0] not in staying]
    aside = {name: sys.modules.pop(name) for name in names if _is_designers(name)}
    path, token = list(sys.path), _reading.set(reading)
    sys.path[:0] = map(str, roots)
    try:
        yield
    finally:
        _reading.reset(token)
        sys.path[:] = path
        sys.modules.update(aside)


def _is_designers(name: str) -> bool:
    if is_library(name):
        return False
    held = getattr(sys.modules[name], "__dict__", {})
    # A folder without __init__.py has only a path, which asks its parent package when it is read.
    folders = getattr(held.get("__path__"), "_path", ())
    return any(is_designers_file(place) for place in [held.get("__file__"), *folders] if place)


def _designs_in(module: ModuleType) -> list[type[Game]]:
    classes = [c for c in vars(module).values() if isinstance(c, type) and issubclass(c, Game)]
    return [design for design in classes if design.__module__ == module.__name__]


def design_in(module: ModuleType, file: Path, called: str = "") -> type[Game]:
    """The class so `called`, else the design named like its file, else the last one defined."""
    if not (own := [design for design in _designs_in(module) if called in ("", design.__name__)]):
        what = f"design {called}".strip()
        raise InputError(f"{file} defines no {what}. Add a class that extends sim.Game.")
    design = next((d for d in own if d.name == file.stem.replace("_", "-")), own[-1])
    design._file, design._about = str(file.resolve()), inspect.cleandoc(module.__doc__ or "")
    design._siblings = tuple(getattr(module, "__files__", ()))
    return design
