"""`calibrate`: a pace for one group, from games that they have timed."""

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from sim.clock.fitting import Miss, calibrated, one_group
from sim.clock.pace import Pace
from sim.clock.paces import pace_file, pace_from
from sim.commands.calibration.matching import match, none_usable
from sim.commands.calibration.screening import screened
from sim.commands.options import Options
from sim.commands.result import Result
from sim.commands.session import Order, session
from sim.errors import InputError
from sim.notices import notify
from sim.report.pages.small import calibration_page
from sim.rules.files import DataFile
from sim.rules.table import UNFINISHED
from sim.storage.logs import Play
from sim.storage.writing import write_whole
from sim.study.notes import CalibrateNotes, Scale, TimedGame
from sim.study.study import Study
from sim.variants.catalogue import DesignLike

NEAREST, MOST_TOLD = 200, 5
# In standard errors.
MISFIT = 2.5


class Calibration(Result):
    """Pass it, or the file that `save` writes, as `pace`. A row of its table is a timed game."""

    kind, _page, _listed = "calibrate", calibration_page, "games"
    notes: CalibrateNotes

    @property
    def pace(self) -> Pace:
        return pace_from(self.notes.pace, "the calibration")

    def save(self, file: str | os.PathLike[str]) -> None:
        if os.path.exists(file):
            raise InputError(f"{file} already exists. Choose another name, or remove it.")
        write_whole(Path(file), pace_file(self.pace))

    def store(self, folder: Path) -> None:
        write_whole(folder / "pace.json", pace_file(self.pace))
        super().store(folder)


def calibrate(
    log: str | os.PathLike[str],
    game: DesignLike | None = None,
    *,
    title: str | Sequence[str] = (),
    **options: Any,
) -> Calibration:
    """Fit a pace to a spreadsheet of timed games, or an export of BG Stats or BoardGameGeek.

    `game` names the design. `title` is what the log calls it, or a list of such titles.
    """
    chosen, file = Options.of(options, n=2000), DataFile.open(log)
    listed = title if isinstance(title, list | tuple) else [title]
    titles = [str(each).strip() for each in listed if each]
    if titles and not game:
        raise InputError("--title is the log's name for one design. Name that with --game.")
    matched = match(file, game, titles, chosen)
    flags = [str(log), *([f"--game={game}"] if isinstance(game, str) else [])]
    flags += [f"--title={each}" for each in titles]
    distinct = list({id(variant): variant for _, variant in matched.usable}.values())
    defining = file.digest, [variant.digest for variant in distinct], *titles
    with session("calibrate", [], chosen, *flags, defining=defining) as work:
        studies = work.play([Order(v, pace=one_group(work.pace_for(v))) for v in distinct])
        study_of = {id(variant): study for variant, study in zip(distinct, studies)}
        each_ones = [study_of[id(variant)] for _, variant in matched.usable]
        plays = _believed([play for play, _ in matched.usable], each_ones)
        kept = [at for at, play in enumerate(plays) if not play.problem]
        unusable = [play for play in plays if play.problem] + matched.unusable
        if not kept:
            raise none_usable(file.name, unusable)
        _tell_of_unusable(unusable)
        notes = fit(
            [plays[at] for at in kept], [each_ones[at] for at in kept], chosen.pace, file.name
        )
        notes = replace(notes, untimed=matched.untimed, other_games=matched.of_other_games)
        return work.deliver(Calibration(studies, replace(notes, unusable=len(unusable))))


def _believed(plays: list[Play], studies: Sequence[Study]) -> list[Play]:
    """Of several designs, one whose pace is absurd is left out: its title may be another game's."""
    designs, plays, refusals = [study.facts.design for study in studies], list(plays), []
    for design in dict.fromkeys(designs):
        places = [at for at, own in enumerate(designs) if own == design]
        likely = [_likely_minutes(plays[at], studies[at]) for at in places]
        expected = [timer + float(np.median(paced)) for paced, timer in likely]
        try:
            own = screened([plays[at] for at in places], expected, design)
        except InputError as error:
            refusals.append(error)
            problem = f"the plays of {design} are far from what its rules suggest."
            own = [plays[at]._replace(problem=problem) for at in places]
        for at, play in zip(places, own):
            plays[at] = play
    if refusals and all(play.problem for play in plays):
        raise refusals[0]
    return plays


