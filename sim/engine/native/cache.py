"""Machine code kept on disk, under a key that any edit to its source changes."""

import contextlib
import contextvars
import ctypes
import functools
import hashlib
import importlib
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs
from filelock import FileLock

from sim.engine.native.availability import why_no_compiler
from sim.engine.native.layout import Layout, NotNative, Packed
from sim.engine.native.linking import link, needs_numba, stored_form

_WHOLE, _POINTER = ctypes.c_int64, ctypes.c_void_p
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, _POINTER, _POINTER, _POINTER, _WHOLE, _WHOLE, _WHOLE)
_loaded: dict[str, tuple[int, Any]] = {}
_may_compile = contextvars.ContextVar("may_compile", default=True)


class _Raised(ctypes.Structure):
    _fields_ = (("pickled", _POINTER), ("size", ctypes.c_int32))


class Crash(Exception):
    """Machine code met an error, or a step whose result might not be Python's. Python goes on."""


class NotCompiled(Exception):
    """Within `no_compiling`: the cache lacks the machine code of this key."""

    on_heap = False

    def __init__(self, key: str) -> None:
        self.key = key


class Uncompiled(NamedTuple):
    """Machine code that the cache lacks, and how long it is likely to take to make."""

    key: str
    seconds: float
    on_heap: bool = False


@contextlib.contextmanager
def no_compiling() -> Iterator[None]:
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


def may_compile() -> bool:
    return _may_compile.get()


def require_leave_to_compile(key: str) -> None:
    if not may_compile():
        raise NotCompiled(key)


@functools.cache
def _compiler_key() -> str:
    """Everything besides the design that decides what machine code comes out."""
    import llvmlite.binding as llvm

    sources = [file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))]
    machine = llvm.get_process_triple(), llvm.get_host_cpu_features().flatten()
    versions = sys.version, version("numba"), np.__version__
    return hashlib.sha256(repr((sources, machine, versions)).encode()).hexdigest()[:16]


def folder() -> Path:
    """PLAYTEST_CACHE, else the user's cache folder, else one that lasts for this process."""
    home = Path(os.environ.get("PLAYTEST_CACHE") or platformdirs.user_cache_dir("playtest"))
    with contextlib.suppress(OSError):
        (home / _compiler_key()).mkdir(parents=True, exist_ok=True)
        if os.access(home / _compiler_key(), os.W_OK):
            return home / _compiler_key()
    return Path(_temporary().name)


@functools.cache
def _temporary() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="playtest-")


def key_for(kind: str, contents: bytes) -> str:
    return f"{kind}-{hashlib.sha256(contents).hexdigest()[:20]}"


def kept(key: str) -> Any:
    """What is stored whole under a key, or None. It never waits."""
    with contextlib.suppress(OSError):
        stored = (folder() / key).read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return pickle.loads(stored[32:])
    return None


def remembered(key: str, work: Callable[[], Any]) -> Any:
    """The result of `work`, done by one process while any others wait. An error is not kept."""
    file = folder() / key
    with _locked(file):
        if (result := kept(key)) is None:
            stored = pickle.dumps(result := work())
            with contextlib.suppress(OSError):  # a full disk only costs a later compilation
                file.write_bytes(hashlib.sha256(stored).digest() + stored)
        return result


@contextlib.contextmanager
def _locked(file: Path) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(f"{file}.lock"))
        yield


def entry_of(layout: Layout) -> int:
    """The address of the machine code for a layout's `dispatch`."""
    if layout.key not in _loaded:
        if reason := why_no_compiler() or _why_broken("llvmlite.binding"):
            raise NotNative(reason)
        if (stored := kept(layout.key)) is None:
            require_leave_to_compile(layout.key)
        wanted = stored is None or (not isinstance(stored, str) and needs_numba(stored))
        if wanted and (reason := _why_broken("numba")):
            raise NotNative(reason)
        if stored is None:
            stored = remembered(layout.key, lambda: _build(layout))
        if isinstance(stored, str):
            raise NotNative(stored)
        if layout.key not in _loaded:
            _loaded[layout.key] = link(stored)
    return _loaded[layout.key][0]


@functools.cache
def _why_broken(module: str) -> str:
    """An installed library may yet fail to load, as beside a NumPy that is too new for it."""
    try:
        importlib.import_module(module)
    except (ImportError, OSError) as error:
        return f"Numba does not load ({error}). Install it again"
    return ""


def _build(layout: Layout) -> Any:
    from sim.engine.native.compiler import compile_entry

    try:
        symbol, library = compile_entry(layout)
    except NotNative as reason:
        if os.environ.get("PLAYTEST_DEBUG"):
            raise RuntimeError(str(reason)) from reason.__cause__
        if isinstance(reason.__cause__, MemoryError | OSError | ImportError | RecursionError):
            raise  # no verdict on the design, so it is not kept
        return str(reason)
    if library.has_dynamic_globals:
        return "a global array is too large to compile in; keep it in an attribute, with fixed()"
    _loaded[layout.key] = library.get_pointer_to_function(symbol), library
    return stored_form(symbol, library)


class Compiled:
    """Stands in for an object, running its `dispatch` as machine code on its packed copy."""

    def __init__(self, packed: Packed) -> None:
        self._packed, self._address = packed, packed.address
        self._call = _ENTRY(entry_of(packed.layout))
        self._answer, self._error = _WHOLE(), _POINTER()
        self._places = ctypes.addressof(self._answer), ctypes.addressof(self._error)

    def dispatch(self, action: int, first: int, second: int) -> int:
        if status := self._call(*self._places, self._address, action, first, second):
            raise Crash(self._reason() if status > 0 else "an error")
        return self._answer.value

    def _reason(self) -> str:
        """Numba leaves the exception's class and arguments behind, pickled."""
        raised = _Raised.from_address(self._error.value or 0)
        kind, arguments, _ = pickle.loads(ctypes.string_at(raised.pickled, raised.size))
        return str(arguments[0]) if arguments else getattr(kind, "__name__", "an error")
