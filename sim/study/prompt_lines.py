"""A verdict, with its evidence, on each line of a prompt."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from sim.errors import InputError
from sim.rules.game import Game, overrides, resolve, runs_top_to_bottom
from sim.rules.limits import SEATS
from sim.rules.prompt import Components, Prompt
from sim.stats.single import mean_of, z_for
from sim.study import timing
from sim.study.conditions import Condition
from sim.study.metrics import SHARE
from sim.study.notes import Line
from sim.study.phrases import amount, line_up, listing, measured, time_evidence
from sim.study.study import Study
from sim.study.timing import BROKEN, HOLDS, JUDGE, UNCLEAR
from sim.study.undecided import UNFINISHED_TOLERANCE
from sim.variants.changes import Changes
from sim.variants.variant import Variant

WATCHED = ("die", "spinner", "card", "timer", "pen")
DEFAULT_LIMIT = " (the default limit)"
UNDECLARED = "the design declares no components"


def _line(topic: str, name: str, holds: bool | None, evidence: str) -> Line:
    return Line(name, UNCLEAR if holds is None else HOLDS if holds else BROKEN, evidence, topic)


def lines_of(
    prompt: Prompt, study: Study, probes: Sequence[Study], ends: Sequence[Study]
) -> list[Line]:
    """`probes` are the design with other bots, and `ends` with the fewest and most players."""
    everyone = [study, *probes]
    return [
        *_players(prompt, study.variant),
        *_box(prompt, study.variant.design.components),
        *_pieces(prompt, study.variant.design.components, everyone),
        *_times(prompt, study, ends),
        *_play(prompt, everyone),
        *_revision(prompt, study.variant),
        *_themes(prompt, study),
        *(_condition(Condition.parse(text), study) for text in prompt.conditions),
    ]


def seat_counts(prompt: Prompt) -> range:
    low, high = (
        (prompt.players,) * 2 if isinstance(prompt.players, int) else prompt.players or (1, 0)
    )
    return range(int(low), int(high) + 1)


def _players(prompt: Prompt, variant: Variant) -> Iterator[Line]:
    if not (asked := seat_counts(prompt)):
        return
    takes = []
    for count in range(1, SEATS + 1):
        with contextlib.suppress(InputError):
            takes.append(resolve(variant.design, {"players": count}).get("players", count))
    name = f"{asked[0]} players" if len(asked) == 1 else f"{asked[0]} to {asked[-1]} players"
    fits = set(asked) <= set(takes) and variant.game.players in asked
    evidence = f"the design takes {listing(takes, 'or')}, and was played by {variant.game.players}"
    yield _line("players", name, fits, evidence)


def _box(prompt: Prompt, box: Components | None) -> Iterator[Line]:
    if prompt.surface:
        size = box.surface if box else None
        fits = all(a <= b for a, b in zip(sorted(size), sorted(prompt.surface))) if size else None
        said = "declares {:g}×{:g} inches".format(*size) if size else "declares no surface"
        yield _line("surface", "a surface of {:g}×{:g} inches".format(*prompt.surface), fits, said)
    if prompt.gridded:
        said = f"declares {'a' if box.gridded else 'no'} grid" if box else UNDECLARED
        yield _line("surface", "a gridded surface", box.gridded if box else None, said)
    if prompt.rule_sheets:
        fits = 1 <= box.rule_sheets <= prompt.rule_sheets if box else None
        said = f"declares {box.rule_sheets} sheet of rules" if box else UNDECLARED
        yield _line("rules", f"rules on {prompt.rule_sheets} sheet", fits, said)


def _some(piece: str, count: int | None) -> str:
    """Like "3 solids", "no dice" or, for any number, "cards"."""
    plural = {"die": "dice", "paper": "paper"}.get(piece, f"{piece.removesuffix('s')}s")
    return plural if count is None else f"{count or 'no'} {piece if count == 1 else plural}"


def _pieces(prompt: Prompt, box: Components | None, studies: Sequence[Study]) -> Iterator[Line]:
    used = {p: int(max(study.column(f"used.{p}").max() for study in studies)) for p in WATCHED}
    declared = dict(box.pieces) if box else {}
    if declared.get("tile") and not declared.get("card"):
        used["card"] = 0  # Its piles hold the tiles.
    games = f"{sum(study.runs for study in studies):,} games"

    def account(piece: str) -> str:
        seen = f", and play {'uses' if used[piece] else 'never uses'} one" if piece in used else ""
        return f"declares {_some(piece, declared.get(piece, 0))}{seen}"

    for wanted, count in prompt.requires.items():
        kinds = [kind.strip() for kind in wanted.split("|")]
        has = any(declared.get(kind, 0) >= count and used.get(kind, 1) for kind in kinds)
        name = f"at least {listing((_some(kind, count) for kind in kinds), 'or')}"
        yield _line("pieces", name, has if box else None, "; ".join(map(account, kinds)))
    for piece in prompt.forbids:
        absent = not declared.get(piece) and not used.get(piece)
        name = "no dice" if piece == "die" else f"no {piece}"
        known = box or piece in used
        yield _line("pieces", name, absent if known else None, f"{account(piece)} in {games}")
    if (allowed := prompt.only) is not None:
        needs = {p: max(declared.get(p, 0), used.get(p, 0)) for p in {**declared, **used}}
        over = [p for p, n in needs.items() if n and (p not in allowed or n > (allowed[p] or n))]
        name = f"nothing but {listing(_some(p, n) for p, n in allowed.items())}"
        said = (
            f"needs {listing(_some(p, needs[p]) for p in over or needs if needs[p]) or 'nothing'}"
        )
        yield _line("pieces", name, False if over else True if box else None, said)
    if box:
        extra = [_some(p, n) for p, n in used.items() if n > declared.get(p, 0)]
        said = f"play uses {listing(extra)}, undeclared" if extra else f"nothing else in {games}"
        yield _line("pieces", "uses only what it declares", not extra, said)


def _time_line(study: Study, by_whom: str = "") -> Line:
    default = DEFAULT_LIMIT if study.facts.limit_from == "default" else ""
    over = time_evidence(study, study.time, study.limit)
    evidence = f"median {measured(study, 'minutes.median')}; {over}"
    evidence += "; the prompt states no time, so this is the default limit" * bool(default)
    name = f"played within {study.limit:g} minutes{by_whom}{default}"
    return Line(name, study.time.verdict, evidence, "time to play")


def _times(prompt: Prompt, study: Study, ends: Sequence[Study]) -> Iterator[Line]:
    if prompt.max_rule_words:
        words = study.facts.rule_words
        name, fits = (
            f"rules of at most {prompt.max_rule_words} words",
            words <= prompt.max_rule_words,
        )
        yield _line("rules", name, fits if words else None, f"the rule sheet has {words} words")
    yield _time_line(study)
    yield from (_time_line(end, f" by {end.facts.players}") for end in ends)
    if limit := prompt.learn_minutes:
        time, words = timing.time_to_learn(study, limit), study.facts.rule_words
        evidence = (
            f"{words} words, taught aloud (assumed {study.pace.teaching:g} "
            f"times the reading time), "
            f"take {measured(study, 'learn.mean')}; {time_evidence(study, time, limit)}"
        )
        verdict, evidence = (time.verdict, evidence) if words else (UNCLEAR, "it has no rule sheet")
        yield Line(f"learned within {limit:g} minutes", verdict, evidence, "time to learn")


def _play(prompt: Prompt, studies: Sequence[Study]) -> Iterator[Line]:
    study = studies[0]
    endless = study["unfinished"]
    ends = True if endless.high < UNFINISHED_TOLERANCE else None
    ends = False if endless.low > UNFINISHED_TOLERANCE else ends
    evidence = (
        f"{amount(endless, SHARE)} are cut off at {study.facts.params['turn_cap']:,} turns; "
        "under 1% may be"
    )
    stalled = [s for s in studies[1:] if s["unfinished"].low > UNFINISHED_TOLERANCE]
    for probe in stalled:
        evidence += f"; with {line_up(probe.facts.bots)}, {measured(probe, 'unfinished')} are"
    yield _line("games end", "games end", ends, evidence)
    if prompt.teamwork:
        yield _teamwork(prompt.teamwork, studies)
    if prompt.no_dice_movement:
        yield _dice_movement(studies)


def _teamwork(needed: int, studies: Sequence[Study]) -> Line:
    name = f"winning takes {needed} players' moves"
    if "contributors" not in studies[0].facts.measures:
        return _line("teamwork", name, None, "the design records no Measure named contributors")
    lone = {}
    for study in studies:
        won = study.column("measures.contributors")[study.values("win_rate")]
        if len(won):
            lone[line_up(study.facts.bots)] = mean_of(won < needed)
    evidence = listing(f"{amount(share, SHARE)} with {bots}" for bots, share in lone.items())
    holds = not any(share.value for share in lone.values()) if lone else None
    return _line("teamwork", name, holds, f"wins made by fewer: {evidence or 'nobody won'}")


def _dice_movement(studies: Sequence[Study]) -> Line:
    name = "no die decides movement"
    if not any(study.column("used.roll_and_move").any() for study in studies):
        games = sum(study.runs for study in studies)
        return _line("pieces", name, True, f"no piece moved after a roll in {games:,} games")
    pull = studies[0].column("used.dice_pull")
    if abs(pull.mean()) > z_for(0.001) * pull.std() / np.sqrt(len(pull)):
        return _line("pieces", name, False, "how far a piece moves follows the turn's roll")
    return _line("pieces", name, None, "pieces move after a roll, though not by its pips")


def _revision(prompt: Prompt, variant: Variant) -> Iterator[Line]:
    if not prompt.revision:
        return
    name = "revises an earlier game"
    bases = [base for base in variant.design.__mro__[1:] if issubclass(base, Game)]
    if not (
        parents := [base for base in bases if overrides(base, "play") or runs_top_to_bottom(base)]
    ):
        yield _line("revision", name, False, "it extends no other design")
        return
    changes = Changes(Variant(parents[0], {}, "random", "", ""), variant.changed(bots="random"))
    differs = listing(map(changes.title, changes.names)) or "nothing"
    evidence = f"its parent is {parents[0].name}, from which it differs in {differs}"
    yield _line("revision", name, bool(changes.names), evidence)


def _themes(prompt: Prompt, study: Study) -> Iterator[Line]:
    feel = ("close_calls", "lead_changes", "in_doubt", "real_choices")
    known = [path for name in feel if (path := f"feel.{name}.mean") in study.metrics]
    known += [f"measures.{name}.mean" for name in study.facts.measures]
    figures = "; ".join(f"{study.metrics[path].title} {measured(study, path)}" for path in known)
    themes = [prompt.theme] if isinstance(prompt.theme, str) else prompt.theme
    for place, theme in enumerate(themes):
        evidence = f"for a person to judge; {figures if place == 0 else 'see the measures above'}"
        yield Line(theme, JUDGE, evidence, "theme")


def _condition(condition: Condition, study: Study) -> Line:
    verdict = condition.verdict(study)
    evidence = f"{study.metrics[condition.metric].title}: {condition.evidence(study)}"
    return Line(condition.text, verdict, evidence, "conditions")


def overall(lines: Sequence[Line]) -> str:
    """The worst verdict that simulation gives. Lines for a person to judge are left aside."""
    verdicts = {line.verdict for line in lines}
    return next((verdict for verdict in (BROKEN, UNCLEAR) if verdict in verdicts), HOLDS)
