"""The two ways in which a user's work can be at fault."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone, as the terminal does."""
        return [f"{type(self).__name__}: {self}"]


class DesignError(InputError):
    """A mistake in a design's or a bot's own code, with its line, seed and moves."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that does not exist, with the nearest ones that do."""
    names = sorted(known)
    if not names:
        return InputError(f"Unknown {kind} {name!r}: there are none to choose from.")
    if near := difflib.get_close_matches(str(name), names, n=3):
        return InputError(f"Unknown {kind} {name!r}. Did you mean {' or '.join(near)}?")
    if len(names) > 25:
        near = difflib.get_close_matches(str(name), names, n=5, cutoff=0)
        return InputError(f"Unknown {kind} {name!r}. The nearest names are {', '.join(near)}.")
    return InputError(f"Unknown {kind} {name!r}. Choose from {', '.join(names)}.")
