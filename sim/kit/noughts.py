"""Sets of the cells of a 3 by 3 board. Cell c, counted row by row, is in a set that has bit c."""

import numpy as np

from sim.rules.state import fixed

ALL_NINE = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)

_MEMBERS = [[cell for cell in range(9) if cells >> cell & 1] for cells in range(512)]
_SIZE = fixed([len(members) for members in _MEMBERS], "uint8")
_NTH = fixed([(members + [0] * 16)[:16] for members in _MEMBERS], "uint8").ravel()
_HAS_LINE = fixed([any(cells & line == line for line in LINES) for cells in range(512)])

# Masking an index tells the compiler that it is in range, which saves a check in every playout.


def size_of(cells: int) -> int:
    return int(_SIZE[cells & ALL_NINE])


def nth_of(cells: int, n: int) -> int:
    """A set's cell number n, counting from 0."""
    return int(_NTH[(cells & ALL_NINE) << 4 | n & 15])


def nth_among(boards: np.ndarray, n: int) -> int:
    """Cell number n of nine sets, one after another, as 9 times its board plus its cell."""
    board = skipped = total = 0
    for index in range(8):  # never leaves early, as a branch that is hard to predict costs more
        total += size_of(boards[index])
        board += int(total <= n)
        skipped = total if total <= n else skipped
    return 9 * board + nth_of(boards[board], n - skipped)


def has_line(cells: int) -> bool:
    return bool(_HAS_LINE[cells & ALL_NINE])


def board_and_cell(place: int) -> tuple[int, int]:
    """`divmod(place, 9)` for the 81 places of nine boards, without a slow division."""
    board = place * 57 >> 9 & 15
    return board, place - 9 * board & 15


def can_finish(own: int, vacant: int) -> bool:
    """Whether one more of the vacant cells would make a line."""
    for n in range(size_of(vacant)):
        if has_line(own | 1 << nth_of(vacant, n)):
            return True
    return False


def prospects(own: int, blocked: int) -> int:
    """Each line that is not blocked counts 1 with one own cell, 4 with two and 9 with three."""
    total = 0
    for line in LINES:
        if not line & blocked:
            total += size_of(line & own) * size_of(line & own)
    return total
