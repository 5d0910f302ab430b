"""Small files and players for the tests of games that offer a sample of moves."""

from sim import DataFile
from tests.support import played

OMNISCIENT = {"vocabulary": "all", "recall": 1}


def file_of(*lines):
    return DataFile("own.csv", "\n".join(lines).encode())


def words(text):
    return file_of(*text.split())


def act(sandbox, seat, *wordings):
    """A seat makes the moves whose descriptions end like this."""
    for wording in wordings:
        sandbox.legal()
        sandbox.table.seat = seat
        fitting = [move for move in sandbox.legal() if sandbox.describe(move).endswith(wording)]
        assert fitting, f"no move ends in {wording!r}"
        sandbox.play(fitting[0])
    return sandbox


def offered(sandbox, seat=None):
    sandbox.legal()
    if seat is not None:
        sandbox.table.seat = seat
    return [sandbox.describe(move) for move in sandbox.legal()]


def last_seats_lead(design, bots=None, n=200, **settings):
    """The last seat's share of wins, less the best of the others'."""
    wins = played(design, bots, n, **settings).filter(regex=r"^wins\.").mean().tolist()
    return wins[-1] - max(wins[:-1])
