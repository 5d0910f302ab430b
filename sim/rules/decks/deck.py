"""A deck's kinds of card, their copies, and the line that says how the file was read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from sim.errors import InputError
from sim.notices import notify_once_for_all
from sim.rules import limits
from sim.rules.decks import counts, naming
from sim.rules.decks.asides import in_rows, without_asides
from sim.rules.decks.columns import columns_and_rows
from sim.rules.decks.finding import NONE, find_header
from sim.rules.decks.headings import is_id
from sim.rules.files import DataFile, Row, called, heading
from sim.rules.sheets.text import MAC, encoding_of
from sim.rules.sheets.workbooks import is_workbook
from sim.rules.state import Shared

MOST_CARDS = 10_000
UNNAMED = "unnamed"


@dataclass
class Kind:
    """Rows that are alike but for their count. Two kinds may share a `name`, never a `label`."""

    name: str
    label: str
    row: Row
    copies: int = 0


@dataclass(frozen=True)
class Deck(Shared):
    """`order` is each row's kind and copies. `columns` are those worth changing, `count` too."""

    kinds: list[Kind]
    order: list[tuple[int, int]]
    columns: list[str]
    count: str
    guesses: list[str]

    def __str__(self) -> str:
        cards, kinds = sum(kind.copies for kind in self.kinds), len(self.kinds)
        size = f"{cards:,} card{'s' * (cards > 1)} of {kinds:,} kind{'s' * (kinds > 1)}"
        return " ".join(f"{self.kinds[0].row.file}: {'; '.join([size, *self.guesses])}.".split())


# The files that designs have read as decks, with the columns that they needed.
_in_use: dict[str, tuple[str, ...]] = {}


def open_deck(file: DataFile, needs: tuple[str, ...] = ()) -> Deck:
    """For a design to play with. Whatever was guessed is said, once."""
    deck, filed = read(file, needs), _as_filed(file)
    _in_use[filed.digest] = needs
    with suppress(InputError):  # A setting may mend the very cell that is wrong.
        if (whole := read(filed, needs)).guesses:
            notify_once_for_all(str(whole))
    return deck


def deck_in_use(file: DataFile) -> Deck | None:
    """None if no design has opened the file as a deck."""
    needs = _in_use.get(_as_filed(file).digest)
    return None if needs is None else read(file, needs)


def _as_filed(file: DataFile) -> DataFile:
    return replace(file, edits=tuple(("", *said) for said in sorted(file._layout.items())))


@lru_cache(maxsize=64)
def read(file: DataFile, needs: tuple[str, ...] = ()) -> Deck:
    header, said = find_header(file, needs)
    titles, rows, mended = columns_and_rows(file, header)
    name, count, rows, found = _cards(file, titles, rows)
    said += found + mended
    if not is_workbook(file.content) and encoding_of(file.content) == MAC:
        said.append("accents read as Mac Roman")

    numbers: dict[tuple[str, ...], int] = {}
    kind_of = [
        numbers.setdefault(tuple(v for c, v in row.cells.items() if c != count), len(numbers))
        for row in rows
    ]
    firsts = dict(zip(reversed(kind_of), reversed(rows)))
    kinds, named = _named([firsts[at] for at in range(len(firsts))], titles, name, count)
    said += named + ["rows that are alike are one kind"] * (len(kinds) < len(rows))

    count = count or ("copies" if "copies" not in titles else "")
    recounted = _edit(file, kinds, name, count)
    order = []
    for at, row in zip(kind_of, rows):
        is_left_out = at in recounted and row is not kinds[at].row
        order.append((at, 0 if is_left_out else counts.copies_in(row, count)))
        kinds[at].copies += order[-1][1]
    limits.within(sum(kind.copies for kind in kinds), MOST_CARDS, f"cards in {file.name}")
    if not any(kind.copies for kind in kinds):
        raise InputError(f"{file.name} has no cards. Give one at least 1 in {count}.")
    for kind in kinds:
        cells = kind.row.cells
        cells |= {count: str(kind.copies)} if count else {}
        cells |= {
            "name": cells.get("name", kind.name),
            "copies": cells.get("copies", cells.get(count, "")),
        }
    columns = [c for c, title in titles.items() if c != name and not is_id(title)]
    return Deck(kinds, order, columns + [count] * (count not in (*titles, "")), count, said)


