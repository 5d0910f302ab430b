"""Progress and notices. They go to standard error, or above the result in a notebook."""

import contextlib
import functools
import html
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

QUIET_SECONDS, REDRAW_SECONDS = 1.5, 0.2


def notify(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@functools.cache
def notify_once(message: str) -> None:
    notify(message)


def notify_once_for_all(message: str) -> None:
    """For what every worker and every game would find again. Only the first process says it."""
    if multiprocessing.parent_process() is None:
        notify_once(message)


class _TerminalBar:
    def __init__(self, total: int | None) -> None:
        from rich import progress
        from rich.console import Console

        columns: list[Any] = [
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
        ]
        columns += [progress.MofNCompleteColumn(), progress.TimeRemainingColumn()] if total else []
        self.bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
        self.task = self.bar.add_task("", total=total)
        self.bar.start()

    def show(self, title: str, done: int) -> None:
        self.bar.update(self.task, completed=done, description=title)

    def close(self) -> None:
        self.bar.stop()


class _NotebookBar:
    def __init__(self, total: int | None) -> None:
        from IPython.display import display

        self.total, self.cell = total, display({"text/plain": ""}, raw=True, display_id=True)

    def show(self, title: str, done: int) -> None:
        filled = f' value="{done}" max="{self.total}"' if self.total else ""
        bar = f"<progress{filled}></progress> {html.escape(title)}"
        self.cell.update({"text/html": bar, "text/plain": title}, raw=True)

    def close(self) -> None:
        self.cell.update({"text/plain": ""}, raw=True)


def _bar_kind() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return (
        _NotebookBar if hasattr(shell, "kernel") else _TerminalBar if sys.stderr.isatty() else None
    )


_open: list[str] = []


@contextlib.contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the work done since last time.

    Quick work shows nothing, and nor does work within other work that has a bar.
    """
    kind, due, done = None if _open else _bar_kind(), time.monotonic() + QUIET_SECONDS, 0
    bar: Any = None

    def advance(amount: int) -> None:
        nonlocal bar, done, due
        done += amount
        if kind and time.monotonic() > due:
            bar, due = bar or kind(total), time.monotonic() + REDRAW_SECONDS
            bar.show(title, done)

    _open.append(title)
    try:
        yield advance
    finally:
        _open.pop()
        if bar:
            bar.close()
