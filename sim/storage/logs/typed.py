"""The plays in a spreadsheet: one that was typed, or an app's plays as a table."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sim.errors import InputError
from sim.notices import notify
from sim.rules.decks.headings import is_number, key_of
from sim.rules.files import (
    HEADER_WITHIN,
    DataFile,
    Row,
    flaw_in,
    heading,
    lines_under,
    row_of,
    sheets_of,
)
from sim.rules.sheets.sheet import Sheet
from sim.storage.logs import headings
from sim.storage.logs.exports import is_yes, several_in_one
from sim.storage.logs.headings import BARE_TIME, UNIT_ALONE, column_for, length_rank, unit_of
from sim.storage.logs.lengths import HOURS, MINUTES, SECONDS, Length, length_of, time_of_day
from sim.storage.logs.play import Log, Play

_SUMMARY = re.compile(
    r"(grand |sub ?)?(totals?|sum|average|avg|mean|median|min|max|shortest|longest)"
    r"( (time|minutes|length|duration|plays|games))?:?"
)
_NUMBERED = re.compile(r"(?:game|play|playtest|test|session|match|no)?[ .#]*(\d{1,9})\.?")


class Columns(NamedTuple):
    """Where a table has each thing, or "". Without `length`, it has `start` and `end`."""

    titles: dict[str, str]
    length: str
    start: str
    end: str
    players: str
    turns: str
    seats: list[str]
    marks: list[str]
    # Such as the hours and the seconds on either side of the minutes.
    parts: list[str]


def from_table(file: DataFile, is_wanted: Callable[[str], bool]) -> Log:
    sheet, at = _header(file, is_wanted)
    keys = [heading(cell) for cell in sheet.lines[at][1]]
    keys = [key if key not in keys[:place] else "" for place, key in enumerate(keys)]
    titles = {key: title for key, title in zip(keys, sheet.lines[at][1]) if key}
    lines = lines_under(file, sheet, at)
    rows = [row_of(file, sheet, keys, line) for line in lines]
    columns = _columns(titles, rows)
    if [heading(cell) for cell in sheet.lines[at][1]].count(columns.length or "?") > 1:
        raise InputError(f"{file.name} has two columns named {columns.length}. Rename one.")
    games = _games(titles, rows, is_wanted)
    plays = [
        _play(row, columns, game, flaw_in(sheet, keys, line))
        for row, game, line in zip(rows, games, lines)
    ]
    if _is_their_sum(rows, plays):
        plays[-1] = plays[-1]._replace(problem="it adds up the rows above, and is not a game.")
    return Log.of(_one_a_play(plays, rows, column_for(headings.PLAY_IDS, titles)))


def _header(file: DataFile, is_wanted: Callable[[str], bool]) -> tuple[Sheet, int]:
    found = []
    for sheet in sheets_of(file):
        ranks = [_rank(cells, sheet) for _, cells in sheet.lines[:HEADER_WITHIN]]
        if any(ranks):
            found.append((max(ranks), sheet, ranks.index(max(ranks))))
    if not found:
        raise InputError(
            f"{file.name} has no header row with minutes. Give that name to the column of each "
            "game's length."
        )
    found = [each for each in found if not each[1].hidden] or found
    _, sheet, at = max(found, key=lambda each: (is_wanted(each[1].name), each[0]))
    if others := [other.name for _, other, _ in found if other.name != sheet.name]:
        notify(f"{file.name}: read the sheet {sheet.name}, not {', '.join(others)}.")
    return sheet, at


def _rank(cells: list[str], sheet: Sheet) -> float:
    titles = dict(zip(cells, cells))
    has_times = column_for(headings.STARTS, titles) and column_for(headings.ENDS, titles)
    # Under the wrong delimiter, "game;minutes" is one heading.
    whole = [cell for cell in cells if not (sheet.delimiter and re.search("[,;\t|]", cell))]
    rank = max([UNIT_ALONE if has_times else 0, *map(length_rank, whole)])
    # "Total minutes, 95" above the table is no header.
    return rank / 10 if any(map(is_number, cells)) else rank


def _columns(titles: dict[str, str], rows: list[Row]) -> Columns:
    start, end = column_for(headings.STARTS, titles), column_for(headings.ENDS, titles)
    ranks = {column: length_rank(title) for column, title in titles.items()}
    filled = [column for column in titles if ranks[column] and any(r.cells[column] for r in rows)]
    length = max(filled or titles, key=ranks.__getitem__)
    if start and end and (ranks[length] <= BARE_TIME or not filled):
        length = ""
    elif ranks[length] == BARE_TIME and _are_times_of_day([row.cells[length] for row in rows]):
        raise InputError(
            f"In {rows[0].file}, {titles[length]} could be the time of day. If it is each game's "
            "length, rename it minutes. If not, add a column with that name."
        )
    parts = []
    if length and unit_of(titles[length]) == MINUTES:
        alone = [column for column in filled if ranks[column] == UNIT_ALONE]
        parts = [column for column in alone if _is_a_part(column, length, titles, rows)]
    return Columns(
        titles,
        length,
        start,
        end,
        column_for(headings.PLAYERS, titles),
        column_for(headings.TURNS, titles),
        [column for column, title in titles.items() if headings.is_a_seat(title)],
        [column for name in headings.IGNORED if (column := column_for([name], titles))],
        parts,
    )


def _are_times_of_day(cells: list[str]) -> bool:
    times = [time_of_day(cell) for cell in cells if cell]
    return bool(times) and all(time is not None and 7 * 60 <= time < 24 * 60 for time in times)


def _is_a_part(column: str, minutes: str, titles: dict[str, str], rows: list[Row]) -> bool:
    """As opposed to the same length in another unit."""
    pairs = [(row.cells[column] or "0", row.cells[minutes] or "0") for row in rows]
    if not all(cell.isdecimal() and len(cell) < 3 for pair in pairs for cell in pair):
        return False
    smaller = {SECONDS: 0, HOURS: 1}[unit_of(titles[column])]
    return all(int(pair[smaller]) < 60 for pair in pairs)


def _games(titles: dict[str, str], rows: list[Row], is_wanted: Callable[[str], bool]) -> list[str]:
    """Each row's title, or nothing if the table is of one game."""
    cells = {column: [row.cells[column] for row in rows] for column in titles}
    named = [c for name in headings.GAMES if (c := column_for([name], titles))]
    ids = column_for(headings.GAME_IDS, titles)
    titled = [c for c in named if any(cells[c]) and not _is_a_tally(cells[c])]
    # Beside our own heading `minutes`, a name is as likely a tester's.
    titled += ["name"] * ("name" in titles and "minutes" not in titles and not named)
    full = [c for c in titles if 5 * sum(map(bool, cells[c])) >= 4 * len(rows) and not titled]
    worded = [c for c in full if not all(is_number(cell) for cell in cells[c] if cell)]
    for column in [*named, *titled, *[ids] * bool(ids), *worded]:
        if any(is_wanted(title) for title in set(cells[column]) if title):
            return cells[column]
    if titled:
        return cells[titled[0]]
    games = len(set(cells[ids])) if ids else 1
    numbers_the_plays = games == len(rows) and key_of(titles.get(ids, "")) == "gameid"
    return cells[ids] if games > 1 and not numbers_the_plays else [""] * len(rows)


