"""One game of a study, move by move."""

from typing import Any

from sim.study.result import Result


class Replay(Result):
    """A row of its table is a moment: the turn, the clock, what happened and the position."""

    kind = "replay"

    def _records(self) -> list[dict[str, Any]]:
        shown = ("turn", "seconds", "said", "view")
        return [{key: frame[key] for key in shown} for frame in self.notes["frames"]]

    def to_json(self) -> dict[str, Any]:
        facts = self.studies[0].facts
        head = {key: facts[key] for key in ("design", "params", "bots", "seed")}
        return head | {"game": self.notes["game"], "frames": self._records()}
