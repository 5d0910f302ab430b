import random

import pytest

from sim.kit import plane
from sim.kit.plane import Curve


def children(regions, spare):
    return [plane.draw(regions, spare, curve, 1) for curve in plane.curves(regions, spare)]


def test_joining_two_boundaries_merges_them():
    after = plane.draw(plane.scattered(3), (3, 3, 3), Curve(0, (0, 0), (1, 0)), 1)
    assert after == ((((0, 3, 1, 3), (2,)),), (2, 2, 3, 1))


def test_a_loop_splits_its_region_and_takes_the_chosen_boundaries():
    after = plane.draw(plane.scattered(3), (3, 3, 3), Curve(0, (0, 0), (0, 0), (2,)), 1)
    assert after == ((((0, 3), (1,)), ((0, 3), (2,))), (1, 3, 3, 1))


def test_every_side_is_offered_for_each_live_boundary():
    region = ((0,), (1, 2, 3, 2), (4, 5, 6, 5), (7,), (8,))
    spare = (3, 2, 1, 2, 2, 1, 2, 3, 3)
    loops = [c.enclosed for c in plane.curves((region,), spare) if c.start == c.end == (0, 0)]
    drawn, untouched = [(), (1,), (2,), (1, 2)], [(), (3,), (3, 4)]
    assert sorted(map(sorted, loops)) == sorted(sorted(a + b) for a in drawn for b in untouched)


def test_positions_with_one_form_have_the_same_options():
    """By induction from the end of the game, such positions then play alike."""
    options, waiting, seen = {}, [(plane.scattered(3), (3, 3, 3))], 0
    while waiting:
        position = waiting.pop()
        after, form = children(*position), plane.canonical(*position)
        if form not in options:
            waiting += after
        forms = {plane.canonical(*child) for child in after}
        assert options.setdefault(form, forms) == forms
        seen += 1
    assert seen > 3 * len(options)


@pytest.mark.parametrize("seed", range(20))
def test_the_form_ignores_numbering_order_and_mirroring(seed):
    chooser, (regions, spare) = random.Random(seed), (plane.scattered(5), (3,) * 5)
    for _ in range(chooser.randrange(2, 10)):
        regions, spare = chooser.choice(children(regions, spare))
    names, disguised = chooser.sample(range(len(spare)), len(spare)), []
    for region in chooser.sample(regions, len(regions)):
        way, walks = chooser.choice((1, -1)), chooser.sample(region, len(region))
        disguised.append(tuple(tuple(names[d] for d in (w[1:] + w[:1])[::way]) for w in walks))
    renamed = tuple(spare[names.index(name)] for name in range(len(spare)))
    assert plane.canonical(tuple(disguised), renamed) == plane.canonical(regions, spare)


def test_the_form_tells_the_order_of_dots_along_a_boundary():
    spare = (1, 1, 2, 2)
    assert plane.canonical((((0, 1, 2, 3),),), spare) != plane.canonical((((0, 2, 1, 3),),), spare)