def _cards(
    file: DataFile, titles: dict[str, str], rows: list[Row]
) -> tuple[str, str, list[Row], list[str]]:
    """The columns of names and of copies, the rows that are cards, and what was guessed."""
    given = {
        part: _given(file, titles, part) for part in ("name", "copies") if part in file._layout
    }
    if not rows:
        raise InputError(f"{file.name} has no rows under its header. Add some.")
    name = given["name"] if "name" in given else naming.name_column(titles, rows)
    others = {column: title for column, title in titles.items() if column != name}
    count = given["copies"] if "copies" in given else counts.plain_count_column(others, rows)
    doubtful = [] if count or "copies" in given else counts.possible_count_columns(others)
    cards, skipped = without_asides(rows, name, count or "".join(doubtful[:1]))
    if not cards:
        raise InputError(f"{file.name} has no cards under its header. Add some.")
    if doubtful:
        count = counts.likely_count_column(titles, cards, name)
        cards, skipped = without_asides(rows, name, count) if count else (cards, skipped)
    said = [f"names from {titles[name]}"] if name not in ("", "name", given.get("name")) else []
    if "copies" not in given and not count:
        passed = "".join(f", and {titles[column]} is not taken for one" for column in doubtful[:1])
        said.append(f"one card a row, as there is no count column{passed}")
    elif "copies" not in given and count != "copies":
        counts.refuse_a_tally(count, titles[count], cards)
        said.append(f"counts from {titles[count]}")
    if empty := [row.line for row in cards if count and not row.cells[count]]:
        said.append(f"an empty count is 1 ({in_rows(empty)})")
    return name, count, cards, said + skipped


def _given(file: DataFile, titles: dict[str, str], part: str) -> str:
    if (wanted := file._layout[part]) == NONE:
        return ""
    return list(titles)[called(wanted, list(titles.values()), f"column of {file.name}")[0]]


def _named(
    rows: Sequence[Row], titles: dict[str, str], name: str, count: str
) -> tuple[list[Kind], list[str]]:
    said = []
    if name:
        names = [
            row.cells[name] if name == "name" else naming.name_from(row, [name]) for row in rows
        ]
    else:
        columns = naming.telling_columns(titles, rows, count)
        names = [naming.name_from(row, columns) for row in rows]
        said += [f"names from {' and '.join(titles[c] for c in columns)}"] * bool(columns)
    if blank := [row.line for row, own in zip(rows, names) if not own]:
        said.append(f"no name in {in_rows(blank)}")
    names = [own or UNNAMED for own in names]
    labels = naming.told_apart(names, rows, {c: t for c, t in titles.items() if c != count})
    if shared := [label for own, label in zip(names, labels) if own not in (label, UNNAMED)]:
        said.append(f"cards that share a name are told apart, as in {shared[0]}")
    return [Kind(*parts) for parts in zip(names, labels, rows)], said


def _edit(file: DataFile, kinds: list[Kind], name: str, count: str) -> set[int]:
    """Apply one-cell changes, each to a kind or to all of one name. Gives those with new copies."""
    recounted = set()
    for row, typed, value in [edit for edit in file.edits if edit[0]]:
        names = [kind.label for kind in kinds] + [kind.name for kind in kinds]
        chosen = {at % len(kinds) for at in called(row, names, f"row of {file.name}")}
        column = {"copies": count, "name": name}.get(heading(typed)) or heading(typed)
        called(column, [*kinds[0].row.cells, count or "copies"], f"column of {file.name}")
        for at in chosen:
            kind = kinds[at]
            kind.row.cells[column] = value
            if column == name:
                kind.name, kind.label = value, kind.label.replace(kind.name, value, 1)
        recounted |= chosen if column == count else set()
    if len({kind.label for kind in kinds}) < len(kinds):
        raise InputError(f"A setting gives two cards of {file.name} one name. Choose another.")
    return recounted
