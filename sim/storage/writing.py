"""Writes a file whole or not at all."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path

from sim.errors import InputError

UNFINISHED = ".partial"
# Windows renames nothing that is open, and a virus scanner or a backup opens each new file briefly.
PAUSES = (0.05, 0.2, 0.5, 1.0, 2.0) if os.name == "nt" else ()


def once_released(rename: Callable[[Path], Path], target: Path) -> Path:
    for pause in PAUSES:
        with contextlib.suppress(PermissionError):
            return rename(target)
        time.sleep(pause)
    return rename(target)


def write_whole(file: Path, content: bytes | str) -> None:
    partial = file.with_name(f".{file.name}.{os.getpid()}{UNFINISHED}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        once_released(partial.replace, file)
    except OSError as error:
        held = isinstance(error, PermissionError) and os.path.isfile(file)
        fix = "Close it in any other program, or mend that," if held else "Mend that"
        raise InputError(
            f"Cannot write {file}: {error.strerror}. {fix} and run the same command again; "
            "the games already stored are kept."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
