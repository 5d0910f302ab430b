"""Nothing is called fair, met or better on games that cannot show it."""

import math

import pytest

import sim
from sim import Prompt
from tests.commands.tables import QUICK, Factions, Lots
from tests.support import SHARED, needs_shared

UNFAIR = {"odds": [9.0, 1.0]}


def verdict(game, condition, **options):
    found = sim.check(game, require=condition, **QUICK | {"n": 400, "bots": "keen"} | options)
    return found.table.set_index("name")["verdict"][condition]


def said(result):
    page = result.page()
    return " ".join([*page.findings, *(chart.title for chart in page.charts)])


def kinds(game, **options):
    review = sim.review(game, simulations=10, **QUICK | {"n": 300} | options)
    return {finding["kind"]: finding["evidence"] for finding in review.to_json()["findings"]}


@pytest.mark.parametrize("hidden", ["endless", "doom", "truce"])
@pytest.mark.parametrize("share", [0.9, 1.0])
def test_games_without_a_winner_do_not_pass_for_fair(hidden, share):
    # With 90% hidden, seat 1 wins 9% of all games and seat 2 wins 1%.
    game = Lots(**UNFAIR, **{hidden: share})
    conditions = ("seat_gap<0.2", "wins.1<0.55", "seat_gap=0+-0.2")
    check = sim.check(game, require=conditions, n=400, bots="keen", **QUICK)
    assert check.table["verdict"].tolist()[-3:] == ["unclear"] * 3
    assert "are even" not in said(check.studies[0]) and "small" not in said(check.studies[0])
    change = sim.compare(Lots(**UNFAIR), game, n=400, **QUICK)
    assert "fairer" not in said(change)
    assert not any(row["real"] for row in change.differences if row["metric"] == "seat_gap")
    assert "less fair" not in said(sim.compare(*change.studies[::-1]))


def test_a_gap_does_not_exist_without_a_win_and_allows_for_unfinished_games():
    run = sim.run(Lots(endless=1.0), n=20, **QUICK).to_json()
    assert (run["seat_gap"], run["intervals"]["seat_gap"]) == (None, [0, 1])
    assert sim.run(Lots(endless=0.4), n=400, **QUICK)["seat_gap"].high > 0.4


def test_a_fair_game_with_draws_or_a_rare_stall_is_still_fair():
    assert verdict(Lots(truce=0.3), "seat_gap<0.25") == "holds"
    assert verdict(Lots(truce=0.3), "wins.1<0.45") == "holds"
    assert verdict(Lots(truce=0.3), "wins.1>0.45") == "broken"
    assert verdict(Lots(endless=0.005), "wins.1<0.6") == "holds"
    assert "fairer" in said(sim.compare(Lots(**UNFAIR, truce=0.5), Lots(truce=0.5), n=300, **QUICK))


@pytest.mark.parametrize(
    "condition",
    ["no_winner<0.1", "draws<0.1", "win_rate<0.7", "scores.1<1", "turns.mean<9", "turns.mean>1"],
)
def test_no_condition_holds_by_games_being_cut_off(condition):
    assert verdict(Lots(endless=0.5), condition, n=100) == "unclear"


def test_roles_are_held_to_the_same():
    game = Factions(odds=[8.0, 1.0, 1.0], doom=0.9)
    assert verdict(game, "role_gap<0.2") == verdict(game, "roles.red.wins<0.4") == "unclear"
    assert verdict(Factions(endless=1.0), "role_gap<0.2", n=30) == "unclear"
    assert verdict(Factions, "role_gap<0.2") == "holds"


def test_stalling_is_no_cure_for_games_without_a_winner_or_for_length():
    change = sim.compare(Lots(doom=0.5), Lots(doom=0.5, endless=0.8), explain=True, n=200, **QUICK)
    assert "fewer games without" not in said(change) and "stalls more" in change.findings[0]
    assert not change.parts.set_index("metric")["real"]["no_winner"]
    capped = sim.compare(Lots(endless=1.0, turn_cap=9), Lots(endless=1.0), n=20, **QUICK)
    assert not capped.table["real"].any() and "due to unfinished games" in said(capped)


@pytest.mark.parametrize("target", ["seat_gap<0.1", "wins.1<0.55", "seat_gap=0"])
def test_tune_does_not_meet_a_target_by_stalling(target):
    tuned = sim.tune(Lots(**UNFAIR), {"endless": [0.95, 1.0]}, target, trials=3, n=20, **QUICK)
    assert not tuned.met and "unfinished" in repr(tuned)


def test_tune_prefers_a_setting_whose_games_end():
    tuned = sim.tune(Lots, {"endless": [0.0, 1.0]}, "turns.median=3", trials=6, n=10, **QUICK)
    assert tuned.params == {"endless": 0} and not tuned.met


def test_a_sweep_does_not_draw_stalling_as_fairness():
    swept = sim.sweep(Lots(**UNFAIR), {"endless": [0.0, 0.95, 1.0], "doom": [0.0]}, n=60, **QUICK)
    cells = [text.get_text().strip() for text in swept.plot("seat_gap").axes[0].texts]
    assert float(cells[0]) > 60 and cells[1:] == ["?", "?"]
    assert "leaving out 2 variants" in " ".join(swept.findings)


