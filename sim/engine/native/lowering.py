"""Turns each statement of a design into machine code that does as Python does, or stops."""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils, errors, ir, ir_utils, lowering
from numba.np import arrayobj
from numba.np.numpy_support import as_dtype

from sim.engine.native import calls, indexing, records
from sim.engine.native.arithmetic import Arithmetic
from sim.engine.native.records import Record
from sim.engine.native.small import (
    ARITHMETIC,
    HIGHEST,
    Small,
    function_of,
    is_whole,
    narrowest,
    plain,
    small_of,
)

_COMPARISONS = {operator.lt, operator.le, operator.eq, operator.ne, operator.gt, operator.ge}
_OF_FRACTIONS = {operator.add, operator.sub, operator.mul, operator.truediv}
_OPERATIONS = ("binop", "inplace_binop", "unary")
IN_INT = "wrap it in int()"


class Narrowed(BaseException):
    """An attribute is given a small integer, so the code that reads it must be compiled again."""


class Lower(lowering.Lower):
    """For the engine's own loops, which wrap on purpose or cannot overflow."""

    def extract_function_arguments(self) -> Any:
        """Knowing that a record is all there, LLVM may read it ahead of a loop's checks."""
        values = super().extract_function_arguments()
        for value, kind in zip(values, self.fndesc.argtypes):
            if isinstance(kind, Record):
                value.attributes.dereferenceable, value.attributes.align = 8 * kind.layout.slots, 8
        return values

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.SetAttr):
            record, given = self.typeof(statement.target.name), self.typeof(statement.value.name)
            if isinstance(record, Record):
                if problem := records.problem(record, statement.attr, types.unliteral(given)):
                    raise errors.TypingError(records.ADVICE + problem, loc=statement.loc)
                kept = record.type_of(statement.attr)
                if isinstance(kept, types.Integer) and narrowest([kept, given]) != kept:
                    raise Narrowed(record.layout.key, statement.attr, narrowest([kept, given]))
        super().lower_inst(statement)

    def lower_getitem(self, kind: Any, expr: Any, holder: Any, index: Any, signature: Any) -> Any:
        array = self.typeof(holder.name)
        if not indexing.is_item(array, self.typeof(index.name)):
            return super().lower_getitem(kind, expr, holder, index, signature)
        item = self._of_item(self.builder.load(indexing.address(self, holder, index)))
        value = self.context.data_model_manager[array.dtype].from_data(self.builder, item)
        return self.context.cast(self.builder, value, array.dtype, kind)

    def lower_setitem(self, holder: Any, index: Any, given: Any, signature: Any) -> Any:
        array, kind, builder = self.typeof(holder.name), signature.args[2], self.builder
        number = isinstance(kind, types.Number | types.Boolean)
        if not number or not indexing.is_item(array, self.typeof(index.name)):
            return super().lower_setitem(holder, index, given, signature)
        value = self.context.cast(builder, self.loadvar(given.name), self.typeof(given.name), kind)
        value = self.context.cast(builder, value, kind, array.dtype)
        item = self.context.data_model_manager[array.dtype].as_data(builder, value)
        return self._of_item(builder.store(item, indexing.address(self, holder, index)))

    def _of_item(self, access: Any) -> Any:
        """No array overlaps an attribute, except that a handle sees a whole position as one."""
        in_handle = self.fndesc.modname.endswith(".handle")
        return access if in_handle else records.tagged(access, "an item")


