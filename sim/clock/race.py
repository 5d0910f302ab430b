"""A race on SimPy: each seat is a process, which the timer or a rival's call can interrupt."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

import simpy


def run_race(
    seats: Sequence[int],
    timer: int,
    propose: Callable[[int], int | None],
    commit: Callable[[int, int], int],
) -> int:
    """Run a race and return how many milliseconds it lasted.

    `propose` gives the time that a seat's next move will take, or None if it has none. `commit`
    lands that move and returns the seats that now rest, as bits.
    """
    clock = simpy.Environment()
    ended = 0

    def racer(seat: int) -> Generator[Any, Any, None]:
        nonlocal ended
        try:
            while (duration := propose(seat)) is not None:
                yield clock.timeout(duration)
                ended = int(clock.now)
                resting = commit(seat, ended)
                stop([rival for rival in seats if resting >> rival & 1 and rival != seat])
                if resting >> seat & 1:
                    return
        except simpy.Interrupt:
            pass

    def stop(chosen: Sequence[int]) -> None:
        for seat in chosen:
            if racers[seat].is_alive:
                racers[seat].interrupt()

    def sandglass() -> Generator[Any, Any, None]:
        nonlocal ended
        # Half a millisecond late, so that a move that lands exactly on time still counts.
        yield clock.timeout(timer + 0.5)
        if any(process.is_alive for process in racers.values()):
            ended = timer
            stop(seats)

    racers = {seat: clock.process(racer(seat)) for seat in seats}
    clock.process(sandglass())
    clock.run()
    return ended
