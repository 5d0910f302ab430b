"""Lets a function stop part of the way through, for a choice or at a `yield`, and go on later.

It keeps where it was and its live registers in a frame. Called with that frame's address plus one
in place of its closure, it restores them. Frames are objects like any other, so they are copied.
"""

import ast
from typing import Any

from sim.engine.heap import values as v
from sim.engine.heap.lowering import blocks
from sim.engine.heap.lowering.blocks import Block, Exit, Operand, Operation
from sim.engine.heap.lowering.emitting import ADDRESS, CLOSURE
from sim.engine.heap.lowering.writer import Writer
from sim.engine.heap.runtime import calling
from sim.engine.heap.runtime import primitives as p

PLACE, KEPT, FINISHED = v.FIRST, v.FIRST + 1, v.tagged(-1)
HELPERS: tuple[Any, ...] = (calling.new_frame, calling.keep_frame)


def may_pause(exit: Exit) -> bool:
    return exit.kind == blocks.WAIT and (exit.callee is None or exit.callee.pauses)


def finish(to: Writer) -> None:
    """Once it is known which routines may pause."""
    body, stops = to.body, []
    for block in body.reachable():
        if block.exit.kind == blocks.WAIT and not may_pause(block.exit):
            block.exit = Exit(blocks.JUMP, (), block.exit.targets)
        elif block.exit.kind >= blocks.WAIT:
            block.exit = block.exit._replace(operands=(*block.exit.operands, *to.lasting))
            stops.append(block)
    live = body.live()
    unset = sorted(name for name in live[body.entry] if name[0] == "v")
    body.entry.operations[:0] = [Operation(name, blocks.MOVE, (v.UNSET,)) for name in unset]
    for block in body.blocks:
        for at, (result, _, operands, _) in enumerate(block.operations):
            if result in body.checks and operands[0] not in unset:
                block.operations[at] = Operation(result, p.same.template, operands)  # type: ignore[attr-defined]
    if stops:
        _Frames(to, {stop: live[stop.exit.targets[0]] | {*to.lasting} for stop in stops}).write()


class _Frames:
    def __init__(self, to: Writer, live: dict[Block, set[str]]) -> None:
        self.to, self.body = to, to.body
        self.kept = {
            stop: sorted(names - {stop.exit.operands[0]} if may_pause(stop.exit) else names)
            for stop, names in live.items()
        }
        self.most = max(map(len, self.kept.values()))

    def write(self) -> None:
        to, body = self.to, self.body
        ends = [block for block in body.reachable() if block.exit.kind == blocks.RETURN]
        fresh, body.entry, body.can_resume = body.entry, body.block(), True
        body.now = body.entry
        frame = to.kept(to.compute(ast.Sub, CLOSURE, 1))
        to.unless(to.compute(ast.BitAnd, CLOSURE, 1), fresh)
        place = to.run(p.load, frame, PLACE)
        for number, stop in enumerate(self.kept):
            further = body.block()
            to.unless(to.compute(ast.Eq, place, v.tagged(number)), further)
            self._restore(stop, frame)
            self._stop(stop, v.tagged(number), frame)
            body.now = further
        to.give(v.END)
        for body.now in ends if to.is_generator else ():
            to.run(p.store, frame, PLACE, FINISHED)

    def _restore(self, stop: Block, frame: Operand) -> None:
        for at, name in enumerate(self.kept[stop], KEPT):
            self.body.move(name, self.to.run(p.load, frame, at))
        if stop.exit.kind == blocks.WAIT:
            self.body.move(
                stop.exit.operands[0], self.to.run(p.state_word, v.STATE.index("answer"))
            )
        self.body.jump(stop.exit.targets[0])

    def _stop(self, stop: Block, place: int, frame: Operand) -> None:
        to, (kind, operands, [after], _), kept = self.to, stop.exit, self.kept[stop]
        self.body.now = stop
        if kind == blocks.WAIT:
            to.unless(to.compute(ast.Eq, operands[0], v.PAUSED), after)
        if kind != blocks.YIELD:
            address = self.body.do(ADDRESS.format(f"{to.source.routine.symbol}.resume"))
            size = 1 + (len(kept) if kind == blocks.WAIT else self.most)
            frame = to.run(calling.new_frame, address, size)
        for at, held in enumerate([place, *kept], PLACE):
            to.run(p.store, frame, at, held)
        if kind == blocks.WAIT:
            to.give(to.run(calling.keep_frame, frame))
        else:
            to.give(frame if kind == blocks.BEGIN else operands[0])
