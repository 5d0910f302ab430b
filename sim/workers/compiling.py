"""Compiles a design in a process of its own, so that no game and no command waits for it."""

import atexit
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Collection

from sim.engine import watchdog
from sim.workers import worker
from sim.workers.pool import ENVIRONMENT


class Compilers:
    """The compilations under way, by the key of the code. In a notebook they outlive a command."""

    def __init__(self) -> None:
        self.done: set[str] = set()
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        atexit.register(self.stop)

    def running(self) -> set[str]:
        for key, process in list(self._running.items()):
            if process.poll() is not None:
                del self._running[key]
                if process.returncode == 0:
                    self.done.add(key)
        return set(self._running)

    def start(self, key: str, parcel: bytes, seed: int) -> None:
        with tempfile.TemporaryFile() as task:
            pickle.dump((parcel, seed), task)
            task.seek(0)
            # A mistake in the design is for the workers, who meet it too, to report.
            self._running[key] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(os.getpid())],
                stdin=task,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            )

    def stop(self, sparing: Collection[str] = ()) -> None:
        for key in self._running.keys() - sparing:
            process = self._running.pop(key)
            process.kill()
            process.wait()


if __name__ == "__main__":
    watchdog.serve(int(sys.argv[1]))
    watchdog.guard(os.devnull, watchdog.patience())
    worker.compile_for(*pickle.load(sys.stdin.buffer))
