"""Attributes, calls whose function is known only as they run, and frames that have paused."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, pausing, raw
from sim.engine.heap.runtime.memory import (
    allocate,
    base_of,
    copy_words,
    head_of,
    is_a,
    is_object,
    is_of,
    kind_of,
    must_be_changeable,
    pair,
    record,
    row,
    size_of,
    stop,
)
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.runtime.primitives import (
    call_4,
    call_12,
    header,
    set_header,
    state,
    state_address,
    table_word,
)
from sim.engine.heap.values import ADDRESS, FIRST, SHAPE, UNSET, Value, Word

# Arguments have room before them for the objects that methods are bound to.
SPARE, MOST_GIVEN = 8, 64


@pausing
def pause() -> Value:
    """Each caller in turn keeps what it still needs in a frame. Gives the answer that ends it."""
    return v.PAUSED


@inline
def unpaused(answer: Value) -> Value:
    if answer == v.PAUSED:
        stop("a choice in a generator, or in a function that is not handed `table`")
    return answer


@inline
def resume(frame: Value) -> Value:
    return call_4(frame[ADDRESS], frame, 0, 0, 0, 0)


@raw
def new_frame(address: Word, size: int) -> Value:
    frame = record(v.A_FRAME, size)
    frame[ADDRESS] = address
    for at in range(size):
        frame[FIRST + at] = UNSET
    return frame


@raw
def keep_frame(frame: Value) -> Value:
    state.frames = pair(v.A_TUPLE, frame, state.frames)
    return v.PAUSED


@inline
def method(value: Value, name: int) -> Word:
    """One of the `PROTOCOL`, or 0 if its class has none."""
    found = row(head_of(value), name)
    if found and not is_a(found, v.FUNCTION):
        stop("an operation that this kind of value has only in Python")
    return found


@raw
def instance(head: Word) -> Value:
    prototype = row(head, v.PROTOTYPE)
    if prototype == 0:
        stop("an object of a class that only Python can make")
    words = base_of(header(prototype) & 255) + size_of(prototype)
    made = allocate(words)
    set_header(made, header(prototype))
    copy_words(made + 8, prototype + 8, words - 1)
    return made


@inline
def _run(function: Value, a: Word, count: int) -> Value:
    at = function[ADDRESS]
    if count <= 4:
        return call_4(at, function, a[0], a[1], a[2], a[3])
    return call_12(
        at, function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11]
    )


@raw
def _arranged(function: Value, given: Word, count: int, names: Value) -> Value:
    shape, into = function[SHAPE] >> 1, state_address(v.ARRANGED)
    wanted, most, has_rest = shape & 255, shape >> 8 & 255, shape >> 16
    plain = count - (size_of(names) if names else 0)
    for at in range(wanted):
        into[at] = given[at] if at < min(plain, most) else UNSET
    if has_rest:
        into[wanted - 1] = rest = record(v.A_TUPLE, max(plain - most, 0))
        copy_words(rest + 8 * FIRST, given + 8 * most, plain - most)
    elif plain > most:
        stop("a call with too many arguments")
    for at in range(count - plain):
        place = 0
        while place < wanted and function[v.NAMES][FIRST + place] != names[FIRST + at]:
            place += 1
        if place == wanted or into[place] != UNSET:
            stop("a keyword that a function does not take in machine code")
        into[place] = given[plain + at]
    for at in range(plain if plain < most else most, wanted):
        if into[at] == UNSET:
            into[at] = function[v.DEFAULTS][FIRST + at]
            if into[at] == UNSET:
                stop("a call with too few arguments")
    return _run(function, into, wanted)


@raw
def invoke(function: Value, given: Word, count: int, names: Value) -> Value:
    """The last arguments have these `names`, or that is 0."""
    kind = kind_of(function)
    if kind == v.FUNCTION:
        if names == 0 and function[SHAPE] == count * 514 + 1:
            return _run(function, given, count)
        return _arranged(function, given, count, names)
    if kind == v.CLASS:
        head = function[v.NUMBER] << 8
        if maker := row(head, v.MAKER):
            return invoke(maker, given, count, names)
        made = given[-1] = instance(head)
        if first := method(made, v.INIT):
            unpaused(invoke(first, given - 8, count + 1, names))
        elif count:
            stop("a call with too many arguments")
        return made
    given[-1] = function[FIRST + 1] if kind == v.BOUND else function
    function = function[FIRST] if kind == v.BOUND else method(function, v.CALL)
    if function == 0:
        stop("a call of something that only Python can call")
    return invoke(function, given - 8, count + 1, names)


@raw
def invoke_with(function: Value, count: int, a: Value, b: Value, c: Value, d: Value) -> Value:
    if is_a(function, v.FUNCTION) and function[SHAPE] == count * 514 + 1:
        return call_4(function[ADDRESS], function, a, b, c, d)
    given = state_address(v.GIVEN)
    given[0], given[1], given[2], given[3] = a, b, c, d
    return invoke(function, given, count, 0)


@raw
def invoke_spread(function: Value, listed: Value, names: Value) -> Value:
    given = allocate(SPARE + listed[v.LENGTH] + v.MOST_PARAMETERS) + 8 * SPARE
    copy_words(given, listed[v.DATA], listed[v.LENGTH])
    return invoke(function, given, listed[v.LENGTH], names)


@inline
def call(function: Value, count: int, a: Value, b: Value, c: Value) -> Value:
    if is_a(function, v.FUNCTION) and function[SHAPE] == count * 514 + 1:
        return unpaused(call_4(function[ADDRESS], function, a, b, c, 0))
    return unpaused(invoke_with(function, count, a, b, c, 0))


@raw
def attribute_or_unset(value: Value, name: int) -> Value:
    found = row(head_of(value), name)
    if found & 1:
        return value[found >> 1]
    if is_a(value, v.OPAQUE) or is_a(value, v.FUNCTION) or is_a(value, v.BOUND):
        stop("an attribute of something that only Python knows")
    if is_a(value, v.CLASS):
        return in_python(-1, pair(v.A_TUPLE, value, name << 1 | 1))
    if found == 0:
        return UNSET
    kind = header(found) & 255
    if kind == v.FUNCTION:
        return pair(v.A_BOUND, found, value)
    if kind == v.PROPERTY:
        return call(found[FIRST], 1, value, 0, 0)
    return found[FIRST] if kind == v.CELL else found


@inline
def readable(found: Value) -> Value:
    """A member that only Python has, such as a cached property, may not pass for its value."""
    if is_of(found, v.A_FOREIGN):
        stop("an attribute that only Python can read")
    return found


@raw
def attribute_slowly(value: Value, name: int) -> Value:
    found = readable(attribute_or_unset(value, name))
    if found == UNSET:
        stop("an attribute that is not there")
    return found


@inline
def attribute(value: Value, name: int) -> Value:
    if is_object(value):
        found = row(header(value), name)
        if found & 1 and value[found >> 1] != UNSET:
            return value[found >> 1]
    return attribute_slowly(value, name)


@inline
def field(value: Value, name: int, head: Word, place: int) -> Value:
    """An attribute of what is likely to be of this class."""
    if is_object(value) and header(value) & 0xFFFF == head and value[place] != UNSET:
        return value[place]
    return attribute_slowly(value, name)


@raw
def set_attribute(value: Value, name: int, new: Value) -> None:
    found = row(head_of(value), name)
    if found & 1 and not row(header(value), v.IS_FROZEN):
        must_be_changeable(value)
        value[found >> 1] = new
    elif found and is_a(found, v.PROPERTY):
        call(found[FIRST + 1], 2, value, new, 0)
    else:
        stop("an attribute that only Python can set")


@inline
def set_field(value: Value, name: int, new: Value, head: Word, place: int) -> None:
    if is_object(value) and header(value) & 0xFFFF + v.FIXED == head:
        value[place] = new
    else:
        set_attribute(value, name, new)


@raw
def send(value: Value, name: int, count: int, a: Value, b: Value, c: Value) -> Value:
    found = row(head_of(value), name)
    if found and is_a(found, v.FUNCTION):
        return invoke_with(found, count + 1, value, a, b, c)
    return invoke_with(attribute_slowly(value, name), count, a, b, c, 0)


@inline
def class_of(value: Value) -> Value:
    found = row(head_of(value), v.ITS_OBJECT)
    if found == 0:
        stop("the type of something that only Python knows")
    return found


@inline
def is_instance(value: Value, number: int) -> bool:
    answer = table_word(v.ROWS + (v.MOST_NAMES + number) * v.ROW + (head_of(value) >> 8 & 255))
    if answer > 1:
        stop("the type of something that only Python knows")
    return answer
