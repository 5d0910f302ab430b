"""Raw Python, for the runtime. Every value is a word, and `p[i]` is the word i places after p.

Arithmetic wraps, and `//` and `%` go towards zero. `and`, `or` and `not` give 0 or 1.
"""

import ast
from typing import Any

from sim.engine.heap.lowering.blocks import Block, Operand
from sim.engine.heap.lowering.emitting import parameter
from sim.engine.heap.lowering.flow import Flow
from sim.engine.heap.runtime import primitives as p
from sim.engine.heap.values import STATE


class Raw(Flow):
    def write(self) -> None:
        names = self.source.routine.parameters
        self.variables = {name: self.body.register() for name in names}
        for place, name in enumerate(names):
            self.body.move(self.variables[name], parameter(place))
        assert isinstance(self.source.tree, ast.FunctionDef)
        self.statements(self.source.tree.body)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case _ if self.is_control(node):
                pass
            case ast.Return(result):
                self.give(self.value(result) if result else 0)
            case ast.Expr(call):
                self.value(call)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, word in zip(targets, [self.value(each) for each in values]):
                    self._assign(target, word)
            case ast.Assign(targets, value):
                word = self.value(value)
                for target in targets:
                    self._assign(target, word)
            case ast.AugAssign(target, sign, value):
                self._assign(
                    target, self.compute(type(sign), self.value(target), self.value(value))
                )
            case ast.For(target, ast.Call(ast.Name("range"), ends), inside):
                *start, end = map(self.value, ends)
                at = self.body.move(self.body.register(), start[0] if start else 0)

                def step(ended: Block) -> None:
                    self.unless(self.compute(ast.Lt, at, end), ended)
                    self._assign(target, at)
                    self.body.move(at, self.compute(ast.Add, at, 1))

                self.loop(step, lambda: self.statements(inside), [])
            case _:
                raise SyntaxError(f"not raw Python: {ast.unparse(node)}")

    def condition(self, node: ast.expr) -> Operand:
        return self.value(node)

    def value(self, node: ast.expr) -> Operand:
        match node:
            case ast.Constant(str(reason)):
                return self.world.reason(reason)
            case ast.Constant(int(number)):
                return int(number)
            case ast.Name(name) if name in self.variables:
                return self.run(p.same, self.variables[name])
            case ast.Attribute(ast.Name("state"), name):
                return self.run(p.state_word, STATE.index(name))
            case ast.Name() | ast.Attribute():
                return int(self._outside(node))
            case ast.Subscript(address, place):
                return self.run(p.load, self.value(address), self.value(place))
            case ast.BinOp(a, sign, b) | ast.Compare(a, [sign], [b]):
                return self.compute(type(sign), self.value(a), self.value(b))
            case ast.Compare(a, [first, second], [b, c]):
                links: list[ast.expr] = [
                    ast.Compare(a, [first], [b]),
                    ast.Compare(b, [second], [c]),
                ]
                return self.value(ast.BoolOp(ast.And(), links))
            case ast.BoolOp() | ast.UnaryOp(ast.Not()):
                return self.either(node, lambda: 1, lambda: 0)
            case ast.UnaryOp(sign, operand):
                return self.compute(ast.Sub, -isinstance(sign, ast.Invert), self.value(operand))
            case ast.IfExp(test, yes, no):
                return self.either(test, lambda: self.value(yes), lambda: self.value(no))
            case ast.NamedExpr(target, value):
                self._assign(target, word := self.value(value))
                return word
            case ast.Call(ast.Name("min" | "max" as name), [a, b]):
                x, y = self.value(a), self.value(b)
                return self.pick(self.compute(ast.Lt if name == "min" else ast.Gt, x, y), x, y)
            case ast.Call(function, given, []):
                return self.run(self._outside(function), *map(self.value, given))
        raise SyntaxError(f"not raw Python: {ast.unparse(node)}")

    def _outside(self, node: Any) -> Any:
        if isinstance(node, ast.Attribute):
            return getattr(self._outside(node.value), node.attr)
        return self.source.function.__globals__[node.id]

    def _assign(self, target: Any, word: Operand) -> None:
        if isinstance(target, ast.Name):
            self.body.move(self.variables.setdefault(target.id, self.body.register()), word)
        elif isinstance(target, ast.Attribute):
            self.run(p.set_state_word, STATE.index(target.attr), word)
        else:
            self.run(p.store, self.value(target.value), self.value(target.slice), word)
