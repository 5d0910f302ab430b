"""A game's length, as people type it."""

import re
from dataclasses import replace
from typing import NamedTuple

from sim.errors import InputError
from sim.rules.files import Row
from sim.storage.logs.play import LONGEST_MINUTES

_NUMBER = r"\d+(?:[.,]\d+)?"
_UNITS = re.compile(
    rf"(?:(?P<h>{_NUMBER}) ?(?:h|hrs?|hours?|std)\.?,? ?(?:and )?)?"
    rf"(?:(?P<m>{_NUMBER}) ?(?:(?:m|mn|mins?|minutes?|minuten|minutos|')\.?,? ?(?:and )?|$))?"
    rf"(?:(?P<s>{_NUMBER}) ?(?:s|secs?|seconds?|sek|\"|''|$)\.?)?"
)
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d)([.,]\d+)? ?(mins?|h|hrs?)?")
_UNTIMED = re.compile(r"[-–—?/]*|n/?a|none|null|nan|unknown|untimed|not timed|dnf|tbd")
HOURS, MINUTES, SECONDS = 60.0, 1.0, 1 / 60


class Length(NamedTuple):
    """0 minutes if it was not timed. `or_minutes` is a clock's other reading."""

    minutes: float
    or_minutes: float = 0.0


def length_of(row: Row, column: str, unit: float = MINUTES) -> Length:
    """`unit` is what the column's heading says that a bare number is."""
    typed = row.cells[column].casefold().translate({0x2019: "'", 0x2032: "'", 0x2033: '"'})
    typed = re.sub(r"^(~|≈|about|approx\.?|ca?\.|pt(?=\d)|') ?", "", " ".join(typed.split()))
    if _UNTIMED.fullmatch(typed):
        return Length(0)
    if len(typed) > 40:
        raise InputError(f"{typed[:40]!r}… is no length.")
    if clock := _CLOCK.fullmatch(typed):
        length = _on_a_clock(clock, unit)
    elif re.fullmatch(r"[\d.,+-]*\d(e[+-]?\d+)?", typed) and not re.search(r"\d-", typed):
        length = Length(unit * replace(row, cells={column: typed}).number(column))
    elif (found := _UNITS.fullmatch(typed)) and re.search("[a-z'\"]", typed):
        parts = (float((found[part] or "0").replace(",", ".")) for part in "hms")
        length = Length(sum(part * worth for part, worth in zip(parts, (HOURS, MINUTES, SECONDS))))
    else:
        raise InputError(f"cannot read {typed!r} as a length. Write 12, 12.5, 12:30 or 1h05.")
    if length.minutes < 0 or min(filter(None, length), default=0) > LONGEST_MINUTES:
        raise InputError(f"{typed!r} is no game's length. Mend it, or leave the cell empty.")
    return length


def _on_a_clock(clock: re.Match[str], unit: float) -> Length:
    hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
    fraction = float((clock[4] or "0").replace(",", "."))
    plain = (3600 * hours + 60 * minutes + seconds + fraction) / 60
    if clock[1] is not None:
        # A spreadsheet takes 2:30 for hours, and shows 2:30:00.
        return Length(plain, 0 if seconds or fraction else plain / 60)
    if clock[4] or (clock[5] or "").startswith("m"):
        return Length(plain)
    return Length(60 * plain) if clock[5] or unit == HOURS else Length(plain, 60 * plain)


def time_of_day(typed: str) -> float | None:
    """Minutes since midnight, from 19:30, 7:30 pm or a date and a time."""
    found = re.search(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap])?", typed.casefold())
    if not found:
        return None
    hours = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    return 60 * hours + int(found[2]) + int(found[3] or 0) / 60
