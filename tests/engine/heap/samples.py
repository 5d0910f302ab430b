"""Everyday Python. A function named `gives_…` must give the same on both engines."""

import dataclasses
import functools
import itertools
import math
import operator
import random
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum
from typing import NamedTuple

SNAKES = {1: 38, 4: 14, 9: 31, **{n: n * n for n in range(10, 30)}}
CELLS = {(x, y) for x in range(-3, 4) for y in range(3)} - {(0, 0), (1, 2)}
WORDS = ("oak", "ash", "élan", "木", "Yew Tree")


class Suit(Enum):
    CLUBS, HEARTS = "c", "h"

    def other(self):
        return Suit.HEARTS if self is Suit.CLUBS else Suit.CLUBS


class Rank(IntEnum):
    LOW, HIGH = 0, 5


class Side(StrEnum):
    LEFT, RIGHT = "left", "right"


class Point(NamedTuple):
    x: int
    y: int = 0

    def __add__(self, other):
        return Point(self.x + other.x, self.y + other.y)

    @property
    def size(self):
        return abs(self.x) + abs(self.y)


def gain(coins):
    def effect(purse):
        purse.coins += coins

    return effect


@dataclass(frozen=True, order=True)
class Card:
    cost: int
    name: str
    effect: object = field(default=None, compare=False)


CARDS = [Card(2, "Mill", gain(1)), Card(1, "Well", gain(3)), Card(2, "Inn", lambda purse: None)]


@dataclass
class Purse:
    coins: int = 0
    held: list = field(default_factory=list)

    def __post_init__(self):
        self.first = self.coins


class Animal:
    legs = 4

    def __init__(self, name):
        self.name = name

    def sound(self):
        return f"{self.name} on {self.legs}"

    @staticmethod
    def kingdom(count=1):
        return ["animal"] * count

    @classmethod
    def young(cls):
        return cls("young")


class Bird(Animal):
    legs = 2

    def __init__(self, name, *, flies=True):
        super().__init__(name)
        self._flies = flies

    def sound(self):
        return super().sound().upper()

    @property
    def flies(self):
        return self._flies

    @flies.setter
    def flies(self, truth):
        self._flies = bool(truth)

    def __len__(self):
        return self.legs

    def __str__(self):
        return "a bird"


def gives_tables():
    return [SNAKES.get(n, n) for n in range(35)], list(CELLS), (0, 0) in CELLS, max(SNAKES.values())


def gives_words():
    joined = "-".join(word[::-1] for word in WORDS)
    return (
        sorted(WORDS, key=len),
        sorted(WORDS),
        joined,
        len(joined),
        joined.split("-"),
        list(set(WORDS)),
        f"{3:02d} {2.5:g} {WORDS[0]!r} {None} {-17} {(1,)} {[1.5, 'a', True]}",
        "a" in "oak",
        WORDS[0] + WORDS[1] == "oakash",
        {WORDS[0] + "s": 1}["oaks"],
        int("42"),
        list("abc"),
        "%d%%" % 5,  # noqa: UP031
        "ab" * 2,
        ord("a"),
        str(10**30),
    )


def gives_enums():
    return (
        [(suit.name, suit.value, suit.other()) for suit in Suit],
        Suit("h"),
        Suit["CLUBS"],
        len(Suit),
        Rank.HIGH + 1,
        Rank.HIGH == 5,
        bool(Rank.LOW),
        {5: "five"}[Rank.HIGH],
        [7, 8][Rank.LOW],
        Side.LEFT == "left",
        f"{Side.RIGHT} {Suit.CLUBS} {Rank.HIGH}",
        list({*Suit, *Side, *Rank}),
        isinstance(Rank.LOW, int),
        isinstance(Suit.CLUBS, Suit | None),
        sorted(Rank, reverse=True),
    )


def gives_named_tuples():
    point = Point(1, -2) + Point(y=1, x=4)
    x, y = point
    return (
        point,
        x,
        y,
        point.size,
        point == (5, -1),
        point._replace(y=9),
        str(Point(3)),
        point[::-1],
    )


