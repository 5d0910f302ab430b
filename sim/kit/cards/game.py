"""The class that a card game extends."""

from typing import Any

from sim.errors import DesignError
from sim.kit.cards.declarations import DISCARDS, HANDS, Pile, effect_names
from sim.kit.cards.listing import refuse_repeats
from sim.kit.cards.pack import Cards
from sim.rules.game import Game, declared
from sim.rules.moves import Moves
from sim.rules.state import parts
from sim.rules.table import Table


class CardGame(Game):
    """A game whose `setup` makes `self.cards`. By default, a move is a kind of card in hand."""

    cards: Cards

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        place = DISCARDS + 1
        for name, pile in declared(cls, Pile).items():
            setattr(cls, name, pile.numbered(place))
            place += HANDS if pile.each_seat else 1
        # Machine code cannot look a method up by name, so the choice is written out as source.
        lines = ["def do_effect(self, effect, card, table):", "    pass"]
        for number, name in enumerate(effect_names(cls)):
            lines += [f"    if effect == {number}:", f"        self.{name}(card, table)"]
        scope: dict[str, Any] = {"__name__": __name__}
        exec(compile("\n".join(lines), "<effects>", "exec"), scope)
        cls.do_effect = scope["do_effect"]  # type: ignore[method-assign]

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        if not isinstance(getattr(self, "cards", None), Cards):
            raise DesignError(f"A mistake in {self.name}: setup must set self.cards = Cards(...).")
        packs = [part for _, part in parts(self) if isinstance(part, Cards)]
        refuse_repeats(pack.listing for pack in packs)
        for number, pack in enumerate(packs):
            pack.first_column = sum(earlier.kinds for earlier in packs[:number])

    def can_play(self, card: int, table: Table) -> bool:
        """Whether the mover may play this card from their hand now. By default, always."""
        return True

    def moves(self, legal: Moves, table: Table) -> None:
        self.list_playable(legal, table)

    def list_playable(self, legal: Moves, table: Table) -> None:
        """Append each kind of card that the mover holds and can play."""
        for card, copies in enumerate(self.cards._hand(table.seat)):
            if copies > 0 and self.can_play(card, table):
                legal.append(card)

    def play_card(self, card: int, table: Table, to: int = DISCARDS) -> None:
        """The mover lays a card from their hand on a pile, and its effect happens."""
        if table.real:
            for held, copies in enumerate(self.cards._hand(table.seat)):
                if copies > 0 and self.can_play(held, table):
                    table.card_offered(self.cards.first_column + held, held == card)
        self.cards.move(card, table.seat, to, table)
        self.do_effect(int(self.cards.effect[card]), card, table)

    def do_effect(self, effect: int, card: int, table: Table) -> None:
        """Call the method for `cards.effect[card]`, if there is one. Written for each design."""

    def describe(self, card: int, table: Table, /) -> str:
        known = 0 <= card < self.cards.kinds and type(self).moves is CardGame.moves
        return f"plays {self.cards.card_names[card]}" if known else super().describe(card, table)