def test_a_tournament_does_not_score_unfinished_games_as_draws():
    def match(**params):
        found = sim.round_robin(Lots(**params), "keen,idle", n=100, **QUICK)
        return found.to_json()["matches"][0], repr(found)

    never, words = match(endless=1.0)
    assert [never[key] for key in ("score", "low", "high", "unfinished")] == [None, 0, 1, 1]
    assert "says little" in words and match(doom=1.0)[0]["score"] is None
    half, _ = match(endless=0.6)
    assert half["low"] < 0.25 and half["high"] > 0.75
    assert match(truce=1.0)[0]["score"] == 0.5


@pytest.mark.slow
def test_a_review_sees_past_games_without_a_winner():
    assert "seat_advantage" in kinds(Lots(odds=[1.0, 0.0], doom=0.92))
    stalled = kinds(Lots(endless=1.0))
    assert "stalling" in stalled and not {"luck", "dominant_strategy"} & stalled.keys()


def test_unequal_bots_are_not_taken_for_unequal_seats():
    game, mixed = Lots(skill=True), {"bots": "keen,idle", "n": 100}
    study = sim.run(game, **QUICK | mixed)
    assert study["wins.1"].value == 1 and "advantage" not in said(study)
    assert "seat 1 (keen) 100%" in said(study)
    assert verdict(game, "seat_gap<0.1", **mixed) == "unclear"
    assert verdict(game, "wins.1>0.9", **mixed) == "holds"
    change = said(sim.compare(game, Lots, **QUICK | mixed))
    assert "fairer" not in change and "advantage" not in change and "bots differ" in change
    assert "seat_advantage" not in kinds(game, **mixed)


def test_a_review_with_unequal_bots_still_finds_a_seats_own_advantage():
    evidence = kinds(Lots(**UNFAIR), bots="idle,keen")["seat_advantage"]
    assert evidence.startswith("Seat 1 has the advantage") and "idle, keen" not in evidence


def test_a_role_is_judged_under_unequal_bots_only_if_it_goes_round_the_seats():
    class Seated(Factions):
        def start(self, table):
            table.roles[:] = 0, 1, 2

    mixed = QUICK | {"bots": "keen,idle,idle", "n": 120}
    assert "role red is ahead" in said(sim.run(Factions(odds=[8.0, 1.0, 1.0]), **mixed))
    assert "is ahead" not in said(sim.run(Seated(skill=True), **mixed))


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ([6.0, 2.0, 2.0], "Seat 1 has the advantage"),
        ([9.0, 2.0, 9.0], "Seats 1 and 3 are ahead of seat 2"),
        ([1.0, 1.0, 1.0], "No seat is clearly ahead"),
    ],
)
def test_a_seat_is_named_only_when_it_is_ahead_of_all_others(odds, words):
    assert words in said(sim.run(Lots(players=3, odds=odds), n=300, **QUICK))


def test_roles_that_share_the_lead_are_named_together():
    game = Factions(odds=[9.0, 9.0, 1.0])
    assert "are ahead of green" in said(sim.run(game, n=300, **QUICK))
    assert "are ahead of green" in kinds(game)["role_advantage"]


def test_sweep_and_check_agree():
    class SlowWithThree(Lots):
        prompt = Prompt(players=(2, 3), minutes=5)
        odds = [1.0, 1.0, 1.0]

        def finish(self, table):
            table.spend(9000 * (self.players - 2))

    class IdlersRoll(Lots):
        def play(self, move, table):
            if move == 0:
                table.roll(6)
            super().play(move, table)

    options = QUICK | {"n": 400}
    for design in (SlowWithThree, IdlersRoll):
        assert sim.check(design, **options).broken
        assert sim.sweep(design, {"doom": [0.0]}, **options).table["prompt"][0] == "broken"
    assert not sim.check(IdlersRoll, bots="keen", **options).broken
    assert sim.sweep(IdlersRoll, {"bots": ["keen"]}, **options).table["prompt"][0] == "holds"


def test_a_solo_game_is_described_as_solo():
    study = sim.run(Lots(players=1, doom=0.5), n=40, **QUICK)
    assert "of solo games" in study.findings[0] and "players win" not in said(study)
    assert "fair" not in said(sim.compare(Lots(**UNFAIR), Lots(players=1), n=100, **QUICK))


def test_a_check_says_that_its_command_leaves_out_a_prompt_object(tmp_path):
    sim.check(Lots, prompt=Prompt(minutes=3), n=5, out=tmp_path / "out", **QUICK)
    page = sim.load(tmp_path / "out").page()
    assert "Prompt(minutes=3)" in dict(page.method)["Prompt"] and "--prompt=" in page.command
    assert "--prompt" not in sim.check(Lots, n=5, **QUICK).command


class Drift(sim.Game):
    """Seat 3 falls behind or goes out at once. At the end, a coin picks seat 1 or 2."""

    native = False
    players = 3
    out, lead = sim.param(False), sim.param(0)

    def moves(self, legal, table):
        legal.append(0)

    def play(self, move, table):
        if table.turn == 1:
            table.scores[:] = self.lead, 0, -1
            if self.out:
                table.eliminate(2)
        table.win(table.below(2)) if table.turn == 12 else table.next_seat()


@pytest.mark.parametrize("out", [False, True])
def test_rivals_who_are_level_are_not_a_leader(out):
    metric, options = "feel.early_lead_won.mean", QUICK | {"n": 100, "bots": "random"}
    assert math.isnan(sim.run(Drift(out=out), **options)[metric].value)
    alone = sim.run(Drift(out=out, lead=1), **options)
    assert alone[metric].value == alone["wins.1"].value


@needs_shared
@pytest.mark.slow
def test_the_knockout_case_has_no_runaway_leader():
    assert "runaway_leader" not in kinds(SHARED / "cases/designs/knockout.py")
