"""The beginning and the end of a function, and the functions and generators made within it."""

import ast
import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sim.engine.heap import values as v
from sim.engine.heap.lowering.blocks import BEGIN, YIELD, Free, Operand, Source
from sim.engine.heap.lowering.emitting import ADDRESS, CLOSURE, parameter
from sim.engine.heap.lowering.expressions import looped_over
from sim.engine.heap.lowering.writer import Variable, Writer, lowers
from sim.engine.heap.runtime import loops, memory
from sim.engine.heap.runtime import primitives as p
from sim.engine.script.pauses import SCOPES, own_nodes
from sim.engine.script.steps import lasting_variables

if TYPE_CHECKING:
    from sim.engine.heap.world import World

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_GIVEN = ".given"


class _Shared(Exception):
    """A variable turns out to need a cell, so its function is written again."""


def written(world: "World", source: Source) -> Writer:
    while True:
        try:
            _write(to := Writer(world, source))
        except _Shared:
            continue
        return to


def _write(to: Writer) -> None:
    source, tree, body = to.source, to.source.tree, to.body
    if tree is None or tree.args.kwarg or len(source.routine.parameters) > v.MOST_PARAMETERS:
        cause = "`**` among a function's parameters" if tree and tree.args.kwarg else ""
        to.complain(cause or ("so many parameters" if tree else "a function whose source is lost"))
        return
    to.line, names, stored = tree.lineno, source.routine.parameters, _stored(tree)
    to.is_generator, changed, lasting = _survey(tree)
    if to.world.library:
        to.run(memory.check_depth)
    to.scopes = [{}, {}]
    for place, (name, is_cell, cls) in enumerate(source.free, v.FREE):
        held = to.kept(to.run(p.load, CLOSURE, place))
        to.scopes[0][name] = Variable(held, (0, name), is_cell, not is_cell, cls)
    to.declare(tree, dict.fromkeys([*names, *stored]))
    for place, name in enumerate(names):
        to.write(name, parameter(place))
        to.scopes[1][name].is_steady = name not in changed
    if not source.is_inner:
        _check_self(to)
    if isinstance(tree, ast.Lambda):
        to.give(to.value(tree.body))
        return
    to.lasting = [found.register for name in lasting if (found := to.variable(name))]
    if to.is_generator:
        body.suspend(BEGIN)
    to.statements(tree.body)
    to.give(v.END if to.is_generator else v.NONE)


@functools.lru_cache(4096)
def _survey(tree: Any) -> tuple[bool, set[str], list[str]]:
    """Whether it yields, the names that it may set, and those that Python's steps always keep."""
    yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(tree))
    changed = {*_stored(tree), *(name for node in ast.walk(tree) for name in _nonlocal(node))}
    return yields, changed, sorted(lasting_variables(tree))


def _check_self(to: Writer) -> None:
    """A method is written for one class, or for one kind of built-in value."""
    cls, kind = to.source.cls, getattr(to.source.function, "for_kind", None)
    if cls and to.source.routine.positional:
        to.run(memory.must_be, parameter(0), to.world.head(cls), 0xFFFF)
        first = to.scopes[1][to.source.routine.parameters[0]]
        first.cls = cls if first.is_steady else None
    elif kind is not None and kind > v.NOTHING:
        to.run(memory.must_be, parameter(0), kind, 255)


def _nonlocal(node: ast.AST) -> list[str]:
    return node.names if isinstance(node, ast.Nonlocal | ast.Global) else []


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that a node sets in its own function."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name):
            yield name
        case ast.MatchAs(_, str(name)) | ast.MatchStar(str(name)):
            yield name
    if isinstance(node, _COMPREHENSIONS):
        yield from (n.target.id for n in own_nodes(node) if isinstance(n, ast.NamedExpr))
    elif not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


@functools.lru_cache(4096)
def _stored(tree: ast.FunctionDef | ast.Lambda) -> list[str]:
    outer = {name for node in own_nodes(tree) for name in _nonlocal(node)}
    nodes = tree.body if isinstance(tree.body, list) else [tree.body]
    return [name for node in nodes for name in _bound(node) if name not in outer]


def _captured(to: Writer, tree: ast.FunctionDef | ast.Lambda) -> dict[str, Variable]:
    taken = [arg.arg for arg in ast.iter_child_nodes(tree.args) if isinstance(arg, ast.arg)]
    own = {*_stored(tree), *taken}
    nodes = tree.body if isinstance(tree.body, list) else [tree.body]
    named = [n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)]
    captured = {name: found for name in named if name not in own and (found := to.variable(name))}
    if lacking := {each.key for each in captured.values() if not (each.is_cell or each.is_steady)}:
        to.source.cells |= lacking
        raise _Shared
    return captured


@lowers(ast.Lambda)
def closure(to: Writer, tree: ast.FunctionDef | ast.Lambda) -> Operand:
    captured, taken = _captured(to, tree), tree.args
    free = [Free(name, each.is_cell, each.cls) for name, each in captured.items()]
    routine = to.world.inner(to.source, tree, free)
    defaults = [v.UNSET] * (routine.positional - len(taken.defaults))
    defaults += [to.value(n) if n else v.UNSET for n in (*taken.defaults, *taken.kw_defaults)]
    if any(each != v.UNSET for each in defaults):
        given = to.tuple_of(defaults)
    else:
        given = to.constant((v.ABSENT,) * len(defaults))
    shape = v.shape_of(len(routine.parameters), routine.positional, routine.has_rest)
    held = [
        shape,
        to.constant(routine.parameters),
        given,
        *(each.register for each in captured.values()),
    ]
    made = to.tuple_of(held, v.A_FUNCTION)
    to.run(p.store, made, v.ADDRESS, to.body.do(ADDRESS.format(routine.symbol), address_of=routine))
    return made


@lowers(ast.FunctionDef)
def _definition(to: Writer, node: ast.FunctionDef) -> None:
    if node.decorator_list:
        to.complain("a decorator on a function that is made in play")
    to.write(node.name, closure(to, node))


@lowers(ast.GeneratorExp)
def _generator(to: Writer, node: Any) -> Operand:
    if not hasattr(node, "function"):
        inside: ast.stmt = ast.Expr(ast.Yield(node.elt))
        for clause in reversed(node.generators):
            for test in reversed(clause.ifs):
                inside = ast.If(test, [inside], [])
            over = ast.Name(_GIVEN, ast.Load()) if clause is node.generators[0] else clause.iter
            inside = ast.For(clause.target, over, [inside], [])
        node.function = ast.copy_location(ast.parse("def generator(given): pass").body[0], node)
        node.function.args.args[0].arg = _GIVEN
        node.function.body = [ast.Nonlocal(list(_bound(node))), inside]
    over = to.run(loops.iterable, looped_over(to, node.generators[0].iter))
    made = closure(to, node.function)
    return to.body.do(to.world.inner(to.source, node.function), made, over)


@lowers(ast.Yield)
def _yield(to: Writer, node: ast.Yield) -> Operand:
    to.body.suspend(YIELD, to.value(node.value) if node.value else v.NONE)
    return v.NONE


@lowers(ast.Return)
def _return(to: Writer, node: ast.Return) -> None:
    if to.is_generator and node.value and getattr(node.value, "value", ...) is not None:
        to.complain("a generator that returns a value")
    result = to.value(node.value) if node.value else v.NONE
    to.give(v.END if to.is_generator else result)


@lowers(ast.Nonlocal)
def _declaration(to: Writer, node: ast.Nonlocal) -> None:
    """`_stored` has seen to it."""
