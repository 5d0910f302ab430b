"""Python's built-in functions and classes, and some of its library, as everyday Python.

Each module registers its stand-ins as it is imported.
"""

from sim.engine.heap.prelude import (
    arrays,
    chance,
    dicts,
    functions,
    library,
    lists,
    orders,
    sets,
    texts,
)

__all__ = ["arrays", "chance", "dicts", "functions", "library", "lists", "orders", "sets", "texts"]
