"""Numba's pipeline, changed to check arithmetic, and to reuse the methods that are kept."""

from typing import Any

from numba.core.compiler import Compiler, compile_result
from numba.core.compiler_machinery import register_pass
from numba.core.environment import Environment
from numba.core.errors import ForceLiteralArg
from numba.core.funcdesc import FunctionDescriptor
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.typing import signature

from sim.engine.native import pieces
from sim.engine.native.libraries import Piece, Whole
from sim.engine.native.lowering import ExactLower, Lower
from sim.engine.native.records import Record
from sim.engine.native.small import Typing

# Methods with less bytecode than this are always inlined; LLVM would count their bounds checks.
# A module lists as NOT_INLINED those that are short but call much, from many places.
SMALL = 700
# In such a module, a method that is not inlined, or that has more LLVM instructions than this with
# all that it calls, is assembled once and kept as machine code.
LARGE = 300
# Their hashes wrap on purpose, and their counters cannot overflow. All other code is checked.
UNCHECKED = {
    *("sim.rules.dice", "sim.bots.basics", "sim.bots.search", "sim.bots.look_ahead"),
    *("sim.engine.match", "sim.engine.position", "sim.engine.leads"),
    "sim.engine.heap.play.handle",
    *("sim.engine.native.handle", "sim.engine.solver.valuer"),
}


class Failed(BaseException):
    """The first function that does not compile. Numba would retry an `Exception` at every level."""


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
        library = self.state.library = Piece(self.state.targetctx.codegen(), function.__qualname__)
        key = self._key = pieces.key_of(function, self.state.args)
        if key and (kept := pieces.find(key, self.state.args)):
            return self._restored(function, kept)
        apart = function.__globals__.get("NOT_INLINED", ())
        small = len(function.__code__.co_code) < SMALL
        library.always_inline = small and function.__name__ not in apart
        try:
            result = super().compile_extra(function)
        except ForceLiteralArg:
            raise
        except Exception as error:
            raise Failed(function, error) from error
        if key and not library.has_addresses():
            assembled = bool(apart) and (not library.always_inline or library.size() > LARGE)
            kept = library.as_kept(result.fndesc.mangled_name, result.fndesc.restype, assembled)
            library.become(kept)
            pieces.keep(key, self.state.args, kept)
        return result

    def _compile_bytecode(self) -> Any:
        if self._key:  # Numba would put a count of this process's functions in the symbol
            self.state.func_id.unique_id = self._key
        return super()._compile_bytecode()

    def _restored(self, function: Any, kept: pieces.Kept) -> Any:
        """What compiling the function would have given."""
        context, library, given = self.state.targetctx, self.state.library, tuple(self.state.args)
        library.become(kept)
        described = FunctionDescriptor(
            native=True,
            modname=function.__module__,
            qualname=function.__qualname__,
            unique_name=self._key,
            doc="",
            typemap=None,
            restype=kept.returns,
            calltypes=None,
            args=function.__code__.co_varnames[: len(given)],
            kws=(),
            argtypes=given,
        )
        described.mangled_name = kept.symbol
        environment = Environment(function.__globals__)
        entry = context.get_executable(library, described, environment)
        context.insert_user_function(entry, described, [library])
        return compile_result(
            typing_context=self.state.typingctx,
            target_context=context,
            entry_point=entry,
            signature=signature(kept.returns, *given),
            objectmode=False,
            lifted=(),
            fndesc=described,
            library=library,
            environment=environment,
        )


class WholeCompiler(Compiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = Whole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
