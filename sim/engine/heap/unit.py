"""Finds all that some code can reach, and writes it as one module of LLVM."""

from collections.abc import Iterable
from types import FunctionType
from typing import Any

from sim.engine.heap import classes
from sim.engine.heap import values as v
from sim.engine.heap.lowering import frames, functions, shortcuts, statements
from sim.engine.heap.lowering.blocks import Routine, Source
from sim.engine.heap.lowering.emitting import emit, heading
from sim.engine.heap.lowering.flow import Flow
from sim.engine.heap.lowering.raw import Raw
from sim.engine.heap.lowering.writer import Writer
from sim.engine.heap.runtime.primitives import DECLARATIONS
from sim.engine.heap.world import World
from sim.engine.native.layout import NotNative
from sim.rules.game import Game

# Importing these gives the writer its handlers.
_HANDLING = (shortcuts, statements)
_OPERATORS = [name for name in v.PROTOCOL if name != "__init__"]
_IF_IT_COMPILES = ("__init__", "__str__", "__repr__", "__format__")
_NOT_IN_PLAY = {"setup", "describe", "announce", "view", "picture"}


class Unit:
    """Every function is written twice: once to find what it reaches, and then knowing all that."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._written: set[Routine] = set()
        self._wanted: set[tuple[type, str]] = set()

    def text(self, names: Iterable[str]) -> str:
        """With the methods of these names, and all that the world has met."""
        world = self.world
        for helper in frames.HELPERS:
            world.routine(helper)
        self._close([*_OPERATORS, *names])
        world.is_required = False
        self._close(_IF_IT_COMPILES if world.library else ["__init__"])
        if world.takes_any_name and world.library:
            self._close(self._every_name())
        world.is_closed, written = True, dict[Routine, Flow]()
        while waiting := [each for each in world.sources.values() if each.routine not in written]:
            written |= {source.routine: self._write(source) for source in waiting}
        writers = [to for to in written.values() if isinstance(to, Writer)]
        _find_pauses(writers)
        for to in writers:
            frames.finish(to)
        for routine, flow in written.items():
            emit(routine, flow.body)
        if len(world.names) > v.MOST_NAMES or len(world.constants) > v.MOST_CONSTANTS:
            raise NotNative("it has too many names or constants")
        return "\n".join([DECLARATIONS, *_borrowed(written), *(each.text for each in written)])

    def _write(self, source: Source) -> Flow:
        if not source.routine.is_raw:
            return functions.written(self.world, source)
        flow = Raw(self.world, source)
        flow.write()
        return flow

    def _close(self, names: Iterable[str]) -> None:
        world, size = self.world, -1
        for name in names:
            world.use(name)
        while size != (size := len(self._written) + len(self._wanted) + len(world.instances)):
            while waiting := [s for s in world.sources.values() if s.routine not in self._written]:
                for source in waiting:
                    self._written.add(source.routine)
                    self._write(source)
            for instance in list(world.instances):
                self._take_fields(instance)
            for cls in [cls for cls in world.classes if world.is_own(cls)]:
                self._take_members(cls)

    def _take_fields(self, instance: Any) -> None:
        world, cls = self.world, type(instance)
        is_engines = classes.is_playtests(cls) and world.kind(cls) == v.OBJECT
        is_engines = is_engines and not (world.library and world.is_own(cls))
        for name, value in classes.fields_of(instance).items():
            if is_engines or name in world.used or name in world.fields[cls]:
                world.add_field(cls, name)
                world.names.setdefault(name, len(world.names))
                if (cause := world.meet(value)) and (place := world.used.get(name)):
                    if not is_engines:
                        world.complaints[f"{place}: .{name} holds {cause}"] = "", 0

    def _take_members(self, cls: type) -> None:
        world = self.world
        if world.library and world.kind(cls) == v.OBJECT and not classes.is_frozen_class(cls):
            for name in world.stored:
                world.store(cls, name)
        if not world.is_required and (maker := world.maker(cls)):
            world.meet(maker)
        for name in [name for name in world.used if (cls, name) not in self._wanted]:
            member = world.members(cls).get(name)
            if member is not None and not (name in _IF_IT_COMPILES and self._is_given(cls, name)):
                self._wanted.add((cls, name))
                for part in classes.parts_of_member(cls, member):
                    world.meet(part)

    def _is_given(self, cls: type, name: str) -> bool:
        """Whether a class's objects come ready made, or have no need of this method in play."""
        world = self.world
        is_engines = not world.library and classes.is_playtests(cls) and world.kind(cls) == v.OBJECT
        return (
            issubclass(cls, Game) or is_engines or (name == "__init__" and not world.can_make(cls))
        )

    def _every_name(self) -> list[str]:
        """What `getattr` may be asked for."""
        world, names = self.world, list[str]()
        for cls in [cls for cls in world.classes if world.is_own(cls)]:
            for name, member in world.members(cls).items():
                is_own = isinstance(member, FunctionType) and not classes.is_playtests(member)
                if is_own and not hasattr(member, "default_bot") and name not in _NOT_IN_PLAY:
                    names.append(name)
        held = (name for instance in world.instances for name in classes.fields_of(instance))
        return [name for name in (*names, *held) if not name.startswith(("__", "_settings"))]


def _find_pauses(writers: list[Writer]) -> None:
    count = -1
    while count != (count := sum(to.source.routine.pauses for to in writers)):
        for to in writers:
            to.source.routine.pauses = any(frames.may_pause(b.exit) for b in to.body.blocks)


def _borrowed(own: Iterable[Routine]) -> list[str]:
    """What a unit needs of the library: a short routine whole, and any other by its heading."""
    met, waiting, lines = set(own), list(own), []
    while waiting:
        for routine in [each for each in waiting.pop().needs if each not in met]:
            met.add(routine)
            if routine.is_inline:
                lines.append(routine.text.replace("define ", "define available_externally "))
                waiting.append(routine)
            else:
                lines.append(heading(routine))
    return lines
