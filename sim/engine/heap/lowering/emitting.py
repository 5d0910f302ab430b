"""Blocks as LLVM's text."""

import functools
from collections.abc import Iterator

from sim.engine.heap.lowering.blocks import BRANCH, JUMP, MOVE, Body, Operand, Operation, Routine

# What a function is handed, and the template of a routine's address.
CLOSURE, ADDRESS = "p", "$r = ptrtoint ptr @{} to i64"
_WORD, _SIGN = 1 << 64, 1 << 63


def parameter(place: int) -> str:
    return f"p{place}"


def heading(routine: Routine, how: str = "declare") -> str:
    taken = [CLOSURE] * (not routine.is_raw) + [*map(parameter, range(len(routine.parameters)))]
    marks = "alwaysinline" if routine.is_inline else "noinline" * routine.is_raw
    if routine.is_raw and routine.symbol.endswith(".stop"):
        marks += " cold noreturn"
    listed = "".join(f", i64 %{name}" for name in taken)
    return f"{how} i64 @{routine.symbol}(ptr %S{listed}) nounwind {marks}"


def emit(routine: Routine, body: Body) -> None:
    """Gives the routine its `text` and its `needs`."""
    writer = _Writer(body)
    lines = list(writer.lines())
    room = [f"%{name}.at = alloca i64" for name in writer.in_memory]
    first = [f"{heading(routine, 'define')} {{", *room, f"br label %b{body.entry.number}"]
    routine.text = "\n".join([*first, *lines, "}\n"])
    if body.can_resume:
        unused = ", i64 poison" * len(routine.parameters)
        routine.text += (
            f"define i64 @{routine.symbol}.resume(ptr %S, i64 %frame) nounwind {{\n"
            f"%odd = or i64 %frame, 1\n%r = call i64 @{routine.symbol}(ptr %S, i64 %odd{unused})\n"
            "ret i64 %r\n}\n"
        )
    routine.needs = list(writer.needs)


@functools.cache
def _lines_of(template: str) -> str:
    lines = template.replace("; ", "\n").replace("$", "%{own}.")
    return lines if "$r" in template else lines + "\n%{own}.r = add i64 0, 0"


class _Writer:
    """A register that is set twice, or may be restored from a frame, is left for LLVM to place."""

    def __init__(self, body: Body) -> None:
        self.body, self.blocks = body, body.reachable()
        self.needs: dict[Routine, None] = {}
        self._lines: list[str] = []
        operations = (each for block in self.blocks for each in block.operations)
        self.in_memory = dict.fromkeys(each.result for each in operations if each.what is MOVE)

    def lines(self) -> Iterator[str]:
        for block in self.blocks:
            self._lines.append(f"b{block.number}:")
            for operation in block.operations:
                self._operation(operation)
            kind, operands, targets, _ = block.exit
            labels = [f"label %b{target.number}" for target in targets]
            if kind == JUMP:
                self._lines.append(f"br {labels[0]}")
            elif kind == BRANCH:
                self._lines.append(f"%c{block.number} = icmp ne i64 {self._read(operands[0])}, 0")
                self._lines.append(f"br i1 %c{block.number}, {', '.join(labels)}")
            else:
                self._lines.append(f"ret i64 {self._read(operands[0])}")
        return iter(self._lines)

    def _read(self, operand: Operand) -> str:
        if isinstance(operand, int):
            return str((operand + _SIGN) % _WORD - _SIGN)
        if operand in self.in_memory:
            self._lines.append(f"%l{len(self._lines)} = load i64, ptr %{operand}.at")
            return f"%l{len(self._lines) - 1}"
        return f"%{operand}.r" if operand[0] == "t" else f"%{operand}"

    def _operation(self, operation: Operation) -> None:
        result, what, operands, address_of = operation
        given = [self._read(operand) for operand in operands]
        if what is MOVE:
            self._lines.append(f"store i64 {given[0]}, ptr %{result}.at")
            return
        if isinstance(what, Routine):
            self.needs[what] = None
            listed = "".join(f", i64 {each}" for each in given)
            self._lines.append(f"%{result}.r = call i64 @{what.symbol}(ptr %S{listed})")
        else:
            self.needs |= dict.fromkeys([address_of] if address_of else [])
            self._lines.append(_lines_of(what).format(*given, own=result))
        if result in self.in_memory:
            self._lines.append(f"store i64 %{result}.r, ptr %{result}.at")
