"""How often `advise` finds a planted fault. Run: python -m benchmarks.advice [PART[:N,N] ...]

The parts are tuning, held-out, sound-tuning and sound; `planted` only checks that a fault is there.
"""

import sys
import time
from pathlib import Path
from typing import Any

import sim
from benchmarks.measure import row
from benchmarks.planted.faults import HELD_OUT, NO_LIMIT, SOUND, SOUND_FOR_TUNING, TUNING, Fault
from sim.study.conditions import Condition

# A suggestion is judged on games that `advise` has never played.
SEED, RUNS, PUBLISHED_RUNS = 77, 2000, 400


def is_gone(fault: Fault, settings: dict[str, Any]) -> bool:
    published = sim.design(fault.game).__module__.startswith("designs.published")
    runs = PUBLISHED_RUNS if published else RUNS
    study = sim.run(fault.game, params=settings, n=runs, seed=SEED, limit=fault.limit)
    return Condition.parse(fault.gone).is_met(study)


def title(fault: Fault) -> list[str]:
    return [
        Path(fault.game).stem,
        ", ".join(f"{k}={v}" for k, v in fault.planted.items()),
        fault.kind,
    ]


def advised(game: str, **options: Any) -> tuple[dict[str, Any], str]:
    began = time.monotonic()
    advice = sim.advise(game, **options)
    seconds = f"{time.monotonic() - began:.0f} s"
    print(advice, advice.command, sep="\n", end="\n\n", file=sys.stderr)
    return advice.to_json(), seconds


def measure(fault: Fault) -> bool:
    found, seconds = advised(fault.game, params=fault.planted, limit=fault.limit)
    problems = [problem for problem in found["problems"] if problem["kind"] == fault.kind]
    named = any(fault.cause in cause for problem in problems for cause in problem["causes"])
    helping = [each for each in found["suggestions"] if fault.kind in each["fixes"] + each["eases"]]
    removing = (
        each["changes"]
        for each in helping
        if (
            is_gone(fault, fault.planted | each["changes"])
            if fault.gone
            else fault.kind in each["fixes"]
        )
    )
    changes = ", ".join(f"{name}={value}" for name, value in next(removing, {}).items())
    row(*title(fault), "yes" if named else "no", changes or "no", seconds)
    return named and bool(changes)


def is_left_alone(game: str) -> bool:
    found, seconds = advised(game, limit=NO_LIMIT)
    row(
        Path(game).stem,
        "; ".join(each["evidence"] for each in found["problems"]) or "none",
        seconds,
    )
    return not found["problems"]


def is_planted(fault: Fault) -> bool:
    before, after = (not fault.gone or is_gone(fault, each) for each in ({}, fault.planted))
    row(
        *title(fault),
        f"sound without it: {before}",
        f"there with it: {not after or not fault.gone}",
    )
    return before and (not after or not fault.gone)


PARTS: dict[str, tuple[Any, list[Any]]] = {
    "tuning": (measure, TUNING),
    "held-out": (measure, HELD_OUT),
    "sound": (is_left_alone, SOUND),
    "sound-tuning": (is_left_alone, SOUND_FOR_TUNING),
    "planted": (is_planted, TUNING + HELD_OUT),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or ["held-out", "sound"]:
        name, _, numbers = part.partition(":")
        test, cases = PARTS[name]
        cases = [cases[int(number) - 1] for number in numbers.split(",")] if numbers else cases
        row(name, f"{sum(map(test, cases))} of {len(cases)}")
