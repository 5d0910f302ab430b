"""Which column says how many copies of a card there are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sim.errors import InputError
from sim.rules.decks.finding import NONE, Ambiguous
from sim.rules.decks.headings import AMOUNTS, NUMBERS, is_count, is_id, key_of, mentions_count
from sim.rules.files import Row

# More copies than this of one card are rare, and an amount of money is not.
MANY = 30
_TIMES = re.compile(r"[x×]\s*(?=\d+$)|(?<=\d)\s*(x|×|cards?|copies|copy)$", re.IGNORECASE)


def copies_in(row: Row, column: str) -> int:
    """An empty cell is one card, and `x3` is three."""
    typed = _TIMES.sub("", row.cells.get(column, ""))
    if typed and not re.search(r"\d", typed) or typed.startswith(("=", "#")):
        raise row.problem(
            f"{column} must be a number, not {typed!r}. Write how many there are, or 0 for none."
        )
    return replace(row, cells={column: typed}).integer(column, 1, low=0)


def stated_copies(row: Row, column: str) -> int | None:
    try:
        return copies_in(row, column) if row.cells.get(column) else None
    except InputError:
        return None


def plain_count_column(titles: Mapping[str, str], rows: Sequence[Row]) -> str:
    """The one whose heading can mean nothing else. `titles` are the headings as typed."""
    if "copies" in titles:
        return "copies"
    found = [column for column, title in titles.items() if is_count(title)]
    found = [column for column in found if _counts(rows, column)] or found
    if len({tuple(row.cells[column] for row in rows) for column in found}) > 1:
        raise _doubt(rows, [titles[column] for column in found], "could each be", [])
    return found[0] if found else ""


def refuse_a_tally(column: str, title: str, rows: Sequence[Row]) -> None:
    values = _counts(rows, column)
    if key_of(title) == "count" and len(values) > 4 and values == list(range(1, len(rows) + 1)):
        raise _doubt(rows, [title], "numbers the rows, but is named like", [NONE])


def possible_count_columns(titles: Mapping[str, str]) -> list[str]:
    either = NUMBERS | AMOUNTS
    return [c for c, title in titles.items() if key_of(title) in either or mentions_count(title)]


def likely_count_column(titles: Mapping[str, str], rows: Sequence[Row], name: str) -> str:
    """Of columns such as `Number` and `Amount`, the one whose values are those of a count."""
    verdicts = {c: _is_a_count(c, titles, rows, name) for c in possible_count_columns(titles)}
    found = [column for column, verdict in verdicts.items() if verdict is not False]
    if len(found) > 1 or (found and not verdicts[found[0]]):
        raise _doubt(rows, [titles[column] for column in found], "may or may not be", [NONE])
    return found[0] if found else ""


def _is_a_count(
    column: str, titles: Mapping[str, str], rows: Sequence[Row], name: str
) -> bool | None:
    """None if it could be either."""
    values, typed = _counts(rows, column), [row.cells[column] for row in rows]
    if not values or 2 * len(values) < sum(map(bool, typed)):
        return False
    if mentions_count(titles[column]):
        return None
    if key_of(titles[column]) in NUMBERS and _are_ids(values, typed):
        return False
    others = [c for c, title in titles.items() if c != column and not is_id(title)]
    alike = len({tuple(row.cells[c] for c in others) for row in rows}) < len(rows)
    is_in_names = name and all(row.cells[column] in row.cells[name] for row in rows)
    if is_in_names or min(values) > MANY or (alike and not name) or "-" in "".join(typed):
        return False
    is_usual = max(values) <= MANY and 3 * sum(map(bool, values)) > 2 * len(rows)
    repeats = key_of(titles[column]) in AMOUNTS or len(set(values)) < len(values)
    return True if name and is_usual and repeats and not alike else None


def _are_ids(values: list[int], typed: list[str]) -> bool:
    """They rise, or are a run in any order, or count up again in each suit, or are like 007."""
    steps = [after - before for before, after in zip(values, values[1:])]
    distinct = len(set(values)) == len(values)
    is_a_run = len(values) > 3 and max(values) - min(values) < 1.5 * len(values)
    return (
        all(step > 0 for step in steps)
        or (distinct and (is_a_run or len(values) > 7 or max(values) > MANY))
        or (len(steps) > 3 and steps.count(1) >= 0.6 * len(steps))
        or any(re.fullmatch(r"0\d+", cell) for cell in typed)
    )


def _counts(rows: Sequence[Row], column: str) -> list[int]:
    return [count for row in rows if (count := stated_copies(row, column)) is not None]


def _doubt(rows: Sequence[Row], titles: list[str], verb: str, more: list[str]) -> Ambiguous:
    doubt = f"In {rows[0].file}, {' and '.join(titles)} {verb} the number of copies."
    return Ambiguous(doubt, "copies", titles[:3] + more)
