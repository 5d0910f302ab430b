"""A design on its way to a worker. The code travels, not its name, so no copy is ever stale."""

import contextlib
import functools
import inspect
import io
import linecache
import marshal
import pickle
import sys
import uuid
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any

import cloudpickle

from sim.engine.late_imports import answer_from_globals, imports_in
from sim.engine.native.source import is_library
from sim.engine.reach import is_designers
from sim.rules.sources import remember, versions


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle forgets which file code came from, and a traceback needs that.
        if isinstance(value, CodeType):
            return marshal.loads, (marshal.dumps(value, 2),)
        # These would go by name, which a worker cannot look up, or with a lock, which cannot go.
        if hasattr(type(value), "cache_info") and is_designers(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, functools.cached_property):
            return type(value), (value.func,), {"attrname": value.attrname}
        reduced = super().reducer_override(value)
        if isinstance(value, FunctionType) and reduced is not NotImplemented:
            # cloudpickle sends only the globals that the code names.
            sent, held = reduced[2][1]["__globals__"], value.__globals__
            if late := {each.kept_as for each in imports_in(value.__code__)} & held.keys():
                sent |= {name: held[name] for name in late} | {"import hook": _Hook()}
        return reduced


class _Hook:
    """To unpack one is to let the imports that came along be found."""

    def __reduce__(self) -> tuple[Any, ...]:
        return answer_from_globals, ()


def _cached(function: Any, how: dict[str, Any]) -> Any:
    return functools.lru_cache(**how)(function)


def pack(content: Any, files: Iterable[str]) -> bytes:
    """These source files go along, for tracebacks and for rules that run in steps.

    No two parcels are equal, so a worker sets each up anew and rereads what `setup` opens.
    """
    sources, parcel = {}, io.BytesIO()
    for file in sorted(files):
        sources[file] = versions(file)
    with _users_modules_by_value():
        _Packer(parcel).dump((content, sources, uuid.uuid4().bytes))
    return parcel.getvalue()


def unpack(parcel: bytes) -> Any:
    content, sources, _ = pickle.loads(parcel)
    for file, texts in sources.items():
        for text in reversed(texts):
            remember(file, text)
            linecache.cache[file] = (len(text), None, text.splitlines(True), file)
    return content


@contextlib.contextmanager
def _users_modules_by_value() -> Iterator[None]:
    before = cloudpickle.list_registry_pickle_by_value()
    tops = {name.partition(".")[0] for name in list(sys.modules)} - {"sim", "__main__"} - before
    modules = [sys.modules[top] for top in tops if top in sys.modules and not is_library(top)]
    modules = [m for m in modules if inspect.ismodule(m) and m.__name__ in tops]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in set(modules):
            cloudpickle.unregister_pickle_by_value(module)