def _is_a_tally(cells: list[str]) -> bool:
    """Whether a column numbers the plays, as 1, #2 or Game 3. "1830" twice is a title."""
    typed = [cell.casefold() for cell in cells if cell and not _SUMMARY.fullmatch(cell.casefold())]
    numbers = [int(found[1]) for cell in typed if (found := _NUMBERED.fullmatch(cell))]
    is_a_run = len(set(numbers)) == len(numbers) > 1 or max(numbers, default=0) < 200
    return len(numbers) == len(typed) and is_a_run


def _play(row: Row, columns: Columns, game: str, flaw: str) -> Play:
    play = Play(f"{row.file}, row {row.line}", 0, game)
    if flaw:
        return play._replace(problem=flaw)
    if any(is_yes(row.cells[column]) for column in columns.marks):
        return play
    first = next(filter(None, row.cells.values()), "").casefold()
    # Max may be a player, whose row is as full as any.
    if _SUMMARY.fullmatch(first) and (first != "max" or not all(row.cells.values())):
        return play._replace(game="", problem="it looks like a summary, not a game.")
    try:
        length = _length(row, columns)
        if not length.minutes:
            return play
        return play._replace(
            minutes=length.minutes,
            or_minutes=length.or_minutes,
            clock=row.cells[columns.length] if length.or_minutes else "",
            turns=_count(row, columns.turns),
            players=_players(row, columns),
            timed_choices=_count(row, "timed_choices"),
            problem=several_in_one(row.cells.get("quantity", "")),
        )
    except InputError as error:
        return play._replace(problem=str(error).removeprefix(f"{play.where}: "))


def _length(row: Row, columns: Columns) -> Length:
    if columns.parts:
        parts = [columns.length, *columns.parts]
        return Length(sum(row.number(c, 0) * unit_of(columns.titles[c]) for c in parts))
    if columns.length:
        return length_of(row, columns.length, unit_of(columns.titles[columns.length]))
    typed = row.cells[columns.start], row.cells[columns.end]
    start, end = map(time_of_day, typed)
    if not all(typed):
        return Length(0)
    if start is None or end is None:
        raise InputError(f"cannot read {typed[0]!r} and {typed[1]!r} as times. Write 19:30.")
    # Past midnight, or past one o'clock.
    return Length((end - start) % (12 * 60))


def _count(row: Row, column: str) -> int | None:
    return (
        row.integer(column, low=0) or None if re.search(r"\d", row.cells.get(column, "")) else None
    )


def _players(row: Row, columns: Columns) -> int | None:
    """A number, a list of names, or a column for each seat."""
    typed = row.cells.get(columns.players, "")
    if found := re.fullmatch(r"(\d{1,3}) ?(p|players?)", typed.casefold()):
        return int(found[1])
    if typed.casefold() == "solo":
        return 1
    if re.search(r"[^\W\d]", typed) and not typed[0].isdigit() and typed.casefold() != "n/a":
        names = [n for n in re.split(r"[,;/&+|\n]| and | vs?\.? ", typed) if n.strip()]
        return len(names) if len(names) > 1 else None
    seated = {re.sub(r"\D", "", column) for column in columns.seats if row.cells[column]}
    return _count(row, columns.players) or len(seated) or None


def _is_their_sum(rows: list[Row], plays: list[Play]) -> bool:
    """A last row with no label, and fewer cells than any other."""
    filled = [sum(map(bool, row.cells.values())) for row in rows]
    if len(rows) < 3 or filled[-1] >= min(filled[:-1]) or plays[-1].game:
        return False
    return (
        0 < plays[-1].minutes and abs(sum(p.minutes for p in plays[:-1]) - plays[-1].minutes) < 0.02
    )


def _one_a_play(plays: list[Play], rows: list[Row], column: str) -> Iterator[Play]:
    """Some exports have a row for each player of each play."""
    ids = [(row.cells.get(column) or row.line, *play[1:3]) for row, play in zip(rows, plays)]
    seats = Counter(ids)
    for key, play in zip(ids, plays):
        if count := seats.pop(key, 0):
            yield play if count == 1 else play._replace(players=play.players or count)
