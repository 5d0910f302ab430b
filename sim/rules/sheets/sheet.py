"""Rows of text, before any is known to be a header."""

from dataclasses import dataclass

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, or text as one `delimiter` cuts it. Empty lines are left out.

    `merged` lines took a cell from a neighbour, and `unclosed` ones ran on into the next.
    """

    lines: list[Line]
    name: str = ""
    hidden: bool = False
    delimiter: str = ""
    merged: frozenset[int] = frozenset()
    unclosed: frozenset[int] = frozenset()


def tidy(cell: str) -> str:
    return cell.replace("\u200b", "").replace("\xa0", " ").strip()
