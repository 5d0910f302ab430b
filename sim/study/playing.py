"""Shares games out among the workers, and keeps each chunk as it comes."""

import contextlib
import shlex
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from sim.clock.pace import Pace
from sim.engine.native.source import Reach
from sim.errors import InputError
from sim.rules.parameters import spell
from sim.rules.prompt import DEFAULT_MINUTES, Prompt
from sim.study import worker
from sim.study.folder import claimed
from sim.study.notices import notify, progress_bar
from sim.study.options import Options
from sim.study.pool import Pool, WorkerLost, pool_for
from sim.study.result import Result
from sim.study.rows import Rows, labels_of
from sim.study.study import Study
from sim.study.variant import Variant

MOST_IN_CHUNK, MOST_IN_MEMORY, MOST_LOSSES = 100_000, 1_000_000, 4
Made = TypeVar("Made", bound=Result)


@dataclass
class Order:
    """Games to play. What is None comes from the command's options."""

    variant: Variant
    n: int | None = None
    seed: int | None = None
    pace: Pace | None = None
    prompt: Prompt | None = None


class Session:
    """One command's access to the workers and to its `--out` folder."""

    def __init__(self, options: Options, pool: Pool, command: str) -> None:
        self.options, self.pool, self.command = options, pool, command
        self.folder = Path(options.out) if options.out else None
        self._told: set[str] = set()
        self._losses = 0

    def play(self, orders: Sequence[Order | Variant], title: str = "Playing") -> list[Study]:
        studies = [self._study(o if isinstance(o, Order) else Order(o)) for o in orders]
        # Two orders for the same games must not both write them.
        owners: dict[str, Study] = {}
        for study in sorted(studies, key=lambda study: -study.runs):
            owners.setdefault(study.key, study)
        queue = deque((s, *span) for s in owners.values() for span in s.stored.missing())
        with progress_bar(title, sum(end - first for _, first, end in queue)) as advance:
            self._work_through(queue, advance)
        for study in [study for study in owners.values() if not study.facts["engine"]]:
            task = study.variant.parcel, self.options.engine, study.seed
            study.facts["engine"] = self.ask(title, worker.engine_for, *task)
        for study in studies:
            study.share(owners[study.key])
        return studies

    def ask(self, title: str, task: Callable[..., Any], *arguments: Any) -> Any:
        """One task's answer."""
        with progress_bar(title, None) as advance, self._pending() as pending:
            while True:
                pending[future := self.pool.submit(task, *arguments)] = None
                while not self.pool.finished([future]):
                    advance(0)
                if (answer := self._answer(future)) is not None:
                    return answer

    def tell(self, notice: str) -> None:
        if notice and notice not in self._told:
            self._told.add(notice)
            notify(notice)

    def deliver(self, result: Made) -> Made:
        """Store the result and its report, if `--out` asks for that."""
        result.command = self.command
        if self.folder:
            result.store(self.folder)
        return result

    def _study(self, order: Order) -> Study:
        variant, options = order.variant, self.options
        seed = options.seed if order.seed is None else order.seed
        pace, runs = order.pace or options.pace, order.n or options.n
        key = Reach().add((variant.digest, seed, asdict(pace))).digest
        asked = (order.prompt or variant.design.prompt).minutes
        limit = options.limit or asked or DEFAULT_MINUTES
        facts = variant.facts() | {"key": key, "runs": runs, "seed": seed, "pace": asdict(pace)}
        stated = "option" if options.limit else "prompt" if asked else "default"
        facts |= {"limit": float(limit), "limit_from": stated, "engine": ""}
        spill = tempfile.TemporaryDirectory() if runs > MOST_IN_MEMORY and not self.folder else None
        home = Path(spill.name) if spill else self.folder and self.folder / "rows" / key
        study = Study(facts, Rows(runs, labels_of(facts), home))
        study.attach(variant, self._films(variant, seed, pace), spill)
        return study

    def _films(self, variant: Variant, seed: int, pace: Pace) -> Callable[[int], Any]:
        options = self.options

        def film(number: int) -> Any:
            with pool_for(options.workers, options.scheduler) as pool:
                task = worker.watch, variant.parcel, options.engine, seed, pace, number
                return Session(options, pool, "").ask("Replaying", *task)

        return film

    def _work_through(self, queue: deque[Any], advance: Callable[[int], None]) -> None:
        started = time.monotonic()
        with self._pending() as pending:
            while queue or pending:
                # A chunk is what an interruption can cost: a twentieth of the time so far.
                seconds = min(max((time.monotonic() - started) / 20, 0.4), 20)
                self._hand_out(queue, pending, seconds)
                advance(0)
                for future in self.pool.finished(list(pending)):
                    study, first, end = pending.pop(future)
                    chunk = self._answer(future)
                    played = len(chunk.columns["game"]) if chunk else 0
                    if first + played < end:
                        queue.appendleft((study, first + played, end))
                    if chunk:
                        self._hand_out(queue, pending, seconds)
                        study.receive(chunk.columns, chunk.engine)
                        self.tell(chunk.notice)
                        advance(played)

    def _hand_out(self, queue: deque[Any], pending: dict[Any, Any], seconds: float) -> None:
        while queue and len(pending) < self.pool.size:
            study, first, end = queue.popleft()
            sharers = 1 if len(queue) >= self.pool.size - 1 else self.pool.size
            size = min(-(-(end - first) // sharers), MOST_IN_CHUNK)
            if first + size < end:
                queue.append((study, first + size, end))
            task = study.variant.parcel, self.options.engine, study.seed, study.pace
            future = self.pool.submit(worker.play, *task, first, size, seconds)
            pending[future] = study, first, first + size

    def _answer(self, future: Any) -> Any:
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
    def _pending(self) -> Iterator[dict[Any, Any]]:
        pending: dict[Any, Any] = {}
        try:
            yield pending
        finally:
            self.pool.abandon(list(pending))


@contextlib.contextmanager
def session(
    kind: str, variants: Sequence[Variant], options: Options, *flags: str, defining: Any = ()
) -> Iterator[Session]:
    """`flags` are the command's own. `defining` is what else tells this study from another."""
    command = command_for(kind, variants, options, flags)
    parts = kind, [v.digest for v in variants], options.seed, asdict(options.pace), defining
    with contextlib.ExitStack() as stack:
        if options.out:
            stack.enter_context(
                claimed(Path(options.out), kind, Reach().add(parts).digest, command)
            )
        yield Session(
            options, stack.enter_context(pool_for(options.workers, options.scheduler)), command
        )


def command_for(
    kind: str, variants: Sequence[Variant], options: Options, flags: Sequence[str]
) -> str:
    """The command line that makes the same result again."""
    words = ["playtest", kind]
    for variant in variants:
        _, colon, own = variant.label.partition(":")
        words.append((variant.source or f"{variant.design.name}.py") + colon + own)
    words += [*flags, "-n", str(options.n), "--seed", str(options.seed)]
    for name, value in options.params.items():
        words += ["--set", f"{name}={spell(value)}"]
    if options.bots and variants:
        labels = [bot.label for bot in variants[0].bots]
        words += ["--bots", labels[0] if len(set(labels)) == 1 else ",".join(labels)]
    words += ["--limit", f"{options.limit:g}"] if options.limit else []
    words += ["--pace", options.pace_name] if options.pace != Pace() else []
    return shlex.join(words)
