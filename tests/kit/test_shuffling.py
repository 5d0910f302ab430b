from collections import Counter

from sim import Moves, Table
from sim.kit.shuffling import shuffle_moves
from sim.rules.log import Log


def test_every_order_is_equally_likely():
    legal, table, orders = Moves(), Table(2, Log.__new__(Log)), Counter()
    for _ in range(3000):
        legal.clear()
        for move in (5, 6, 7):
            legal.append(move)
        shuffle_moves(legal, table)
        orders[tuple(legal)] += 1
    assert len(orders) == 6 and all(420 < count < 580 for count in orders.values())
