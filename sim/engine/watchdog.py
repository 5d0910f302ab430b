"""Stops a design that loops for ever, and a worker whose parent has gone."""

import contextlib
import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from sim.errors import InputError

PROGRESS = PULSE, GAME, ROWS, RESTING, TIMER, EVENTS = range(6)
STUCK_SECONDS, GRACE_SECONDS, TICK, BAD_INPUT = 20.0, 3.0, 0.25, 2
# What this process is playing. Machine code writes here too.
progress = np.zeros(len(PROGRESS), np.int64)


class _Watch:
    subject = ""
    note = os.devnull
    patience = STUCK_SECONDS


@contextlib.contextmanager
def watching(subject: str) -> Iterator[None]:
    """Within this, `progress` must keep changing. `{game}` in the subject is filled in."""
    progress[PULSE] += 1
    _Watch.subject = subject
    try:
        yield
    finally:
        _Watch.subject = ""


def serve(owner: int) -> None:
    """Watch this process from now on. It ends if it sticks, or once the process `owner` has."""
    threading.Thread(target=_keep_watch, args=(owner,), daemon=True).start()


def guard(note: str, seconds: float) -> None:
    """If this process sticks for so many seconds, the reason is left in the file `note`."""
    _Watch.note, _Watch.patience = note, seconds


@contextlib.contextmanager
def waiting_for_a_person() -> Iterator[None]:
    """Who may take as long as they like."""
    subject, _Watch.subject = _Watch.subject, ""
    try:
        yield
    finally:
        _Watch.subject = subject


def _pulse() -> object:
    """Always new, while nothing is watched."""
    return int(progress[PULSE]) if _Watch.subject else object()


def _stalls(
    pulse: Callable[[], object], most: Callable[[], float], over: Callable[..., bool]
) -> bool:
    """Whether the pulse stands still for so many seconds before `over`, which waits, says stop."""
    last, since, ticks = pulse(), time.process_time(), 0
    while not over(TICK):
        ticks += 1
        if (now := pulse()) != last:
            last, since, ticks = now, time.process_time(), 0
        # Processor time, so that a busy machine is no fault; ticks, for a design that only waits.
        elif max(time.process_time() - since, ticks * TICK / 10) > most():
            return True
    return False


def _stopped(subject: str, seconds: float) -> str:
    return (
        f"{subject} {seconds:g} seconds and was stopped. Look for an endless loop, or raise "
        "PLAYTEST_STUCK_SECONDS."
    )


def _keep_watch(owner: int) -> None:
    # On Windows, an orphan's `getppid` stays as it was.
    import psutil

    def is_orphan(seconds: float) -> bool:
        time.sleep(seconds)
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE

    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(owner)
        if _stalls(_pulse, lambda: _Watch.patience, is_orphan):
            subject = _Watch.subject.replace("{game}", str(progress[GAME]))
            reason = _stopped(f"{subject} made no move for", _Watch.patience)
            Path(_Watch.note).write_text(reason, encoding="utf-8")
    os._exit(1)


class Stuck(BaseException):
    """Raised within a design's own loop, past any `except Exception` there."""


def patience() -> float:
    try:
        return float(os.environ.get("PLAYTEST_STUCK_SECONDS", STUCK_SECONDS))
    except ValueError:
        raise InputError("PLAYTEST_STUCK_SECONDS must be a number of seconds.") from None


def stopped_if_stuck(subject: str) -> contextlib.AbstractContextManager[None]:
    """For Python that runs in the user's own process, which must outlive it."""
    return _interrupting(_stopped(f"{subject} took over", patience()), lambda: None, "")


def looking_out(name: str) -> contextlib.AbstractContextManager[None]:
    """For a game in the user's own process. Machine code cannot be left, so there that ends."""
    reason = _stopped("it made no move for", patience())
    last_words = f"A mistake in {name}: {reason} To see its line, play with --engine python."
    return _interrupting(reason, _pulse, last_words)


@contextlib.contextmanager
def _interrupting(reason: str, pulse: Callable[[], object], last_words: str) -> Iterator[None]:
    seconds, done, deciding = patience(), threading.Event(), threading.Lock()
    thread = ctypes.c_ulong(threading.get_ident())

    class Stopped(Stuck):
        def __str__(self) -> str:
            return reason

    def watch() -> None:
        _stalls(pulse, lambda: seconds, done.wait)
        with deciding:
            if done.is_set():
                return
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))
        if last_words and _stalls(lambda: None, lambda: GRACE_SECONDS, done.wait):
            sys.stdout.flush()
            print(last_words, file=sys.stderr, flush=True)
            os._exit(BAD_INPUT)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with deciding:
            done.set()
