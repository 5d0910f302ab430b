"""Numba's view of a packed object: a pointer, with attributes that are read and set in place."""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils, errors, imputils
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    register_jitable,
    register_model,
)

from sim.engine.native import layout as kinds
from sim.engine.native.layout import Field, Layout, word_code
from sim.rules.dice import mix, mix_wrapping

I64, BYTES = ir.IntType(64), ir.IntType(8).as_pointer()
ADVICE = "@advice "


class Record(types.Type):
    """Each layout has a subclass of its own, so that one game's names never hide another's."""

    def __init__(self, layout: Layout, known: dict[str, Any], label: str) -> None:
        """`known` has the types of its parts, and of attributes that hold small integers."""
        self.layout, self.known, self.label = layout, known, label
        super().__init__(f"{layout.cls.__name__}_{label}")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return f"record_{self.label}", ()

    def type_of(self, name: str) -> Any:
        field = self.layout.fields[name]
        if field.kind in kinds.ARRAYS:
            dtype, ndim = field.detail
            fixed, real = field.kind in (kinds.TABLE, kinds.TUPLE), field.kind != kinds.TUPLE
            return types.Array(from_dtype(np.dtype(dtype)), ndim, "C", fixed, aligned=real)
        if field.kind == kinds.OTHER:
            raise advise(f"self.{name} is a {field.detail}; keep it in a NumPy array")
        return self.known.get(name) or _SCALARS[field.kind]


def is_array(kind: Any) -> bool:
    """Not a tuple that is packed as one. Those are called unaligned, which their slices inherit."""
    return isinstance(kind, types.Array) and kind.aligned


class Listing(Record, types.IterableType):
    """A record that can be looped over, through its `listed` method."""

    iterator_type = types.Array(types.int64, 1, "C").iterator_type


class Word(types.Type):
    """A string attribute, held as its `word_code`."""

    def can_convert_from(self, context: Any, other: Any) -> Any:
        text = isinstance(other, types.StringLiteral | types.UnicodeType)
        return Conversion.safe if text else None


WORD = Word("word")
_SCALARS = {
    kinds.INT: types.int64,
    kinds.FLOAT: types.float64,
    kinds.BOOL: types.boolean,
    kinds.WORD: WORD,
    kinds.NONE: types.none,
}


def advise(message: str) -> Exception:
    return errors.TypingError(ADVICE + message)


class RecordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, record: Record) -> None:
        super().__init__(manager, record, BYTES)


@register_model(Word)
class WordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, word: Word) -> None:
        super().__init__(manager, word, I64)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = Record

    def generic_resolve(self, record: Record, name: str) -> Any:
        if name in record.layout.fields:
            return record.type_of(name)
        if not hasattr(record.layout.cls, name):
            raise advise(f"{record.layout.cls.__name__}.{name} has no first value; set it in setup")
        return None


def _slot(builder: Any, base: Any, slot: int, kind: Any = I64) -> Any:
    return builder.bitcast(builder.gep(base, [I64(slot * 8)], inbounds=True), kind.as_pointer())


def _constant(builder: Any, base: Any, slot: int, kind: Any = I64) -> Any:
    """Shapes and addresses never change, and saying so lets LLVM lift them out of loops."""
    load = builder.load(_slot(builder, base, slot, kind))
    load.set_metadata("invariant.load", builder.module.add_metadata([]))
    return load


def tagged(access: Any, name: str) -> Any:
    """Tells LLVM that a load or a store never meets one with another name."""
    module = access.module
    kind = module.add_metadata([name, module.add_metadata(["playtest"]), I64(0)])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, I64(0)]))
    return access


def _array(context: Any, builder: Any, kind: Any, base: Any, field: Field) -> Any:
    if field.kind == kinds.ARRAY:
        data = builder.gep(base, [_constant(builder, base, field.slot)], inbounds=True)
    else:
        data = _constant(builder, base, field.slot, BYTES)
    shape = [_constant(builder, base, field.slot + 1 + axis) for axis in range(kind.ndim)]
    for extent in shape:
        extent.set_metadata("range", builder.module.add_metadata([I64(0), I64(1 << 40)]))
    item = context.get_data_type(kind.dtype)
    strides = [I64(context.get_abi_sizeof(item))]
    for extent in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], extent))
    array = context.make_array(kind)(context, builder)
    data = builder.bitcast(data, item.as_pointer())
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
    )
    return array._getvalue()


