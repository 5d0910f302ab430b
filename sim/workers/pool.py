"""Where games are played: one persistent pool of spawned processes, or a Dask cluster."""

import contextlib
import multiprocessing
import os
import signal
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Collection, Iterator
from concurrent import futures
from pathlib import Path
from typing import Any

import loky
from loky.process_executor import BrokenProcessPool

from sim.collecting import collect_seldom
from sim.engine import watchdog
from sim.errors import DesignError, InputError
from sim.rules import limits
from sim.rules.console import spell_out_what_cannot_be_shown
from sim.workers.likeness import own_build, refusal, require_like_workers

IDLE_SECONDS = 1800
# Windows can wait on only so many processes at once.
MOST_WORKERS = 60 if os.name == "nt" else limits.WORKERS
# There is a worker for each core, and each library's threads would slow a worker's start.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Compiling alone takes more memory than loky would put down to a leak.
ENVIRONMENT = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"}
# So that a loop over a set of words plays the same game every time.
ENVIRONMENT |= {"PYTHONHASHSEED": "0"}


class WorkerLost(Exception):
    """A worker died before it answered. The task can be given again."""


def _greet(owner: int) -> None:
    # Ctrl-C is the parent's to handle, and standard output is for results.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # First, since a stream that was opened on a file cannot be changed once it leads to a pipe.
    spell_out_what_cannot_be_shown()
    with contextlib.suppress(OSError):  # under pythonw.exe, as in IDLE, there are no streams
        os.dup2(2, 1)
    collect_seldom()
    watchdog.serve(owner)


def _guarded(
    folder: str, note: str, patience: float, task: Callable[..., Any], arguments: Any
) -> Any:
    os.chdir(folder)
    watchdog.guard(note, patience)
    return task(*arguments)


class LocalPool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._executor: Any = None
        self._note = Path(tempfile.gettempdir(), f"playtest-stuck-{uuid.uuid4().hex}")

    def submit(self, task: Callable[..., Any], *arguments: Any, patience: float = 0) -> Any:
        job = (
            _guarded,
            os.getcwd(),
            str(self._note),
            patience or watchdog.patience(),
            task,
            arguments,
        )
        if self._executor:
            with contextlib.suppress(BrokenProcessPool):
                return self._executor.submit(*job)
            self._raise_if_stuck()
        self._executor = loky.ProcessPoolExecutor(
            self.size,
            timeout=IDLE_SECONDS,
            initializer=_greet,
            initargs=(os.getpid(),),
            env=ENVIRONMENT,
        )
        return self._executor.submit(*job)

    def finished(self, pending: Collection[Any]) -> Collection[Any]:
        return futures.wait(pending, 0.25, futures.FIRST_COMPLETED).done

    def answer(self, future: Any) -> Any:
        try:
            return future.result()
        except BrokenProcessPool:
            self._raise_if_stuck()
            raise WorkerLost from None
        except InputError as error:
            raise error from None

    def abandon(self, pending: Collection[Any]) -> None:
        """Machine code cannot be interrupted, so work in hand ends with its process."""
        if self._executor and not all(future.done() for future in pending):
            self.close()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
        self._executor = None
        self._note.unlink(missing_ok=True)

    def _raise_if_stuck(self) -> None:
        if self._note.exists():
            message = self._note.read_text(encoding="utf-8")
            self.close()
            raise DesignError(message) from None


_relays = threading.local()


def _relay(
    build: tuple[str, str], patience: float, task: Callable[..., Any], arguments: Any
) -> Any:
    """On a Dask worker: play in a child process, since only a process can be stopped."""
    if error := refusal("A Dask worker that joined later", own_build(), build):
        return error
    if not hasattr(_relays, "pool"):
        multiprocessing.current_process().daemon = False
        _relays.pool = LocalPool(1)
    try:
        return _relays.pool.answer(_relays.pool.submit(task, *arguments, patience=patience))
    except (InputError, WorkerLost) as error:
        return error


class ClusterPool:
    def __init__(self, client: Any) -> None:
        require_like_workers(client)
        self.client = client
        self.size = max(sum(client.nthreads().values()), 1)

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Any:
        self._require_scheduler()
        return self.client.submit(
            _relay, own_build(), watchdog.patience(), task, arguments, pure=False
        )

    def finished(self, pending: Collection[Any]) -> Collection[Any]:
        for _ in range(25):
            self._require_scheduler()
            if done := [future for future in pending if future.done()]:
                return done
            time.sleep(0.01)
        return []

    def _require_scheduler(self) -> None:
        if self.client.status != "running":
            raise InputError("The Dask scheduler has gone. Start it, and run the command again.")

    def answer(self, future: Any) -> Any:
        import distributed

        try:
            answer = future.result()
        except (distributed.KilledWorker, futures.CancelledError):
            raise WorkerLost from None
        except RuntimeError as error:
            if "deserialization of the task graph" not in str(error):
                raise
            raise InputError(
                "The Dask scheduler cannot read playtest's tasks. Install this playtest on its "
                "machine too, and start it again."
            ) from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def abandon(self, pending: Collection[Any]) -> None:
        with contextlib.suppress(Exception):
            self.client.cancel(list(pending))


Pool = LocalPool | ClusterPool
_local = LocalPool(0)


@contextlib.contextmanager
def pool_for(workers: int | None, scheduler: Any) -> Iterator[Pool]:
    """`scheduler` is a Dask `Client`, the address of a scheduler, or None for this machine."""
    if scheduler is None:
        if (size := min(workers or loky.cpu_count(), MOST_WORKERS)) != _local.size:
            _local.close()
            _local.size = size
        yield _local
    elif isinstance(scheduler, str):
        with _connect(scheduler) as client:
            yield ClusterPool(client)
    else:
        yield ClusterPool(scheduler)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            'A scheduler needs Dask. In the checkout, run: pip install ".[cluster]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}. Check the address.") from None
    try:
        client.wait_for_workers(1, timeout=30)
    except TimeoutError:
        client.close()
        raise InputError(f"The scheduler has no workers. Run: dask worker {address}") from None
    return client
