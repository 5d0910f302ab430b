"""Names, operators and displays."""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.lowering import calls
from sim.engine.heap.lowering.blocks import Operand
from sim.engine.heap.lowering.writer import CONDITIONS, UNKNOWN, Writer, lowers
from sim.engine.heap.runtime import comparing, dicts, operators, sequences, sets, texts
from sim.engine.heap.runtime import primitives as p

OPERATIONS: dict[type, Any] = {
    **{ast.Add: operators.add, ast.Sub: operators.subtract, ast.Mult: operators.multiply},
    **{ast.Div: operators.divide, ast.FloorDiv: operators.floor_divide, ast.Pow: operators.power},
    **{ast.Mod: operators.remainder, ast.BitXor: operators.bit_xor},
    **{ast.LShift: operators.shift_left, ast.RShift: operators.shift_right},
    **{ast.BitAnd: operators.bit_and, ast.BitOr: operators.bit_or},
}
_ORDERS: dict[type, int] = {ast.Lt: v.LT, ast.LtE: v.LE, ast.Gt: v.GT, ast.GtE: v.GE}
_SIGNS: dict[type, int] = {ast.USub: v.NEG, ast.UAdd: v.POS, ast.Invert: v.INVERT}
_CONVERSIONS = {ord("s"): str, ord("r"): repr, ord("a"): ascii}


def literal(node: ast.expr) -> Any:
    """A number, a word, or a tuple of them."""
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
        case ast.Tuple(items):
            values = tuple(map(literal, items))
            return UNKNOWN if any(value is UNKNOWN for value in values) else values
    return UNKNOWN


@lowers(ast.Constant)
def _constant(to: Writer, node: ast.Constant) -> Operand:
    return to.constant(node.value)


@lowers(ast.Name)
def _name(to: Writer, node: ast.Name) -> Operand:
    if variable := to.variable(node.id):
        return to.read(variable)
    if (value := to.static(node)) is UNKNOWN:
        return to.stop(f"the name {node.id}, which has no value")
    return to.constant(value)


@lowers(ast.NamedExpr)
def _walrus(to: Writer, node: ast.NamedExpr) -> Operand:
    to.write(node.target.id, value := to.value(node.value))
    return value


def operate(to: Writer, sign: ast.operator, a: Operand, b: Operand, in_place: bool) -> Operand:
    if type(sign) not in OPERATIONS:
        return to.complain("the operator @")
    return to.run(OPERATIONS[type(sign)], a, b, int(in_place))


@lowers(ast.BinOp)
def _binary(to: Writer, node: ast.BinOp) -> Operand:
    return operate(to, node.op, to.value(node.left), to.value(node.right), False)


@lowers(ast.UnaryOp)
def _unary(to: Writer, node: ast.UnaryOp) -> Operand:
    if isinstance(node.op, ast.Not):
        return to.either(node.operand, lambda: v.FALSE, lambda: v.TRUE)
    if (number := literal(node)) is not UNKNOWN:
        return to.constant(number)
    return to.run(operators.unary, _SIGNS[type(node.op)], to.value(node.operand))


def _until(to: Writer, values: Iterator[Operand], count: int, is_true: bool) -> Operand:
    """The first of these that is true, or false; or else the last."""
    result, after = to.body.register(), to.body.block()
    for place, value in enumerate(values, 1):
        to.body.move(result, value)
        if place < count:
            to.unless(to.compute(ast.NotEq, to.truth(value), int(is_true)), after)
    to.body.enter(after)
    return result


@lowers(ast.BoolOp)
def _and_or(to: Writer, node: ast.BoolOp) -> Operand:
    return _until(to, map(to.value, node.values), len(node.values), isinstance(node.op, ast.Or))


@lowers(ast.IfExp)
def _if_else(to: Writer, node: ast.IfExp) -> Operand:
    return to.either(node.test, lambda: to.value(node.body), lambda: to.value(node.orelse))


def _holds(to: Writer, a: Operand, sign: ast.cmpop, b: Operand) -> Operand:
    if type(sign) in _ORDERS:
        return to.run(comparing.is_ordered, _ORDERS[type(sign)], a, b, 0)
    if isinstance(sign, ast.Is | ast.IsNot):
        found = to.compute(ast.Eq, a, b)
    elif isinstance(sign, ast.In | ast.NotIn):
        found = to.run(operators.contains, b, a)
    else:
        found = to.run(comparing.equal, a, b)
    is_negated = isinstance(sign, ast.IsNot | ast.NotIn | ast.NotEq)
    return to.compute(ast.Eq, found, 0) if is_negated else found


