"""Some Python objects and all the code that they reach, as machine code and a first position."""

import functools
from collections.abc import Iterable
from typing import Any

import numpy as np

from sim.engine.heap import library, machine
from sim.engine.heap import values as v
from sim.engine.heap.lowering.blocks import Routine
from sim.engine.heap.running import Running
from sim.engine.heap.unit import Unit
from sim.engine.heap.world import World
from sim.engine.native import cache
from sim.engine.native.layout import NotNative
from sim.rules.copying import Copier
from sim.rules.limits import STATE_BYTES


class Uncompilable(NotNative):
    """`causes` has all that keeps a design in Python, each with its line."""

    def __init__(self, causes: list[str]) -> None:
        more = f"; and {len(causes) - 1} more, which `show --engine native` lists"
        super().__init__(causes[0] + more * (len(causes) > 1))
        self.causes = causes


class Program:
    """`names` are the attributes that the library asks of the designer's objects.

    `tables` are the names by which the designer's functions know the table.
    """

    def __init__(self, root: Any, names: Iterable[str], tables: Iterable[str] = ()) -> None:
        known = library.world()
        self.root, self.world = root, World(known, known.table, known.usual)
        self.world.tables += tables
        try:
            self.world.meet(root)
            self.text = Unit(self.world).text(names)
        except RecursionError:
            raise Uncompilable(["its code or its values are nested too deep"]) from None
        self.key = cache.key_for("heap", f"{library.key()}{self.text}".encode())
        if complaints := self.world.complaints:
            raise Uncompilable(sorted(complaints, key=complaints.__getitem__))

    def load(self, copier: Copier) -> None:
        """Within `cache.no_compiling`, raises `NotCompiled` if it would have to."""
        if self.key not in _loaded:
            code = cache.kept(self.key)
            if not (code and library.is_compiled()):
                cache.require_leave_to_compile(self.key)
            library.loaded()
            _loaded[self.key] = machine.Loaded(
                code or cache.remembered(self.key, functools.partial(machine.compiled, self.text))
            )
        self.entry = library.loaded().address_of(library.ENTRY)
        self.running = Running(self.world, self._address_of, copier)
        image = self.running.image
        self._first = image.position(self.root)
        self.running.fill()
        if image.top - image.start > STATE_BYTES:
            raise NotNative("its values take up too much room")

    def _address_of(self, routine: Routine) -> int:
        code = _loaded[self.key] if routine in self.world.sources else library.loaded()
        return code.address_of(routine.symbol)

    def open(self, port: np.ndarray, mirror: Any) -> None:
        """It holds the first position, which may be copied but not acted on."""
        port[v.ROOT], port[v.MIRROR] = self._first, self.running.image.write(mirror)


_loaded: dict[str, machine.Loaded] = {}