class ExactLower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        self.exact = Arithmetic(self)
        self.definitions = ir_utils.build_definitions(self.func_ir.blocks)

    def typed(self, variable: Any) -> tuple[Any, Any]:
        return self.loadvar(variable.name), self.typeof(variable.name)

    def definition(self, variable: Any) -> Any:
        """The expression that gave a variable its value, if only one can have."""
        for _ in self.definitions:
            found = self.definitions.get(variable.name, ())
            variable = found[0] if len(found) == 1 else None
            if not isinstance(variable, ir.Var):
                break
        return variable if isinstance(variable, ir.Expr) else None

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.Print):
            return self.exact.stop("only Python can print")
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            self.check_store(self.typeof(statement.target.name), *self.typed(statement.value))
        elif isinstance(statement, ir.SetAttr):
            if self.fndesc.calltypes[statement].args[1] == types.float64:
                self.exact.require_exact_in_float(*self.typed(statement.value))
        super().lower_inst(statement)

    def check_store(self, holder: Any, value: Any, kind: Any) -> None:
        item = getattr(holder, "dtype", None)
        if not isinstance(plain(kind), types.Number | types.Boolean):
            return
        if isinstance(holder, types.Array) and isinstance(item, types.Integer):
            self.exact.require_fit(self.exact.whole(value, kind), item)
        elif isinstance(holder, types.List) and isinstance(item, types.Float):
            self.exact.require_exact_in_float(value, kind)
        elif isinstance(holder, types.List) and is_whole(item):
            fits = is_whole(plain(kind)) and (item != types.boolean or plain(kind) == item)
            if not fits:
                self.exact.stop("a list is given another type; keep it to one")
            elif narrowest([item, kind]) != narrowest([item]):
                self.exact.stop(f"a list is given a small integer; {IN_INT}")
            else:
                self.exact.require_fit(self.exact.whole(value, kind), item)

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        source = statement.value
        source = source.value if getattr(source, "op", "") == "cast" else source
        if isinstance(source, ir.Var) and isinstance(plain(kind), types.Float):
            if not isinstance(self.typeof(source.name), types.Optional):
                self.exact.require_exact_in_float(*self.typed(source))
        value = super().lower_assign(kind, statement)
        if types.unliteral(kind) == types.uint64:
            self.exact.require_within(value, 0, HIGHEST)
        elif isinstance(kind, types.Float | types.Complex) and kind != types.float64:
            self.exact.stop(f"only Python has {kind}; use float64")
        elif isinstance(kind, types.Set | types.DictType):
            self.exact.stop("only Python has sets and dicts; use an array")
        return value

    def lower_expr(self, kind: Any, expr: Any) -> Any:
        if expr.op == "call":
            return calls.lower(self, kind, expr)
        if expr.op not in _OPERATIONS:
            return super().lower_expr(kind, expr)
        operands = [expr.value] if expr.op == "unary" else [expr.lhs, expr.rhs]
        operation = expr.immutable_fn if expr.op == "inplace_binop" else expr.fn
        kinds = [plain(self.typeof(operand.name)) for operand in operands]
        if all(is_whole(one) or isinstance(one, types.Float) for one in kinds):
            if (result := self.of_numbers(operation, operands, kind, expr)) is not None:
                return result
        elif any(isinstance(one, types.Array) for one in kinds):
            self._check_arrays(operation, operands, expr)
        result = super().lower_expr(kind, expr)
        if operation in _OF_FRACTIONS and kind == types.float64:
            self.exact.require_finite(
                result, [self.exact.fraction(*self.typed(o)) for o in operands]
            )
        return result

    def _lower_call_normal(self, callee: Any, call: Any, signature: Any) -> Any:
        widened = function_of(callee) and any(small_of(self.typeof(a.name)) for a in call.args)
        if widened and isinstance(signature.return_type, Small):  # Numba's own code gives int64
            signature = signature.replace(return_type=types.int64)
        return super()._lower_call_normal(callee, call, signature)

    def of_numbers(self, operation: Any, operands: list[Any], kind: Any, expr: Any) -> Any:
        """None where Numba's own code will do, once the checks here have passed."""
        exact, given = self.exact, [self.typed(operand) for operand in operands]
        kinds, answer = [plain(one) for _, one in given], self.fndesc.calltypes[expr].return_type
        wholes = all(map(is_whole, kinds))
        if all(one == types.boolean for one in kinds):
            self._check_truths(operation, operands)
        if wholes and operation in ARITHMETIC and isinstance(answer, types.Integer):
            values = [exact.whole(*one) for one in given]
            result = exact.of_wholes(operation, *values)
            if not any(types.int64 in self._arrays_behind(operand) for operand in operands):
                # NumPy refuses a Python int that its other operand's type cannot hold.
                for value in (*values, result):
                    exact.require_fit(value, answer)
            return self.context.cast(self.builder, result, types.int64, kind)
        if operation is operator.pow and answer == types.float64:
            result = exact.fraction_power(*(exact.fraction(*one) for one in given))
            return self.context.cast(self.builder, result, answer, kind)
        if operation is operator.truediv if wholes else operation in _COMPARISONS:
            for one in given:
                exact.require_exact_in_float(*one)
        return None

    def _arrays_behind(self, variable: Any, depth: int = 0) -> set[Any]:
        """The dtypes of the reads that a number is certainly made from, and so a NumPy one."""
        expr = self.definition(variable)
        if expr is None or depth > 8:
            return set()
        if expr.op in ("getitem", "static_getitem"):
            holder = self.typeof(expr.value.name)
            return {holder.dtype} if records.is_array(holder) else set()
        if expr.op not in ("binop", "inplace_binop") or expr.fn is operator.contains:
            return set()
        found = self._arrays_behind(expr.lhs, depth + 1) | self._arrays_behind(expr.rhs, depth + 1)
        return {types.boolean} if found and expr.fn in _COMPARISONS else found

    def _check_truths(self, operation: Any, operands: list[Any]) -> None:
        """To NumPy, True + True is True and True - True an error. To Python, ~True is -2."""
        numpys = any(self._arrays_behind(operand) for operand in operands)
        reason = f"NumPy and Python do different sums with True; {IN_INT}"
        if operation is operator.add:
            truths = [
                self.context.cast(self.builder, *self.typed(o), types.boolean) for o in operands
            ]
            self.exact.stop_if(self.builder.and_(*truths), reason)
        elif operation in ((operator.sub, operator.neg) if numpys else (operator.invert,)):
            self.exact.stop(reason)

    def _check_arrays(self, operation: Any, operands: list[Any], expr: Any) -> None:
        kinds = [self.typeof(operand.name) for operand in operands]
        if operation is operator.contains or operation in (operator.is_, operator.is_not):
            return
        if any(isinstance(one, types.Array) and not records.is_array(one) for one in kinds):
            return self.exact.stop("a tuple is used whole; read its items, or make it an array")
        steps = {operator.pow: (2,), operator.lshift: range(64), operator.rshift: range(64)}
        if operation in steps and expr.static_rhs not in steps[operation]:
            return self.exact.stop("only Python has this power or shift of an array; use a loop")
        if expr.op == "inplace_binop" and isinstance(kinds[0], types.Array):
            self.check_store(kinds[0], *self.typed(expr.rhs))
            if isinstance(kinds[1], types.Array):
                self._check_overlap(operands)
        elif operation in ARITHMETIC:
            self.check_dtype(kinds, self.fndesc.calltypes[expr].return_type)

    def check_dtype(self, operands: list[Any], answer: Any) -> None:
        """Numba widens a small array that meets a Python number, and NumPy does not."""
        if isinstance(answer, types.Array):
            dtypes = [as_dtype(one.dtype) for one in operands if isinstance(one, types.Array)]
            numbers = [plain(one) for one in operands if isinstance(plain(one), types.Number)]
            weak = [0 if is_whole(one) else 0.0 for one in numbers]
            if dtypes and np.result_type(*dtypes, *weak) != as_dtype(answer.dtype):
                self.exact.stop("a whole array of a small type may overflow; make it int64")

    def _check_overlap(self, operands: list[Any]) -> None:
        """NumPy copies an operand that overlaps the array that it is added to."""
        context, builder, extents = self.context, self.builder, []
        for value, kind in map(self.typed, operands):
            array = context.make_array(kind)(context, builder, value)
            shape, strides = (
                cgutils.unpack_tuple(builder, part) for part in (array.shape, array.strides)
            )
            extents += arrayobj.get_array_memory_extents(
                context, builder, kind, array, shape, strides, array.data
            )
        overlap = arrayobj.extents_may_overlap(context, builder, *extents)
        self.exact.stop_if(overlap, "two overlapping slices are combined; copy one")
