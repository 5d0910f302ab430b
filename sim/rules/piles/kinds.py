"""Numbers the distinct cards of a game, so that piles and knowledge deal only in integers."""

from collections.abc import Iterable
from typing import Any

from sim.rules.digests import are_alike
from sim.rules.piles.cards import Card, card_name


class Kinds:
    """Never changed once made, so that copies of a position share it.

    Values that are equal but not alike, such as 1 and True, or two cards that are compared by
    rank alone, are different kinds.
    """

    __slots__ = ("values", "equals", "shares_names", "_names")

    def __init__(self, values: list[Any], equals: dict[Any, tuple[int, ...]]) -> None:
        self.values, self.equals = values, equals
        self.shares_names = False
        self._names: list[str] | None = None

    def equal_to(self, card: object) -> tuple[int, ...]:
        try:
            found = self.equals.get(card, ())
        except TypeError:
            return ()
        # A name means each of a file's cards that share it, though they are not equal.
        return (
            self.equals.get((Card, card), found)
            if self.shares_names and type(card) is str
            else found
        )

    def including(self, cards: Iterable[Any]) -> tuple["Kinds", list[int]]:
        """Kinds that cover these cards too, and each card's number."""
        kinds, numbers = self, []
        for card in cards:
            try:
                equals = kinds.equals.get(card, ())
            except TypeError:
                raise TypeError(
                    f"{card!r} cannot be a card, since it can be changed: use a number, a word, a "
                    "tuple, an enum or a @dataclass(frozen=True), and `extend` for several cards"
                ) from None
            for number in equals:
                held = kinds.values[number]
                if held is card or (type(held) is Card and type(card) is str):
                    break
                if type(held) is type(card) and are_alike(held, card):
                    break
            else:
                if kinds is self:
                    kinds = Kinds(self.values.copy(), self.equals.copy())
                    kinds.shares_names = self.shares_names
                number = len(kinds.values)
                kinds.values.append(card)
                kinds.equals[card] = (*equals, number)
                if type(card) is Card and card_name(card) != card:
                    name, kinds.shares_names = (Card, str(card)), True
                    kinds.equals[name] = (*kinds.equals.get(name, ()), number)
            numbers.append(number)
        return kinds, numbers

    @property
    def names(self) -> list[str]:
        if self._names is None:
            self._names = [card_name(value) for value in self.values]
        return self._names

    def in_order(self, numbers: Iterable[int]) -> tuple[Any, ...]:
        """These cards by name, which does not depend on which of them came into the game first."""
        return tuple(self.values[n] for n in sorted(sorted(numbers), key=self.names.__getitem__))

    def among(self, test: Any) -> frozenset[int]:
        """The kinds that are this card, are among these cards, or pass this function."""
        if found := self.equal_to(test):
            return frozenset(found)
        if callable(test):
            return frozenset(n for n, value in enumerate(self.values) if _passes(test, value))
        if isinstance(test, str) or not hasattr(test, "__iter__"):
            raise ValueError(
                f"{test!r} is not a card of this game: give a card, a list of cards, "
                "or a function such as `lambda card: card.suit == led`"
            )
        return frozenset(number for card in test for number in self.equal_to(card))


def _passes(test: Any, card: object) -> bool:
    """A test for one pack's cards need not make sense of another pack's."""
    try:
        return bool(test(card))
    except (AttributeError, LookupError, TypeError, ValueError):
        return False
