"""What the benchmarks share: timing a command, and printing a table for the docs."""

import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).parents[1]


class Cost(NamedTuple):
    """Wall seconds, and the peak megabytes of the largest process and of all together."""

    seconds: float
    largest: float
    together: float


def playtest(*words: object, environment: dict[str, str] | None = None) -> Cost:
    command = [str(Path(sys.executable).with_name("playtest")), *map(str, words)]
    started, largest, together = time.perf_counter(), 0, 0
    process = psutil.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        try:
            sizes = [each.memory_info().rss for each in [process, *process.children(True)]]
            largest, together = max(largest, *sizes), max(together, sum(sizes))
        except psutil.Error:
            pass
        try:
            status = process.wait(0.1)
            break
        except psutil.TimeoutExpired:
            continue
    if status not in (0, 1):
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - started, largest / 1e6, together / 1e6)


@contextlib.contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def median(measure: Callable[[], float], times: int = 3) -> float:
    return statistics.median(measure() for _ in range(times))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
