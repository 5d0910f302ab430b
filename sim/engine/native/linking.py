"""Puts stored machine code in memory. Code that needs nothing of Numba does not wait for it."""

import ctypes
import functools
import sys
from typing import Any, NamedTuple

# Frees an array that machine code has allocated. Code that calls no allocator never reaches it.
_DESTRUCTOR = "NRT_MemInfo_call_dtor"


_in_numba: set[str] = set()


class Routine(NamedTuple):
    """A function that was assembled apart from its callers."""

    symbol: str
    object_code: bytes
    needs: frozenset[str]


class Stored(NamedTuple):
    """`needs` are the names that the code and its routines use and do not define."""

    symbol: str
    library: Any
    needs: frozenset[str]
    routines: frozenset[Routine]


def needs_of(module: Any) -> frozenset[str]:
    used = [*module.functions, *module.global_variables]
    return frozenset(each.name for each in used if each.is_declaration and each.name[:5] != "llvm.")


def stored_form(symbol: str, library: Any) -> Stored:
    routines = library.routines
    needs = needs_of(library._final_module).union(*(routine.needs for routine in routines))
    needs -= {routine.symbol for routine in routines}
    return Stored(symbol, library.serialize_using_object_code(), needs, routines)


def give_to_numba(routines: frozenset[Routine], codegen: Any) -> None:
    _add(routines, codegen._engine._ee, _in_numba)


def _add(routines: frozenset[Routine], engine: Any, present: set[str]) -> None:
    import llvmlite.binding as llvm

    for routine in routines:
        if routine.symbol not in present:
            present.add(routine.symbol)
            engine.add_object_file(llvm.ObjectFileRef.from_data(routine.object_code))


def needs_numba(code: Stored) -> bool:
    """On other systems, Numba also supplies routines that LLVM calls of its own accord."""
    if sys.platform != "linux":
        return True
    process = ctypes.CDLL(None)
    return not all(name == _DESTRUCTOR or hasattr(process, name) for name in code.needs)


def link(code: Stored) -> tuple[int, Any]:
    """The symbol's address, and what must be kept for as long as that is used."""
    return _with_numba(code) if needs_numba(code) else _alone(code)


def _with_numba(code: Stored) -> tuple[int, Any]:
    from numba.core.registry import cpu_target
    from numba.core.runtime import rtsys

    rtsys.initialize(cpu_target.target_context)
    give_to_numba(code.routines, codegen := cpu_target.target_context.codegen())
    library = codegen.unserialize_library(code.library)
    return library.get_pointer_to_function(code.symbol), library


def _alone(code: Stored) -> tuple[int, Any]:
    llvm = _llvm()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    _add(code.routines, engine, set())
    _, _, (object_code, _) = code.library
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
    engine.finalize_object()
    return engine.get_function_address(code.symbol), engine


@functools.cache
def _llvm() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if not llvm.address_of_symbol(_DESTRUCTOR):
        llvm.add_symbol(_DESTRUCTOR, ctypes.cast(ctypes.CDLL(None).abort, ctypes.c_void_p).value)
    return llvm
