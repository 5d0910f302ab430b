"""The runtime, the prelude, the table and the piles: compiled once, for every design."""

import functools
import importlib
import io
import pickle
import sys
from pathlib import Path
from types import FunctionType
from typing import Any

import sim
from sim.engine.heap import machine, prelude
from sim.engine.heap import values as v
from sim.engine.heap.classes import members_of, stand_ins_for
from sim.engine.heap.marks import MAKERS, STAND_INS
from sim.engine.heap.play import piles
from sim.engine.heap.play.position import HeapPosition, Mirror
from sim.engine.heap.play.table import HeapTable, LogView
from sim.engine.heap.runtime.entry import serve
from sim.engine.heap.unit import Unit
from sim.engine.heap.world import World
from sim.engine.interpreted.table import Options
from sim.engine.native import cache
from sim.engine.traits import Traits
from sim.rules.game import Game
from sim.rules.log import Log
from sim.rules.piles import Hands, Pile, Secret
from sim.rules.table import Table

# Importing these registers their stand-ins.
_STANDING_IN = (prelude, piles)
_FOLDERS = ("engine/heap", "engine/script", "engine/interpreted", "rules")
_FILES = ("engine/position.py", "engine/restraint.py")
_FOR_PEOPLE = {"view", "listed"}
ENTRY = "playtest_entry"
# As Numba calls a function: where the result goes, where an error would, and then the arguments.
_ENTRY_TEXT = """
define i32 @{entry}(ptr %result, ptr %error, ptr %port, i64 %action, i64 %first, i64 %second) {{
%S = load ptr, ptr %port
%at = ptrtoint ptr %port to i64
%answer = call i64 @{serve}(ptr %S, i64 %at, i64 %action, i64 %first)
store i64 %answer, ptr %result
ret i32 0
}}"""


@functools.cache
def _front() -> tuple[str, World]:
    places = [Path(sim.__file__).parent / place for place in (*_FOLDERS, *_FILES)]
    files = [file for place in places for file in (sorted(place.rglob("*.py")) or [place])]
    name = cache.key_for("world", b"".join(map(Path.read_bytes, files)))
    if cache.kept(name) is None:
        cache.require_leave_to_compile(name)
    return _Reader(io.BytesIO(cache.remembered(name, _stored))).load()


def key() -> str:
    return _front()[0]


def world() -> World:
    return _front()[1]


def is_compiled() -> bool:
    return (cache.folder() / key()).exists()


@functools.cache
def loaded() -> machine.Loaded:
    code = machine.Loaded(cache.remembered(key(), lambda: machine.compiled(_written()[1])))
    for routine in world().routines.values():
        code.offer(routine.symbol)
    return code


@functools.cache
def _written() -> tuple[World, str]:
    found = World(None, HeapTable, (list, dict, set, Pile))
    table = HeapTable(2, LogView(Log(1, 1, 1, 1), len))
    position = HeapPosition(Game(), table, Traits(False, (), False, False), [])
    position.game = None
    found.meet(position)
    found.meet(Mirror(dict.fromkeys(Mirror.NAMES, 0), 0))
    for value in (*STAND_INS, *MAKERS, *MAKERS.values(), Options, Hands, Secret):
        found.meet(value)
    found.meet(prelude.functions.member_with)
    names = [name for cls in STAND_INS if isinstance(cls, type) for name in stand_ins_for(cls)]
    names += [n for cls in (Table, Pile, Hands, Secret, Options) for n in dir(cls) if n[0] != "_"]
    names += [name for name in vars(table) if name[0] != "_"]
    entry = _ENTRY_TEXT.format(entry=ENTRY, serve=found.routine(serve).symbol)  # type: ignore[arg-type]
    wanted = [*v.RESERVED_NAMES[v.ACT :], *(name for name in names if name not in _FOR_PEOPLE)]
    return found, Unit(found).text(wanted) + entry


def _stored() -> bytes:
    """What a design's unit needs to know of it."""
    found, file = World(_written()[0], HeapTable, _written()[0].usual), io.BytesIO()
    found.library = None
    _Writer(file, found).dump(
        (cache.key_for("library", machine.SOURCE + _written()[1].encode()), found)
    )
    return file.getvalue()


class _Writer(pickle.Pickler):
    """What belongs to a module or a class is stored by its name, and so stays itself."""

    def __init__(self, file: io.BytesIO, found: World) -> None:
        super().__init__(file)
        self._names: dict[int, tuple[Any, ...]] = {}
        for cls in found.classes:
            for name, member in found.members(cls).items():
                function = getattr(member, "fget", member)
                if isinstance(function, FunctionType):
                    self._names[id(function)] = "member", cls, name
        found.forget()
        for module in [
            name for name in sys.modules if name.startswith(("sim.engine", "sim.rules"))
        ]:
            for name, value in vars(sys.modules[module]).items():
                if type(value) not in (int, str, bool, float, tuple) and name[:2] != "__":
                    self._names[id(value)] = "global", module, name
        self._names |= {id(cls): ("built in", at) for at, cls in enumerate(v.BUILT_IN)}
        self._names.pop(id(None), None)

    def persistent_id(self, value: Any) -> Any:
        return self._names.get(id(value))

    def reducer_override(self, value: Any) -> Any:
        is_long = hasattr(value, "needs") and hasattr(value, "symbol") and not value.is_inline
        if is_long:
            return object.__new__, (type(value),), vars(value) | {"text": "", "needs": []}
        return NotImplemented


class _Reader(pickle.Unpickler):
    def persistent_load(self, name: Any) -> Any:
        if name[0] == "built in":
            return v.BUILT_IN[name[1]]
        if name[0] == "global":
            return getattr(importlib.import_module(name[1]), name[2])
        member = members_of(name[1])[name[2]]
        return getattr(member, "fget", member)
