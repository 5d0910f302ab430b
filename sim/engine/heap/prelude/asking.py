"""Stand-ins that have Python work the answer out. They are for functions with no side effects."""

import functools
from collections.abc import Callable
from typing import Any

from sim.engine.heap.marks import FOR_CACHED, stands_for
from sim.engine.heap.runtime.outside import in_python
from sim.engine.heap.runtime.recalling import recalled
from sim.engine.heap.values import Foreign


def asked(function: Any) -> Callable[..., Any]:
    held = Foreign(function)

    def ask(*given: Any) -> Any:
        answer = in_python(held, given)
        return answer.copy() if type(answer) is list else answer

    return ask


def leave_to_python(*functions: Any) -> None:
    for function in functions:
        stands_for(function)(asked(function))


def _remembering(cached: Any) -> Callable[[Any], Any]:
    held, plain = Foreign(lambda argument: (argument, cached(argument))), cached.__wrapped__

    def recall(argument: Any) -> Any:
        both = recalled(held, argument)
        return plain(argument) if both is None else both[1]

    return recall


FOR_CACHED.append(functools.lru_cache(256)(_remembering))
