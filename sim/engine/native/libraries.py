"""Holds LLVM code, to be optimised and assembled as seldom as can be.

Left alone, Numba optimises and assembles every method, and again inside each of its callers.
"""

import re
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary

from sim.engine.native import linking, pieces
from sim.engine.native.linking import Routine

# Short methods that call each other often can come to one vast function, and LLVM's time grows
# with the square of that. `_inlined` has the lines of each that is inlined, with all that it calls.
MOST_INLINED = 2000
_inlined: dict[str, int] = {}
_CALLED = re.compile(r'\bcall [^@\n]*@"?([^"(]+)')


class _NeverLoaded:
    """The code generator, for code that is never loaded and so has no Python environment to set."""

    def __init__(self, codegen: Any) -> None:
        self._real = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _Library(JITCodeLibrary):
    """`routines` are all those that its code can reach."""

    routines: frozenset[Routine] = frozenset()

    def add_linking_library(self, library: Any) -> None:
        super().add_linking_library(library)
        self.routines |= getattr(library, "routines", frozenset())

    def _make_private(self, spared: str = "NRT_") -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.linkonce_odr:
                if not function.name.startswith("NRT_") and spared not in function.name:
                    function.linkage = "internal"

    def _optimize_final_module(self) -> None:
        self._make_private()
        manager, builder = self._codegen._module_pass_manager()
        manager.run(self._final_module, builder)


class Piece(_Library):
    """One method, kept as LLVM code for its callers to link."""

    always_inline = False

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(_NeverLoaded(codegen), name)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        manager, builder = self._codegen._function_pass_manager()
        for function in [each for each in module.functions if not each.is_declaration]:
            manager.run(function, builder)
            if self.always_inline and "NRT_" not in function.name:
                text = str(function)
                lines = text.count("\n") + sum(_inlined.get(n, 0) for n in _CALLED.findall(text))
                if lines < MOST_INLINED:
                    _inlined[function.name] = lines
                    function.add_function_attribute("alwaysinline")

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def as_kept(self, symbol: str, returns: Any, assembled: bool) -> pieces.Kept:
        """Other processes name other functions alike, so only names made from a key stay public."""
        if not assembled:
            self._make_private(spared=pieces.PREFIX)
            return pieces.Kept(symbol, returns, self._final_module.as_bitcode(), self.routines)
        super()._optimize_final_module()
        code = self._codegen._tm.emit_object(self._final_module)
        routine = Routine(symbol, code, linking.needs_of(self._final_module))
        return pieces.Kept(symbol, returns, b"", self.routines | {routine})

    def become(self, kept: pieces.Kept) -> None:
        self.routines, self._finalized = kept.routines, True
        if kept.bitcode:
            self._final_module, self._shared_module = llvm.parse_bitcode(kept.bitcode), None
        else:
            self._shared_module = llvm.parse_assembly(str(self._codegen._create_empty_module("")))

    def size(self) -> int:
        blocks = (block for function in self._final_module.functions for block in function.blocks)
        return sum(1 for block in blocks for _ in block.instructions)

    def has_addresses(self) -> bool:
        """Whether its code points into this process."""
        self._finalize_dynamic_globals()
        return self.has_dynamic_globals


class Whole(_Library):
    """An entry point. All else is made private, so that no two games' symbols can meet."""

    def _finalize_final_module(self) -> None:
        linking.give_to_numba(self.routines, self._codegen)
        super()._finalize_final_module()
