"""How often playtest's own processes look for garbage. A user's process is left as it is."""

import gc


def collect_seldom() -> None:
    """At Python's usual rate, a tenth of a short command goes on looking through its imports."""
    gc.set_threshold(20_000, 2, 2)
