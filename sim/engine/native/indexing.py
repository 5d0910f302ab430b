"""Reaches one item of an array, with cheaper checks of its bounds than Numba makes."""

from typing import Any

from numba import types
from numba.core import cgutils

from sim.engine.native.records import I64


def is_item(array: Any, index: Any) -> bool:
    """Whether these types are those of an array of numbers, and a whole number for each axis."""
    if not isinstance(array, types.Array) or array.layout != "C":
        return False
    axes = list(index) if isinstance(index, types.BaseTuple) else [index]
    return (
        isinstance(array.dtype, types.Number | types.Boolean)
        and len(axes) == array.ndim > 0
        and all(isinstance(axis, types.Integer) and axis != types.uint64 for axis in axes)
    )


def address(code: Any, holder: Any, index: Any) -> Any:
    """Where `holder[index]` lies, for two variables that pass `is_item`."""
    context, builder = code.context, code.builder
    array = context.make_array(code.typeof(holder.name))(
        context, builder, code.loadvar(holder.name)
    )
    value, kind = code.loadvar(index.name), code.typeof(index.name)
    axes = [(value, kind)]
    if isinstance(kind, types.BaseTuple):
        axes = list(zip(cgutils.unpack_tuple(builder, value, len(kind)), kind))
    offset, last = I64(0), len(axes) - 1
    for number, extent in enumerate(cgutils.unpack_tuple(builder, array.shape)):
        check = _column if number == last else _row
        place = check(code, context.cast(builder, *axes[number], types.int64), extent)
        offset = builder.add(builder.mul(offset, extent), place)
    return builder.gep(array.data, [offset], inbounds=True)


def _row(code: Any, index: Any, extent: Any) -> Any:
    """A row often stays the same through a loop, and LLVM lifts this form out of it."""
    builder = code.builder
    negative = builder.icmp_signed("<", index, I64(0))
    return _checked(code, builder.select(negative, builder.add(index, extent), index), extent)


def _column(code: Any, index: Any, extent: Any) -> Any:
    """Without its sign, a negative index is too large, so counting from the end is a side path."""
    builder, before = code.builder, code.builder.block
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, extent)):
        from_end, aside = _checked(code, builder.add(index, extent), extent), builder.block
    place = builder.phi(I64)
    place.add_incoming(index, before)
    place.add_incoming(from_end, aside)
    return place


def _checked(code: Any, place: Any, extent: Any) -> Any:
    builder = code.builder
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", place, extent)):
        code.context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
    return place
