"""Which sheet holds the deck, and which of its rows is the header."""

import re
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from sim.errors import InputError
from sim.rules.decks import headings
from sim.rules.decks.headings import is_count, is_known, is_number, key_of, name_rank
from sim.rules.files import HEADER_WITHIN, DataFile, heading, sheets_of
from sim.rules.sheets.sheet import Sheet
from sim.rules.sheets.workbooks import is_workbook

# How much of a header is recognised.
NOTHING, ONE, BOTH, EXACT = range(4)
NONE = "none"


class Ambiguous(InputError):
    """A doubt that the designer settles by naming the `sheet`, or the column of `copies`."""

    def __init__(self, doubt: str, part: str = "", choices: Sequence[str] = ()) -> None:
        self.doubt, self.part, self.choices = doubt, part, choices
        ways = " or ".join(f'{part}="{choice}"' for choice in choices[:4])
        super().__init__(f"{doubt} Add {ways} to the design's data_file(...)." if ways else doubt)


class Header(NamedTuple):
    sheet: Sheet
    at: int
    known: int

    @property
    def cells(self) -> list[str]:
        return self.sheet.lines[self.at][1]


def find_header(file: DataFile, needs: Sequence[str]) -> tuple[Header, list[str]]:
    """It has the columns in `needs`. With it comes what was guessed."""
    if file.name.lower().endswith((".json", ".yml", ".yaml", ".xml", ".cmp", ".rb", ".py")):
        raise InputError(f"{file.name} is no table of cards. Give a CSV, xlsx or ods file.")
    sheets = [sheet for sheet in sheets_of(file) if sheet.lines]
    named = [name for part, name in file._layout.items() if part != "sheet" and name != NONE]
    found = [header for sheet in sheets if (header := _header_of(sheet, named))]
    if not found:
        raise InputError(
            f"{file.name} has no header row with cards under it. Begin it with a row that names "
            "its columns, such as name, copies and cost."
        )
    if not is_workbook(file.content):
        found = [max(found, key=_fit)]
    tables, found = len(found), _in_sight(found)
    found = [header for header in found if set(needs) <= set(map(heading, header.cells))]
    if not found:
        raise InputError(
            f"{file.name} has no header row with {', '.join(needs)}. Add that column, to say "
            "which of the design's @effect methods each card has."
        )
    chosen = _one_sheet(file, found, named)
    others = [s.name + " (hidden)" * s.hidden for s in sheets if s.name != chosen.sheet.name]
    # Beside notes, a sheet with the very columns name and copies is no guess.
    if not others or not (tables > 1 or chosen.known < EXACT or chosen.sheet.hidden):
        return chosen, []
    sheet = f"{'hidden ' * chosen.sheet.hidden}sheet {chosen.sheet.name}"
    return chosen, [f"from the {sheet}, not {', '.join(others)}"]


def _in_sight(found: list[Header]) -> list[Header]:
    """A hidden sheet is a draft, unless nothing that shows is like a deck."""
    shown = [header for header in found if not header.sheet.hidden]
    cells = (cell for header in shown for _, line in header.sheet.lines for cell in line)
    return shown if any(header.known for header in shown) or any(map(is_number, cells)) else found


def _one_sheet(file: DataFile, found: list[Header], named: list[str]) -> Header:
    decks = [header for header in found if header.known] or found
    decks = [h for h in decks if set(map(heading, named)) <= set(map(heading, h.cells))] or decks
    counted = [header for header in decks if any(map(is_count, header.cells))]
    if len(counted) == 1 and counted[0].known == EXACT:
        return counted[0]
    if len(decks) > 1:
        names = [header.sheet.name for header in decks]
        doubt = f"{file.name} has more than one sheet that could be the deck: {', '.join(names)}."
        raise Ambiguous(doubt, "sheet", names)
    return decks[0]


def _fit(header: Header) -> tuple[int, bool, bool]:
    """Under the right delimiter, a header has several cells, and rows have as many."""
    rows, width = header.sheet.lines[header.at + 1 :], len(header.cells)
    even = 2 * sum(len(cells) == width for _, cells in rows) > len(rows)
    return header.known, width > 1 and even, header.at == 0


def _header_of(sheet: Sheet, named: list[str]) -> Header | None:
    rows = [[cell for cell in cells if cell] for _, cells in sheet.lines[:HEADER_WITHIN]]
    # Under the wrong delimiter, "card;name" is one heading.
    whole = [[c for c in row if not (sheet.delimiter and re.search("[,;\t|]", c))] for row in rows]
    known = [_known(row, named) for row in whole]
    if max(known) >= BOTH:
        return Header(sheet, known.index(max(known)), max(known))
    # Titles and notes above a header are narrower than the table.
    usual = statistics.median_high(map(len, rows))
    at = next(
        at for at, row in enumerate(rows) if len(row) > 0.6 * usual or _is_cornered(sheet, at)
    )
    for later in range(at + 1, min(at + 6, len(rows))):
        is_a_title = not known[at] and not _could_be_headings(rows[at], rows[at + 1 :])
        is_a_group = not known[at] and "name" in map(key_of, rows[later])
        is_better = is_a_title or is_a_group or len(rows[later]) > len(rows[at])
        is_headings = len(rows[later]) == 1 or _could_be_headings(rows[later], rows[later + 1 :])
        if known[later] and is_better and is_headings:
            at = later
    below = [cells for _, cells in sheet.lines[at + 1 :]]
    if below and (known[at] or _could_be_headings(sheet.lines[at][1], below)):
        return Header(sheet, at, known[at])
    return None


def _is_cornered(sheet: Sheet, at: int) -> bool:
    """Whether it is a header that leaves the names' column blank."""
    cells = sheet.lines[at][1]
    return len(cells) == 2 and not cells[0] and is_count(cells[1])


def _known(row: list[str], named: list[str]) -> int:
    keys = {heading(cell) for cell in row}
    if {"name", "copies"} <= keys:
        return EXACT
    if given := keys & set(map(heading, named)):
        return BOTH if len(given) > 1 or len(row) > 1 else ONE
    is_worded = len(row) > 1 and not any(map(is_number, row))
    if is_worded and any(name_rank(c) is not None for c in row) and any(map(is_count, row)):
        return BOTH
    return ONE if any(map(is_known, row)) else NOTHING


def _could_be_headings(cells: list[str], below: list[list[str]]) -> bool:
    """As opposed to being the first card, or a page of notes."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1:
        return key_of(filled[0]) in headings.TEXTS
    if any(is_number(cell) or len(cell) > 60 for cell in filled):
        return False
    if any(is_number(b) for row in below for a, b in zip(cells, row) if a):
        return True
    recurs = any(a and a == b for row in below if row != cells for a, b in zip(cells, row))
    return not recurs
