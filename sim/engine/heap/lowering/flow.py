"""The branches and loops that raw and everyday functions have in common."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sim.engine.heap.lowering.blocks import RETURN, Block, Body, Exit, Operand, Source

if TYPE_CHECKING:
    from sim.engine.heap.world import World

_SIGNS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "sdiv",
    ast.Mod: "srem",
}
_SIGNS |= {ast.LShift: "shl", ast.RShift: "ashr"}
_SIGNS |= {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_TESTS: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "slt",
    ast.LtE: "sle",
    ast.Gt: "sgt",
}
_TESTS |= {ast.GtE: "sge"}


class Flow:
    """`loops` has, for each loop that is open, where `continue` and `break` go."""

    def __init__(self, world: "World", source: Source) -> None:
        self.world, self.source, self.body = world, source, Body()
        self.loops: list[tuple[Block, Block]] = []

    def value(self, node: ast.expr) -> Operand:
        raise NotImplementedError

    def condition(self, node: ast.expr) -> Operand:
        """A word that is 0 if the expression is false."""
        raise NotImplementedError

    def statement(self, node: ast.stmt) -> None:
        raise NotImplementedError

    def run(self, function: Any, *operands: Operand) -> Operand:
        """Call a primitive or a raw function, on words."""
        if template := getattr(function, "template", ""):
            return self.body.do(template, *operands)
        return self.body.do(self.world.routine(function), *operands)

    def compute(self, sign: type, a: Operand, b: Operand) -> Operand:
        """The machine's own operator, or comparison."""
        if sign in _SIGNS:
            return self.body.do(f"$r = {_SIGNS[sign]} i64 {{0}}, {{1}}", a, b)
        return self.body.do(
            f"$z = icmp {_TESTS[sign]} i64 {{0}}, {{1}}; $r = zext i1 $z to i64", a, b
        )

    def pick(self, condition: Operand, yes: Operand, no: Operand) -> Operand:
        template = "$z = icmp ne i64 {0}, 0; $r = select i1 $z, i64 {1}, i64 {2}"
        return self.body.do(template, condition, yes, no)

    def give(self, result: Operand) -> None:
        self.body.leave(Exit(RETURN, (result,)))

    def test(self, node: ast.expr, yes: Block, no: Block) -> None:
        """Go one way or the other. What is written next is the `yes`."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.test(operand, no, yes)
            case ast.BoolOp(operator, [*firsts, last]):
                for each in firsts:
                    more = self.body.block()
                    self.test(each, *((more, no) if isinstance(operator, ast.And) else (yes, more)))
                    self.body.now = more
                self.test(last, yes, no)
            case _:
                self.body.branch(self.condition(node), yes, no)
        self.body.now = yes

    def either(
        self, test: ast.expr | Operand, yes: Callable[[], Operand], no: Callable[[], Operand]
    ) -> Operand:
        body, result = self.body, self.body.register()
        first, second, after = body.block(), body.block(), body.block()
        if isinstance(test, ast.expr):
            self.test(test, first, second)
        else:
            body.branch(test, first, second, first)
        body.move(result, yes())
        body.jump(after, second)
        body.move(result, no())
        body.enter(after)
        return result

    def statements(self, nodes: list[ast.stmt]) -> Operand:
        for node in nodes:
            self.statement(node)
        return 0

    def loop(
        self, step: Callable[[Block], Any], inside: Callable[[], Any], otherwise: list[ast.stmt]
    ) -> None:
        """`step` begins each round, and is told where to go if there is none."""
        body = self.body
        top, ended, after = body.block(), body.block(), body.block()
        body.enter(top)
        step(ended)
        self.loops.append((top, after))
        inside()
        self.loops.pop()
        body.jump(top, ended)
        self.statements(otherwise)
        body.enter(after)

    def unless(self, condition: Operand, target: Block) -> None:
        """Go on if the condition holds, and otherwise there."""
        more = self.body.block()
        self.body.branch(condition, more, target, more)

    def is_control(self, node: ast.stmt) -> bool:
        """Writes a statement that is the same in both languages."""
        match node:
            case ast.If(test, yes, no):
                self.either(test, lambda: self.statements(yes), lambda: self.statements(no))
            case ast.While(test, inside, otherwise):
                self.loop(
                    lambda ended: self.test(test, self.body.block(), ended),
                    lambda: self.statements(inside),
                    otherwise,
                )
            case ast.Break() | ast.Continue():
                self.body.jump(self.loops[-1][isinstance(node, ast.Break)])
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case _:
                return False
        return True
