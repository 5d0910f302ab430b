"""Rarer Python. Each function's name says what comes of it in machine code."""

import bisect
import enum
import functools
import heapq
import itertools
from dataclasses import InitVar, dataclass


def worded(text):
    def note(function):
        function.text = text
        return function

    return note


@worded("Draw two cards.")
def draw_two():
    return 2


def gives_a_function_with_a_text_of_its_own():
    return draw_two()


class Effects:
    @staticmethod
    def heal():
        return 1

    def harm(self):
        return -1


class MoreEffects(Effects):
    pass


EFFECTS = [Effects.heal, Effects.harm]


def gives_a_method_that_is_itself_however_it_is_reached():
    return EFFECTS[0] is Effects.heal, EFFECTS[1] == Effects.harm, MoreEffects.harm is Effects.harm


def gives_the_order_of_a_set_of_constants():
    return (
        [n for _, n in enumerate({16, 1, 34, 3, 20})],
        [n for n, _ in zip({16, 1, 34, 3, 20}, range(9))],
        [*(n for n in {16, 1, 34, 3, 20})],
        [-n for n in {16, 1, 34, 3, 20}],
        [*(n for n in {8, 0})],
    )


def stops_at_a_set_that_cannot_be_made():
    return {1 // 0, 2, 3}


def gives_a_name_that_a_default_also_uses():
    draw_two = 5
    return (lambda f=lambda draw_two: draw_two: draw_two)()


@functools.cache
def ways(steps):
    return 1 if steps < 2 else ways(steps - 1) + ways(steps - 2)


def gives_a_recursion_that_needs_its_cache():
    return ways(80)


class Region:
    def __init__(self, name):
        self.name = name

    @functools.cached_property
    def colour(self):
        return "red"


@functools.cache
def region(name):
    return Region(name)


def gives_one_object_from_a_cache():
    return region("north") == region("north"), region("south").name


def stops_at_a_cached_property():
    return Region("north").colour == "red"


def stops_at_a_cached_property_by_name():
    return getattr(Region("north"), "colour", None) == "red"


class Suit(str):
    def __new__(cls, name, worth):
        made = super().__new__(cls, name)
        made.worth = worth
        return made


SUITS = [Suit("cups", 1), Suit("cups", 2)]


def is_refused_for_equal_words_with_other_attributes():
    return [suit.worth for suit in SUITS], SUITS[0] == SUITS[1], len(set(SUITS))


@dataclass
class Die:
    bonus: InitVar[int] = 0
    sides: int = 6

    def __post_init__(self, bonus=0):
        self.sides += bonus


def is_refused_for_an_init_var():
    return Die(2).sides


def stops_at_an_insertion_nowhere():
    held = [1, 2]
    held.insert(None, 3)
    return held


class Backward:
    def __len__(self):
        return 2

    def __iter__(self):
        return iter([1, 2])

    def __reversed__(self):
        return iter([5])


def gives_a_class_its_own_way_back():
    return list(reversed(Backward()))


@functools.total_ordering
class Rank:
    def __init__(self, height):
        self.height = height

    def __eq__(self, other):
        return self.height == other.height

    def __lt__(self, other):
        return self.height < other.height


def gives_a_total_ordering():
    ranks = [Rank(n * 5 % 7 // 2) for n in range(7)]
    compared = [(a > b, a <= b, a >= b) for a in ranks for b in ranks]
    return compared, max(ranks).height, [ranks.index(each) for each in sorted(ranks)]


def gives_heaps_and_bisection():
    heap, line, seen = [(n * 7 % 5, n) for n in range(11)], [], []
    heapq.heapify(heap)
    for n in range(30):
        heapq.heappush(heap, (n * 11 % 13, n))
        bisect.insort(line, n * 5 % 7 + (0.0 if n % 2 else 0))
        seen.append((n % 3 and heapq.heappop(heap), heap[:]))
        seen.append((bisect.bisect(line, 3), bisect.bisect_left(line, 3)))
    return seen, line, [heapq.heappop(heap) for _ in range(len(heap))]


def gives_the_longest_zip():
    return list(itertools.zip_longest([1, 2, 3], "ab", range(1), fillvalue=0))


BOARDS = range(1 << 70)


def is_refused_for_a_huge_range():
    return 5 in BOARDS


def stops_at_an_attribute_of_a_function():
    return getattr(draw_two, "text", "")


def is_refused_for_what_a_generator_returns():
    def inner():
        yield 1
        return 5

    def outer():
        yield (yield from inner())

    return list(outer())


class Coin:
    def __add__(self, other):
        return 1


class Gold(Coin):
    def __radd__(self, other):
        return 2


def stops_at_an_operator_that_a_subclass_answers_first():
    return Coin() + Gold()


def gives_a_search_of_a_generator():
    left = (n * 2 for n in range(5))
    return 4 in left, list(left), 3 in map(abs, [-1, -2])


@dataclass(frozen=True)
class Tile:
    letter: str
    points: int = 1


class Season(enum.Enum):
    WET, DRY = 1, 2


def gives_classes_and_their_objects_in_words():
    names = [season.name for season in reversed(Season)]
    return f"{Tile('Q', 10)}", str([Tile("A")]), Gold().__class__.__name__, names
