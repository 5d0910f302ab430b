"""`solve`: perfect play, exactly, where a game is small enough."""

from typing import Any

from sim.commands.options import Options
from sim.commands.result import Result
from sim.commands.session import session
from sim.engine.solver.solving import BUDGET
from sim.report.pages.small import solution_page
from sim.rules import limits
from sim.rules.parameters import param
from sim.study.notes import SolveNotes
from sim.variants.catalogue import DesignLike
from sim.variants.variant import Variant
from sim.workers import worker


class Solution(Result):
    """Exact chances under perfect play. Between equal results, a seat takes the wider margin."""

    kind, _page = "solve", solution_page
    notes: SolveNotes

    @property
    def wins(self) -> list[float]:
        return self.notes.wins

    @property
    def draws(self) -> float:
        return self.notes.draws

    @property
    def positions(self) -> int:
        return self.notes.positions

    def _records(self) -> list[dict[str, Any]]:
        seats = enumerate(zip(self.wins, self.notes.scores), 1)
        return [{"seat": seat, "wins": wins, "score": score} for seat, (wins, score) in seats]


def solve(game: DesignLike, *, budget: int = BUDGET, **options: Any) -> Solution:
    """Solve a game without secrets, by looking at no more than `budget` positions."""
    budget = param(1, low=1).accept("budget", budget)
    limits.within(budget, limits.SOLVER_POSITIONS, "positions")
    chosen = Options.of(options)
    variant = Variant.of(game, chosen.params, "random")
    with session("solve", [variant], chosen, "--budget", str(budget)) as work:
        found = work.ask("Solving", worker.solve, variant.parcel, chosen.engine, budget)
        work.tell(found.pop("notice"))
        facts = variant.facts()
        notes = SolveNotes(facts.design, facts.params, list(facts.assumed), **found)
        return work.deliver(Solution([], notes))