@lower_getattr_generic(Record)
def _get(context: Any, builder: Any, record: Record, base: Any, name: str) -> Any:
    field, kind = record.layout.fields[name], record.type_of(name)
    if field.kind == kinds.PART:
        return _slot(builder, base, field.slot, BYTES.pointee)
    if field.kind == kinds.LINK:
        return _constant(builder, base, field.slot, BYTES)
    if field.kind == kinds.NONE:
        return context.get_dummy_value()
    if isinstance(kind, types.Array):
        return _array(context, builder, kind, base, field)
    held = I64 if field.kind == kinds.BOOL else context.get_value_type(kind)
    value = tagged(builder.load(_slot(builder, base, field.slot, held)), name)
    return builder.icmp_signed("!=", value, I64(0)) if field.kind == kinds.BOOL else value


@lower_setattr_generic(Record)
def _set(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (record, given), (base, value) = signature.args, arguments
    field = record.layout.fields[name]
    if field.kind == kinds.BOOL:
        value = context.cast(builder, value, given, types.int64)
    tagged(builder.store(value, _slot(builder, base, field.slot, value.type)), name)


def problem(record: Record, name: str, given: Any) -> str:
    """Why an assignment to an attribute would differ from Python's, if it would."""
    kind = record.layout.fields[name].kind
    allowed = {
        kinds.INT: (types.Integer, types.Boolean),
        kinds.FLOAT: (types.Float, types.Integer, types.Boolean),
        kinds.BOOL: types.Boolean,
        kinds.WORD: (Word, types.UnicodeType),
    }
    if isinstance(given, allowed.get(kind, ())):
        return ""
    if kind in kinds.ARRAYS:
        return f"self.{name} is given another array; fill it instead, with self.{name}[:] = ..."
    if kind == kinds.INT and isinstance(given, types.Float):
        return f"self.{name} starts as a whole number and is given a fraction; start it as 0.0"
    return f"self.{name} starts as {kind} and is given {given}; keep it to one type"


@lower_builtin("getiter", Listing)
def _loop_over(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = signature.return_type.array_type
    items = context.compile_internal(
        builder, lambda listing: listing.listed(), array(signature.args[0]), arguments
    )
    return context.get_function("getiter", signature.return_type(array))(builder, [items])


# Strings

overload(mix, strict=False)(lambda number: mix_wrapping)
register_jitable(word_code)


@imputils.lower_cast(types.StringLiteral, Word)
def _literal_code(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return I64(word_code(given.literal_value))


@imputils.lower_cast(types.UnicodeType, Word)
def _text_code(context: Any, builder: Any, given: Any, wanted: Any, value: Any) -> Any:
    return context.compile_internal(builder, word_code, types.int64(given), [value])


@intrinsic(prefer_literal=True)
def _same_word(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        codes = [context.cast(builder, v, t, WORD) for v, t in zip(arguments, signature.args)]
        return builder.icmp_signed("==", *codes)

    return types.boolean(left, right), emit


def _are_words(*given: Any) -> bool:
    texts = (Word, types.StringLiteral, types.UnicodeType)
    return WORD in given and all(isinstance(one, texts) for one in given)


@overload(operator.eq, prefer_literal=True, strict=False)
def _equal(left: Any, right: Any) -> Any:
    return (lambda left, right: _same_word(left, right)) if _are_words(left, right) else None


@overload(operator.ne, prefer_literal=True, strict=False)
def _unequal(left: Any, right: Any) -> Any:
    return (lambda left, right: not _same_word(left, right)) if _are_words(left, right) else None


# Calls between separately compiled objects


@intrinsic
def call_entry(typing: Any, entry: Any, target: Any, action: Any, first: Any, second: Any) -> Any:
    """Call another compiled object's `dispatch` by address, and pass on any error."""
    whole = types.int64

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        taken = (types.voidptr, whole, whole, whole)
        shape = context.call_conv.get_function_type(whole, taken)
        callee = builder.inttoptr(arguments[0], shape.as_pointer())
        given = [builder.inttoptr(arguments[1], BYTES), *arguments[2:]]
        status, result = context.call_conv.call_function(builder, callee, whole, taken, given)
        with cgutils.if_unlikely(builder, status.is_error):
            context.call_conv.return_status_propagate(builder, status)
        return result

    return whole(whole, whole, whole, whole, whole), emit


@intrinsic
def copy_words(typing: Any, target: Any, source: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = [builder.inttoptr(address, BYTES) for address in arguments[:2]]
        cgutils.raw_memcpy(builder, *places, arguments[2], 8)
        return context.get_dummy_value()

    return types.void(types.int64, types.int64, types.int64), emit
