"""Rows as CSV or xlsx, with a designer's text kept as text."""

import io
import re
from pathlib import Path
from typing import Any

from sim.errors import InputError, using
from sim.storage.writing import write_whole

XLSX_ROWS = 1_048_575
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def export(frame: Any, file: Path) -> None:
    writers = {".csv": _csv, ".xlsx": _xlsx}
    if file.suffix.lower() not in writers:
        raise InputError(f"Cannot export to {file}. End the name with .csv or .xlsx.")
    with using(file, "Choose another name."):
        if file.exists():
            raise InputError(f"{file} already exists. Choose another name, or remove it.")
    write_whole(file, writers[file.suffix.lower()](frame))


def _csv(frame: Any) -> bytes:
    """A spreadsheet would run text that looks like a formula, unless an apostrophe leads it."""

    def as_text(cell: Any) -> Any:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell

    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude=["number", "bool"]).columns:
        safe[name] = frame[name].astype(object).map(as_text)
    return safe.rename(columns=as_text).to_csv(index=False).encode("utf-8-sig")


def _xlsx(frame: Any) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    if len(frame) > XLSX_ROWS:
        raise InputError(f"A spreadsheet holds {XLSX_ROWS:,} rows at most. Export to .csv.")
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("rows")

    def cell(value: Any) -> Any:
        if value is None or isinstance(value, int | float):
            return value if value == value else None
        text = WriteOnlyCell(sheet, re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", str(value)))
        text.data_type = "s"
        return text

    sheet.append([cell(name) for name in frame.columns])
    for row in frame.astype(object).itertuples(index=False):
        sheet.append([cell(value) for value in row])
    book.save(content)
    return content.getvalue()
