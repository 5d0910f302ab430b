"""Dots on a plane, joined by curves that never cross. Only the topology is kept.

A plane is a tuple of regions. A region is a tuple of boundaries. A boundary is the cyclic tuple of
the dots met on a walk along it, so a dot occurs once for each corner that it has in the region.
`spare[dot]` is how many more line ends a dot can take, out of at most three.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

Boundary = tuple[int, ...]
Region = tuple[Boundary, ...]
Plane = tuple[Region, ...]
Spare = tuple[int, ...]
REMEMBERED = 1 << 16


class Curve(NamedTuple):
    """From one corner of a region to another. A corner is (boundary, place along it).

    A curve that returns to its own boundary splits the region. `enclosed` then lists the other
    boundaries that end up on the same side as the stretch from `start` to `end`.
    """

    region: int
    start: tuple[int, int]
    end: tuple[int, int]
    enclosed: tuple[int, ...] = ()


def scattered(dots: int) -> Plane:
    return (tuple((dot,) for dot in range(dots)),)


def room_in(region: Region, spare: Spare) -> int:
    """The spare ends that a region can reach. A curve needs two."""
    return sum(spare[dot] for dot in {dot for boundary in region for dot in boundary})


@lru_cache(256)
def curves(plane: Plane, spare: Spare) -> tuple[Curve, ...]:
    """Every curve that can be drawn."""
    found = []
    for number, region in enumerate(plane):
        corners = [
            (boundary, place)
            for boundary, dots in enumerate(region)
            for place, dot in enumerate(dots)
            if spare[dot]
        ]
        for start, end in combinations_with_replacement(corners, 2):
            dot = region[start[0]][start[1]]
            if start[0] != end[0]:
                found.append(Curve(number, start, end))
            elif dot != region[end[0]][end[1]] or spare[dot] >= 2:
                others = sorted({boundary for boundary, _ in corners} - {start[0]})
                found += [Curve(number, start, end, side) for side in _sides(region, others)]
    return tuple(found)


def _sides(region: Region, others: list[int]) -> Iterator[tuple[int, ...]]:
    """Each choice of boundaries to enclose. Untouched dots are alike: only their number counts."""
    untouched = tuple(other for other in others if len(region[other]) == 1)
    drawn = [((), (other,)) for other in others if other not in untouched]
    for choice in product(*drawn):
        for count in range(len(untouched) + 1):
            yield sum(choice, untouched[:count])


def draw(plane: Plane, spare: Spare, curve: Curve, new_spare: int) -> tuple[Plane, Spare]:
    """The plane and spare ends after a curve is drawn, with a new dot on it."""
    region, new = plane[curve.region], len(spare)
    (first, start), (second, end) = curve.start, curve.end
    one, other = region[first], region[second]
    rest = tuple(b for at, b in enumerate(region) if at not in (first, second, *curve.enclosed))
    made: Plane
    if first != second:
        made = (((*_tour(one, start), new, *_tour(other, end), new), *rest),)
    else:
        near = (*one[start : end + 1], new)
        far = (*one[end:], *one[: start + 1], new) if len(one) > 1 else near
        made = ((far, *rest), (near, *(region[at] for at in curve.enclosed)))
    left = [*spare, new_spare]
    left[one[start]] -= 1
    left[other[end]] -= 1
    return plane[: curve.region] + made + plane[curve.region + 1 :], tuple(left)


def _tour(boundary: Boundary, place: int) -> Boundary:
    """Once round a boundary, from a corner back to it."""
    return boundary[place:] + boundary[: place + 1] if len(boundary) > 1 else boundary


def lands(plane: Plane, spare: Spare) -> list[Plane]:
    """What is still in play, as groups of regions that share no dot with another group.

    A dot with a single corner in play needs no name, and appears as minus its spare ends.
    """
    live = []
    for region in plane:
        if room_in(region, spare) >= 2:
            walks = ([dot for dot in boundary if spare[dot]] for boundary in region)
            # Two corners of a dot with nothing in play between them are as good as one.
            live.append(
                [[d for at, d in enumerate(w) if d != w[at - 1]] or w[:1] for w in walks if w]
            )
    corners = Counter(dot for walked in live for walk in walked for dot in walk)
    groups: list[tuple[set[int], Plane]] = []
    for walked in live:
        named = {dot for walk in walked for dot in walk if corners[dot] > 1}
        land: Plane = (tuple(tuple(d if d in named else -spare[d] for d in w) for w in walked),)
        for group in [group for group in groups if group[0] & named]:
            groups.remove(group)
            named, land = named | group[0], group[1] + land
        groups.append((named, land))
    return [land for _, land in groups]


@lru_cache(REMEMBERED)
def canonical(plane: Plane, spare: Spare) -> str:
    """The same text however dots are numbered, regions mirrored or dead parts arranged."""
    return "+".join(sorted(_least_spelling(_renumbered(land)) for land in lands(plane, spare)))


def _renumbered(land: Plane) -> Plane:
    names: dict[int, int] = {}
    return tuple(
        tuple(tuple(d if d < 0 else names.setdefault(d, len(names)) for d in b) for b in region)
        for region in land
    )


@lru_cache(REMEMBERED)
def _least_spelling(land: Plane) -> str:
    """Spells a boundary at a time, and follows up every way to spell the least text so far."""
    text = []
    ways: set[tuple[Boundary, Region, Plane]] = {((), (), land)}
    for _ in range(sum(map(len, land))):
        onward: dict[tuple[int, ...], set[tuple[Boundary, Region, Plane]]] = {}
        for met, begun, waiting in ways:
            for region, later in [(begun, waiting)] if begun else _openings(waiting):
                for at, boundary in enumerate(region):
                    rest = region[:at] + region[at + 1 :]
                    for turn in range(len(boundary)):
                        walk = boundary[turn:] + boundary[:turn]
                        names = (*met, *dict.fromkeys(d for d in walk if d >= 0 and d not in met))
                        word = (len(rest), *(d if d < 0 else names.index(d) for d in walk))
                        onward.setdefault(word, set()).add((names, rest, later))
        text.append(least := min(onward))
        ways = onward[least]
    return repr(text)


def _openings(regions: Plane) -> Iterator[tuple[Region, Plane]]:
    """Each region to spell next, as it is and mirrored, with the regions that remain."""
    for at, region in enumerate(regions):
        later = regions[:at] + regions[at + 1 :]
        yield tuple(sorted(region)), later
        yield tuple(sorted(boundary[::-1] for boundary in region)), later
