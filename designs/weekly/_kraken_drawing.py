"""The Kraken's ocean as text and as a picture. `ships` gives the square of each seat afloat."""

from sim import Picture
from sim.kit.grid import cell_name

from ._kraken_ocean import SYMBOLS, Ocean


def square_name(ocean: Ocean, square: int) -> str:
    """Like "c4", where the starting shore is row 0."""
    row, column = divmod(int(square), ocean.columns)
    return f"{cell_name(0, column)[:-1]}{row}"


def ocean_text(ocean: Ocean, ships: dict[int, int]) -> list[str]:
    """A square that ships share shows a star."""
    squares, width = [SYMBOLS[kind] for kind in ocean.obstruction], ocean.columns
    for seat, square in ships.items():
        squares[square] = str(seat + 1) if squares[square] in SYMBOLS else "*"
    lines = [
        f"{row:>2} {' '.join(squares[row * width :][:width])}"
        for row in range(ocean.far_shore, -1, -1)
    ]
    return [*lines, "   " + " ".join(cell_name(0, column)[-2] for column in range(width))]


def ocean_picture(ocean: Ocean, ships: dict[int, int]) -> Picture:
    picture = Picture()
    for square, kind in enumerate(ocean.obstruction):
        row, column = divmod(square, ocean.columns)
        colour = "#dcecf7" if 0 < row < ocean.far_shore else "#f1e4bd"
        picture.cell(column, -row, SYMBOLS[kind].strip("."), colour)
    for seat, square in ships.items():
        row, column = divmod(square, ocean.columns)
        nudge = 0.2 * sum(other < seat and at == square for other, at in ships.items())
        picture.dot(column + nudge, -row, str(seat + 1), seat)
    return picture
