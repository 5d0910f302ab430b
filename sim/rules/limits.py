"""Stated limits, well above real use. Past one, the refusal is immediate and names it."""

from sim.errors import InputError

SEATS = 12
FILE_BYTES = 50_000_000
TABLE_ROWS = 1_000_000
SHEET_CELLS = 5_000_000
BOARD_CELLS = 10_000
STATE_BYTES = 16_000_000
LEGAL_MOVES = 262_144
MOVES_A_GAME = 100_000
RUNS = 100_000_000
SIMULATIONS = 10_000_000
SWEEP_VARIANTS = 10_000
SOLVER_POSITIONS = 20_000_000
TRAINING_SECONDS = 86_400
WORKERS = 256
NESTING = 50
DIGITS = 300


def within(amount: int, limit: int, what: str) -> None:
    """Refuse an amount of `what` that is over its limit."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is over the limit of {limit:,}. Use fewer.")