def gives_cards():
    purse = Purse(5)
    for card in sorted(CARDS):
        card.effect(purse)
        purse.held.append(card.name)
    dear = dataclasses.replace(CARDS[0], cost=9)
    same = Card(2, "Mill") == CARDS[0], Card(2, "Mill") in set(CARDS), Purse(1) == Purse(1)
    return purse.coins, purse.first, purse.held, dear.cost, same, [c.name for c in set(CARDS)]


def gives_classes():
    bird, beast = Bird("tit", flies=False), Animal.young()
    bird.flies = 3
    beast.legs += 1
    found = [each.sound() for each in (bird, beast, Bird.young())], bird.flies, len(bird), str(bird)
    return found, bird.kingdom(2), type(bird) is Bird, getattr(beast, "flies", 0), Animal.legs


def gives_aliases():
    row = [0, 0]
    grid, copied = [row] * 2, [row[:] for _ in range(2)]
    grid[0][1] = copied[0][1] = 7
    row += [1]
    row = row + [2]
    return grid, copied, row


def gives_lists():
    items = list(range(12))
    items[2:5], items[-1] = ["a"], 0
    items[::4] = "xyz"
    del items[1], items[5:7]
    items.insert(-2, None)
    items.extend(items[:2])
    items.remove("x")
    first, *middle, last = items
    items.reverse()
    return items, first, middle, last, items.pop(0), items.pop(), items.index(None), items[9:1:-2]


def gives_closures():
    count = 0

    def bump(by=1, *more, times=1):
        nonlocal count
        count += (by + sum(more)) * times
        return count

    late = [lambda: n for n in range(3)]  # noqa: B023
    early = [lambda n=n: n for n in range(3)]
    return bump(), bump(2, 3, 4), bump(times=5), bump(*[1, 1]), [f() for f in late + early], count


def _walk(limit):
    for step in range(limit):
        if step % 2:
            yield step
    yield from (-1, -2)


def gives_generators():
    steps = _walk(6)
    first, lazy = next(steps), (n * n for n in _walk(4))
    pairs = list(zip(steps, lazy, "abc"))
    return (
        first,
        pairs,
        next(steps, "none"),
        next(steps, "none"),
        list(map(abs, filter(None, _walk(3)))),
    )


def gives_loops():
    seen = []
    for at, (a, b) in enumerate(zip(range(9, 0, -2), reversed(WORDS)), 1):
        if a == 7:
            continue
        while a > 2:
            a //= 2
            if a == 2:
                break
        else:
            seen.append(at)
        seen.append((a, b))
    growing = [1]
    for item in growing:
        growing += [item * 2] * (item < 20)
    return seen, growing, [y for x in range(4) if (y := x * 3) % 2], y


def gives_choices():
    return (
        min((len(w) for w in ()), default=-1),
        max(WORDS, key=len),
        min(3, 1.0, 1),
        max([1, True]),
        any(n > 30 for n in SNAKES),
        all(SNAKES),
        sum(n / 10 for n in range(30)),
        sum([[1], [2]], []),
        next((n for n in SNAKES if n > 9), None),
        0 or "" or [],
        1 < 2 <= 2 != 3,
        not (),
        True + True,
    )


def gives_dicts():
    held = {n: -n for n in range(20)}
    for n in range(0, 20, 3):
        del held[n]
    held |= {3: 0, 1.0: "one"}
    held.setdefault(4, 9), held.setdefault("new", []).append(1)
    last, made = held.popitem(), dict(zip("ab", range(2))) | dict(c=3) | {**{"a": 5}}
    return list(held.items()), last, list(made.items()), made == {"c": 3, "b": 1, "a": 5}


def gives_counters():
    tally, groups, queue = Counter("abracadabra"), defaultdict(list), deque(range(4))
    tally["z"] += 2
    tally.subtract("aab")
    for word in WORDS:
        groups[len(word)].append(word)
    queue.rotate(1), queue.appendleft(queue.pop()), queue.popleft()
    both = (
        tally + Counter("cc"),
        tally - Counter("rr"),
        tally & Counter("az"),
        tally | Counter("qq"),
    )
    listed = [list(each.items()) for each in (*both, groups)]
    return tally.most_common(3), tally["?"], tally.total(), listed, list(queue), [*tally.elements()]


