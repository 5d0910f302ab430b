"""The one reader for tables that a designer brings, however they were saved."""

import hashlib
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sim.errors import InputError, unknown
from sim.rules import limits
from sim.rules.sheets.sheet import Line, Sheet, tidy
from sim.rules.sheets.text import DELIMITERS, cuts_of, decoded
from sim.rules.sheets.workbooks import is_workbook, sheets_in
from sim.rules.state import Shared

# What a designer can say of where things are in a file.
LAYOUT = ("sheet", "name", "copies")
HEADER_WITHIN = 50


@dataclass(frozen=True)
class DataFile(Shared):
    """A file's bytes, which travel with a study, and any (row, column, value) changes to it.

    A change with no row names the `sheet`, or the column that holds `name` or `copies`.
    """

    name: str
    content: bytes = field(repr=False)
    edits: tuple[tuple[str, str, str], ...] = ()
    path: str = field(default="", compare=False)

    @classmethod
    def open(cls, path: "str | os.PathLike[str]") -> "DataFile":
        file = Path(path).expanduser()
        try:
            if file.exists() and not file.is_file():
                raise InputError(f"{file} is not a file. Give the path of a file.")
            limits.within(file.stat().st_size, limits.FILE_BYTES, f"bytes in {file.name}")
            return cls(file.name, file.read_bytes(), path=str(path))
        except OSError as error:
            raise InputError(f"Cannot read {file}: {error.strerror}. Check the path.") from None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content + repr(self.edits).encode()).hexdigest()[:16]

    def edited(self, row: str, column: str, value: str) -> "DataFile":
        return replace(self, edits=(*self.edits, (row, column, value)))

    @property
    def _layout(self) -> dict[str, str]:
        return {part: value for row, part, value in self.edits if not row}

    def text(self) -> str:
        """The file as text, from UTF-8, UTF-16, Windows-1252 or Mac Roman, with plain line ends."""
        return decoded(self.content, self.name)

    def __str__(self) -> str:
        return self.path or self.name


@dataclass
class Row:
    """One row of a table. Columns are named in lower case, with `_` for spaces."""

    file: str
    line: int
    cells: dict[str, str]
    decimal_comma: bool = False

    def problem(self, message: str) -> InputError:
        """An error that names the file and this row."""
        return InputError(f"{self.file}, row {self.line}: {message}")

    def text(self, column: str, default: str | None = None) -> str:
        if value := self.cells.get(column, ""):
            return value
        if default is None:
            raise self.problem(f"{column} is empty. Fill it in.")
        return default

    def number(self, column: str, default: float | None = None) -> float:
        if default is not None and not self.cells.get(column):
            return default
        typed = self.text(column)
        value = re.sub(r"(?<=\d)[\s'](?=\d{3}\b)", "", typed).lstrip("'")
        value = re.sub("^[\u2212\u2013]", "-", value).replace("\u2212", "-")
        doubtful = "[.,]" if self.decimal_comma else ","
        if re.fullmatch(rf"[+-]?[1-9]\d{{0,2}}{doubtful}\d{{3}}", value):
            raise self.problem(
                f"{column} {typed!r} could be thousands or decimals. "
                "Write it without a separator, or with one more decimal."
            )
        try:
            number = float(value.replace(",", "."))
        except ValueError:
            number = math.nan
        if not math.isfinite(number) or "_" in value:
            raise self.problem(f"{column} must be a number, not {typed!r}.")
        return number

    def integer(self, column: str, default: int | None = None, low: int | None = None) -> int:
        number = float(self.number(column, default))
        typed = self.cells.get(column, "")
        if not number.is_integer() or re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed):
            raise self.problem(f"{column} must be a plain whole number, not {typed!r}.")
        if low is not None and number < low:
            raise self.problem(f"{column} must be at least {low}, not {typed!r}.")
        return int(number)


def read_table(file: DataFile, *columns: str) -> list[Row]:
    """The rows under the first line that names all these columns. Other columns come too."""
    for sheet in sheets_of(file):
        for at, (_, cells) in enumerate(sheet.lines[:HEADER_WITHIN]):
            header = [heading(cell) for cell in cells]
            if set(columns) <= set(header):
                return _edit(file, _rows(file, sheet, header, lines_under(file, sheet, at)))
    raise InputError(f"{file.name} has no header row with {', '.join(columns)}. Add one.")


