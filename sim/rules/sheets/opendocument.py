"""What calamine does not tell of an ods file: its merged cells, its errors and its size."""

from collections.abc import Iterator
from typing import Any

from sim.rules import limits

Place = tuple[int, int]
Span = tuple[Place, Place]
Cells = dict[Place, Any]

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
SHOWN = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"


def merges_and_errors(xml: bytes, name: str) -> dict[str, tuple[list[Span], Cells]]:
    """By sheet. A few bytes can repeat a cell a billion times, which is refused here."""
    from defusedxml.ElementTree import fromstring

    found, size = {}, 0
    for table in fromstring(xml).iter(f"{TABLE}table"):
        spans, errors, height, width = list[Span](), Cells(), 0, 0
        for line, rows, row in _numbered(table.iter(f"{TABLE}table-row"), "rows"):
            for column, columns, cell in _numbered(row, "columns"):
                if not len(cell) and VALUE not in cell.attrib:
                    continue
                down, across = (_count(cell, f"{way}-spanned") - 1 for way in ("rows", "columns"))
                height, width = line + rows - 1, max(width, column + columns - 1 + across)
                if down or across:
                    spans.append(((line, column), (line + down, column + across)))
                if cell.get(SHOWN) == "error":
                    errors[line, column] = "".join(cell.itertext())
        size += height * width
        limits.within(size, limits.SHEET_CELLS, f"cells in {name}")
        found[table.get(f"{TABLE}name")] = spans, errors
    return found


def _numbered(elements: Any, way: str) -> Iterator[tuple[int, int, Any]]:
    """Each with its first row or column, and how many it stands for."""
    first = 1
    for element in elements:
        count = _count(element, f"{way}-repeated")
        yield first, count, element
        first += count


def _count(element: Any, what: str) -> int:
    return max(int(element.get(f"{TABLE}number-{what}", 1)), 1)
