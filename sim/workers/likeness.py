"""A cluster's workers must have this Python and this playtest.

A design travels as bytecode, which only one release of Python can run, and its rows are stored
under the key of the playtest that asked for them.
"""

import importlib.util
import sysconfig
from typing import Any

from sim.errors import InputError
from sim.variants.keys import playtest_digest


def own_build() -> tuple[str, str]:
    return sysconfig.get_python_version(), playtest_digest()


def refusal(who: str, theirs: tuple[str, Any], ours: tuple[str, str]) -> InputError | None:
    if theirs[0] != ours[0]:
        return InputError(
            f"{who} runs Python {theirs[0]}, and this command runs Python {ours[0]}. "
            "Use the same Python on every machine."
        )
    if theirs[1] != ours[1]:
        return InputError(
            f"{who} has {'another' if theirs[1] else 'no'} playtest. Install this very one on "
            "every machine, and start the scheduler and the workers again."
        )
    return None


def require_like_workers(client: Any) -> None:
    """It asks by names that any Python has, since a function of ours might not arrive."""
    pythons = client.run(sysconfig.get_python_version, on_error="ignore")
    found = client.run(importlib.util.find_spec, "sim", on_error="ignore")
    having = [address for address, spec in found.items() if spec]
    digests = client.run(playtest_digest, workers=having, on_error="ignore") if having else {}
    for address, python in pythons.items():
        theirs = python, digests.get(address, address in having)
        if error := refusal(f"The Dask worker at {address}", theirs, own_build()):
            raise error
