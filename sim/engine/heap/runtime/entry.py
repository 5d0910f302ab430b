"""The one way in: it runs an action on a position, and comes back whatever happens."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import raw
from sim.engine.heap.runtime import copying
from sim.engine.heap.runtime.calling import invoke_with, resume, send, unpaused
from sim.engine.heap.runtime.memory import OVER, to_bool
from sim.engine.heap.runtime.numbers import whole
from sim.engine.heap.runtime.primitives import has_jumped, stack_now, state
from sim.engine.heap.runtime.sequences import append, pop
from sim.engine.heap.values import FIRST, Value, Word

# Well short of Python's own limit on calls within calls.
STACK_BYTES = 40_000


@raw
def _act(port: Word, action: int, argument: Word, has_ended: Word) -> Word:
    """`act` gives None when it has stopped only for its position to be collected."""
    mirror, answer = port[v.MIRROR], v.ZERO if has_ended else v.NONE
    if source := port[v.PENDING]:
        port[v.PENDING] = 0
        copying.copy_position(port, source)
    action = action << 1 | 1
    while answer == v.NONE:
        answer = unpaused(send(port[v.ROOT], v.ACT, 3, mirror, action, argument << 1 | 1))
        if answer == v.NONE:
            copying.collect(port)
    if send(port[v.ROOT], v.WANTS_COLLECTING, 3, mirror, action, to_bool(has_ended)) == v.TRUE:
        copying.collect(port)
    unpaused(send(port[v.ROOT], v.REPORT, 2, mirror, action, 0))
    return whole(answer)


@raw
def _attempt(port: Word, action: int, argument: Word, has_ended: Word) -> Word:
    state.reason = 0
    if has_jumped():
        return 0
    return _act(port, action, argument, has_ended)


@raw
def serve(port: Word, action: int, argument: Word) -> Word:
    state.floor = stack_now() - STACK_BYTES
    copying.work_in(port)
    answer = _attempt(port, action, argument, 0)
    if state.reason == OVER:
        answer = _attempt(port, action, argument, 1)
    port[v.TOP], port[v.FAILED] = state.top, state.reason
    return answer


@raw
def _shelve(stack: Value) -> None:
    """The frames that have just paused come outermost first."""
    while state.frames != v.NONE:
        append(stack, state.frames[FIRST])
        state.frames = state.frames[FIRST + 1]


@raw
def begin(stack: Value, function: Value, a: Value, b: Value) -> None:
    state.frames = v.NONE
    invoke_with(function, 2, a, b, 0, 0)
    _shelve(stack)


@raw
def go_on(stack: Value, answer: Value) -> None:
    """Up to the next pause, or the end."""
    state.frames = v.NONE
    while stack[v.LENGTH] and answer != v.PAUSED:
        state.answer = answer
        answer = resume(pop(stack, -1))
    _shelve(stack)
