"""Holds logged lengths against the rules': settles what a clock means, and finds the absurd."""

from collections import defaultdict
from collections.abc import Sequence

from sim.errors import InputError
from sim.notices import notify
from sim.storage.logs import Play

# Groups differ by about 1.2 times and the clock errs by about as much, so no real pace is so far.
FAR_OFF = 8.0
NEAR = 4.0


def screened(plays: Sequence[Play], expected: Sequence[float], design: str) -> list[Play]:
    """One design's plays, each with a `problem` if it is not to be believed.

    `expected` are the rules' minutes for each. Raises if the pace itself would be absurd.
    """
    plays = _with_clocks_read(list(plays), expected)
    ratios = {at: p.minutes / expected[at] for at, p in enumerate(plays) if not p.problem}
    if not ratios:
        return plays
    usual = _middle(list(ratios.values()))
    if _times(usual) > FAR_OFF:
        at = next(at for at, ratio in ratios.items() if _times(ratio) > FAR_OFF)
        raise _absurd(plays[at], expected[at], usual, design)
    for at, ratio in ratios.items():
        if _times(ratio) > FAR_OFF and _times(ratio / usual) > NEAR:
            plays[at] = plays[at]._replace(
                problem=f"{plays[at].minutes:g} minutes is far from the other plays, and from the "
                f"{expected[at]:.3g} that the rules suggest. Was the timer right?"
            )
    return plays


def _times(ratio: float) -> float:
    return max(ratio, 1 / ratio)


def _middle(ratios: list[float]) -> float:
    """The median. Of two middle ones, the more believable."""
    ranked = sorted(ratios)
    return min(ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2], key=_times)


def _with_clocks_read(plays: list[Play], expected: Sequence[float]) -> list[Play]:
    """The two readings of 2:30 are 60 times apart, so at most one is near the rules' length."""
    forms = defaultdict(list)
    for at, play in enumerate(plays):
        if play.or_minutes:
            forms[play.or_minutes > play.minutes].append(at)
    for is_longer, places in forms.items():
        plain = _middle([plays[at].minutes / expected[at] for at in places])
        other = plain * 60 if is_longer else plain / 60
        first = plays[places[0]]
        if _times(other) <= NEAR:
            for at in places:
                plays[at] = plays[at]._replace(minutes=plays[at].or_minutes)
            units = "hours and minutes" if is_longer else "minutes and seconds"
            notify(
                f"{first.where}: read {first.clock!r} and its like as {units}, "
                f"{first.or_minutes:.4g} minutes, since the rules suggest about "
                f"{expected[places[0]]:.3g}."
            )
        elif _times(plain) > NEAR:
            for at in [at for at in places if _is_doubtful(plays[at], plain)]:
                plays[at] = plays[at]._replace(
                    problem=f"{plays[at].clock!r} could be hours or minutes, and is far from what "
                    "the rules suggest. Write it like 2h05 or 2m05s."
                )
    return plays


def _is_doubtful(play: Play, ratio: float) -> bool:
    """Nobody means 12:30 for hours, or 0:12:00 for seconds, unless the rules suggest it."""
    shorter = min(play.minutes, play.or_minutes)
    is_either = shorter < 2 if shorter == play.minutes else shorter >= 1
    return is_either or _times(ratio) > FAR_OFF


def _absurd(play: Play, expected: float, ratio: float, design: str) -> InputError:
    if 25 < ratio < 150:
        cause = "The lengths may be in seconds: head their column seconds."
    elif 25 < 1 / ratio < 150:
        cause = "The lengths may be in hours: head their column hours."
    elif ratio < 1 / 300:
        cause = "A spreadsheet may have saved its times as parts of a day: type them as minutes."
    elif ratio > 1:
        cause = "They may be of another game or of a whole evening, or the timer was left running."
    else:
        cause = "They may be of another game, or of one round."
    if play.turns and ratio > 1:
        cause += " Check too that turns counts every player's turns, not rounds."
    pace = f"{_times(ratio):,.0f} times {'as long as' if ratio > 1 else 'as fast as'}"
    return InputError(
        f"{play.where}: {play.minutes:g} minutes, where the rules of {design} suggest "
        f"{expected:.3g}. The plays are typically {pace} that, which is no group's pace. {cause} "
        "If the times are right, the design leaves something out: set its seconds_a_move."
    )
