"""The one reader for tables that a designer brings, however they were saved."""

import codecs
import csv
import datetime
import hashlib
import io
import math
import os
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sim.errors import InputError, unknown
from sim.rules import limits
from sim.rules.state import Shared

DELIMITERS = ",;\t"
Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class DataFile(Shared):
    """A file's bytes, which travel with a study, and any (row, column, value) changes to it."""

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

    def text(self) -> str:
        """The file as text, from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
        head = self.content[:400]
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encodings = ["utf-16"]
        elif b"\0" in head:
            encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
        else:
            encodings = ["utf-8-sig", "cp1252"]
        for encoding in encodings:
            try:
                text = unicodedata.normalize("NFC", self.content.decode(encoding))
            except UnicodeError:
                continue
            if "\0" not in text:
                return re.sub("\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a")
        raise InputError(f"{self.name} is neither text nor xlsx. Save it as CSV or xlsx.")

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
        value = re.sub(r"(?<=\d)[\s'](?=\d{3}\b)", "", typed).replace("\u2212", "-").lstrip("'")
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
    for delimiter, lines in _readings(file):
        for at, (_, cells) in enumerate(lines[:50]):
            header = [_heading(cell) for cell in cells]
            if set(columns) <= set(header):
                return _edit(file, _rows(file, header, lines[at + 1 :], delimiter))
    raise InputError(f"{file.name} has no header row with {', '.join(columns)}. Add one.")


def read_lines(file: DataFile) -> list[tuple[int, str]]:
    """The numbered, non-empty lines of a plain list, or the first column of a spreadsheet."""
    if _is_workbook(file):
        lines = [(line, next(filter(None, cells))) for line, cells in next(_sheets(file), [])]
    else:
        numbered = enumerate(file.text().split("\n"), 1)
        lines = [(line, _tidy(text)) for line, text in numbered if _tidy(text).strip(DELIMITERS)]
    limits.within(len(lines), limits.TABLE_ROWS, f"rows in {file.name}")
    return lines


def _tidy(cell: str) -> str:
    return cell.replace("\u200b", "").replace("\xa0", " ").strip()


def _heading(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.casefold())


def _is_workbook(file: DataFile) -> bool:
    return file.content.startswith(b"PK\x03\x04")


def _readings(file: DataFile) -> Iterator[tuple[str, Lines]]:
    """The ways to cut the file into cells, likeliest first."""
    if _is_workbook(file):
        yield from (("", sheet) for sheet in _sheets(file))
        return
    text = file.text()
    for delimiter in sorted(DELIMITERS, key=lambda mark: -text[:20_000].count(mark)):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            lines = [(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise InputError(f"{file.name}, row {reader.line_num}: {error}.") from None
        yield delimiter, [(line, cells) for line, cells in lines if any(cells)]


def _sheets(file: DataFile) -> Iterator[Lines]:
    import openpyxl

    try:
        size = sum(item.file_size for item in zipfile.ZipFile(io.BytesIO(file.content)).infolist())
        limits.within(size, 4 * limits.FILE_BYTES, f"unpacked bytes in {file.name}")
        book = openpyxl.load_workbook(io.BytesIO(file.content), data_only=True)
        formulas = openpyxl.load_workbook(io.BytesIO(file.content))
    except InputError:
        raise
    except Exception:
        raise InputError(f"{file.name} is not a readable xlsx file. Save it again.") from None
    for sheet in book.worksheets:
        cells: dict[int, dict[int, str]] = {}
        for (line, column), cell in formulas[sheet.title]._cells.items():
            value = sheet.cell(line, column).value
            if text := _cell_text(cell.value if value is None else value):
                cells.setdefault(line, {})[column] = text
        yield [
            (line, [row.get(column, "") for column in range(1, max(row) + 1)])
            for line, row in sorted(cells.items())
        ]


def _cell_text(value: Any) -> str:
    if isinstance(value, datetime.timedelta):
        seconds = round(value.total_seconds())
        return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else _tidy(unicodedata.normalize("NFC", str(value)))


def _rows(file: DataFile, header: Sequence[str], lines: Lines, delimiter: str) -> list[Row]:
    limits.within(len(lines), limits.TABLE_ROWS, f"rows in {file.name}")
    if doubled := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{file.name} has two columns named {doubled[0]}. Rename one.")
    rows = []
    for line, cells in lines:
        if [_heading(cell) for cell in cells] == list(header):
            continue
        if len(header) == 1 and delimiter == "," and re.fullmatch(r"\d+,\d+[^,]*", ",".join(cells)):
            cells = [",".join(cells)]
        named = {name: cell for name, cell in zip(header, [*cells, *[""] * len(header)]) if name}
        row = Row(file.name, line, named, decimal_comma=delimiter == ";")
        if delimiter and any(cells[len(header) :]):
            raise row.problem(
                f"there are more cells than columns. Put quotes round any with {delimiter!r} in it."
            )
        if delimiter and any(
            "\n" in cell and cell.count(delimiter) > len(header) for cell in cells
        ):
            raise row.problem("a quotation mark above is never closed. Close or remove it.")
        rows.append(row)
    if not rows:
        raise InputError(f"{file.name} has no rows under its header. Add some.")
    return rows


def _edit(file: DataFile, rows: list[Row]) -> list[Row]:
    """Apply one-cell changes. A row is named by its `name` or `card`, or else its first cell."""
    names = list(rows[0].cells)
    key = next((name for name in ("name", "card") if name in names), names[0])
    for name, column, value in file.edits:
        chosen = [row for row in rows if _heading(row.cells[key]) == _heading(name)]
        if not chosen:
            raise unknown(f"row of {file.name}", name, {row.cells[key] for row in rows})
        if _heading(column) not in names:
            raise unknown(f"column of {file.name}", column, names)
        for row in chosen:
            row.cells[_heading(column)] = value
    return rows
