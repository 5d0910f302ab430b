"""`advise`: what is wrong, why, and up to three small changes that were tried."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sim.commands.advice.counsel import Counsel
from sim.commands.advice.lab import Lab
from sim.commands.budget import counts_of
from sim.commands.options import Options
from sim.commands.result import Result, Run
from sim.commands.session import Order, Session, session
from sim.commands.tutor import Tutor
from sim.report.pages.advice import advice_page
from sim.rules import shell
from sim.rules.parameters import param
from sim.rules.prompt import Prompt
from sim.storage.records import jsonable
from sim.study.advice_notes import AdviceNotes
from sim.study.conditions import Condition
from sim.variants.axes import Axis, axes_of
from sim.variants.catalogue import DesignLike
from sim.variants.knobs import knobs_of
from sim.variants.variant import Variant

SECONDS, RUNS, FOR_THE_USUAL_GAMES = 60.0, 4000, 0.14
# For starting the workers, and for the reckoning that follows the last game.
KEPT_BACK = 0.06
Advise = bool | str | Sequence[int]


class Advice(Result):
    """A row of its table is a suggestion. `params` are the settings with the best one made."""

    kind, _page, _listed = "advise", advice_page, "suggestions"
    notes: AdviceNotes

    @property
    def params(self) -> dict[str, Any]:
        best = self.notes.suggestions[:1]
        return self.notes.params | (best[0].changes if best else {})

    def to_json(self) -> dict[str, Any]:
        found = jsonable(self.notes) | {"run": self.studies[0].to_json()}
        for suggestion in found["suggestions"]:
            suggestion["confirmed"] = self.studies[suggestion.pop("study")].to_json()
        return found


def advise(
    game: DesignLike,
    *,
    targets: str | Sequence[str] = (),
    vary: Any = (),
    seconds: float = SECONDS,
    reached: str | Sequence[int] | None = None,
    **options: Any,
) -> Advice:
    """Find a design's faults, or how it misses `targets`, and try small changes to mend them.

    `vary` names the only things that may change. It keeps to about so many `seconds`, apart from
    training. The counts that it `reached` make it again.
    """
    seconds, counts = param(1.0, low=1).accept("seconds", seconds), counts_of(reached)
    chosen, axes = Options.of(options, n=RUNS), _axes(vary)
    wanted = [
        Condition.parse(text) for text in ([targets] if isinstance(targets, str) else targets)
    ]
    variant = Variant.of(game, chosen.params, chosen.bots)
    knobs = knobs_of(variant, axes)
    flags = [f"--target={target.text}" for target in wanted]
    flags += [f"--vary={a.text if a.listed or a.low is not None else a.name}" for a in axes]
    with session("advise", [variant], chosen, *flags, defining=flags) as whole:
        variant = whole.with_bots(variant)
        lab = _lab(whole, variant, seconds, counts)
        lab.allow(FOR_THE_USUAL_GAMES, needed=True)
        [usual] = lab.play([Order(variant)])
        counsel = Counsel(lab, usual, knobs, wanted)
        notes = counsel.advice()
        whole.command += " " + shell.quote(f"--reached={lab.reached_as_typed}")
        return whole.deliver(Advice(counsel.studies, notes))


def note_advice(work: Session, study: Run, advise: Advise, prompt: Prompt | None = None) -> None:
    """For another command's `--advise`, which is True or the counts that it once reached."""
    if advise is False:
        return
    counts = None if advise is True else counts_of(advise)
    lab = _lab(work, study.variant, SECONDS, counts, RUNS)
    lab.prompt = prompt
    counsel = Counsel(lab, study, knobs_of(study.variant), [])
    study.notes = replace(study.notes, advice=counsel.advice())
    work.command += " " + shell.quote(f"--advice-reached={lab.reached_as_typed}")


def _lab(
    work: Session, variant: Variant, seconds: float, counts: Sequence[int] | None, runs: int = 0
) -> Lab:
    if counts is not None and not (work.options.training_games or work.tutor.counts):
        work.tutor = Tutor(work, counts=[0])  # The advice that is made again had no learned bot.
    lab = Lab(work, seconds * (1 - KEPT_BACK), counts)
    lab.options, lab.folder = replace(work.options, n=runs or work.options.n), None
    lab.compiling = lab.compile_soon(variant.parcel, lab.options.seed)
    return lab


def _axes(vary: Any) -> list[Axis]:
    """A name alone leaves its values open."""
    if isinstance(vary, dict):
        return axes_of(vary) if vary else []
    items = [str(item) for item in ([vary] if isinstance(vary, str) else vary or ())]
    ranged = [item for item in items if "=" in item]
    return [Axis(item.strip()) for item in items if "=" not in item] + (
        axes_of(ranged) if ranged else []
    )