def gives_sets():
    keys = dict.fromkeys(range(0, 90, 7)).keys()
    sets = {40, 8, 16, 1}, {*keys, 3}, keys - {7}, {7, 63, 5} - keys, keys & {14, 70}, keys | {99}
    return (
        [list(each) for each in sets],
        [n for n in {8, 0}],
        {7} <= keys,
        {frozenset(keys): 1}[frozenset(keys)],
    )


def gives_itertools():
    return [
        list(each)
        for each in (
            itertools.combinations("abcd", 2),
            itertools.combinations("ab", 3),
            itertools.combinations("ab", 0),
            itertools.permutations(range(3)),
            itertools.product("ab", repeat=2),
            itertools.pairwise("abc"),
            itertools.combinations_with_replacement("abc", 2),
            itertools.accumulate(range(5)),
            itertools.islice(itertools.cycle("ab"), 5),
            itertools.chain("ab", [1]),
            zip(itertools.count(3), itertools.repeat(0, 2)),
            itertools.chain.from_iterable(WORDS),
        )
    ]


def gives_mathematics():
    return (
        math.sqrt(2),
        math.log(3),
        math.exp(0.5),
        math.comb(70, 35),
        math.gcd(12, 18),
        math.ceil(-2.5),
        round(2.5),
        round(-3.5),
        round(2.675, 2),
        divmod(-7, 2),
        math.prod(range(1, 30)),
        math.inf > 10**20,
        functools.reduce(operator.or_, (1 << n for n in range(0, 200, 9))),
        abs(-0.0),
        float("1.5"),
        sorted([(2, "b"), (1, "z"), (2, "a")], key=operator.itemgetter(0), reverse=True),
    )


def gives_chance():
    dice, items = random.Random(7 << 70 | 5), list(range(60))
    dice.shuffle(items)
    drawn = (
        dice.sample(items, 3),
        dice.sample(items, 30),
        dice.sample(items[:9], 4),
        dice.choices(items, k=5),
    )
    return (
        items,
        drawn,
        dice.randrange(10**30),
        [dice.random() for _ in range(400)],
        dice.randint(1, 6),
    )


def _kind(value):
    match value:
        case None | 0:
            return "nothing"
        case Suit.CLUBS | "c":
            return "clubs"
        case Point(x, y=0) if x > 1:
            return f"east {x}"
        case (first, *rest):
            return f"{first} and {len(rest)}"
        case Card(cost=2, name=name) | str(name):
            return name
        case _:
            return "other"


def gives_patterns():
    return [
        _kind(each) for each in (None, 0, Suit.CLUBS, Point(2), Point(1), [5], (), *CARDS, "s", 1.5)
    ]


@functools.cache
def _ways(steps):
    return 1 if steps < 2 else _ways(steps - 1) + _ways(steps - 2)


def gives_the_rest():
    try:
        found = SNAKES[1]
    except KeyError:
        found = 0
    assert found
    return found, _ways(12), range(2, 20, 3)[1:3], 8 in range(2, 20, 3), range(12, 1, -1).index(5)


def stops_at_a_missing_key():
    try:
        return SNAKES[2]
    except KeyError:
        return 0


def stops_at_a_change_to_a_constant():
    SNAKES[1] = 38


def stops_at_an_unset_variable():
    for item in ():
        last = item
    return last


def stops_at_a_change_in_a_loop():
    held = {1: 1}
    for key in held:
        held[key + 1] = 1


def stops_at_a_frozen_card():
    Card(1, "Well").cost = 2


def stops_at_endless_recursion():
    return [stops_at_endless_recursion()]


def stops_at_endless_growth():
    held = []
    while True:
        held.append([0] * 1000)


def stops_at_a_method_of_the_wrong_kind():
    return list.pop((1, 2))


def stops_at_nan():
    return math.inf - math.inf
