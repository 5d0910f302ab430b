"""`list` and `show`: the catalogue, and one design's rules, parameters and bots."""

import inspect
from dataclasses import asdict, replace
from typing import Any

from sim.bots.spec import GENERAL, default_bot, own_bots
from sim.commands.options import Options
from sim.commands.result import Result
from sim.engine.obstacles import obstacles
from sim.errors import InputError
from sim.notices import notify
from sim.report.pages.small import catalogue_page, description_page
from sim.rules.game import Game
from sim.rules.limits import SEATS
from sim.rules.prompt import Prompt
from sim.study.notes import Entry, ListNotes, Setting, ShowNotes
from sim.variants.catalogue import (
    DesignLike,
    built_in_files,
    family_of,
    find_design,
    full_name,
    own_files,
)
from sim.variants.variant import Variant


class Catalogue(Result):
    kind, _page, _listed = "list", catalogue_page, "games"
    notes: ListNotes

    to_json = Result._records


class Description(Result):
    """A row of its table is a parameter."""

    kind, _page, _listed = "show", description_page, "parameters"
    notes: ShowNotes


def _entry(design: type[Game]) -> Entry:
    parameter = design._parameters.get("players")
    players = parameter.default if parameter else design.players
    seats: Any = [parameter.low or 1, parameter.high or SEATS] if parameter else [players, players]
    return Entry(
        name=design.name,
        family=family_of(design),
        players=players,
        player_range=seats,
        bots=list(dict.fromkeys([default_bot(design), *own_bots(design), *GENERAL])),
        by_trial=not default_bot(design, "") or None,
        summary=" ".join(inspect.cleandoc(design.__doc__ or "").split("\n\n")[0].split()),
    )


def games() -> Catalogue:
    """The built-in games, and any in ./designs. The first of a game's bots is its default."""
    found = []
    own = own_files()
    for name in [*(full_name(name) if name in own else name for name in built_in_files()), *own]:
        try:
            found.append(replace(_entry(find_design(name)[0]), name=name))
        except InputError as error:
            notify(f"Left out {name}. {str(error).splitlines()[0]}")
    return Catalogue([], ListNotes(found))


def show(game: DesignLike, **options: Any) -> Description:
    """A design's rule sheet, prompt, parameters, assumptions and bots.

    With `engine="native"` it compiles the design, and lists all that keeps it in Python.
    """
    chosen = Options.of(options)
    variant = Variant.of(game, chosen.params, None)
    design, facts, blank = variant.design, variant.facts(), asdict(Prompt())
    parameters = [
        Setting(name, facts.params[name], p.doc, p.assumed, p.between, p.alternatives)
        for name, p in design._parameters.items()
    ]
    named = ("params", "rules", "endings", "measures", "roles", "cards", "sampled_moves", "players")
    notes = ShowNotes(
        **vars(_entry(design)) | {key: getattr(facts, key) for key in named},
        rule_sheet=" ".join(design.rule_sheet.split()),
        about=design._about,
        prompt={k: v for k, v in asdict(design.prompt).items() if v != blank[k]},
        parameters=parameters,
        bot_docs=own_bots(design) | {name: doc for name, (_, doc, _) in GENERAL.items()},
        kept_in_python=obstacles(variant.game) if chosen.engine == "native" else None,
    )
    return Description([], notes)