def read_lines(file: DataFile) -> list[tuple[int, str]]:
    """The numbered, non-empty lines of a plain list, or the first column of a spreadsheet."""
    if is_workbook(file.content):
        first = next(sheets_of(file), Sheet([]))
        lines = [(line, next(filter(None, cells))) for line, cells in first.lines]
    else:
        numbered = enumerate(file.text().split("\n"), 1)
        lines = [(line, tidy(text)) for line, text in numbered if tidy(text).strip(DELIMITERS)]
    limits.within(len(lines), limits.TABLE_ROWS, f"rows in {file.name}")
    return lines


def heading(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.casefold())


def sheets_of(file: DataFile) -> Iterator[Sheet]:
    """The sheet that was named; or else each sheet, or each way to cut text, likeliest first."""
    if not is_workbook(file.content):
        return cuts_of(file.text(), file.name)
    sheets = sheets_in(file.content, file.name)
    if not (wanted := file._layout.get("sheet")):
        return iter(sheets)
    names = [sheet.name for sheet in sheets]
    return iter([sheets[called(wanted, names, f"sheet of {file.name}")[0]]])


def called(wanted: str, names: Sequence[str], kind: str) -> list[int]:
    """Where a name is among these. Case and spacing count only where they tell two apart."""
    for spelt in (str.strip, str.casefold, heading):
        if found := [at for at, name in enumerate(names) if spelt(name) == spelt(wanted)]:
            return found
    raise unknown(kind, wanted, set(names))


def lines_under(file: DataFile, sheet: Sheet, at: int) -> list[Line]:
    """The lines below a header, less any repeats of it."""
    limits.within(len(sheet.lines) - at - 1, limits.TABLE_ROWS, f"rows in {file.name}")
    header, lines = [heading(cell) for cell in sheet.lines[at][1]], []
    for line, cells in sheet.lines[at + 1 :]:
        whole = ",".join(cells)
        if len(header) == 1 and sheet.delimiter == "," and re.fullmatch(r"\d+,\d+[^,]*", whole):
            lines.append((line, [whole]))
        elif [heading(cell) for cell in cells] != header:
            lines.append((line, cells))
    if not lines:
        raise InputError(f"{file.name} has no rows under its header. Add some.")
    return lines


def row_of(file: DataFile, sheet: Sheet, header: Sequence[str], line: Line) -> Row:
    named = {name: cell for name, cell in zip(header, [*line[1], *[""] * len(header)]) if name}
    return Row(file.name, line[0], named, decimal_comma=sheet.delimiter == ";")


def flaw_in(sheet: Sheet, header: Sequence[str], line: Line) -> str:
    """Why a line's cells may not be under their own headings, if that is so."""
    if line[0] in sheet.unclosed:
        return "a quotation mark is never closed. Close or remove it."
    if (mark := sheet.delimiter) and any(line[1][len(header) :]):
        return f"there are more cells than columns. Put quotes round any with {mark!r} in it."
    return ""


def sound_rows(
    file: DataFile, sheet: Sheet, header: Sequence[str], lines: Iterable[Line]
) -> Iterator[Row]:
    for line in lines:
        row = row_of(file, sheet, header, line)
        if flaw := flaw_in(sheet, header, line):
            raise row.problem(flaw)
        yield row


def _rows(file: DataFile, sheet: Sheet, header: Sequence[str], lines: list[Line]) -> list[Row]:
    if doubled := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{file.name} has two columns named {doubled[0]}. Rename one.")
    return list(sound_rows(file, sheet, header, lines))


def _edit(file: DataFile, rows: list[Row]) -> list[Row]:
    """Apply one-cell changes. A row is named by its `name` or `card`, or else its first cell."""
    names = list(rows[0].cells)
    key = next((name for name in ("name", "card") if name in names), names[0])
    for name, column, value in [edit for edit in file.edits if edit[0]]:
        chosen = called(name, [row.cells[key] for row in rows], f"row of {file.name}")
        if heading(column) not in names:
            raise unknown(f"column of {file.name}", column, names)
        for at in chosen:
            rows[at].cells[heading(column)] = value
    return rows
