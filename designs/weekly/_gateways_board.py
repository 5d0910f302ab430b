"""Gateways' board: a table with one row for each space, and a generator of such tables.

| Column | Holds |
| --- | --- |
| `space`, `row`, `column` | Its name, and where it is drawn with both flaps open |
| `part` | `base`, `upper` or `lower` |
| `kind` | `black`, `start`, `finish`, `cut-out` or `kill` |
| `folds_to` | For a cut-out, its matching space. For a black flap space, the one that it lands on |
| `both_folded`, `upper_open`, `lower_open`, `both_open` | The spaces that paths join it to |

A path runs both ways, and need only be listed at one end.
"""

import itertools
import random
from collections.abc import Iterable

from sim import DataFile, InputError, Shared, fixed, read_table
from sim.kit.grid import cell_name

# A state of the flaps is the sum of those that are open.
PARTS = ("base", "upper", "lower")
BASE, UPPER, LOWER = range(3)
STATES = ("both_folded", "upper_open", "lower_open", "both_open")
KINDS = ("black", "start", "finish", "cut-out", "kill")
BLACK, START, FINISH, CUT_OUT, KILL = range(5)
COLUMNS = ("space", "row", "column", "part", "kind", "folds_to", *STATES)
MOST_SPACES, OUT_OF_REACH = 500, 10_000
Place = tuple[int, int]


class Board(Shared):
    """`distance[flaps, space]` is the fewest actions to the finish, with nobody in the way."""

    def __init__(self, file: DataFile) -> None:
        rows = read_table(file, *COLUMNS)
        if len(rows) > MOST_SPACES:
            raise InputError(f"{file.name} has over {MOST_SPACES} spaces. Use fewer.")
        self.names = [row.text("space").lower() for row in rows]
        self.places = [(row.integer("column"), row.integer("row")) for row in rows]

        def choice(at: int, column: str, word: str, known: Iterable[str]) -> int:
            if word.lower() not in (known := list(known)):
                raise rows[at].problem(f"{column} has {word!r}. Use one of: {', '.join(known)}.")
            return known.index(word.lower())

        part = [choice(at, "part", row.text("part"), PARTS) for at, row in enumerate(rows)]
        kind = [choice(at, "kind", row.text("kind"), KINDS) for at, row in enumerate(rows)]
        if kind.count(START) != 1 or kind.count(FINISH) != 1:
            raise InputError(f"{file.name} must have exactly one start and one finish.")
        self.start, self.finish, self.spaces = kind.index(START), kind.index(FINISH), len(rows)
        lands = list(range(self.spaces))
        self.paths: list[list[set[int]]] = [[set() for _ in rows] for _ in STATES]
        for at, row in enumerate(rows):
            if self.names.index(self.names[at]) != at:
                raise row.problem(f"there are two spaces named {self.names[at]}. Rename one.")
            if kind[at] != BLACK and (part[at] == BASE) != (kind[at] == START):
                home = "the base" if kind[at] == START else "a flap"
                raise row.problem(f"a {KINDS[kind[at]]} space belongs on {home}. Change its part.")
            if kind[at] == KILL:
                lands[at] = self.start
            elif part[at] != BASE and kind[at] != FINISH:
                lands[at] = choice(at, "folds_to", row.text("folds_to"), self.names)
                if part[lands[at]] != BASE:
                    raise row.problem("folds_to must be a space on the base.")
            for flaps, state in enumerate(STATES):
                for name in row.text(state, "").replace(",", " ").split():
                    other = choice(at, state, name, self.names)
                    if other == at or (part[at] | part[other]) & ~flaps:
                        raise row.problem(
                            f"the path to {name} must join two spaces that show in {state}. "
                            "Remove it."
                        )
                    self.paths[flaps][at].add(other)
                    self.paths[flaps][other].add(at)
        self.part, self.kind, self.lands = fixed(part), fixed(kind), fixed(lands)
        widest = max(len(ends) for state in self.paths for ends in state)
        self.exits = fixed([[len(ends) for ends in state] for state in self.paths])
        self.exit = fixed(
            [
                [[*sorted(ends), *[0] * (widest - len(ends))] for ends in state]
                for state in self.paths
            ]
        )
        self.distance = fixed(self.distances())
        if self.distance[0, self.start] == OUT_OF_REACH:
            raise InputError(f"{file.name} has no route from start to finish. Add paths.")

    def after_flap(self, space: int, flap: int) -> int:
        """Where a marker is once this flap has moved. On the base, it keeps its place."""
        return int(self.lands[space]) if self.part[space] == flap else space

    def onward(self, flaps: int, space: int) -> list[Place]:
        """Each (flaps, space) that one action leads to."""
        flipped = [(flaps ^ flap, self.after_flap(space, flap)) for flap in (UPPER, LOWER)]
        return [*((flaps, other) for other in sorted(self.paths[flaps][space])), *flipped]

    def distances(self) -> list[list[int]]:
        sources: dict[Place, list[Place]] = {}
        for flaps, space in itertools.product(range(len(STATES)), range(self.spaces)):
            if not self.part[space] & ~flaps and space != self.finish:
                for place in self.onward(flaps, space):
                    sources.setdefault(place, []).append((flaps, space))
        distance = [[OUT_OF_REACH] * self.spaces for _ in STATES]
        queue = [(flaps, self.finish) for flaps in range(len(STATES))]
        for flaps, space in queue:
            if space == self.finish:
                distance[flaps][space] = 0
            for earlier in sources.get((flaps, space), ()):
                if distance[earlier[0]][earlier[1]] == OUT_OF_REACH:
                    distance[earlier[0]][earlier[1]] = distance[flaps][space] + 1
                    queue.append(earlier)
        return distance

    def on_shortest_routes(self) -> set[Place]:
        places = [(0, self.start)]
        for here in places:
            for there in self.onward(*here):
                if self.distance[there] < self.distance[here] and there not in places:
                    places.append(there)
        return set(places)


