"""Whether this machine can make machine code at all. Numba is slow to import, so it is not."""

import functools
import os
import platform
from importlib import metadata, util

# As pyproject.toml pins it. Where the pin does not apply, conda may have installed another.
RELEASE = "0.68"


def why_no_compiler() -> str:
    """Empty if there is one."""
    if os.environ.get("NUMBA_DISABLE_JIT", "").strip("0 "):
        return "NUMBA_DISABLE_JIT is set"
    return _why_no_numba()


@functools.cache
def _why_no_numba() -> str:
    try:
        found = metadata.version("numba") if all(map(util.find_spec, ("numba", "llvmlite"))) else ""
    except metadata.PackageNotFoundError:
        found = ""
    if found.startswith(f"{RELEASE}."):
        return ""
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        return f"Numba {RELEASE} is not made for Python on Intel Macs"
    what = f"Numba is {found}, not {RELEASE}" if found else "Numba is not installed"
    return f'{what} (pip install "numba=={RELEASE}.*")'
