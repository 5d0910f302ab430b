"""The sheets of an xlsx, ods or xls file, with each cell as it shows."""

import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sim.errors import InputError
from sim.rules import limits
from sim.rules.sheets.opendocument import Cells, Span, merges_and_errors
from sim.rules.sheets.sheet import Sheet, tidy

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DAY_ZERO = datetime.datetime(1899, 12, 31)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


@lru_cache(maxsize=4)
def sheets_in(content: bytes, name: str) -> list[Sheet]:
    """Those that show come first."""
    try:
        return sorted(_read(content, name), key=lambda sheet: sheet.hidden)
    except InputError:
        raise
    except Exception:
        raise InputError(
            f"{name} is not a readable xlsx, ods or xls file. "
            "Save it again as one of those or as CSV, with no password."
        ) from None


def _read(content: bytes, name: str) -> Iterator[Sheet]:
    if content.startswith(OLD_EXCEL):
        return _by_calamine(content, None)
    archive = zipfile.ZipFile(io.BytesIO(content))
    size = sum(item.file_size for item in archive.infolist())
    limits.within(size, 4 * limits.FILE_BYTES, f"unpacked bytes in {name}")
    if "content.xml" in archive.namelist():
        return _by_calamine(content, merges_and_errors(archive.read("content.xml"), name))
    return _by_openpyxl(content)


def _by_openpyxl(content: bytes) -> Iterator[Sheet]:
    """It alone tells a formula that was never worked out from an empty cell."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # Of styles and drop-down lists.
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
        formulas = openpyxl.load_workbook(io.BytesIO(content))
    for sheet in book.worksheets:
        cells: Cells = {}
        for place, typed in formulas[sheet.title]._cells.items():
            shown = sheet.cell(*place)
            is_unknown = shown.value is None and shown.data_type not in ("s", "str")
            cells[place] = getattr(typed.value, "text", typed.value) if is_unknown else shown.value
        spans = [((r.min_row, r.min_col), (r.max_row, r.max_col)) for r in sheet.merged_cells]
        yield _sheet(sheet.title, sheet.sheet_state != "visible", cells, spans)


def _by_calamine(
    content: bytes, extras: dict[str, tuple[list[Span], Cells]] | None
) -> Iterator[Sheet]:
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=extras is None)
        rows: Any = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        cells: Cells = {
            (line, column): value.value if isinstance(value, calamine.CellError) else value
            for line, row in enumerate(rows, 1)
            for column, value in enumerate(row, 1)
        }
        if extras is None:
            spans = [
                ((a + 1, b + 1), (c + 1, d + 1)) for (a, b), (c, d) in sheet.merged_cell_ranges
            ]
        else:
            spans, errors = extras[about.name]
            cells |= errors
        yield _sheet(about.name, about.visible != calamine.SheetVisibleEnum.Visible, cells, spans)


def _sheet(name: str, hidden: bool, cells: Cells, spans: list[Span]) -> Sheet:
    rows: dict[int, dict[int, str]] = {}
    for (line, column), value in cells.items():
        if text := _text(value):
            rows.setdefault(line, {})[column] = text
    merged, last = set(), max(rows, default=0)
    for (top, left), (bottom, right) in spans:
        text = rows.get(top, {}).get(left, "")
        # Words that span columns are a title. A number holds for each of them.
        columns = range(left, right + 1) if re.fullmatch(r"-?[\d.]+", text) else [left]
        for line in range(top, min(bottom, last) + 1) if text else ():
            if line in rows and (line > top or len(columns) > 1):
                rows[line] |= dict.fromkeys(columns, text)
                merged.add(line)
    lines = [
        (line, [row.get(column, "") for column in range(1, max(row) + 1)])
        for line, row in sorted(rows.items())
    ]
    return Sheet(lines, name, hidden, merged=frozenset(merged))


def _text(value: Any) -> str:
    if isinstance(value, datetime.datetime) and (value - DAY_ZERO).days in range(5):
        value -= DAY_ZERO  # 25:30, in a cell that is formatted as a time of day.
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidy(unicodedata.normalize("NFC", str(value)))
