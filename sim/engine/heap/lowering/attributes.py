"""Reading and setting attributes: in place for `self`, and by a checked guess for others."""

import ast
from types import FunctionType

from sim.engine.heap import values as v
from sim.engine.heap.classes import Member, is_foreign, is_frozen_class
from sim.engine.heap.lowering import calls
from sim.engine.heap.lowering.blocks import Operand
from sim.engine.heap.lowering.writer import UNKNOWN, Writer, lowers
from sim.engine.heap.runtime import calling, memory
from sim.engine.heap.runtime import primitives as p


@lowers(ast.Attribute)
def _attribute(to: Writer, node: ast.Attribute) -> Operand:
    if (value := to.static(node)) is not UNKNOWN:
        # A designer's method is one function, through whichever class or list it is reached.
        if isinstance(value, Member) and not is_foreign(value.cls):
            value = to.world.value_of(*to.world.function_of(value))
        return to.constant(value)
    return read(to, node, to.value(node.value))


def read(to: Writer, node: ast.Attribute, owner: Operand) -> Operand:
    if node.attr == "__class__":
        return to.run(calling.class_of, owner)
    world, name, number = to.world, node.attr, to.name(node.attr)
    if cls := to.class_of(node.value):
        member = world.members(cls).get(name, UNKNOWN)
        if place := world.place_of(cls, name):
            return to.run(memory.present, to.run(p.load, owner, place))
        if isinstance(member, property) and isinstance(member.fget, FunctionType):
            return calls.call_function(to, member.fget, cls, calls.Given([owner]))
        if member is not UNKNOWN and not hasattr(member, "__get__"):
            return to.constant(member)
    if cls := _likely(to, node):
        return to.run(calling.field, owner, number, world.head(cls), world.place_of(cls, name))
    if not world.is_anywhere(name):
        return to.complain(f"the attribute .{name}")
    return to.run(calling.attribute, owner, number)


def write(to: Writer, node: ast.Attribute, owner: Operand, value: Operand) -> None:
    world, name, number, cls = to.world, node.attr, to.name(node.attr), to.class_of(node.value)
    world.store(cls, name)
    may_set = cls and (not is_frozen_class(cls) or hasattr(to.source.function, "generated_text"))
    if cls and may_set and (place := world.place_of(cls, name)):
        to.run(memory.must_be_changeable, owner)
        to.run(p.store, owner, place, value)
    elif (cls := _likely(to, node)) and not is_frozen_class(cls):
        to.run(calling.set_field, owner, number, value, world.head(cls), world.place_of(cls, name))
    else:
        to.run(calling.set_attribute, owner, number, value)


def _likely(to: Writer, node: ast.Attribute) -> type | None:
    having = [cls for cls in to.world.classes if to.world.place_of(cls, node.attr)]
    having = calls.likeliest(to, node.value, having)
    return having[0] if len(having) == 1 and to.world.kind(having[0]) != v.OPAQUE else None
