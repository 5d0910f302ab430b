"""Machine code against CPython itself."""

import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.engine.heap.program import Uncompilable
from tests.engine.heap import corners, samples
from tests.engine.heap.probing import Compiled, Stopped
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler, pytest.mark.xdist_group("heap")]
SAME, STOPPING, REFUSED = (
    [value for name, value in (vars(samples) | vars(corners)).items() if name.startswith(start)]
    for start in ("gives_", "stops_", "is_refused_")
)
OPERATORS = [
    *(lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a / b),
    *(lambda a, b: a // b, lambda a, b: a % b, lambda a, b: a & b, lambda a, b: a | b),
    *(lambda a, b: a ^ b, lambda a, b: a << b % 200, lambda a, b: a >> b % 200),
    *(lambda a, b: a ** (b % 9 - 2), lambda a, b: (a < b, a <= b, a == b, a != b, not a)),
    *(lambda a, b: (-a, abs(a), hash(a), hash((a, b))), lambda a, b: (~a, a.bit_length())),
    *(lambda a, b: (int(a), float(b), round(a), min(a, b)), lambda a, b: a.bit_count()),
]
EDGES = st.builds(
    lambda bits, near, sign: sign * (2**bits + near),
    st.sampled_from([31, 53, 61, 62, 63, 64, 127, 128]),
    st.integers(-2, 2),
    st.sampled_from([1, -1]),
)
FEW = st.integers(-20, 20)
NUMBERS = st.one_of(
    *(FEW, EDGES, st.integers(), st.booleans(), st.floats(-1e6, 1e6), FEW.map(float)),
    *(FEW.map(np.int64), st.floats(-50, 50).map(np.float64), st.booleans().map(np.bool_)),
)
KEYS = st.one_of(st.integers(-9, 300), st.tuples(FEW, FEW), st.text("abc", max_size=2))


def set_steps(steps):
    held, seen = set(), []
    for step, keys in steps:
        other = set(keys)
        if step == 0:
            for key in keys:
                held.add(key)
        elif step == 1:
            for key in list(held)[: len(keys) : 2]:
                held.remove(key)
        elif step == 2 and held:
            seen.append(held.pop())
        elif step == 3:
            held |= other
        elif step == 4:
            held -= set(list(held)[: len(keys)])
        elif step == 5:
            held ^= other
        elif step == 6:
            held &= other | set(list(held)[1:])
        elif step == 7:
            held.update(dict.fromkeys(keys), keys)
        made = held | other, held & other, other - held, held - other, held ^ other, held.copy()
        made += held.difference(keys), held.intersection(keys), frozenset(held).union(keys)
        seen.append([list(each) for each in (held, *made)] + [hash(frozenset(held))])
    return seen


def list_steps(steps):
    held, pairs, seen = list(range(6)), {}, []
    for step, a, b, c in steps:
        if step == 0:
            held[a:b] = range(c % 5)
        elif step == 1:
            del held[a:b]
        elif step == 2:
            held.insert(a, b)
        elif step == 3 and held:
            held.pop(a % len(held))
        elif step == 4:
            held = sorted(held * 3, key=lambda n: n % 4, reverse=a < 0)[:40]
        elif step == 5:
            pairs.update((n, b) for n in range(a, c))
        elif step == 6:
            seen.append([pairs.pop(n, None) for n in range(a, c, 2)])
        seen.append((held[a : b : c or 1], held[:], list(pairs.items()), list(range(a, b, c or 1))))
    return seen


@pytest.fixture(scope="module")
def native():
    return Compiled(*SAME, *STOPPING, *OPERATORS, set_steps, list_steps)


@pytest.mark.parametrize("function", SAME, ids=operator.attrgetter("__name__"))
def test_everyday_python_gives_the_same(native, function):
    assert repr(native(function)) == repr(function())


@pytest.mark.parametrize("function", STOPPING, ids=operator.attrgetter("__name__"))
def test_what_cannot_be_exact_stops_and_names_its_function(native, function):
    with pytest.raises(Stopped, match=rf"\.py line \d+, in {function.__name__}: "):
        native(function)
    assert native(samples.gives_tables) == samples.gives_tables()


@pytest.mark.parametrize("function", REFUSED, ids=operator.attrgetter("__name__"))
def test_what_could_never_be_exact_is_refused(function):
    with pytest.raises(Uncompilable, match=r"line \d+"):
        Compiled(function)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(NUMBERS, NUMBERS)
def test_numbers_of_any_size_and_kind(native, a, b):
    for function in OPERATORS:
        try:
            with np.errstate(all="raise", under="ignore"):
                wanted = function(a, b)
        except (ArithmeticError, AttributeError, TypeError, ValueError):
            with pytest.raises(Stopped):
                native(function, a, b)
            continue
        try:
            assert repr(native(function, a, b)) == repr(wanted), OPERATORS.index(function)
        except Stopped:
            is_rare = isinstance(wanted, complex) or wanted != wanted or max(abs(a), abs(b)) > 2**61
            assert is_rare or isinstance(a, np.generic) or isinstance(b, np.generic)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 7), st.lists(KEYS, max_size=25)), max_size=12))
def test_a_set_keeps_the_order_of_cpythons(native, steps):
    assert native(set_steps, steps) == set_steps(steps)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), FEW, FEW, FEW), max_size=15))
def test_lists_slices_and_dicts(native, steps):
    assert native(list_steps, steps) == list_steps(steps)
