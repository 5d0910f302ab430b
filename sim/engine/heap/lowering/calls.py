"""Calls. One whose function is known, or can be guessed by a method's name, is made directly."""

import ast
import dataclasses
import enum
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.classes import Member, members_of
from sim.engine.heap.lowering.blocks import WAIT, Operand, Routine
from sim.engine.heap.lowering.writer import UNKNOWN, Writer, lowers
from sim.engine.heap.runtime import bigs, calling, comparing, memory, numbers, sequences
from sim.engine.heap.runtime import primitives as p
from sim.engine.heap.stand_ins import stand_in
from sim.engine.script.pauses import CHOICES

# By the function that is called: what writes the call in place, or gives None if it cannot.
SHORTCUTS: dict[Any, Callable[[Writer, ast.Call], Operand | None]] = {}
# The same by the name of a method, which is given the object too.
METHOD_SHORTCUTS: dict[str, Callable[[Writer, ast.Call, Operand], Operand | None]] = {}
MOST_GUESSES = 2


@dataclass
class Given:
    """Arguments. With a `*` among them, the plain ones are in the list `spread`."""

    plain: list[Operand]
    named: dict[str, Operand] = field(default_factory=dict)
    spread: Operand | None = None
    may_pause: bool = False

    def after(self, first: Operand) -> "Given":
        return dataclasses.replace(self, plain=[first, *self.plain])


def spread(to: Writer, items: list[ast.expr]) -> Operand:
    made = to.run(sequences.new_list, 0, len(items) + 3)
    for item in items:
        if isinstance(item, ast.Starred):
            to.run(sequences.extend, made, to.value(item.value))
        else:
            to.run(sequences.add_to_new, made, to.value(item))
    return made


def given_in(to: Writer, node: ast.Call) -> Given:
    """As in Python's steps, a call may pause if it is a choice or is handed the table."""
    is_spread = any(isinstance(each, ast.Starred) for each in node.args)
    given = (
        Given([], spread=spread(to, node.args)) if is_spread else Given([*map(to.value, node.args)])
    )
    for each in node.keywords:
        given.named[each.arg or ""] = to.value(each.value) if each.arg else to.complain("`**`")
    values = [*node.args, *(each.value for each in node.keywords)]
    is_handed = any(_is_table(to, each) for each in values)
    is_inner = isinstance(node.func, ast.Name) and any(map(to.variable, to.world.tables))
    is_choice = getattr(node.func, "attr", "") in CHOICES
    given.may_pause = is_handed or is_choice or (is_inner and bool(to.world.library))
    return given


def _is_table(to: Writer, node: ast.expr) -> bool:
    return getattr(node, "id", None) in to.world.tables or getattr(node, "attr", "") == "table"


@lowers(ast.Call)
def _call(to: Writer, node: ast.Call) -> Operand:
    match node.func:
        case ast.Attribute(ast.Call(ast.Name("super"), []), name):
            return _call_parent(to, name, node)
    if (known := to.static(node.func)) is not UNKNOWN:
        if getattr(known, "is_raw", False) is True:
            return _call_raw(to, known, node)
        shortcut = next((way for key, way in SHORTCUTS.items() if key is known), None)
        if shortcut and (result := shortcut(to, node)) is not None:
            return result
        if isinstance(known, Member) and node.args and (cls := to.class_of(node.args[0])):
            if function := to.world.method(known.cls, known.name):
                return call_function(to, function, cls, given_in(to, node))
        if hasattr(known, "is_as_written") and (cls := to.class_of(node.args[0])):
            return call_function(to, known, cls, given_in(to, node))
        return call_known(to, known, given_in(to, node))
    if not isinstance(node.func, ast.Attribute):
        return invoke(to, to.value(node.func), given_in(to, node))
    owner, way = to.value(node.func.value), METHOD_SHORTCUTS.get(node.func.attr)
    if way and (result := way(to, node, owner)) is not None:
        return result
    return send(to, node.func, owner, given_in(to, node))


def _call_parent(to: Writer, name: str, node: ast.Call) -> Operand:
    first = to.variable(to.source.routine.parameters[0]) if to.source.routine.positional else None
    home = to.outside.get("__class__")
    if not (first and first.cls and home in first.cls.__mro__):
        return to.complain("super() outside a plain method")
    function = members_of(first.cls, after=home).get(name)
    given = given_in(to, node).after(first.register)
    if isinstance(function, FunctionType):
        return call_function(to, function, first.cls, given)
    return v.NONE if name == "__init__" and not function else to.complain(f"super().{name}")


def _call_raw(to: Writer, function: Any, node: ast.Call) -> Operand:
    kinds, operands = function.__annotations__, []
    assert v.Word not in kinds.values(), f"{function.__name__} is only for raw functions"
    for name, each in zip(function.__code__.co_varnames, node.args):
        if kinds[name] is str:
            operands.append(to.world.reason(ast.literal_eval(each)))
        else:
            operands.append(to.value(each))
    for at, name in enumerate(function.__code__.co_varnames[: len(operands)]):
        if convert := {int: numbers.whole, bool: comparing.truth}.get(kinds[name]):
            operands[at] = to.run(convert, operands[at])
    result = to.run(function, *operands)
    if getattr(function, "pauses", False):
        to.body.suspend(WAIT, result)
    if kinds["return"] is int or kinds["return"] is bool:
        return to.run(bigs.to_int, result) if kinds["return"] is int else to.as_bool(result)
    return v.NONE if kinds["return"] is None else result


