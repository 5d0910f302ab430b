"""What every general bot needs: its own picture of the position, and what a result is worth.

A position here is `sim.engine.position.Position`, or its compiled stand-in.
"""

from typing import Any

from sim.rules.limits import SEATS
from sim.rules.table import DRAWN, UNFINISHED, Table

OUTCOME_SHIFT = SEATS
# Among more options than this, the bot that learns tries none out.
MOST_TRIED = 40


def suppose(copy: Any, real: Any, dice: int) -> None:
    """Make `copy` the position as its mover imagines it, with the bot's own dice."""
    copy.copy_from(real)
    copy.table.real = False
    copy.table.dice = dice
    if copy.secrets:
        copy.imagine(real.table.seat)


def settle(position: Any) -> None:
    """Go on to the next decision, or to the end."""
    while position.table.fresh and not position.table.over and not position.table.racing:
        position.open_turn()


def result_of(table: Table) -> int:
    """How a game ended and who won it, as one number that is never 0."""
    return table.outcome << OUTCOME_SHIFT | table.winners


def draw_worth(players: int) -> float:
    return 1 / max(players, 2)


def reward(result: int, seat: int, players: int) -> float:
    """A win, shared or not, beats a draw, then an endless game, then any kind of loss."""
    if result >> seat & 1:
        return 1.0
    if result >> OUTCOME_SHIFT == DRAWN:
        return draw_worth(players)
    return draw_worth(players) / 2 if result >> OUTCOME_SHIFT == UNFINISHED else 0.0


def tried(real: Any, work: Any, move: int, dice: int) -> tuple[float, float, float]:
    """After an imagined move: how the game has ended, the mover's standing, and a sole rival's."""
    seat, players = real.table.seat, real.table.players
    suppose(work, real, dice)
    work.play(move)
    result = 0.0
    if work.table.over:
        result = reward(result_of(work.table), seat, players) - draw_worth(players)
    return result, work.standing(seat), work.standing(1 - seat) if players == 2 else 0.0
