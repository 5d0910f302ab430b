"""Finds the designer's own modules that a function imports only when it runs."""

import importlib
import importlib.util
import sys
from types import FunctionType

from sim.engine.late_imports import Import, answer_from_globals, imports_in
from sim.engine.mistakes import blamed_on, is_designers_file
from sim.engine.native.source import is_library


def import_ahead(function: FunctionType) -> None:
    """A module that is no longer imported keeps what it found when it was read."""
    held = function.__globals__
    live = getattr(sys.modules.get(function.__module__), "__dict__", None) is held
    for each in imports_in(function.__code__):
        if (live or each.kept_as not in held) and _is_own(each, held.get("__package__"), live):
            answer_from_globals()
            with blamed_on(each.name):
                try:
                    found = importlib.__import__(
                        each.name, held, None, each.wanted or (), each.level
                    )
                except ImportError as error:  # The function may be ready for that.
                    held[each.kept_as] = type(error)(str(error))
                else:
                    held[each.kept_as] = found


def _is_own(asked: Import, package: str | None, live: bool) -> bool:
    top = ((package or "") if asked.level else asked.name).partition(".")[0]
    if top in ("", "sim", "__main__", *sys.stdlib_module_names) or is_library(top):
        return False
    if asked.level:
        return live
    try:
        spec = importlib.util.find_spec(top)
    except ValueError:
        return False
    places = spec and ([spec.origin] if spec.has_location else spec.submodule_search_locations)
    return any(is_designers_file(str(p)) and "dist-packages" not in str(p) for p in places or ())
