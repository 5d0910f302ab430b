"""Paces by name, and pace files. A pace file is only data."""

import json
import math
import os
from dataclasses import asdict, fields, replace
from typing import Any

from sim.clock.pace import HANDLING, Pace
from sim.errors import InputError, unknown
from sim.rules.files import DataFile

FORMAT = 1
_TYPICAL = Pace()
PACES = {
    "quick": replace(_TYPICAL, name="quick", scale=0.6),
    "brisk": replace(_TYPICAL, name="brisk", scale=0.8),
    "typical": _TYPICAL,
    "relaxed": replace(_TYPICAL, name="relaxed", scale=1.3),
    "deliberate": replace(_TYPICAL, name="deliberate", scale=1.75),
    "screen": replace(_TYPICAL, name="screen", **dict.fromkeys(HANDLING, 0.0)),  # type: ignore[arg-type]
}


def find_pace(given: Any) -> Pace:
    """From a name, the path of a pace file, a `Pace`, or a calibration."""
    if isinstance(pace := getattr(given, "pace", given), Pace):
        return pace
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"A pace is a name or the path of a pace file, not {given!r}.")
    if given in PACES:
        return PACES[str(given)]
    if not os.path.exists(given) and not str(given).endswith(".json"):
        raise unknown("pace", str(given), PACES)
    path = os.path.join(given, "pace.json") if os.path.isdir(given) else given
    file = DataFile.open(path)
    try:
        stored = json.loads(file.text())
    except (json.JSONDecodeError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
        raise InputError(f"{given} is not a pace file. Make one with playtest calibrate.")
    if stored["format"] > FORMAT:
        raise InputError(f"{given} is from a newer playtest. Upgrade to open it.")
    return pace_from(stored.get("pace"), str(given))


def pace_from(stored: Any, where: str) -> Pace:
    if not isinstance(stored, dict):
        raise InputError(f"{where} holds no pace. Make one with playtest calibrate.")
    known = {field.name for field in fields(Pace)}
    least = {"scale": 1e-3, "doubt": 1, "talk_doubt": 1, "open_from": 1.01, "forced_move": 1e-3}
    least["open_move"] = least["forced_move"]
    for name, value in stored.items():
        if name not in known:
            raise unknown(f"entry in {where}", name, known)
        number = isinstance(value, int | float) and math.isfinite(value)
        low, high = least.get(name, 0), 3 if name.endswith(("spread", "deepening")) else 1e6
        if name != "name" and not (number and low <= value <= high):
            raise InputError(f"{where}: {name} must be a number from {low} to {high:,.0f}.")
    return Pace(**stored)


def pace_file(pace: Pace) -> str:
    return json.dumps({"format": FORMAT, "pace": asdict(pace)}, indent=2) + "\n"
