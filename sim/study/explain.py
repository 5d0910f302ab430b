"""Each change's part in a difference: its Shapley value over combinations of the changes."""

import itertools
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from sim.engine.native.source import Reach, function_of, methods, names_reached
from sim.engine.position import HOOKS
from sim.errors import InputError
from sim.rules.files import DataFile
from sim.rules.game import members
from sim.rules.parameters import spell
from sim.study.differences import is_share, per_game, shared_metrics
from sim.study.intervals import difference_of, holm
from sim.study.playing import Session
from sim.study.study import Study
from sim.study.variant import Variant

MOST_EXACT, SAMPLED_PAIRS = 6, 8
RULES, BOTS = "the rules' code", "the bots"
Mix = frozenset[str]


class Changes:
    """What differs between two variants, and any variant that lies between them."""

    def __init__(self, before: Variant, after: Variant) -> None:
        self.before, self.after = before, after
        self.old, self.new = _settings(before), _settings(after)
        common = self.old.keys() & self.new.keys()
        self.names = [
            name
            for name in self.old | self.new
            if (name in common or "." in name) and self.old.get(name) != self.new.get(name)
        ]
        same_parameters = before.values.keys() == after.values.keys()
        if not same_parameters or _code(before) != _code(after):
            self.names.append(RULES)
        if {bot.label for bot in before.bots} != {bot.label for bot in after.bots}:
            self.names.append(BOTS)

    def title(self, name: str) -> str:
        return name if name in (RULES, BOTS) else f"{name}={spell(self.new.get(name, 'as filed'))}"

    def variant(self, mix: Mix) -> Variant:
        rules = self.before if RULES in self.names and RULES not in mix else self.after
        settings = dict(self.old if rules is self.before else self.new)
        for name in set(self.names) - {RULES, BOTS}:
            source = self.new if name in mix else self.old
            settings.pop(name, None)
            settings |= {name: source[name]} if name in source else {}
        bots = rules.seating
        if BOTS in self.names:
            bots = (self.after if BOTS in mix else self.before).bots[0].label
        try:
            return Variant(rules.design, settings, bots, rules.source, rules.label)
        except InputError as error:
            alone = " and ".join(map(self.title, sorted(mix)))
            raise InputError(f"Cannot explain: {alone} cannot be tried alone. {error}") from None


def _settings(variant: Variant) -> dict[str, Any]:
    """Every parameter's value, with a file's changed cells as settings of their own."""
    values = variant.values.items()
    whole = {k: replace(v, edits=()) if isinstance(v, DataFile) else v for k, v in values}
    return whole | {key: value for key, value in variant.settings.items() if "." in key}


def _code(variant: Variant) -> str:
    """A digest of all that the rules and the bots in use do, apart from the parameters."""
    design = variant.design
    scripts = {bot.script.name for bot in variant.bots if bot.script}
    used = names_reached(design, HOOKS | scripts | {"setup", "players", "cooperative"})
    known = members(design) | {name: function_of(m) for name, m in methods(design).items()}
    parts = [(n, known[n]) for n in sorted(used & known.keys() - design._parameters.keys())]
    return Reach(whole_classes=True).add(parts).digest


def _orders(names: list[str]) -> list[list[tuple[str, ...]]]:
    """Independent groups of orders in which to make the changes: one group if that is all."""
    if len(names) <= MOST_EXACT:
        return [list(itertools.permutations(names))]
    shuffler = np.random.default_rng(0)
    drawn = [tuple(map(str, shuffler.permutation(names))) for _ in range(SAMPLED_PAIRS)]
    return [[order, order[::-1]] for order in drawn]


def _weights(orders: list[tuple[str, ...]], name: str) -> dict[Mix, float]:
    """A part is the mean, over orders, of what adding this change to those before it does."""
    weights: Counter[Mix] = Counter()
    for order in orders:
        before = frozenset(order[: order.index(name)])
        weights.update({before | {name}: 1, before: -1})
    return {mix: weight / len(orders) for mix, weight in weights.items()}


def explain(work: Session, before: Study, after: Study) -> list[dict[str, Any]]:
    changes = Changes(before.variant, after.variant)
    groups = _orders(changes.names)
    weights = {name: [_weights(orders, name) for orders in groups] for name in changes.names}
    studies = {frozenset(changes.names): after, frozenset(): before}
    needed = {mix for each in weights.values() for group in each for mix in group}
    between = sorted(needed - studies.keys(), key=sorted)
    studies |= dict(zip(between, work.play([changes.variant(m) for m in between], "Explaining")))

    parts = []
    for metric in shared_metrics(list(studies.values())):
        values = {mix: per_game(study, metric) for mix, study in studies.items()}
        for name, each in weights.items():
            shares = np.array([sum(w * values[mix] for mix, w in g.items()) for g in each])
            sampling = shares.mean(axis=1).var(ddof=1) / len(each) if len(each) > 1 else 0.0
            part, low, high, p = difference_of(shares.mean(0), is_share(before, metric), sampling)
            head = {"variant": after.label, "metric": metric, "change": changes.title(name)}
            parts.append(head | {"part": part, "low": low, "high": high, "p": p})
    for row, real in zip(parts, holm([row["p"] for row in parts])):  # type: ignore[misc]
        row |= {"real": real, "sampled": len(groups) > 1}
    return parts
