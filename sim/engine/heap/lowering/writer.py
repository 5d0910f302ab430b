"""Writes one everyday function: its variables and constants. Each kind of node has a handler."""

import ast
import builtins
import contextlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from sim.engine.heap import values as v
from sim.engine.heap.classes import Member
from sim.engine.heap.lowering.blocks import Operand, Source
from sim.engine.heap.lowering.flow import Flow
from sim.engine.heap.runtime import comparing, memory
from sim.engine.heap.runtime import primitives as p

if TYPE_CHECKING:
    from sim.engine.heap.world import World

# What `static` gives for an expression whose value is not known until it runs.
UNKNOWN: Any = object()
HANDLERS: dict[type, Callable[["Writer", Any], Any]] = {}
CONDITIONS: dict[type, Callable[["Writer", Any], Operand]] = {}
_IN_WORDS = {ast.With: "`with`", ast.Global: "`global`", ast.ClassDef: "a class made in play"}
_IN_WORDS |= {ast.Import: "an import in a function", ast.ImportFrom: "an import in a function"}


def lowers(*kinds: type, among: dict[type, Any] = HANDLERS) -> Callable[[Any], Any]:
    def note(handler: Any) -> Any:
        among.update(dict.fromkeys(kinds, handler))
        return handler

    return note


class Several(NamedTuple):
    """A tuple that need not be made if it is unpacked at once."""

    items: list[Any]


@dataclass
class Variable:
    """One that `is_steady` is a parameter that is never set again. It may be of a known `cls`."""

    register: str
    key: tuple[int, str]
    is_cell: bool = False
    is_steady: bool = False
    cls: type | None = None


class Writer(Flow):
    def __init__(self, world: "World", source: Source) -> None:
        super().__init__(world, source)
        self.scopes: list[dict[str, Variable]] = []
        self.line = source.function.__code__.co_firstlineno
        self.is_generator = False
        self.lasting: list[str] = []
        self.outside = world.outside(source.function)

    def complain(self, cause: str) -> Operand:
        """What cannot be compiled stops the game that reaches it."""
        self.world.complain(self.source, self.line, cause)
        return self.stop(cause)

    def stop(self, reason: str) -> Operand:
        return self.run(memory.stop, self.world.reason(reason))

    def value(self, node: Any) -> Any:
        if type(node) not in HANDLERS:
            return self.complain(_IN_WORDS.get(type(node)) or f"`{ast.unparse(node)[:40]}`")
        before, self.line = self.line, getattr(node, "lineno", self.line)
        result = HANDLERS[type(node)](self, node)
        self.line = before
        return result

    def condition(self, node: ast.expr) -> Operand:
        if type(node) in CONDITIONS:
            return CONDITIONS[type(node)](self, node)
        return self.truth(self.value(node))

    def truth(self, value: Operand) -> Operand:
        if value in (v.TRUE, v.FALSE):
            return int(value == v.TRUE)
        return self.run(comparing.truth, value)

    def as_bool(self, condition: Operand) -> Operand:
        return self.pick(condition, v.TRUE, v.FALSE)

    def statement(self, node: ast.stmt) -> None:
        self.line = getattr(node, "lineno", self.line)
        self.note_line()
        if not self.is_control(node):
            self.value(node)

    def note_line(self) -> None:
        """For the message, should a design's game stop here."""
        if self.world.library and not hasattr(self.source.function, "generated_text"):
            place = self.world.place(self.source, self.line)
            self.run(p.set_state_word, v.STATE.index("line"), place)

    # Constants

    def constant(self, value: Any) -> Operand:
        if (word := v.word_of(value)) is not None:
            return word
        if cause := self.world.meet(value):
            return self.complain(cause)
        return self.run(p.table_word, v.CONSTANTS + self.world.slot(value))

    def name(self, name: str) -> int:
        if name.startswith("__") and not name.endswith("__"):
            self.complain(f"the private name {name}")
        return self.world.use(name, self.source, self.line)

    def static(self, node: ast.expr) -> Any:
        """A global, or what a module or a class has under a name."""
        match node:
            case ast.Name(name) if not self.variable(name):
                return self.outside.get(name, vars(builtins).get(name, UNKNOWN))
            case ast.Attribute(inner, name):
                holder = self.static(inner)
                if isinstance(holder, type) and self.world.is_method(holder, name):
                    return Member(holder, name)
                if isinstance(holder, type | ModuleType):
                    return getattr(holder, name, UNKNOWN)
        return UNKNOWN

    def tuple_of(self, items: list[Operand], head: int = v.A_TUPLE) -> Operand:
        items = [self.made(item) for item in items]
        made = self.run(memory.record, head, len(items))
        for place, item in enumerate(items, v.FIRST):
            self.run(p.store, made, place, item)
        return made

    def made(self, value: Operand | Several) -> Operand:
        return self.tuple_of(value.items) if isinstance(value, Several) else value

    # Variables

    def variable(self, name: str) -> Variable | None:
        return next((scope[name] for scope in reversed(self.scopes) if name in scope), None)

    def class_of(self, node: ast.expr) -> type | None:
        variable = self.variable(node.id) if isinstance(node, ast.Name) else None
        return variable.cls if variable else None

    def declare(self, scope: ast.AST, names: Iterable[str]) -> None:
        for name in names:
            key = id(scope), name
            variable = Variable(self.body.register(), key, key in self.source.cells)
            self.scopes[-1][name] = variable
            if variable.is_cell:
                self.body.move(variable.register, self.run(memory.holder, v.A_CELL, v.UNSET))

    @contextlib.contextmanager
    def scope(self, node: ast.AST, names: Iterable[str]) -> Iterator[None]:
        self.scopes.append({})
        self.declare(node, names)
        yield
        self.scopes.pop()

    def read(self, variable: Variable) -> Operand:
        if variable.is_steady:
            return variable.register
        if variable.is_cell:
            return self.run(memory.present, self.run(p.load, variable.register, v.FIRST))
        self.body.checks.add(value := self.run(memory.present, variable.register))
        return value

    def write(self, name: str, value: Operand) -> None:
        if not (variable := self.variable(name)):
            self.complain(f"a change to the global {name}")
        elif variable.is_cell:
            self.run(memory.must_be_changeable, variable.register)
            self.run(p.store, variable.register, v.FIRST, value)
        else:
            self.body.move(variable.register, value)

    def kept(self, value: Operand) -> str:
        """A register that may be set again."""
        return self.body.move(self.body.register(), value)
