"""An option in the design's own words."""

from typing import Any

from sim.rules.game import runs_top_to_bottom
from sim.rules.wording import option_in_words

NOTHING = "nothing"


def answer_in_words(real: Any, option: Any) -> str:
    if not runs_top_to_bottom(type(real.game)):
        return str(real.game.describe(option, real.table))
    return chosen_in_words(option)


def chosen_in_words(option: Any) -> str:
    """For rules that run top to bottom, where the words hang on the option alone."""
    return NOTHING if option is None else str(option_in_words(option))
