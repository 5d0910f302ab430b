"""The list of a pack's cards, as the designer wrote it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sim.errors import InputError, unknown
from sim.notices import notify_once_for_all
from sim.rules import limits
from sim.rules.decks.deck import MOST_CARDS, Kind, open_deck
from sim.rules.decks.headings import is_number
from sim.rules.files import DataFile, Row
from sim.rules.state import Shared

NO_EFFECT = -1
MOST_KINDS = 1000


def plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())


class Listing(Shared):
    """One row for each kind of card, checked. `known_effects` are the design's."""

    def __init__(self, source: DataFile | Mapping[str, int], known_effects: Sequence[str]) -> None:
        if isinstance(source, DataFile):
            kinds = open_deck(source, ("effect",) * bool(known_effects)).kinds
        elif isinstance(source, Mapping) and source:
            kinds = _kinds_in(source)
        else:
            raise InputError(
                f"Cards come from a data_file parameter or a dict of copies, not {source!r}."
            )
        self.rows, self.file = [kind.row for kind in kinds], kinds[0].row.file
        limits.within(len(kinds), MOST_KINDS, f"kinds of card in {self.file}")
        self.names, self.copies = [kind.label for kind in kinds], [kind.copies for kind in kinds]
        self.typed_names = [kind.name for kind in kinds]
        self.known_effects = list(known_effects)
        self.effects = [_effect_of(row, known_effects) for row in self.rows]

    def heading(self, column: str) -> str:
        known = {plain(key): key for key in self.rows[0].cells}
        if plain(column) not in known:
            raise unknown(f"column of {self.file}", column, self.rows[0].cells)
        return plain(column) if plain(column) in self.rows[0].cells else known[plain(column)]

    def numbers(self, column: str, default: Any, read: Callable[[Row, str, Any], Any]) -> list[Any]:
        """A cell such as X takes the default, as an empty one does. Without one it is refused."""
        column, values, doubtful, numbers = self.heading(column), [], [], 0
        for row in self.rows:
            typed = row.cells[column]
            if is_number(amount := re.sub("[$€£¥]", "", typed, count=1).strip()):
                values.append(read(replace(row, cells={column: amount}), column, default))
                numbers += 1
                continue
            if re.match(r"=.*[A-Z(]", typed):
                raise row.problem(
                    f"{column} is the formula {typed}, with no result. Open the file in a "
                    "spreadsheet and save it again."
                )
            if default is None:
                fault = f"must be a number, not {typed!r}" if typed else "is empty"
                raise row.problem(
                    f"{column} {fault}. Write a number there, or say what such cells count as: "
                    f'{read.__name__}s("{column}", 0).'
                )
            values.append(read(Row(row.file, row.line, {}), column, default))
            doubtful += [repr(typed[:20])] if re.search(r"\d|^#", typed) else []
        if doubtful:
            examples = ", ".join(list(dict.fromkeys(doubtful))[:4])
            if len(doubtful) > max(numbers, 1):
                raise InputError(
                    f"{self.file}: {column} mostly holds cells such as {examples}. Write plain "
                    f'numbers, or read them with texts("{column}").'
                )
            said = f"{self.file}: in {column}, cells such as {examples} count as {default}."
            notify_once_for_all(said)
        return values


def _kinds_in(copies: Mapping[str, int]) -> list[Kind]:
    cells = [{"name": str(name), "copies": str(count)} for name, count in copies.items()]
    rows = [Row("the list of cards", at, row) for at, row in enumerate(cells, 1)]
    kinds = [Kind(r.text("name"), r.text("name"), r, r.integer("copies", low=0)) for r in rows]
    limits.within(sum(kind.copies for kind in kinds), MOST_CARDS, "cards in the list of cards")
    if not any(kind.copies for kind in kinds):
        raise InputError("The list of cards has no cards. Give one at least 1 in copies.")
    return kinds


def refuse_repeats(listings: Iterable[Listing]) -> None:
    """Each card's statistics go by its name."""
    firsts: dict[str, Row] = {}
    for name, row in [pair for listing in listings for pair in zip(listing.names, listing.rows)]:
        if first := firsts.get(name):
            raise row.problem(
                f"{name!r} repeats {name!r} of {first.file}, row {first.line}, in another pack. "
                "Rename one."
            )
        firsts[name] = row


def _effect_of(row: Row, known: Sequence[str]) -> int:
    typed, names = row.text("effect", ""), [plain(name) for name in known]
    if plain(typed) in names:
        return names.index(plain(typed))
    if not known or plain(typed) in ("", "_", "none"):
        return NO_EFFECT
    advice = (
        "An effect is a method of the design that is marked @effect. "
        "Keep the card's printed text in another column."
    )
    raise row.problem(f"{unknown('effect', typed, known)} {advice}")
