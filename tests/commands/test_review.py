import numpy as np
import pytest

import sim
from sim.commands.advice.worths import Worths
from tests.toys import Nim, Offers

pytestmark = pytest.mark.slow
OFFERS = pytest.mark.xdist_group("offers")
UNHURRIED = 3600
PLANTED = {
    "seat_advantage": {"head_start": 5},
    "dead_rule": {"prize": 5},
    "dominant_strategy": {"offers": 2},
    "luck": {"noise": 1000},
    "runaway_leader": {"opening_weight": 50},
    "stalling": {"stall": 0.1},
    "no_winner": {"doom": 0.2},
    "drawish": {"truce": 0.5},
    "few_choices": {"forced": 0.8},
    "long_wait": {"chore": 250.0},
    "overrun": {"fuss": 80.0},
}


@pytest.fixture
def no_restricted_play(monkeypatch):
    """It would be most of an unhurried review's time."""
    monkeypatch.setattr(Worths, "_wanted", lambda worths: [])


def findings(game, **options):
    found = sim.review(game, seconds=UNHURRIED, **options).to_json()["findings"]
    return {
        kind: " ".join(f["evidence"] for f in found if f["kind"] == kind)
        for kind in {f["kind"] for f in found}
    }


@OFFERS
def test_a_sound_design_has_no_findings():
    assert findings(Offers, simulations=100) == {}


@OFFERS
@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_fault_is_found(kind, no_restricted_play):
    assert kind in findings(Offers, params=PLANTED[kind], simulations=100, n=2400)


@OFFERS
def test_a_real_but_small_advantage_is_no_finding():
    small = {"head_start": 1, "noise": 40}
    assert sim.run(Offers, params=small, n=40_000)["seat_gap"].low > 0
    assert "seat_advantage" not in findings(Offers, params=small, simulations=30)


@OFFERS
def test_findings_come_worst_first_with_a_game_that_shows_them():
    review = sim.review(Offers(doom=0.6, prize=5), simulations=30, n=1000, seconds=UNHURRIED)
    kinds = review.table["kind"].tolist()
    assert kinds.index("no_winner") < kinds.index("dead_rule")
    assert review.watch(kinds.index("no_winner")).table["said"].iloc[-1] == "Nobody wins."


@pytest.mark.xdist_group("bots")
def test_an_advantage_that_grows_with_skill_and_the_tournaments_alone():
    assert "grows with skill" in findings(Nim, bots="random", n=400)["seat_advantage"]
    [match] = sim.round_robin(Nim, ["perfect", "mcts:5000"], n=20).table.to_dict("records")
    assert match["score"] == 0.5
    assert sim.ladder(Nim, ["random", "mcts:100"]).table["low"][0] > 0.8


@OFFERS
def test_no_finding_rests_on_search_that_plays_badly():
    def best(game, legal, table):
        return np.argmax(game.worth)

    review = sim.review(Offers, bots=best, simulations=10, n=1000, seconds=UNHURRIED)
    assert review.to_json()["search_is_weak"] and "stronger play is untested" in repr(review)


@pytest.mark.xdist_group("golden-rule")
def test_selfish_cannot_be_beaten():
    assert "selfish" in findings("golden-rule")["dominant_strategy"]


@pytest.mark.xdist_group("kraken-2")
def test_a_lone_fight_is_almost_never_won(no_restricted_play):
    assert "a lone fight was won" in findings("kraken-2", simulations=10, n=2000)["dead_rule"]


QUICKLY = {"simulations": 10, "n": 1600}


@pytest.mark.xdist_group("masquerade")
def test_a_strong_card_and_an_unwanted_one_are_named_and_none_when_all_are_alike():
    strong = findings("masquerade:deck.Owl.power=12", **QUICKLY)["overpowered_card"]
    assert strong.startswith("Owl is too strong") and strong.count("too strong") == 1
    assert "Nobody wants Cat" in findings("masquerade:deck.Cat.power=-5", **QUICKLY)["dead_rule"]
    cards = sim.show("masquerade").to_json()["cards"]
    cells = {"copies": 3, "power": 6, "effect": "none"}
    alike = {f"deck.{card}.{column}": value for card in cards for column, value in cells.items()}
    found = findings("masquerade", params=alike, **QUICKLY)
    assert "overpowered_card" not in found and "Nobody wants" not in found.get("dead_rule", "")


@pytest.mark.xdist_group("prospectors")
def test_a_strong_faction_is_named_and_evened_out_and_none_when_all_are_alike():
    assert findings("prospectors:premium=50", **QUICKLY)["role_advantage"].startswith("Merchants")
    assert "role_advantage" not in findings("prospectors:timber=0,salvage=0,premium=0", **QUICKLY)
    assert sim.tune("prospectors", {"premium": "0:50"}, "role_gap<0.05", trials=20).met


@pytest.mark.xdist_group("lighthouse")
def test_a_co_operative_game_gets_no_findings_about_rivals():
    about_rivals = {"no_winner", "seat_advantage", "luck", "dominant_strategy", "runaway_leader"}
    assert not about_rivals & findings("lighthouse:difficulty=100", simulations=10, n=200).keys()
