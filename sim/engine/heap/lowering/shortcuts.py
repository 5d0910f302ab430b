"""Calls that are written in place: of a built-in on a generator, or on a class or a name."""

import ast
import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from types import UnionType
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.lowering import calls
from sim.engine.heap.lowering.blocks import Operand
from sim.engine.heap.lowering.calls import METHOD_SHORTCUTS, SHORTCUTS, Given
from sim.engine.heap.lowering.loops import for_each, list_of, steps_over
from sim.engine.heap.lowering.writer import Writer
from sim.engine.heap.prelude.functions import SUM_IS_COMPENSATED
from sim.engine.heap.runtime import calling, comparing, memory, operators
from sim.engine.script.expressions import options_again


def _for(*keys: Any, among: dict[Any, Any] = SHORTCUTS) -> Callable[[Any], Any]:
    def note(way: Any) -> Any:
        among.update(dict.fromkeys(keys, way))
        return way

    return note


def _generator(node: ast.Call, most: int, *keywords: str) -> ast.GeneratorExp | None:
    is_plain = not any(isinstance(each, ast.Starred) for each in node.args)
    if is_plain and 1 <= len(node.args) <= most and all(k.arg in keywords for k in node.keywords):
        return node.args[0] if isinstance(node.args[0], ast.GeneratorExp) else None
    return None


@_for(list, tuple, set, frozenset, dict, sorted, Counter)
def _from_a_list(to: Writer, node: ast.Call) -> Operand | None:
    if node.keywords and not node.args and to.static(node.func) in (dict, Counter):
        keys: Any = [each.arg and ast.Constant(each.arg) for each in node.keywords]
        made = to.value(ast.Dict(keys, [each.value for each in node.keywords]))
        return calls.call_known(to, to.static(node.func), Given([made]))
    if not (items := _generator(node, 2, "key", "reverse")):
        return None
    listed, called = list_of(to, items), to.static(node.func)
    rest = calls.given_in(to, ast.Call(node.func, node.args[1:], node.keywords))
    return listed if called is list else calls.call_known(to, called, rest.after(listed))


@_for(sum)
def _sum(to: Writer, node: ast.Call) -> Operand | None:
    if SUM_IS_COMPENSATED or not (items := _generator(node, 1)):
        return _from_a_list(to, node)
    total = to.kept(v.ZERO)
    for_each(
        to, items, lambda: to.body.move(total, to.run(operators.add, total, to.value(items.elt), 0))
    )
    return total


@_for(any, all)
def _any_or_all(to: Writer, node: ast.Call) -> Operand | None:
    if not (items := _generator(node, 1)):
        return None
    is_any, after = to.static(node.func) is any, to.body.block()
    test = items.elt if is_any else ast.UnaryOp(ast.Not(), items.elt)
    result = to.kept(v.TRUE if is_any else v.FALSE)

    def inside() -> None:
        more = to.body.block()
        to.test(test, after, more)
        to.body.now = more

    for_each(to, items, inside)
    to.body.move(result, v.FALSE if is_any else v.TRUE)
    to.body.enter(after)
    return result


@_for(next)
def _next(to: Writer, node: ast.Call) -> Operand | None:
    if not (items := _generator(node, 2)):
        return None
    first, after = steps_over(to, items.generators[0].iter), to.body.block()
    result = to.kept(to.value(node.args[1]) if node.args[1:] else v.UNSET)

    def inside() -> None:
        to.body.move(result, to.value(items.elt))
        to.body.jump(after)

    for_each(to, items, inside, first)
    to.body.enter(after)
    return to.run(memory.present, result)


@_for(min, max)
def _best(to: Writer, node: ast.Call) -> Operand | None:
    order = v.LT if to.static(node.func) is min else v.GT
    is_plain = not node.keywords and not any(isinstance(each, ast.Starred) for each in node.args)
    if is_plain and len(node.args) > 1:
        best, *rest = [to.value(each) for each in node.args]
        for item in rest:
            best = to.pick(to.run(comparing.is_ordered, order, item, best, 0), item, best)
        return best
    if not (items := _generator(node, 1, "default")):
        return None
    first, best = steps_over(to, items.generators[0].iter), to.kept(v.UNSET)
    default = to.value(node.keywords[0].value) if node.keywords else v.UNSET

    def inside() -> None:
        item = to.value(items.elt)
        is_better = to.either(
            to.compute(ast.Eq, best, v.UNSET),
            lambda: 1,
            lambda: to.run(comparing.is_ordered, order, item, best, 0),
        )
        to.body.move(best, to.pick(is_better, item, best))

    for_each(to, items, inside, first)
    return to.run(memory.present, to.pick(to.compute(ast.Eq, best, v.UNSET), default, best))


def _classes_in(to: Writer, node: ast.expr) -> Iterator[Any]:
    match node:
        case ast.Tuple(parts):
            for part in parts:
                yield from _classes_in(to, part)
        case ast.BinOp(left, ast.BitOr(), right):
            yield from _classes_in(to, ast.Tuple([left, right]))
        case ast.Constant(None):
            yield type(None)
        case _:
            found = to.static(node)
            yield from found.__args__ if isinstance(found, UnionType) else [found]


@_for(isinstance)
def _is_instance(to: Writer, node: ast.Call) -> Operand | None:
    classes: list[Any] = list(_classes_in(to, node.args[-1])) if len(node.args) == 2 else [None]
    if not all(isinstance(cls, type) for cls in classes):
        return None
    value, found = to.value(node.args[0]), 0
    for cls in classes:
        found = to.compute(
            ast.BitOr, found, to.run(calling.is_instance, value, to.world.number(cls))
        )
    return to.as_bool(found)


@_for(getattr, hasattr, setattr)
def _by_name(to: Writer, node: ast.Call) -> Operand | None:
    match node.args:
        case [owner, ast.Constant(str(name))] if to.static(node.func) is hasattr:
            found = to.run(calling.attribute_or_unset, to.value(owner), to.name(name))
            return to.as_bool(to.compute(ast.NotEq, found, v.UNSET))
        case [_, ast.Constant(str(name)), *_]:
            to.name(name)
        case _:
            to.world.takes_any_name = True
    return None


@_for(dataclasses.replace)
def _replace(to: Writer, node: ast.Call) -> Operand | None:
    if len(node.args) != 1:
        return None
    return to.value(ast.Call(ast.Attribute(node.args[0], "__replace__"), [], node.keywords))


@_for("narrate", among=METHOD_SHORTCUTS)
def _narrate(to: Writer, node: ast.Call, owner: Operand) -> Operand | None:
    """Nobody watches machine code. The values are still worked out, since that may draw a card."""
    match node:
        case ast.Call(ast.Attribute(ast.Name(name)), [ast.JoinedStr(parts)], []):
            if name in to.world.tables:
                for part in parts:
                    to.value(getattr(part, "value", part) if hasattr(part, "conversion") else part)
                return v.NONE
    return None


@_for("all_choose", among=METHOD_SHORTCUTS)
def _all_choose(to: Writer, node: Any, owner: Operand) -> Operand | None:
    if not hasattr(node, "again"):
        node.again = to.source.tree and options_again(to.source.tree, node)
        node.again = node.again and ast.copy_location(node.again, node)
    given: Given = calls.given_in(to, node)
    given.named |= {"again": to.value(node.again)} if node.again else {}
    return calls.send(to, node.func, owner, given)