def call_known(to: Writer, known: Any, given: Given) -> Operand:
    world = to.world
    if isinstance(known, Member):
        function, cls = world.function_of(known)
        return call_function(to, function, cls, given, known)
    if isinstance(function := stand_in(known), FunctionType) and world.can_compile(function):
        return call_function(to, function, None, given, known)
    if not isinstance(known, type) or isinstance(known, enum.EnumType):
        return invoke(to, to.constant(known), given)
    if maker := world.maker(known):
        return call_function(to, maker, None, given)
    if not world.can_make(known):
        return to.complain(f"making {known.__name__}")
    made = to.run(calling.instance, world.head(known))
    if first := world.method(known, "__init__"):
        call_function(to, first, known, given.after(made))
    elif given.plain or given.named or given.spread:
        to.stop("a call with too many arguments")
    return made


def call_member(to: Writer, cls: type, name: str, plain: list[Operand]) -> Operand:
    return call_known(to, Member(cls, name), Given(plain))


def call_function(
    to: Writer, function: FunctionType, cls: type | None, given: Given, known: Any = None
) -> Operand:
    routine, known = to.world.routine(function, cls), known or to.world.value_of(function, cls)
    if given.spread is not None:
        return invoke(to, to.constant(known), given)
    if (operands := _arranged(to, routine, function, given)) is None:
        return to.complain(f"this call of {function.__name__.strip('_')}")
    closure = to.constant(known) if to.world.free_variables(function, cls) else v.NONE
    result = to.body.do(routine, closure, *operands)
    if to.is_generator:
        return to.run(calling.unpaused, result)
    if routine.pauses or routine in to.world.sources:
        to.body.suspend(WAIT, result, callee=routine)
        to.note_line()
    return result


def _fits(routine: Routine, function: FunctionType, given: Given) -> bool:
    names, count = routine.parameters, min(len(given.plain), routine.positional)
    rest = names[count : len(names) - routine.has_rest]
    is_full = set(rest) <= {*given.named, *v.defaults_of(function)} and set(given.named) <= set(
        rest
    )
    return is_full and (routine.has_rest or len(given.plain) == count)


def _arranged(
    to: Writer, routine: Routine, function: FunctionType, given: Given
) -> list[Operand] | None:
    if function.__code__.co_flags & inspect.CO_VARKEYWORDS or not _fits(routine, function, given):
        return None
    operands, defaults = given.plain[: routine.positional], v.defaults_of(function)
    for name in routine.parameters[len(operands) : len(routine.parameters) - routine.has_rest]:
        operands.append(given.named[name] if name in given.named else to.constant(defaults[name]))
    if routine.has_rest:
        rest = given.plain[routine.positional :]
        operands.append(to.tuple_of(rest) if rest else to.constant(()))
    return operands


def invoke(to: Writer, function: Operand, given: Given) -> Operand:
    names = to.constant(tuple(given.named)) if given.named else 0
    operands = [*given.plain, *given.named.values()]
    if given.spread is not None:
        listed = to.run(sequences.new_list, 0, len(operands) + 4)
        for at, operand in enumerate([*given.plain, given.spread, *given.named.values()]):
            add = sequences.extend if at == len(given.plain) else sequences.add_to_new
            to.run(add, listed, operand)
        result = to.run(calling.invoke_spread, function, listed, names)
    elif len(operands) <= 4 and not names:
        result = to.run(calling.invoke_with, function, len(operands), *[*operands, 0, 0, 0, 0][:4])
    elif len(operands) > calling.MOST_GIVEN:
        return to.complain("so many arguments")
    else:
        area = to.run(p.state_address, v.GIVEN)
        for at, operand in enumerate(operands):
            to.run(p.store, area, at, operand)
        result = to.run(calling.invoke, function, area, len(operands), names)
    return _after_unknown(to, result, given)


def _after_unknown(to: Writer, result: Operand, given: Given) -> Operand:
    if to.is_generator or not given.may_pause:
        return to.run(calling.unpaused, result)
    to.body.suspend(WAIT, result)
    return result


def likeliest(to: Writer, owner: ast.expr, classes: list[type]) -> list[type]:
    """Of the classes that have some name, those that this expression may well be of."""
    if _is_table(to, owner) and to.world.table in classes:
        return [to.world.table]
    if len(classes) <= MOST_GUESSES:
        return classes
    own = [cls for cls in classes if to.world.library and to.world.is_own(cls)]
    return [cls for cls in (*own, *to.world.usual) if cls in classes][:MOST_GUESSES]


def send(to: Writer, node: ast.Attribute, owner: Operand, given: Given) -> Operand:
    world, name, number = to.world, node.attr, to.name(node.attr)
    if (cls := to.class_of(node.value)) and (function := world.method(cls, name)):
        return call_function(to, function, cls, given.after(owner))
    if not world.is_anywhere(name):
        return to.complain(f"the method .{name}()")
    fitting = [
        cls
        for cls in world.classes
        if given.spread is None and (routine := world.compiled_method(cls, name))
        if _fits(routine, world.members(cls)[name], given.after(owner))
    ]

    def guess(classes: list[type]) -> Operand:
        if classes:
            cls, function = classes[0], world.members(classes[0])[name]
            return to.either(
                to.run(memory.is_of, owner, world.head(cls)),
                lambda: call_function(to, function, cls, given.after(owner)),
                lambda: guess(classes[1:]),
            )
        if len(given.plain) > 3 or given.named or given.spread is not None:
            return invoke(to, to.run(calling.attribute_slowly, owner, number), given)
        plain = [*given.plain, 0, 0, 0][:3]
        return _after_unknown(
            to, to.run(calling.send, owner, number, len(given.plain), *plain), given
        )

    return guess(likeliest(to, node.value, fitting))
