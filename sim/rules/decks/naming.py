"""A name for every kind of card, where the file gives none or gives two kinds the same."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from sim.rules.decks.headings import is_id, is_number, name_rank
from sim.rules.files import Row

SHORT, MOST_PARTS = 40, 3
_FOR_PRINTING = re.compile(r"\.(png|jpe?g|svg|gif|bmp|pdf|webp|tiff?)$|^#[0-9a-f]{3,8}$", re.I)


def name_column(titles: Mapping[str, str], rows: Sequence[Row]) -> str:
    ranks = {c: rank for c, title in titles.items() if (rank := name_rank(title)) is not None}
    # `Card` may only number them.
    worded = [c for c in ranks if any(row.cells[c] and not is_number(row.cells[c]) for row in rows)]
    return "name" if "name" in titles else min(worded, key=ranks.__getitem__, default="")


def telling_columns(titles: Mapping[str, str], rows: Sequence[Row], count: str) -> list[str]:
    """The few that best stand in for a name: one of words, or such as a colour and a rank."""
    columns = [c for c in titles if c != count and any(row.cells[c] for row in rows)]
    fit = [c for c in columns if not is_id(titles[c]) and _is_short(rows, c)]
    for column in fit:
        if _kinds(rows, [column]) == len(rows) and not is_number(rows[0].cells[column]):
            return [column]
    chosen: list[str] = []
    for column in fit:
        if len(chosen) < MOST_PARTS and _kinds(rows, [*chosen, column]) > _kinds(rows, chosen):
            chosen.append(column)
    return chosen or sorted(columns, key=lambda column: -_kinds(rows, [column]))[:1]


def name_from(row: Row, columns: Sequence[str]) -> str:
    words = " ".join(row.cells[column] for column in columns).split()
    return " ".join(words)[: 2 * SHORT].strip()


def told_apart(names: Sequence[str], rows: Sequence[Row], titles: Mapping[str, str]) -> list[str]:
    """`Mule (pull 2)` and `Mule (pull 3)`, or failing that `Mule (1)` and `Mule (2)`."""
    places, labels = defaultdict(list), list(names)
    for at, name in enumerate(names):
        places[name].append(at)
    taken = set(names)
    columns = sorted(titles, key=lambda column: is_id(titles[column]))
    for name, group in [item for item in places.items() if len(item[1]) > 1]:
        own = [rows[at] for at in group]
        telling = (c for c in columns if _kinds(own, [c]) == len(own) and _fits_a_setting(own, c))
        column = next(telling, "")
        for number, at in enumerate(group, 1):
            mark = f"{column} {rows[at].cells[column]}" if column else number
            labels[at] = f"{name} ({mark})"
            while labels[at] in taken:
                labels[at] += "'"
            taken.add(labels[at])
    return labels


def _kinds(rows: Sequence[Row], columns: Sequence[str]) -> int:
    return len({tuple(row.cells[column] for column in columns) for row in rows})


def _is_short(rows: Sequence[Row], column: str) -> bool:
    cells = [row.cells[column] for row in rows]
    return all(len(cell) <= SHORT and not _FOR_PRINTING.search(cell) for cell in cells)


def _fits_a_setting(rows: Sequence[Row], column: str) -> bool:
    cells = [column, *(row.cells[column] for row in rows)]
    return all(re.fullmatch(r"[\w +?-]{1,20}", cell) for cell in cells)
