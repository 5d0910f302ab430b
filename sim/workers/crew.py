"""Shares games out among the workers, and keeps each chunk as it comes."""

import contextlib
import importlib
import math
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from sim.engine.choice import COMPILE
from sim.errors import InputError
from sim.notices import notify, progress_bar
from sim.workers import experiments, worker
from sim.workers.compiling import Compilers
from sim.workers.forecast import Forecast, Job
from sim.workers.pool import ClusterPool, Pool, WorkerLost

MOST_IN_CHUNK, MOST_LOSSES = 30_000, 4
# Beside the wait for so many games, starting the workers again is nothing.
MANY_GAMES = 1_000_000
# A chunk that is this late is held up by one long game.
LATE_SECONDS = 1.5

# These last as long as the process, so that a notebook's short commands add up.
_compilers, _spent_in_python = Compilers(), defaultdict[str, float](float)


class _Task(NamedTuple):
    job: Job
    first: int
    end: int
    uncompiled: str
    due: float


class Crew:
    """One command's workers. `imports` are modules to load while they play."""

    def __init__(self, pool: Pool, engine: str, imports: Sequence[str] = ()) -> None:
        # Each machine of a cluster has a cache of its own, and its games cannot be called back.
        on_cluster = engine == "auto" and isinstance(pool, ClusterPool)
        self.pool, self.engine = pool, COMPILE if on_cluster else engine
        self._forecast = Forecast(pool.size, _spent_in_python)
        self._told: set[str] = set()
        self._tried: set[str] = set()
        self._compiled: set[Job] = set()
        self._long_waits: defaultdict[str, float] = defaultdict(float)
        self._losses = 0
        self._imports = deque(imports)

    def expect(self, design: type, games: int) -> None:
        """From a command that plays in many steps: about how many games they come to."""
        self._forecast.to_come[design] = games

    def compile_soon(
        self, parcel: bytes, seed: int, within: float = math.inf
    ) -> Callable[[], bool]:
        """Start on any machine code that is wanting. Gives a test of whether that is under way."""
        [code] = self.ask("Playing", experiments.uncompiled, parcel, self.engine, seed)
        is_quick = code and code.seconds < within
        if is_quick and code.key not in _compilers.running() | _compilers.done:
            _compilers.start(code.key, parcel, seed)
        return lambda: bool(code) and code.key in _compilers.running()

    def complete(self, jobs: Sequence[Job], title: str) -> None:
        queue = deque((job, *span) for job in jobs for span in job.rows.missing())
        games = sum(end - first for _, first, end in queue)
        with progress_bar(title, games) as advance:
            self._work_through(queue, advance)
        for job in jobs:
            task = worker.engine_for, job.variant.parcel, self.engine, job.seed
            job.engine = job.engine or self.ask(title, *task)
        self.make_room(games)

    def make_room(self, games: int) -> None:
        """Idle workers give up their memory to the figures of very many games."""
        if games >= MANY_GAMES and not isinstance(self.pool, ClusterPool):
            self.pool.close()

    def ask(self, title: str, task: Callable[..., Any], *arguments: Any) -> Any:
        """One task's answer."""
        with progress_bar(title, None) as advance, self.pending() as pending:
            while True:
                pending[future := self.pool.submit(task, *arguments)] = None
                while not self.pool.finished([future]):
                    advance(0)
                if (answer := self.answer(future)) is not None:
                    return answer

    def tell(self, notice: str) -> None:
        if notice and notice not in self._told:
            self._told.add(notice)
            notify(notice)

    def _work_through(self, queue: deque[Any], advance: Callable[[int], None]) -> None:
        started, lead = time.monotonic(), Counter[Job]()
        with self.pending() as pending:
            while queue or pending:
                # A chunk is what an interruption can cost: a twentieth of the time so far.
                seconds = min(max((time.monotonic() - started) / 20, 0.4), 20)
                self._recall_late_games(queue, pending)
                players = max(self.pool.size - self._compile_if_sooner(queue, pending), 1)
                self._hand_out(queue, pending, seconds, players)
                advance(0)
                while self._imports and not any(future.done() for future in pending):
                    importlib.import_module(self._imports.popleft())
                for future in self.pool.finished(list(pending)):
                    job, first, end, *_ = pending.pop(future)
                    chunk = self.answer(future)
                    played = chunk.games if chunk else 0
                    if first + played < end:
                        queue.appendleft((job, first + played, end))
                    if chunk:
                        self._forecast.hear(job, chunk)
                    if played:
                        self._hand_out(queue, pending, seconds, players)
                        job.rows.add(chunk.columns)
                        lead[job] += played - 2 * chunk.in_python
                        job.engine = "native" if lead[job] > 0 else "python"
                        self._tell_if_long(job, chunk, queue, pending)
                        advance(played)

    def _hand_out(
        self, queue: deque[Any], pending: dict[Any, _Task], seconds: float, players: int
    ) -> None:
        while queue and len(pending) < players:
            job, first, end = queue.popleft()
            sharers = 1 if len(queue) >= self.pool.size - 1 else self.pool.size
            size = min(-(-(end - first) // sharers), MOST_IN_CHUNK)
            if first + size < end:
                queue.append((job, first + size, end))
            engine, known = self._engine_for(job)
            task = job.variant.parcel, engine, job.seed, job.pace, first, size, seconds, known
            due = time.monotonic() + 2 * seconds
            pending[self.pool.submit(worker.play, *task)] = _Task(
                job, first, first + size, known, due
            )

    def _engine_for(self, job: Job) -> tuple[str, str]:
        """With the key of its code, if Python is expected to play while that is uncompiled."""
        own, likely = (self._forecast.uncompiled(job, guess) for guess in (False, True))
        if job in self._compiled or (own and own.key in _compilers.done):
            # Not `auto`: where no cache can be written, each worker must compile it for itself.
            self._compiled.add(job)
            return COMPILE, ""
        return self.engine, likely.key if likely and likely.key not in _compilers.done else ""

    def _compile_if_sooner(self, queue: deque[Any], pending: dict[Any, _Task]) -> int:
        """Returns how many compilations the games are better off leaving a processor to."""
        waits, running, needed = (
            self._forecast.waits(_left(queue, pending)),
            _compilers.running(),
            0,
        )
        for key, (job, wait) in waits.items():
            code = self._forecast.uncompiled(job)
            assert code
            new = key not in running and key not in self._tried and key not in _compilers.done
            if new and self._forecast.is_worth_compiling(code, wait):
                if len(running) >= self.pool.size:
                    _compilers.stop(sparing=waits.keys())
                if len(running := _compilers.running()) < self.pool.size:
                    _compilers.start(key, job.variant.parcel, job.seed)
                    self._tried.add(key)
                    running.add(key)
            needed += key in running and wait > code.seconds
        return needed

    def _recall_late_games(self, queue: deque[Any], pending: dict[Any, _Task]) -> None:
        """A game that Python is slow to finish is a reason to compile, and then to start again."""
        now = time.monotonic()
        late = [
            task for task in pending.values() if task.uncompiled and now - task.due > LATE_SECONDS
        ]
        for task in late:
            self._forecast.overdue(task.job, now - task.due)
        if any(task.uncompiled in _compilers.done for task in late):
            self.pool.abandon(list(pending))
            queue.extendleft(task[:3] for task in pending.values())
            pending.clear()

    def _tell_if_long(
        self, job: Job, chunk: worker.Chunk, queue: deque[Any], pending: dict[Any, _Task]
    ) -> None:
        if chunk.notice and chunk.notice not in self._told:
            self._long_waits[chunk.notice] += chunk.seconds
            alike = [
                one for one in _left(queue, pending) if one[0].variant.design is job.variant.design
            ]
            seconds = self._long_waits[chunk.notice] + sum(
                self._forecast.seconds(*one) for one in alike
            )
            if seconds / self.pool.size > worker.LONG_SECONDS:
                self.tell(chunk.notice)

    def answer(self, future: Any) -> Any:
        """None if the worker was lost, and the task should be given again."""
        try:
            answer, self._losses = self.pool.answer(future), 0
        except WorkerLost:
            self._losses += 1
            if self._losses > MOST_LOSSES * self.pool.size:
                raise InputError(
                    "The workers keep dying. Check the memory that is free, or try --engine python."
                ) from None
            self.tell("A worker was lost; its games are being played again.")
            return None
        return answer

    @contextlib.contextmanager
    def pending(self) -> Iterator[dict[Any, Any]]:
        pending: dict[Any, Any] = {}
        try:
            yield pending
        finally:
            self.pool.abandon(list(pending))


def _left(queue: deque[Any], pending: dict[Any, _Task]) -> list[tuple[Job, int]]:
    return [(job, end - first) for job, first, end, *_ in (*queue, *pending.values())]
