"""The reports that need no statistics of their own."""

from collections.abc import Sequence

from sim.clock.paces import pace_from
from sim.report import charts
from sim.report.page import Block, Page, Table, Text
from sim.report.pages.method import with_method
from sim.rules.parameters import spell
from sim.study.notes import CalibrateNotes, Entry, ListNotes, Setting, ShowNotes, SolveNotes
from sim.study.phrases import amount, listing, number, percent, triple
from sim.study.study import Study

LEANING, FOLLOWING = 0.9, 10


def _seats(low: int, high: int) -> str:
    return f"{low:g}" if low == high else f"{low:g} to {high:g}"


def _default(game: Entry) -> str:
    return "by trial" if game.by_trial else game.bots[0]


def catalogue_page(studies: Sequence[Study], notes: ListNotes) -> Page:
    games = notes.games
    rows = [[g.name, g.family, _seats(*g.player_range), _default(g), g.summary] for g in games]
    table = Table("", ["game", "family", "players", "default bot", "about"], rows, brief=True)
    return Page("Games", [f"{len(games)} games. For one game's rules: playtest show GAME"], [table])


def _engine_page(name: str, obstacles: list[str]) -> Page:
    count = f"{len(obstacles)} things keep" if len(obstacles) > 1 else "One thing keeps"
    answer = f"{count} it in Python, which plays the same games more slowly."
    return Page(name, [answer, *obstacles] if obstacles else ["It runs as machine code."], [])


def description_page(studies: Sequence[Study], notes: ShowNotes) -> Page:
    if notes.kept_in_python is not None:
        return _engine_page(notes.name, notes.kept_in_python)

    def scope(parameter: Setting) -> str:
        others = ", ".join(map(spell, parameter.alternatives))
        if parameter.between:
            return "assumed; plausibly {:g} to {:g}".format(*parameter.between)
        return "; ".join(["assumed"] * parameter.assumed + [f"or {others}"] * bool(others))

    parameters = [[p.name, spell(p.value), scope(p), p.doc] for p in notes.parameters]
    docs = notes.bot_docs
    bots = [
        [bot + " (default)" * (at == 0), docs.get(bot, "")] for at, bot in enumerate(notes.bots)
    ]
    if notes.by_trial:
        bots[0] = ["(default)", "Whichever general bot does best in a quick trial."]
    counted = [[name, rule.doc] for name, rule in notes.rules.items()]
    counted += [[name, doc] for name, doc in (notes.measures | notes.roles).items()]
    about = [" ".join(paragraph.split()) for paragraph in notes.about.split("\n\n")]
    about += ["A seat chooses among a sample of the moves."] * notes.sampled_moves
    blocks: list[Block] = [
        Text("Rules", [notes.rule_sheet or "The design has no rule sheet."]),
        Text("About", about),
        Table("Prompt", ["line", "asks"], [[k, spell(v)] for k, v in notes.prompt.items()], True),
        Table("Parameters", ["name", "value", "", "meaning"], parameters, True),
        Table("Bots", ["name", "plays"], bots, True),
        Table("Counted rules, measures and roles", ["name", "meaning"], counted, True),
    ]
    blocks = [block for block in blocks if not isinstance(block, Table) or block.rows]
    return Page(notes.name, [f"{notes.summary} Players: {_seats(*notes.player_range)}."], blocks)


def solution_page(studies: Sequence[Study], notes: SolveNotes) -> Page:
    shares = {f"seat {seat} wins": wins for seat, wins in enumerate(notes.wins, 1)}
    others = {"it is a draw": "draws", "nobody wins": "no_winner", "it never ends": "unfinished"}
    shares |= {words: getattr(notes, key) for words, key in others.items()}
    told = [w if s == 1 else f"{w} {100 * s:.2f}% of the time" for w, s in shares.items() if s > 0]
    findings = [f"With perfect play, {listing(told)}."]
    if notes.turns is not None:
        findings.append(f"A game lasts {number(notes.turns)} turns on average.")
    if any(notes.scores):
        findings.append(f"The scores average {listing(f'{score:.4g}' for score in notes.scores)}.")
    if len(notes.wins) > 2:
        findings.append(
            "With three or more seats, a seat's choice between moves that are "
            "equal for it can change the others' chances."
        )
    assumed = listing(f"{name}={spell(notes.params[name])}" for name in notes.assumed)
    footnote = f"Exact, over {notes.positions:,} positions."
    if notes.pruned:
        footnote += (
            " Each seat can force this result or a better one, so the other positions were skipped."
            " They could matter only if both seats can win the same game."
        )
    footnote += f" Assumed: {assumed}." * bool(assumed)
    page = Page(f"{notes.design}, solved", findings, [], [("Method", footnote)], footnote)
    page.cautions = [notes.caution] if notes.caution else []
    return page


def calibration_page(studies: Sequence[Study], notes: CalibrateNotes) -> Page:
    games = notes.games
    scale = amount(triple(notes.scale), "times")
    weight = notes.weight_of_data
    pace = pace_from(notes.pace, "the calibration")
    base = "typical" if pace.place else "screen"
    findings = [f"Your group takes {scale} as long as the {base} pace."]
    if weight < LEANING or len(games) < FOLLOWING:
        findings.append(
            f"With only {len(games)} timed game{'s' * (len(games) > 1)} this still leans on the "
            f"default pace for {percent(1 - weight)} of the weight. Time more games to narrow it."
        )
    else:
        findings.append(
            f"With {len(games)} timed games it follows your data, which "
            f"has {percent(weight)} of the weight."
        )
    if pace.designs:
        other = pace.for_design(())
        likely_scale = other.scale, other.scale / other.doubt, other.scale * other.doubt
        findings.append(
            f"In a design that it has not timed, expect {amount(likely_scale, 'times')}: some of "
            "the difference is your group's, and some is the clock's error for these games."
        )
    inside = sum(game.low <= game.observed <= game.high for game in games)
    title = f"{inside} of {len(games)} timed games lie within the fitted pace's 90% range"
    findings.append(f"{title}.")
    left_out = {
        "untimed or ignored": notes.untimed,
        "of other games": notes.other_games,
        "that could not be used": notes.unusable,
    }
    if counted := [f"{count:,} {kind}" for kind, count in left_out.items() if count]:
        findings.append(f"Left out: {listing(counted)}.")
    if notes.with_newcomers:
        allowance = f"take {pace.newcomer:.2f} times as long"
        allowance = allowance if pace.model > 1 else "include the teaching"
        findings.append(f"{notes.with_newcomers} had a new player, and are assumed to {allowance}.")
    likely = [(game.predicted, game.low, game.high) for game in games]
    rows = [[g.row, g.game, number(g.observed), amount(span)] for g, span in zip(games, likely)]
    axes = "observed minutes", "predicted minutes, with the 90% range"
    blocks: list[Block] = [
        charts.dots("calibration", title, [game.observed for game in games], likely, axes),
        Table("Timed games", ["where", "game", "minutes", "predicted (90% range)"], rows),
    ]
    return with_method(Page("Your group's pace", findings, blocks), studies)
