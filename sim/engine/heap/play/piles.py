"""Piles compile as they stand, but for their names, their notes and their weak links."""

from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.marks import as_written, stands_for
from sim.engine.heap.prelude.asking import asked, leave_to_python
from sim.engine.heap.runtime import copying, inquiry
from sim.engine.heap.runtime.outside import in_python
from sim.errors import InputError
from sim.rules import digests
from sim.rules.files import DataFile
from sim.rules.piles import Pile, Piles, card_name, deals, history
from sim.rules.piles.cards import read_deck
from sim.rules.piles.kinds import Kinds
from sim.rules.questions import may_be_a_play
from sim.rules.state import steady_repr

leave_to_python(card_name, steady_repr, read_deck, may_be_a_play)
stands_for(digests.fingerprint)(asked(lambda value: digests.fingerprint(value).hex()))
v.UNCOPIED[Piles] = "_moment", "known"
_ARE_ALIKE = v.Foreign(digests.are_alike)
_mind_at, _lots_of = as_written(history.mind_at), as_written(deals.lots_of)
_log = as_written(Piles._log)
_including, _equal_to = as_written(Kinds.including), as_written(Kinds.equal_to)


def _cards_in(file: DataFile) -> tuple[Any, ...]:
    """A file that is no deck has none."""
    try:
        return read_deck(file)
    except InputError:
        return ()


v.OPAQUE_CONTENTS[DataFile] = _cards_in


@stands_for(digests.are_alike)
def are_alike(one: Any, other: Any) -> bool:
    if one is other or inquiry.mark(one, False) == inquiry.mark(other, False):
        return True
    return in_python(_ARE_ALIKE, (one, other))


# What a copy works out about the past that it shares is kept with the position that owns that past.


@stands_for(history.mind_at)
def mind_at(moment: Any, seats: int, everyone: int) -> Any:
    before = copying.allocate_beside(moment)
    mind = _mind_at(moment, seats, everyone)
    copying.allocate_in(before)
    return mind


@stands_for(deals.lots_of)
def lots_of(mind: Any) -> Any:
    before = copying.allocate_beside(mind)
    lots = _lots_of(mind)
    copying.allocate_in(before)
    return lots


@stands_for(Kinds)
class SharedKinds:
    @property
    def names(self: Any) -> list[str]:
        if self._names is None:
            before = copying.allocate_beside(self)
            self._names = [card_name(value) for value in self.values]
            copying.allocate_in(before)
        return self._names

    def equal_to(self: Any, card: Any) -> tuple[int, ...]:
        """Python finds that these are no cards by failing to hash them."""
        is_changing = type(card) is not str and isinstance(card, list | set | dict)
        return () if is_changing else _equal_to(self, card)

    def including(self: Any, cards: Any) -> Any:
        for card in cards:
            copying.share(card)
        return _including(self, cards)


@stands_for(Piles)
class Forgetful:
    def _log(self: Any, event: Any) -> None:
        """A playout has no past, unless the rules ask what a seat knows."""
        if self._moment is not None:
            _log(self, event)


@stands_for(Pile)
class Listed:
    def __items__(self: Any) -> list[Any]:
        return self.copy()
