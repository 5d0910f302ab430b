"""Progress and notices. They go to standard error, or above the result in a notebook."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

QUIET_SECONDS = 1.5


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@contextlib.contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the work done since last time. Quick work shows nothing."""
    started, done = time.monotonic(), 0
    bar: Any = None

    def advance(amount: int) -> None:
        nonlocal bar, done
        done += amount
        if bar is None and time.monotonic() - started > QUIET_SECONDS:
            bar = _new_bar(total)
        if bar is not None:
            waiting = " (compiling the first time)" if total and not done else ""
            bar.update(bar.task_ids[0], completed=done, description=title + waiting)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()


def _new_bar(total: int | None) -> Any:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    counts = progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    shown = console.is_terminal or console.is_jupyter
    bar = progress.Progress(
        *columns, *(counts if total else ()), console=console, transient=True, disable=not shown
    )
    bar.add_task("", total=total)
    bar.start()
    return bar
