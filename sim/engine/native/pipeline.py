"""Numba's pipeline, changed to check arithmetic, and to optimise and assemble once, at the end.

Left alone, Numba optimises and assembles every method, and again inside each of its callers.
"""

from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.errors import ForceLiteralArg
from numba.core.typed_passes import NativeLowering, NopythonRewrites

from sim.engine.native.lowering import ExactLower, Lower
from sim.engine.native.records import Record
from sim.engine.native.small import Typing

# Methods with less bytecode than this are always inlined; LLVM would count their bounds checks.
# A module lists as NOT_INLINED those that are short but call much, from many places.
SMALL = 700
# Their hashes wrap on purpose, and their counters cannot overflow. All other code is checked.
UNCHECKED = {
    *("sim.rules.dice", "sim.bots.basics", "sim.bots.search", "sim.bots.look_ahead"),
    *("sim.engine.match", "sim.engine.position", "sim.engine.leads"),
    "sim.engine.heap.play.handle",
    *("sim.engine.native.handle", "sim.engine.solver.valuer"),
}


class Failed(BaseException):
    """The first function that does not compile. Numba would retry an `Exception` at every level."""


class _NeverLoaded:
    """The code generator, for code that is never loaded and so has no Python environment to set."""

    def __init__(self, codegen: Any) -> None:
        self._real = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _Piece(JITCodeLibrary):
    """One method, kept as LLVM code for its callers to link."""

    always_inline = False

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        if self.always_inline:
            for function in module.functions:
                if not function.is_declaration and "NRT_" not in function.name:
                    function.add_function_attribute("alwaysinline")
        manager, builder = self._codegen._function_pass_manager()
        for function in module.functions:
            if not function.is_declaration:
                manager.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _Whole(JITCodeLibrary):
    """An entry point. All else is made private, so that no two games' symbols can meet."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.linkonce_odr:
                if not function.name.startswith("NRT_"):
                    function.linkage = "internal"
        manager, builder = self._codegen._module_pass_manager()
        manager.run(self._final_module, builder)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Unchecked(NativeLowering):
    _name, lowering_class = "playtest_unchecked", Lower


@register_pass(mutates_CFG=True, analysis_only=False)
class _Checked(NativeLowering):
    _name, lowering_class = "playtest_checked", ExactLower


class PieceCompiler(Compiler):
    def define_pipelines(self) -> Any:
        [pipeline] = super().define_pipelines()
        lowering = _Unchecked if self.state.func_id.modname in UNCHECKED else _Checked
        # The rewrites fuse operations on arrays, which are checked one at a time.
        pipeline.passes = [
            (lowering if step is NativeLowering else step, words)
            for step, words in pipeline.passes
            if step is not NopythonRewrites
        ]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        if function.__module__ not in UNCHECKED:
            self.state.typingctx = Typing(self.state.typingctx, Record)
        codegen = _NeverLoaded(self.state.targetctx.codegen())
        self.state.library = _Piece(codegen, function.__qualname__)
        apart = function.__name__ in function.__globals__.get("NOT_INLINED", ())
        self.state.library.always_inline = len(function.__code__.co_code) < SMALL and not apart
        try:
            return super().compile_extra(function)
        except ForceLiteralArg:
            raise
        except Exception as error:
            raise Failed(function, error) from error


class WholeCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
