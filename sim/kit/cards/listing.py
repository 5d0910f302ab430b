"""The list of a pack's cards, as the designer wrote it."""

import re
from collections.abc import Mapping, Sequence

from sim.errors import InputError, unknown
from sim.rules import limits
from sim.rules.files import DataFile, Row, read_table
from sim.rules.state import Shared

NO_EFFECT = -1
MOST_KINDS, MOST_CARDS = 1000, 10_000


def plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())


class Listing(Shared):
    """One row for each kind of card, checked. `known_effects` are the design's."""

    def __init__(self, source: DataFile | Mapping[str, int], known_effects: Sequence[str]) -> None:
        if isinstance(source, DataFile):
            self.rows = read_table(source, "name", "copies", *["effect"] * bool(known_effects))
        elif isinstance(source, Mapping) and source:
            cells = [{"name": str(name), "copies": str(count)} for name, count in source.items()]
            self.rows = [Row("the list of cards", at, row) for at, row in enumerate(cells, 1)]
        else:
            raise InputError(
                f"Cards come from a data_file parameter or a dict of copies, not {source!r}."
            )
        self.file = self.rows[0].file
        limits.within(len(self.rows), MOST_KINDS, f"kinds of card in {self.file}")
        self.names = [row.text("name") for row in self.rows]
        refuse_repeats(self.rows)
        self.copies = [row.integer("copies", low=0) for row in self.rows]
        limits.within(sum(self.copies), MOST_CARDS, f"cards in {self.file}")
        if not any(self.copies):
            raise InputError(f"{self.file} has no cards. Give one at least 1 in copies.")
        self.known_effects = list(known_effects)
        self.effects = [_effect_of(row, known_effects) for row in self.rows]

    def heading(self, column: str) -> str:
        if plain(column) not in self.rows[0].cells:
            raise unknown(f"column of {self.file}", column, self.rows[0].cells)
        return plain(column)


def refuse_repeats(rows: Sequence[Row]) -> None:
    firsts: dict[str, Row] = {}
    for row in rows:
        if (first := firsts.setdefault(plain(row.text("name")), row)) is not row:
            raise row.problem(
                f"{row.text('name')!r} repeats {first.text('name')!r} of {first.file}, row "
                f"{first.line}. Rename one, or keep one row and raise its copies."
            )


def _effect_of(row: Row, known: Sequence[str]) -> int:
    typed, names = row.text("effect", ""), [plain(name) for name in known]
    if plain(typed) in names:
        return names.index(plain(typed))
    if plain(typed) in ("", "_", "none"):
        return NO_EFFECT
    advice = "An effect is a method of the design that is marked @effect."
    raise row.problem(f"{unknown('effect', typed, known)} {advice}")
