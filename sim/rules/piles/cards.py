"""The values that piles hold: their names, and the rows of a deck's spreadsheet."""

import dataclasses
import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from operator import index
from typing import Any

from sim.errors import InputError
from sim.rules import limits
from sim.rules.decks.deck import MOST_CARDS, open_deck
from sim.rules.files import DataFile, Row
from sim.rules.state import steady_repr


class Card(str):
    """A row of a deck's spreadsheet. It equals its name, and its columns are its attributes."""

    def __new__(cls, name: str, columns: Mapping[str, Any] | None = None) -> "Card":
        card = super().__new__(cls, name)
        vars(card).update(columns or {}, name=name)
        return card

    def __eq__(self, other: object) -> bool:
        # Two variants may give one name different columns, and no cache may confuse them.
        if type(other) is Card:
            return self is other or vars(self) == vars(other)
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __getattr__(self, column: str) -> Any:
        if doubt := dict(vars(self).get("_unclear", ())).get(column):
            raise InputError(doubt)
        known = ", ".join(name for name in vars(self) if not name.startswith("_"))
        raise AttributeError(f"the card {self} has no column {column!r}: its columns are {known}")

    def __setattr__(self, column: str, value: object) -> None:
        raise AttributeError("a card cannot be changed: keep what changes in the game's attributes")

    def __twin__(self, seen: dict[int, Any]) -> "Card":
        return self

    __deepcopy__ = __twin__

    def __essence__(self) -> object:
        return tuple(vars(self).items())


def card_name(card: object) -> str:
    """A card in a few words, the same in every process."""
    if type(card) is Card:
        return vars(card).get("_label") or str(card)
    if isinstance(card, Enum):
        return str(card.name)
    if type(card).__str__ is not object.__str__:
        return str(card)
    if isinstance(name := getattr(card, "name", None), str):
        return name
    if isinstance(card, tuple):
        return " ".join(map(card_name, card))
    if isinstance(card, frozenset):
        return " ".join(sorted(map(card_name, card)))
    if dataclasses.is_dataclass(card) and not isinstance(card, type):
        shown = [field.name for field in dataclasses.fields(card) if field.repr]
        return " ".join(card_name(getattr(card, name)) for name in shown) or type(card).__name__
    return getattr(card, "__name__", None) or steady_repr(card)


def listed(cards: Any) -> list[Any]:
    """Every card of a spreadsheet, a dict of copies or any other collection, in a steady order."""
    if isinstance(cards, DataFile):
        return list(read_deck(cards))
    if isinstance(cards, Mapping):
        copies = [_copies(card, count) for card, count in cards.items()]
        limits.within(sum(copies), MOST_CARDS, "cards in a pile")
        return [card for card, count in zip(cards, copies) for _ in range(count)]
    if isinstance(cards, set | frozenset):
        return sorted(cards, key=lambda card: (card_name(card), steady_repr(card)))
    if isinstance(cards, str) or not hasattr(cards, "__iter__"):
        raise TypeError(
            f"{cards!r} is not a list of cards: give a list, a dict of copies or a data_file"
        )
    return [card for card, _ in zip(cards, range(MOST_CARDS + 1))]


def _copies(card: object, count: Any) -> int:
    if not hasattr(count, "__index__") or count < 0:
        raise ValueError(
            f"{card_name(card)} cannot have {count!r} copies: give a whole number, 0 or more"
        )
    return index(count)


@lru_cache(maxsize=64)
def read_deck(file: DataFile) -> tuple[Card, ...]:
    """The cards of a deck's file: each row, so many times."""
    deck = open_deck(file)
    rows, columns, unclear = [kind.row for kind in deck.kinds], {}, []
    for column in [column for column in rows[0].cells if column != "name"]:
        try:
            columns[column] = _column(rows, column)
        except InputError as error:
            # It matters only if the rules read that column.
            unclear.append((column, str(error)))
    cards = []
    for at, kind in enumerate(deck.kinds):
        cells = {column: values[at] for column, values in columns.items()}
        cells |= {"_label": kind.label} if kind.label != kind.name else {}
        cards.append(Card(kind.name, cells | ({"_unclear": tuple(unclear)} if unclear else {})))
    return tuple(cards[at] for at, copies in deck.order for _ in range(copies))


def _column(rows: list[Row], column: str) -> list[Any]:
    """An empty cell is 0 in a column of numbers, and "" in any other."""
    values = [_cell(row, column) for row in rows]
    filled = [value for value in values if value != ""]
    numbers = filled and not any(isinstance(value, str) for value in filled)
    return [0 if numbers and value == "" else value for value in values]


def _cell(row: Row, column: str) -> Any:
    text = row.text(column, "")
    if text.casefold() in ("true", "false"):
        return text.casefold() == "true"
    if not re.fullmatch(
        r"'?[-+\u2212\u2013]?(\d+([\s']\d{3})*([.,]\d+)?|\.\d+)([eE][-+]\d+)?", text
    ):
        return text
    number = row.number(column)
    return int(number) if number.is_integer() else number
