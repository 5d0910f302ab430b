"""A function as blocks of operations on registers, each of which holds a word."""

import ast
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NamedTuple

# A register's name, or a word. A name that begins with "t" is given its value only once.
Operand = Any
JUMP, BRANCH, RETURN, WAIT, BEGIN, YIELD = range(6)
MOVE = "$r = add i64 {0}, 0"


@dataclass(eq=False)
class Routine:
    """A function in machine code. Unless it `is_raw`, it takes its closure before its arguments.

    Of its `parameters`, the `positional` come first, and any that collects the rest comes last.
    """

    symbol: str
    parameters: tuple[str, ...]
    positional: int
    has_rest: bool
    is_raw: bool = False
    is_inline: bool = False
    pauses: bool = False
    # Its LLVM, and the routines that this names.
    text: str = ""
    needs: list["Routine"] = field(default_factory=list)


class Free(NamedTuple):
    """A variable of an enclosing function: its cell, or its value, whose `cls` may be known."""

    name: str
    is_cell: bool
    cls: type | None


@dataclass(eq=False)
class Source:
    """`function` is the outermost one, and `cls` the class of its first argument, if that is known.

    `cells` are its variables that inner functions share, as (the id of their scope, their name).
    """

    routine: Routine
    function: FunctionType
    tree: ast.FunctionDef | ast.Lambda | None
    cls: type | None
    free: list[Free]
    is_required: bool
    is_inner: bool = False
    cells: set[tuple[int, str]] = field(default_factory=set)


class Operation(NamedTuple):
    """`what` is a routine, or a primitive's template. `address_of` is for a routine's address."""

    result: str
    what: Routine | str
    operands: tuple[Operand, ...]
    address_of: Routine | None = None


class Exit(NamedTuple):
    """A WAIT follows a call that may pause, of the `callee` if that is known."""

    kind: int
    operands: tuple[Operand, ...] = ()
    targets: tuple["Block", ...] = ()
    callee: Routine | None = None


@dataclass(eq=False)
class Block:
    number: int
    operations: list[Operation] = field(default_factory=list)
    exit: Exit = Exit(RETURN, (0,))


class Body:
    """`checks` refuse a variable that is unset. They are dropped where it cannot be."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.entry = self.now = self.block()
        self.checks: set[str] = set()
        self.can_resume = False
        self._registers = 0

    def block(self) -> Block:
        self.blocks.append(Block(len(self.blocks)))
        return self.blocks[-1]

    def register(self, letter: str = "v") -> str:
        self._registers += 1
        return f"{letter}{self._registers}"

    def do(self, what: Routine | str, *operands: Operand, address_of: Routine | None = None) -> str:
        self.now.operations.append(Operation(self.register("t"), what, operands, address_of))
        return self.now.operations[-1].result

    def move(self, register: str, operand: Operand) -> str:
        self.now.operations.append(Operation(register, MOVE, (operand,)))
        return register

    def leave(self, exit: Exit, then: Block | None = None) -> None:
        self.now.exit, self.now = exit, then or self.block()

    def jump(self, target: Block, then: Block | None = None) -> None:
        self.leave(Exit(JUMP, (), (target,)), then)

    def enter(self, block: Block) -> None:
        self.jump(block, block)

    def branch(self, condition: Operand, yes: Block, no: Block, then: Block | None = None) -> None:
        if isinstance(condition, int):
            self.jump(yes if condition else no, then)
        else:
            self.leave(Exit(BRANCH, (condition,), (yes, no)), then)

    def suspend(self, kind: int, *operands: Operand, callee: Routine | None = None) -> None:
        after = self.block()
        self.leave(Exit(kind, operands, (after,), callee), after)

    def reachable(self) -> list[Block]:
        found, waiting = {self.entry}, [self.entry]
        while waiting:
            fresh = [block for block in waiting.pop().exit.targets if block not in found]
            found.update(fresh)
            waiting += fresh
        return [block for block in self.blocks if block in found]

    def live(self) -> dict[Block, set[str]]:
        """The registers that each block may read before it sets them."""
        blocks = self.reachable()[::-1]
        live, written = dict[Block, set[str]](), dict[Block, set[str]]()
        for block in blocks:
            read = {each for each in block.exit.operands if isinstance(each, str)}
            for operation in reversed(block.operations):
                read.discard(operation.result)
                read.update(each for each in operation.operands if isinstance(each, str))
            live[block], written[block] = read, {each.result for each in block.operations}
        total = -1
        while total != (total := sum(map(len, live.values()))):
            for block in blocks:
                for target in block.exit.targets:
                    live[block] |= live[target] - written[block]
        return live
