"""The rows under a deck's header, with a key of its own for each column."""

import statistics
from collections import Counter
from collections.abc import Sequence

from sim.errors import InputError
from sim.rules import limits
from sim.rules.decks.asides import in_rows
from sim.rules.decks.finding import Header
from sim.rules.decks.headings import is_count, is_known, is_number, name_rank
from sim.rules.files import DataFile, Row, heading, lines_under, sound_rows
from sim.rules.sheets.sheet import Line

MOST_ROWS = 20_000


def columns_and_rows(file: DataFile, header: Header) -> tuple[dict[str, str], list[Row], list[str]]:
    """Each column's heading as it was typed, the rows, and what was guessed."""
    sheet, titles, said = header.sheet, list(header.cells), []
    lines = lines_under(file, sheet, header.at)
    limits.within(len(lines), MOST_ROWS, f"rows in {file.name}")
    if gap := _gap_before_a_side_table(titles, lines):
        said.append(
            f"left out the small table on the right, from {next(filter(None, titles[gap:]))}"
        )
        titles, lines = titles[:gap], [(line, cells[:gap]) for line, cells in lines]
    has_names = any(name_rank(title) is not None for title in titles)
    if not titles[0] and not has_names and all(c[0] and not is_number(c[0]) for _, c in lines):
        titles[0] = "name"
        said.append("names from the first column")
    keys = _keys(file, titles)
    if doubled := {title: 0 for title, key in zip(titles, keys) if key != heading(title)}:
        said.append(f"numbered the columns that are each called {', '.join(doubled)}")
    _refuse_a_second_table(file, titles, lines)
    if sheet.delimiter and (joined := _rejoin_prose(titles, lines, sheet.delimiter)):
        said.append(f"took the extra cells of {in_rows(joined)} for more of {titles[-1]}")
    if any(line in sheet.merged for line, _ in lines):
        said.append("a merged cell holds for all that it spans")
    rows = list(sound_rows(file, sheet, keys, lines))
    return {key: title for key, title in zip(keys, titles) if key}, rows, said


def _gap_before_a_side_table(titles: Sequence[str], lines: list[Line]) -> int:
    """A tally of the deck, beyond an empty column, has a Count that is not the cards' own."""
    for gap in [at for at, title in enumerate(titles) if at and not title]:
        beside = [any(cells[gap:]) for _, cells in lines]
        is_short = 0 < sum(beside) < len(lines) and all(beside[: sum(beside)])
        is_apart = not any("".join(cells[gap : gap + 1]) for _, cells in lines)
        counts = [title for title in titles[gap:] if is_count(title) and heading(title) != "copies"]
        is_a_table = counts and sum(map(bool, titles[gap:])) > 1
        if is_short and is_apart and is_a_table and any(map(is_known, titles[:gap])):
            return gap
    return 0


def _keys(file: DataFile, titles: Sequence[str]) -> list[str]:
    """Two columns called Icon are icon_1 and icon_2, so that neither passes for both."""
    plain, keys = [heading(title) for title in titles], list[str]()
    times, seen = Counter(plain), Counter[str]()
    for title, key in zip(titles, plain):
        if key and times[key] > 1:
            if key == "name" or is_count(title):
                raise InputError(
                    f"{file.name} has two columns named {title}. Rename one, or give each deck "
                    "a sheet of its own."
                )
            seen[key] += 1
            key = f"{key}_{seen[key]}"
            while key in times:
                key += "_"
        keys.append(key)
    return keys


def _refuse_a_second_table(file: DataFile, titles: Sequence[str], lines: list[Line]) -> None:
    known, header = {heading(title) for title in titles if is_known(title)}, _plain(titles)
    for line, cells in list(lines):
        if _plain(cells) == header:
            lines.remove((line, cells))
        elif known and known <= set(_plain(cells)) and not any(map(is_number, cells)):
            if len(known) > 1 or len(set(header) & set(_plain(cells)) - {""}) > 1:
                raise InputError(
                    f"{file.name}, row {line}: a second table starts here, with other columns. "
                    "Give it a sheet or a file of its own."
                )


def _plain(cells: Sequence[str]) -> list[str]:
    return "\0".join(map(heading, cells)).rstrip("\0").split("\0")


def _rejoin_prose(titles: Sequence[str], lines: list[Line], delimiter: str) -> list[int]:
    """Mend rows whose last column is a sentence with commas, typed with no quotation marks."""
    last = len(titles) - 1
    sound = [cells for _, cells in lines if len(cells) == len(titles)]
    words = [len(cells[last].split()) for cells in sound if cells[last]]
    if not words or statistics.median(words) < 3 or not titles[last]:
        return []
    numeric = [at for at in range(last) if any(is_number(cells[at]) for cells in sound)]
    joined = []
    for at, (line, cells) in enumerate(lines):
        in_place = all(is_number(cell) for i, cell in enumerate(cells) if i in numeric and cell)
        # A number at the start of the sentence was pushed there by a comma further left.
        if any(cells[last + 1 :]) and in_place and cells[last] and not is_number(cells[last]):
            lines[at] = line, [*cells[:last], f"{delimiter} ".join(filter(None, cells[last:]))]
            joined.append(line)
    return joined
