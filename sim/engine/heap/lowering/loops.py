"""`for`, comprehensions, and what they assign to."""

import ast
from collections.abc import Callable
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.lowering import attributes
from sim.engine.heap.lowering.blocks import YIELD, Block, Operand
from sim.engine.heap.lowering.expressions import looped_over
from sim.engine.heap.lowering.writer import Several, Writer, lowers
from sim.engine.heap.runtime import dicts, loops, operators, sequences, sets
from sim.engine.heap.runtime import primitives as p
from sim.engine.script.blocks import names_stored

# Writes the taking of the next item, given where to go if there is none.
Step = Callable[[Block], Operand | Several]


def assign(to: Writer, target: ast.expr, value: Operand | Several) -> None:
    match target:
        case ast.Name(name):
            to.write(name, to.made(value))
        case ast.Attribute(owner):
            value = to.made(value)
            attributes.write(to, target, to.value(owner), value)
        case ast.Subscript(owner, at):
            value = to.made(value)
            to.run(operators.set_item, to.value(owner), to.value(at), value)
        case ast.Tuple(targets) | ast.List(targets):
            for each, item in zip(targets, _unpacked(to, targets, value)):
                assign(to, each.value if isinstance(each, ast.Starred) else each, item)


def _unpacked(to: Writer, targets: list[ast.expr], value: Operand | Several) -> list[Any]:
    count = len(targets)
    stars = [at for at, each in enumerate(targets) if isinstance(each, ast.Starred)]
    if stars:
        made = to.run(sequences.unpacked_with_rest, to.made(value), stars[0], count - stars[0] - 1)
    elif isinstance(value, Several) and len(value.items) == count:
        return value.items
    else:
        made = to.run(sequences.unpacked, to.made(value), count)
    return [to.run(p.load, made, v.FIRST + at) for at in range(count)]


def steps_over(to: Writer, node: ast.expr, is_argument: bool = False) -> Step:
    """Works out what a loop goes over. `range`, `enumerate` and `zip` make no object."""
    match node:
        case ast.Call(function, given, []) if not any(isinstance(n, ast.Starred) for n in given):
            called = to.static(function)
            if called is range and 1 <= len(given) <= 2:
                *start, end = [to.value(each) for each in given]
                first = to.run(sequences.small, start[0]) if start else v.ZERO
                return _counting(to, first, to.run(sequences.small, end))
            if called is enumerate and 1 <= len(given) <= 2:
                items = steps_over(to, given[0], True)
                first = to.run(sequences.small, to.value(given[1])) if given[1:] else v.ZERO
                count = _counting(to, first, None)
                return lambda ended: Several([count(ended), items(ended)])
            if called is zip and given:
                each = [steps_over(to, one, True) for one in given]
                return lambda ended: Several([step(ended) for step in each])
    over = to.value(node) if is_argument else looped_over(to, node)
    over, cursor = to.run(loops.iterable, over), to.kept(v.ZERO)

    def step(ended: Block) -> Operand:
        item = to.run(loops.step, over, cursor)
        to.unless(to.compute(ast.NotEq, item, v.END), ended)
        to.body.move(cursor, to.run(p.state_word, v.STATE.index("cursor")))
        return item

    return step


def _counting(to: Writer, first: Operand, end: Operand | None) -> Step:
    at = to.kept(first)

    def step(ended: Block) -> Operand:
        if end is not None:
            to.unless(to.compute(ast.Lt, at, end), ended)
        number = to.compute(ast.BitOr, at, 1)
        to.body.move(at, to.compute(ast.Add, number, 2))
        return number

    return step


@lowers(ast.For)
def _for(to: Writer, node: ast.For) -> None:
    step = steps_over(to, node.iter)
    to.loop(
        lambda ended: assign(to, node.target, step(ended)),
        lambda: to.statements(node.body),
        node.orelse,
    )


@lowers(ast.YieldFrom)
def _yield_from(to: Writer, node: ast.YieldFrom) -> Operand:
    step = steps_over(to, node.value, True)
    to.loop(lambda ended: to.body.suspend(YIELD, to.made(step(ended))), lambda: None, [])
    return v.NONE


def for_each(to: Writer, node: Any, inside: Callable[[], Any], first: Step | None = None) -> None:
    """Writes a comprehension's loops round whatever `inside` writes."""
    first = first or steps_over(to, node.generators[0].iter)

    def write(clauses: list[ast.comprehension], step: Step) -> None:
        def each_round() -> None:
            for test in clauses[0].ifs:
                to.test(test, to.body.block(), to.loops[-1][0])
            write(clauses[1:], steps_over(to, clauses[1].iter)) if clauses[1:] else inside()

        to.loop(lambda ended: assign(to, clauses[0].target, step(ended)), each_round, [])

    names = [name for clause in node.generators for name in names_stored(clause.target)]
    with to.scope(node, dict.fromkeys(names)):
        write(node.generators, first)


@lowers(ast.ListComp)
def list_of(to: Writer, node: ast.ListComp | ast.GeneratorExp) -> Operand:
    made = to.run(sequences.new_list, 0, 6)
    for_each(to, node, lambda: to.run(sequences.add_to_new, made, to.value(node.elt)))
    return made


@lowers(ast.SetComp)
def _set_of(to: Writer, node: ast.SetComp) -> Operand:
    made = to.run(sets.new_set, v.A_SET)
    for_each(to, node, lambda: to.run(sets.add_key, made, to.value(node.elt)))
    return made


@lowers(ast.DictComp)
def _dict_of(to: Writer, node: ast.DictComp) -> Operand:
    made = to.run(dicts.new_dict)
    for_each(
        to, node, lambda: to.run(dicts.put_value, made, to.value(node.key), to.value(node.value))
    )
    return made
