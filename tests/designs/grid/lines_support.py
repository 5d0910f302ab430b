"""Sets up games of marks in line, and reads their boards without the kit."""

from sim import Sandbox

STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


def cells(game, names):
    """The cells with these names, such as "a1 c4"."""
    columns = game.game.grid.columns
    return [(int(name[1:]) - 1) * columns + ord(name[0]) - ord("a") for name in names.split()]


def position(design, first="", second="", seat=0, **settings):
    """A game in which marks 0 and 1 stand on these cells, and this seat is to move."""
    game = Sandbox(design, **settings)
    for mark, names in enumerate((first, second)):
        for cell in cells(game, names):
            game.game.grid.mark(cell, mark)
            if hasattr(game.game, "runs"):
                game.game.runs.add(cell, mark)
    game.table.give_turn(seat)
    return game


def runs_of(grid, mark):
    """Every unbroken run of a mark, as a list of (row, column)."""
    own = {divmod(cell, grid.columns) for cell in range(grid.cells) if grid.marks[cell] == mark}
    for down, right in STEPS:
        for row, column in own:
            if (row - down, column - right) not in own:
                run = [(row, column)]
                while (place := (run[-1][0] + down, run[-1][1] + right)) in own:
                    run.append(place)
                yield run


def assert_random_move_is_uniform(game, draws_each=60):
    legal = game.legal()
    drawn = [game.game.random_move(game.table) for _ in range(draws_each * len(legal))]
    assert set(drawn) == set(legal)
    chi_square = sum((drawn.count(move) - draws_each) ** 2 / draws_each for move in legal)
    assert chi_square < len(legal) + 4 * (2 * len(legal)) ** 0.5