# Generated boards are five spaces wide. These are each row's part, the flap whose state changes
# what is drawn there, and the base row that it folds onto.
WIDTH = 5
ROW_PART = (UPPER, BASE, BASE, BASE, LOWER, LOWER)
ROW_FLAP = (UPPER, UPPER, LOWER, LOWER, LOWER, LOWER)
ROW_FOLDS_TO = {0: 1, 4: 3, 5: 2}
PATH_SHARE, SHORTEST_RACE = 0.45, 12


def generate(seed: int) -> DataFile:
    """A board of 30 spaces that could be made of paper. Its `text()` is a file to save and edit.

    The race takes at least 12 actions, and some shortest route crosses a kill space.
    """
    dice = random.Random(seed)
    while True:
        file = DataFile(f"generated board {seed}", sketch(dice).encode())
        try:
            board = Board(file)
        except InputError:
            continue
        crosses = any(board.kind[space] == KILL for _, space in board.on_shortest_routes())
        if crosses and board.distance[0, board.start] >= SHORTEST_RACE:
            return file


def sketch(dice: random.Random) -> str:
    """A path is drawn on one face of the paper, so it depends only on the flaps where it lies."""
    last = len(ROW_PART) - 1
    kinds = {(last, column): KILL for column in range(WIDTH)}
    kinds |= {(row, int(dice.random() * WIDTH)): CUT_OUT for row in (0, last - 1)}
    kinds |= {(1, 0): START, (last, 2 + int(dice.random() * (WIDTH - 2))): FINISH}
    lines = [",".join(COLUMNS)]
    for row, column in itertools.product(range(last + 1), range(WIDTH)):
        paths: list[list[str]] = [[] for _ in STATES]
        for far_row, far_column in ((row, column + 1), (row + 1, column)):
            if far_row <= last and far_column < WIDTH:
                drawn = [dice.random() < PATH_SHARE for _ in STATES]
                for flaps in range(len(STATES)):
                    shows = not (ROW_PART[row] | ROW_PART[far_row]) & ~flaps
                    if shows and drawn[flaps & (ROW_FLAP[row] | ROW_FLAP[far_row])]:
                        paths[flaps].append(cell_name(far_row, far_column))
        kind = kinds.get((row, column), BLACK)
        carried = row in ROW_FOLDS_TO and kind in (BLACK, CUT_OUT)
        cells = [cell_name(row, column), str(row + 1), str(column + 1), PARTS[ROW_PART[row]]]
        cells += [KINDS[kind], cell_name(ROW_FOLDS_TO[row], column) if carried else ""]
        lines.append(",".join([*cells, *(" ".join(ends) for ends in paths)]))
    return "\n".join(lines) + "\n"
