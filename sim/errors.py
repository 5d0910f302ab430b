"""The two ways in which a user's work can be at fault."""

import contextlib
import difflib
import os
from collections.abc import Iterable, Iterator


class InputError(ValueError):
    """Bad input. The message names the cause and the fix."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the message alone, as the terminal does."""
        return [f"{type(self).__name__}: {self}"]


class DesignError(InputError):
    """A mistake in a design's or a bot's own code, with its line, seed and moves."""


def unusable(path: object, error: OSError, fix: str = "Check the path.") -> InputError:
    shown = name if len(name := str(path)) <= 200 else f"{name[:40]}…{name[-20:]}"
    return InputError(f"Cannot use {shown}: {error.strerror or error}. {fix}")


@contextlib.contextmanager
def using(path: str | os.PathLike[str], fix: str = "Check the path.") -> Iterator[None]:
    """Even to ask whether a path exists fails, if it is too long or lies in a forbidden folder."""
    if "\0" in os.fspath(path):
        raise InputError(f"Cannot use {os.fspath(path)!r}: it holds a null character. {fix}")
    try:
        yield
    except OSError as error:
        raise unusable(path, error, fix) from None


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
