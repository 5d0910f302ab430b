"""Compiled methods of the kit and the table, kept on disk so that an edited design reuses them.

A method's key covers all that it names, and the types that it is given. The name of a record's
type covers its layout and the code of every method, and those of its parts.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numba import types

from sim.engine.native import cache
from sim.engine.native.layout import Code
from sim.engine.native.linking import Routine
from sim.engine.native.records import Record, Word

PREFIX = "keyed_piece_"
_HOMES = ("sim.kit.", "sim.rules.")
_NAMED_IN_FULL = (types.Number, types.Boolean, types.NoneType, types.UnicodeType, Word)


class Kept(NamedTuple):
    """`returns` is a type or a record's name. Callers link `bitcode`, which calls `routines`."""

    symbol: str
    returns: Any
    bitcode: bytes
    routines: frozenset[Routine]


def key_of(function: Any, given: Any) -> str:
    """Empty for a function that is the design's own, or is given something of the design's."""
    records = list(_records_in(given))
    homes = [function.__module__ or "", *(record.layout.cls.__module__ for record in records)]
    if not all(home.startswith(_HOMES) for home in homes):
        return ""
    if not all(isinstance(kind, Record) or _is_plain(kind) for kind in given):
        return ""
    named = function.__module__, function.__qualname__, [kind.name for kind in given]
    return PREFIX + Code().add((function, named)).digest


def find(key: str, given: Any) -> Kept | None:
    kept = cache.kept(key)
    if kept and isinstance(kept.returns, str):
        [record] = {record for record in _records_in(given) if record.name == kept.returns}
        return kept._replace(returns=record)
    return kept


def keep(key: str, given: Any, piece: Kept) -> None:
    if piece.returns in _records_in(given):
        cache.remembered(key, lambda: piece._replace(returns=piece.returns.name))
    elif _is_plain(piece.returns):
        cache.remembered(key, lambda: piece)


def _records_in(kinds: Any) -> Iterator[Record]:
    for kind in kinds:
        if isinstance(kind, Record):
            yield kind
            yield from _records_in(kind.known.values())


def _is_plain(kind: Any) -> bool:
    """Whether a type's name says all about it, in any process."""
    if isinstance(kind, types.Omitted):
        return type(kind.value) in (int, float, bool, str, type(None))
    if type(kind) in (types.Tuple, types.UniTuple):
        return all(map(_is_plain, kind))
    if isinstance(kind, types.Array):
        return _is_plain(kind.dtype)
    return isinstance(kind, _NAMED_IN_FULL)
