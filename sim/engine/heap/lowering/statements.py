"""Simple statements, errors and `match`. Any error leaves its game to Python, so none is caught."""

import ast

from sim.engine.heap import values as v
from sim.engine.heap.lowering import attributes, calls
from sim.engine.heap.lowering.blocks import Block, Operand
from sim.engine.heap.lowering.expressions import operate
from sim.engine.heap.lowering.loops import assign
from sim.engine.heap.lowering.writer import Several, Writer, lowers
from sim.engine.heap.runtime import comparing, memory, operators, sequences
from sim.engine.script.table import Over

_MATCHED_WHOLE = (bool, int, float, str, tuple, list, dict, set, frozenset)


@lowers(ast.Expr)
def _expression(to: Writer, node: ast.Expr) -> None:
    to.value(node.value)


@lowers(ast.Assign)
def _assign(to: Writer, node: ast.Assign) -> None:
    match node:
        case ast.Assign([ast.Tuple() as target], ast.Tuple(items)):
            if not any(isinstance(item, ast.Starred) for item in items):
                return assign(to, target, Several([to.value(item) for item in items]))
    value = to.value(node.value)
    for each in node.targets:
        assign(to, each, value)


@lowers(ast.AnnAssign)
def _annotated(to: Writer, node: ast.AnnAssign) -> None:
    if node.value:
        assign(to, node.target, to.value(node.value))


@lowers(ast.AugAssign)
def _update(to: Writer, node: ast.AugAssign) -> None:
    def changed(old: Operand) -> Operand:
        return operate(to, node.op, old, to.value(node.value), True)

    target = node.target
    if isinstance(target, ast.Name):
        to.write(target.id, changed(to.value(target)))
    elif isinstance(target, ast.Attribute):
        owner = to.value(target.value)
        attributes.write(to, target, owner, changed(attributes.read(to, target, owner)))
    else:
        owner, at = to.value(target.value), to.value(target.slice)
        to.run(operators.set_item, owner, at, changed(to.run(operators.item, owner, at)))


@lowers(ast.Delete)
def _delete(to: Writer, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            to.run(operators.delete_item, to.value(target.value), to.value(target.slice))
        else:
            to.complain("`del` of a name or an attribute")


@lowers(ast.Raise)
def _raise(to: Writer, node: ast.Raise) -> None:
    if node.exc and to.static(node.exc) is Over:
        to.run(memory.stop, memory.OVER)
    else:
        to.stop("an error")
    to.give(v.NONE)


@lowers(ast.Assert)
def _assert(to: Writer, node: ast.Assert) -> None:
    to.either(node.test, lambda: 0, lambda: to.stop("an assertion that fails"))


@lowers(ast.Try)
def _try(to: Writer, node: ast.Try) -> None:
    """The end of a game passes through these too, in Python."""
    kinds = [each.type and to.static(each.type) for each in node.handlers]
    if node.finalbody or any(kind is None or kind is BaseException for kind in kinds):
        to.complain("`finally`" if node.finalbody else "an `except` that names no error")
    to.statements([*node.body, *node.orelse])


@lowers(ast.Match)
def _match(to: Writer, node: ast.Match) -> None:
    subject, after = to.value(node.subject), to.body.block()
    for case in node.cases:
        further, captured = to.body.block(), dict[str, str]()
        _require(to, case.pattern, subject, further, captured)
        for name, register in captured.items():
            to.write(name, register)
        if case.guard:
            to.test(case.guard, to.body.block(), further)
        to.statements(case.body)
        to.body.jump(after, further)
    to.body.enter(after)


def _require(
    to: Writer, pattern: ast.pattern, subject: Operand, no: Block, captured: dict[str, str]
) -> None:
    """Go on only if the subject fits. Names are set only once all of it does."""
    match pattern:
        case ast.MatchValue(value):
            to.unless(to.run(comparing.equal, subject, to.value(value)), no)
        case ast.MatchSingleton(value):
            to.unless(to.compute(ast.Eq, subject, to.constant(value)), no)
        case ast.MatchAs() | ast.MatchStar():
            if inner := getattr(pattern, "pattern", None):
                _require(to, inner, subject, no, captured)
            if pattern.name:
                to.body.move(captured.setdefault(pattern.name, to.body.register()), subject)
        case ast.MatchOr(patterns):
            fits = to.body.block()
            for each in patterns:
                further = to.body.block()
                _require(to, each, subject, further, captured)
                to.body.jump(fits, further)
            to.body.jump(no, fits)
        case ast.MatchSequence(patterns):
            for each, item in zip(patterns, _items(to, patterns, subject, no)):
                _require(to, each, item, no, captured)
        case ast.MatchClass(kind, plain, names, named) if isinstance(to.static(kind), type):
            cls = to.static(kind)
            fits = calls.call_known(to, isinstance, calls.Given([subject, to.constant(cls)]))
            to.unless(to.truth(fits), no)
            if plain and cls in _MATCHED_WHOLE:
                return _require(to, plain[0], subject, no, captured)
            firsts = getattr(cls, "__match_args__", ())[: len(plain)]
            for name, each in zip([*firsts, *names], [*plain, *named]):
                held = attributes.read(to, ast.Attribute(ast.Constant(None), name), subject)
                _require(to, each, held, no, captured)
        case _:
            to.complain(f"the pattern `{ast.unparse(pattern)[:40]}`")


def _items(to: Writer, patterns: list[ast.pattern], subject: Operand, no: Block) -> list[Operand]:
    stars = [at for at, each in enumerate(patterns) if isinstance(each, ast.MatchStar)]
    to.unless(to.run(sequences.matches_as_sequence, subject), no)
    count, length = len(patterns), to.run(comparing.length, subject)
    to.unless(to.compute(ast.GtE if stars else ast.Eq, length, count - len(stars)), no)
    if stars:
        subject = to.run(sequences.unpacked_with_rest, subject, stars[0], count - stars[0] - 1)
    return [to.run(operators.item, subject, v.tagged(at)) for at in range(count)]
