"""Bots that judge a move by the design's `standing`, one or two moves on."""

from typing import Any

import numpy as np

from sim.bots.basics import draw_worth, result_of, reward, settle, suppose
from sim.rules.dice import mix
from sim.rules.limits import LEGAL_MOVES
from sim.rules.state import Shared

DECISIVE = 1e9
SAMPLES = 8
# With the default `slip` and `width`, chosen so that line games last as long as people's.
OVERSIGHTS_A_SLIP = 3


def advantage(position: Any, seat: int) -> float:
    """The best standing in a seat's team, less the best among its rivals."""
    table = position.table
    if table.over:
        worth = reward(result_of(table), seat, table.players)
        return (worth - draw_worth(table.players)) * DECISIVE
    own = rival = -DECISIVE / 4
    rivals = False
    for other in range(table.players):
        if table.is_in(other) and table.teams[other] == table.teams[seat]:
            own = max(own, position.standing(other))
        elif table.is_in(other):
            rival, rivals = max(rival, position.standing(other)), True
    return own - rival if rivals else own


class LookAhead(Shared):
    def __init__(self, pulse: np.ndarray) -> None:
        self.values = np.zeros(LEGAL_MOVES)
        self.pulse = pulse

    def greedy(self, real: Any, work: Any, spare: Any, depth: int, dice: int) -> int:
        legal = real.legal
        for move in legal:
            legal.rate(move, self.worth(real, work, spare, move, depth, dice))
        work.table.dice = dice
        return legal.best(work.table)

    def human(self, real: Any, work: Any, spare: Any, slip: float, width: int, dice: int) -> int:
        """Check the replies to the few moves that look best. In a slip, play any move.

        A move that it overlooks, even a winning one, is checked only for want of others.
        """
        legal, table = real.legal, spare.table
        table.dice = mix(dice - 1)
        if table.chance(slip):
            return legal.any(table)
        for index in range(legal.count):
            overlooked = table.chance(OVERSIGHTS_A_SLIP * slip)
            worth = self.worth(real, work, spare, legal[index], 1, dice)
            self.values[index] = worth - 2 * DECISIVE if overlooked else worth
        for rank in range(min(width, legal.count)):
            table.dice = mix(dice - rank - 2)
            work.legal.clear()
            for index in range(legal.count):
                work.legal.rate(index, self.values[index])
            index = work.legal.best(table)
            self.values[index] = -np.inf
            legal.rate(legal[index], self.worth(real, work, spare, legal[index], 2, dice))
        table.dice = mix(dice - width - 2)
        return legal.best(table)

    def worth(self, real: Any, work: Any, spare: Any, move: int, depth: int, dice: int) -> float:
        """Averaged over a few throws where chance comes into it, the same ones for every move."""
        seat, total = real.table.seat, 0.0
        for sample in range(SAMPLES):
            self.pulse[0] += 1
            suppose(work, real, mix(dice + sample))
            work.play(move)
            total += advantage(work, seat) if depth == 1 else self.after_reply(work, spare, seat)
            if work.table.dice == mix(dice + sample):
                return total / (sample + 1)
        return total / SAMPLES

    def after_reply(self, work: Any, spare: Any, seat: int) -> float:
        settle(work)
        if work.table.over or work.table.racing:
            return advantage(work, seat)
        work.list_moves()
        replier, best, ours, dice = work.table.seat, -np.inf, 0.0, work.table.dice
        for reply in work.legal:
            self.pulse[0] += 1
            spare.copy_from(work)
            spare.play(reply)
            dice = max(dice, spare.table.dice)
            theirs = advantage(spare, replier)
            if theirs > best:
                best, ours = theirs, advantage(spare, seat)
        work.table.dice = dice
        return ours