def _compared(to: Writer, a: Operand, sign: ast.cmpop, b: Operand) -> Operand:
    """NumPy's numbers give NumPy's truths, which add up differently."""
    if type(sign) in _ORDERS:
        return to.run(comparing.ordering, _ORDERS[type(sign)], a, b, 0)
    if isinstance(sign, ast.Eq | ast.NotEq):
        return to.run(comparing.equality, a, b, int(isinstance(sign, ast.NotEq)))
    return to.as_bool(_holds(to, a, sign, b))


def _links(to: Writer, node: ast.Compare) -> Iterator[tuple[Operand, ast.cmpop, Operand]]:
    left = to.value(node.left)
    for sign, each in zip(node.ops, node.comparators):
        right = to.value(each)
        yield left, sign, right
        left = right


@lowers(ast.Compare)
def _comparison(to: Writer, node: ast.Compare) -> Operand:
    return _until(to, (_compared(to, *link) for link in _links(to, node)), len(node.ops), False)


@lowers(ast.Compare, among=CONDITIONS)
def _comparison_holds(to: Writer, node: ast.Compare) -> Operand:
    """The result is set last, since a frame that is kept at a choice may hold only values."""
    result, fails, after = to.body.register(), to.body.block(), to.body.block()
    for link in _links(to, node):
        to.unless(_holds(to, *link), fails)
    to.body.move(result, 1)
    to.body.jump(after, fails)
    to.body.move(result, 0)
    to.body.enter(after)
    return result


@lowers(ast.Subscript)
def _subscript(to: Writer, node: ast.Subscript) -> Operand:
    return to.run(operators.item, to.value(node.value), to.value(node.slice))


@lowers(ast.Slice)
def _slice(to: Writer, node: ast.Slice) -> Operand:
    ends = [to.value(end) if end else v.NONE for end in (node.lower, node.upper, node.step)]
    return to.tuple_of(ends, v.A_SLICE)


@lowers(ast.List)
def _list(to: Writer, node: ast.List) -> Operand:
    return calls.spread(to, node.elts)


@lowers(ast.Tuple)
def _tuple(to: Writer, node: ast.Tuple) -> Operand:
    if (values := literal(node)) is not UNKNOWN:
        return to.constant(values)
    if any(isinstance(item, ast.Starred) for item in node.elts):
        return to.run(sequences.tupled, calls.spread(to, node.elts))
    return to.tuple_of([to.value(item) for item in node.elts])


def _frozen_in(code: CodeType) -> Iterator[frozenset[Any]]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _frozen_in(constant)
        elif isinstance(constant, frozenset):
            yield constant


def folded_set(to: Writer, node: ast.Set) -> Operand | None:
    """CPython makes a frozenset of a set of constants as it compiles, and keeps its order."""
    if any(isinstance(each, ast.Name | ast.Starred) for each in ast.walk(node)):
        return None
    try:
        items = eval(compile(ast.Expression(node), "<set>", "eval"), {})
    except (ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError):
        return None
    spelled = sorted(map(repr, items))
    found = [s for s in _frozen_in(to.source.function.__code__) if sorted(map(repr, s)) == spelled]
    return to.constant(found[0]) if found else None


def looped_over(to: Writer, node: ast.expr) -> Operand:
    """What follows the `in` of a loop. Only there is a set of constants not copied."""
    return (isinstance(node, ast.Set) and folded_set(to, node)) or to.value(node)


@lowers(ast.Set)
def _set(to: Writer, node: ast.Set) -> Operand:
    made = to.run(sets.new_set, v.A_SET)
    if len(node.elts) > 2 and (folded := folded_set(to, node)):
        to.run(sets.merge_sets, made, folded)
        return made
    for item in node.elts:
        if isinstance(item, ast.Starred):
            calls.call_member(to, set, "update", [made, to.value(item.value)])
        else:
            to.run(sets.add_key, made, to.value(item))
    return made


@lowers(ast.Dict)
def _dict(to: Writer, node: ast.Dict) -> Operand:
    made = to.run(dicts.new_dict)
    for key, value in zip(node.keys, node.values):
        if key:
            to.run(dicts.put_value, made, to.value(key), to.value(value))
        else:
            calls.call_member(to, dict, "update", [made, to.value(value)])
    return made


@lowers(ast.JoinedStr)
def _f_string(to: Writer, node: ast.JoinedStr) -> Operand:
    parts = [to.value(part) for part in node.values]
    if len(parts) == 1:
        return to.run(p.same, parts[0])
    return to.run(texts.join, to.constant(""), to.tuple_of(parts))


@lowers(ast.FormattedValue)
def _formatted(to: Writer, node: ast.FormattedValue) -> Operand:
    value = to.value(node.value)
    spec = to.value(node.format_spec) if node.format_spec else to.constant("")
    if node.conversion in _CONVERSIONS:
        value = calls.call_known(to, _CONVERSIONS[node.conversion], calls.Given([value]))
    return calls.call_known(to, format, calls.Given([value, spec]))
