"""`train`: teach the bot `learned` a game, judge it, and say what it does."""

import time
from typing import Any

from sim.commands.options import Options
from sim.commands.result import Result
from sim.commands.session import named, session, settings_of
from sim.commands.sparring import USUAL_GAMES, sparring
from sim.commands.tutor import SECONDS
from sim.errors import InputError
from sim.report.pages.training import training_page
from sim.rules import limits, shell
from sim.rules.parameters import param
from sim.study.habits import answers_in, habits_in
from sim.study.notes import TrainNotes
from sim.study.trust import doubt_about
from sim.variants.catalogue import DesignLike
from sim.variants.variant import Variant
from sim.workers.training import diary


class Training(Result):
    """A row of its table is a match: the share of the wins that it took `against` a bot."""

    kind, _page, _listed = "train", training_page, "matches"
    notes: TrainNotes


def train(game: DesignLike, seconds: float | None = None, **options: Any) -> Training:
    """Let `learned` play itself for about so many seconds (default 60), or `training_games`.

    It then plays up to `n` games against each rival. From now on `bots="learned"` is this bot.
    """
    chosen = Options.of(options, n=USUAL_GAMES)
    if chosen.bots:
        raise InputError("train chooses its own rivals. For others, use tournament --bots.")
    if seconds is not None and chosen.training_games:
        raise InputError("Give either --seconds or --training-games, not both.")
    limit = param(SECONDS, low=0.1, high=limits.TRAINING_SECONDS)
    seconds = limit.accept("seconds", SECONDS if seconds is None else seconds)
    variant = Variant.of(game, chosen.params, "learned")
    with session("train", [variant], chosen) as work:
        began = time.monotonic()
        games = work.tutor.make_own(variant, seconds)
        spent, variant = time.monotonic() - began, work.with_bots(variant)
        matches = sparring(work.aside(), variant)
        entries = work.ask("Watching it play", diary, variant.parcel, chosen.seed)
        notes = TrainNotes(
            design=variant.label,
            typed=shell.join([*named([variant]), *settings_of(chosen)]),
            seconds=round(spent, 1),
            games=games,
            against={match.against: match.share for match in matches},
            trusted=not (doubt := doubt_about(matches)),
            doubt=doubt,
            has_rivals=variant.has_rivals,
            matches=matches,
            habits=habits_in(entries),
            answers=answers_in(entries, variant.game.players),
        )
        return work.deliver(Training([], notes))