def _tell_of_unusable(plays: Sequence[Play]) -> None:
    alike = defaultdict(list)
    for play in plays:
        alike[play.problem].append(play.where)
    for problem, places in list(alike.items())[:MOST_TOLD]:
        more = f" and {len(places) - 1:,} more" * (len(places) > 1)
        notify(f"Left out {places[0]}{more}: {problem}")


def _likely_minutes(play: Play, study: Study) -> tuple[np.ndarray, float]:
    """Simulated lengths of games like this one, less their timers; and the timers' minutes."""
    finished = study.column("outcome") != UNFINISHED
    if finished.sum() < 2:
        raise InputError(f"The bots never finish {study.label}. Choose others with --bots.")
    timer, turns = study.column("clock.timer")[finished], study.column("turns")[finished]
    paced = study.column("minutes")[finished] - timer
    if play.turns:
        nearest = np.argsort(abs(turns - play.turns), kind="stable")[:NEAREST]
        paced = paced[nearest] * play.turns / np.maximum(turns[nearest], 1)
    if play.newcomers and study.pace.model > 1:
        paced = paced * study.pace.newcomer
    elif play.newcomers:
        paced = paced + float(np.median(study.column("clock.learn")))
    return np.maximum(paced, 1e-3), float(np.median(timer))


def fit(plays: Sequence[Play], studies: Sequence[Study], prior: Pace, name: str) -> CalibrateNotes:
    """`studies` are each play's simulated games, at the `one_group` pace."""
    misses, rows = [], []
    for play, study in zip(plays, studies):
        paced, timer = _likely_minutes(play, study)
        logs = np.log(paced)
        miss = math.log(max(play.minutes - timer, 0.05 * play.minutes)) - float(logs.mean())
        # Minutes that a few choices imply are less sure than those of a whole game.
        sampling = prior.move_spread**2 / play.timed_choices if play.timed_choices else 0
        noise = max(float(logs.var()), 1e-4) + sampling
        misses.append(Miss(study.variant.lineage[-1], miss, noise))
        rows.append((play, study, timer, np.quantile(paced, [0.5, 0.05, 0.95])))
    pace, trust = calibrated(prior, misses, f"calibrated on {name}")
    games = []
    for play, study, timer, likely in rows:
        factor = pace.for_design(study.variant.lineage).scale / study.pace.scale
        median, low, high = timer + factor * likely
        games.append(
            TimedGame(play.where, study.label, play.minutes, median, low, high, timer + likely[0])
        )
    _tell_of_misfits(misses, [study.facts.design for study in studies])
    scale = Scale(pace.scale, pace.scale / pace.doubt, pace.scale * pace.doubt)
    return CalibrateNotes(scale, trust, sum(play.newcomers for play in plays), asdict(pace), games)


def _tell_of_misfits(misses: Sequence[Miss], designs: Sequence[str]) -> None:
    """A design and its revisions share one factor, which the log may contradict."""
    for name in dict.fromkeys(designs):
        own = [miss for miss, design in zip(misses, designs) if design == name]
        kin = [m for m, d in zip(misses, designs) if d != name and m.design == own[0].design]
        if not kin:
            continue
        gap = np.mean([miss.size for miss in own]) - np.mean([miss.size for miss in kin])
        noise = sum(miss.noise / len(games) ** 2 for games in (own, kin) for miss in games)
        if gap > MISFIT * math.sqrt(noise):
            notify(
                f"Beside its other versions, {name} took {math.exp(gap):.1f} times as long as the "
                f"rules suggest, which one pace cannot show. Calibrate it alone: --game {name}."
            )
