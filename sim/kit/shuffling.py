"""Random tie-breaks for a bot that prunes, and so cannot rate every move."""

from sim.rules.moves import Moves
from sim.rules.table import Table


def shuffle_moves(legal: Moves, table: Table) -> None:
    """Put the moves in random order, so that the first of the best is any of the best."""
    for last in range(len(legal) - 1, 0, -1):
        other = table.below(last + 1)
        legal.items[last], legal.items[other] = legal.items[other], legal.items[last]
