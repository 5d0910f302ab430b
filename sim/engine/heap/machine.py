"""Has LLVM make machine code of a unit's text, and loads it into this process."""

import ctypes
import functools
import sys
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).read_bytes()
_FROM_C = {name: name for name in ("pow", "fmod", "log", "exp")} | {"setjmp": "_setjmp"}
_FROM_C["longjmp"] = "longjmp" if sys.platform == "win32" else "_longjmp"


@functools.cache
def _llvm() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    c = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    for name, symbol in _FROM_C.items():
        found = getattr(c, symbol, None) or getattr(c, name)
        llvm.add_symbol(f"playtest_{name}", ctypes.cast(found, ctypes.c_void_p).value)
    return llvm


def _target() -> Any:
    llvm = _llvm()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    # Elsewhere the settings are Numba's, which are known to load.
    is_near = sys.platform == "linux" and target.name == "x86-64"
    return target.create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=2,
        reloc="pic" if is_near else "static" if target.name.startswith("x86") else "default",
        codemodel="small" if is_near else "jitdefault",
        jit=True,
    )


def compiled(text: str) -> bytes:
    llvm, target = _llvm(), _target()
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = False
    options.loop_unrolling = options.loop_interleaving = False
    builder = llvm.create_pass_builder(target, options)
    builder.getModulePassManager().run(module, builder)
    return target.emit_object(module)


class Loaded:
    def __init__(self, code: bytes) -> None:
        llvm = _llvm()
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self.address_of = functools.cache(self._engine.get_function_address)

    def offer(self, symbol: str) -> None:
        """To the units that are loaded later."""
        _llvm().add_symbol(symbol, self.address_of(symbol))
