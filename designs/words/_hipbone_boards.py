"""Hipbone's boards: for each, a table of which circles are joined."""

import itertools
import math
from typing import Any

import numpy as np

from sim import InputError

PETERSEN = [
    pair for k in range(5) for pair in ((k, (k + 1) % 5), (k, k + 5), (k + 5, (k + 2) % 5 + 5))
]
RANDOM_BOARDS = 1000


def boards_for(board: Any, circles: int, least: int, most: int) -> list[np.ndarray]:
    if board == "random_symmetric":
        return _mirrored(circles, least, most)
    if board == "petersen" and circles != 10:
        raise InputError("The petersen board has 10 circles. Use board=random_symmetric.")
    joined = _joined(PETERSEN if board == "petersen" else _stated(board, circles), circles)
    for circle, degree in enumerate(joined.sum(axis=1), 1):
        if not least <= degree <= most:
            raise InputError(
                f"Circle {circle} has {degree} neighbours, not {least} to {most}. "
                "Change the board, min_degree or max_degree."
            )
        if degree == circles - 1:
            raise InputError(
                f"Circle {circle} joins all others, leaving no second move. Cut a line."
            )
    return [joined]


def place_of(circle: int, circles: int, petersen: bool) -> tuple[float, float]:
    """Round a ring, on which circles k and -k mirror each other, or as Petersen's star."""
    turn = circle / (5 if petersen else circles)
    radius = 2.2 if petersen and circle >= 5 else max(4.5, circles / 2.5)
    return radius * math.sin(math.tau * turn), -radius * math.cos(math.tau * turn)


def _stated(board: Any, circles: int) -> list[tuple[int, int]]:
    def is_line(pair: Any) -> bool:
        ends = isinstance(pair, list | tuple) and all(end in range(1, circles + 1) for end in pair)
        return ends and len(pair) == 2 and pair[0] != pair[1]

    if isinstance(board, str) or not all(map(is_line, board)):
        raise InputError(
            "board must be petersen, random_symmetric, or pairs of joined circles numbered from "
            f"1 to {circles}, such as [[1,2],[2,3]]."
        )
    return [(int(one) - 1, int(other) - 1) for one, other in board]


def _joined(lines: list[tuple[int, int]], circles: int) -> np.ndarray:
    joined = np.zeros((circles, circles), bool)
    for one, other in lines:
        joined[one, other] = joined[other, one] = True
    return joined


def _mirrored(circles: int, least: int, most: int) -> list[np.ndarray]:
    """Connected boards that are the same in a mirror. Every study draws from the same ones."""
    chance, most = np.random.default_rng(0), min(most, circles - 2)
    pairs = np.array(list(itertools.combinations(range(circles), 2)))
    boards: list[np.ndarray] = []
    for _ in range(3 * RANDOM_BOARDS if least <= most else 0):
        aims = chance.integers(least, most + 1, circles).tolist()
        near: list[set[int]] = [set() for _ in range(circles)]
        for one, other in pairs[chance.permutation(len(pairs))].tolist():
            if len(near[one]) < aims[one] and len(near[other]) < aims[other]:
                for a, b in ((one, other), (other, one), (-one, -other), (-other, -one)):
                    near[a].add(b % circles)
        joined = _joined([(one, other) for one in range(circles) for other in near[one]], circles)
        connected = np.linalg.matrix_power(joined | np.eye(circles, dtype=bool), circles).all()
        if connected and all(least <= len(others) <= most for others in near):
            boards.append(joined)
        if len(boards) == RANDOM_BOARDS:
            break
    if not boards:
        raise InputError(
            f"Found no symmetric board of {circles} circles with these degrees that leaves a "
            "second move. Widen min_degree and max_degree, or add circles."
        )
    return boards
