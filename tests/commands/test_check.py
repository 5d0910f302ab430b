import pytest

import sim
from sim import Components, InputError, Prompt
from tests.support import STEADY
from tests.toys import Coin

pytestmark = pytest.mark.slow
COIN = pytest.mark.xdist_group("coin")


def verdicts(game, **options):
    result = sim.check(game, **{"n": 500} | options)
    return dict(zip(result.table["name"], result.table["verdict"]))


@pytest.mark.xdist_group("coattails")
def test_planted_faults_in_coattails_are_caught():
    class Rolls(sim.design("coattails")):
        native = False

        def begin_turn(self, table):
            table.roll(6)

    as_it_is = verdicts("coattails", limit=30)
    assert as_it_is["no dice"] == "holds" and as_it_is["played within 30 minutes"] != "broken"
    longer = verdicts("coattails:length=400", n=30, limit=30)
    assert longer["played within 30 minutes"] == "broken"
    rolling = verdicts(Rolls, n=5, bots="backer")
    assert rolling["no dice"] == rolling["uses only what it declares"] == "broken"


@COIN
def test_every_declared_line_can_hold_and_break():
    class Boxed(Coin):
        components = Components(pieces={"solid": 3, "die": 7}, surface=(8, 14), gridded=True)
        rule_sheet = "word " * 101

    kind = Prompt(
        players=2, surface=(14, 8), gridded=True, requires={"solid|figure": 3},
        forbids=("spinner",),
        rule_sheets=1, max_rule_words=101, only={"solid": None, "die": 7}, learn_minutes=5,
    )  # fmt: skip
    harsh = Prompt(
        players=(2, 3), surface=(8, 8), requires={"solid": 4, "die": 1}, forbids=("die",),
        max_rule_words=100, only={"solid": None, "die": 6}, learn_minutes=0.1, minutes=0.01,
    )  # fmt: skip
    assert set(verdicts(Boxed, prompt=kind).values()) == {"holds"}
    held = [name for name, verdict in verdicts(Boxed, prompt=harsh).items() if verdict != "broken"]
    assert held == ["uses only what it declares", "games end"]


@COIN
def test_a_theme_is_never_passed_and_the_default_limit_is_named():
    found = verdicts(Coin, prompt=Prompt(theme="nervousness"))
    assert found["nervousness"] == "judge"
    assert found["played within 10 minutes (the default limit)"] == "holds"


@COIN
@pytest.mark.parametrize(
    ("seconds", "verdict"), [(450, "holds"), (500, "unclear"), (700, "unclear"), (800, "broken")]
)
def test_a_time_verdict_must_survive_the_paces_range(seconds, verdict):
    study = sim.run(Coin(length=1, chore=seconds), n=200, pace=STEADY)
    assert study.time.verdict == verdict
    assert study.time.headroom.value == pytest.approx(
        600 / (seconds + STEADY.forced_move), abs=1e-4
    )


@COIN
def test_games_that_never_end_and_revisions_that_change_nothing():
    class Same(Coin):
        pass

    class Longer(Coin):
        length = 3

    assert verdicts(Coin(length=9, turn_cap=3))["games end"] == "broken"
    revised = [
        verdicts(d, prompt=Prompt(revision=True))["revises an earlier game"]
        for d in (Coin, Same, Longer)
    ]
    assert revised == ["broken", "broken", "holds"]


@pytest.mark.xdist_group("golden-rule")
def test_a_die_that_decides_movement_is_caught():
    prompt = Prompt(no_dice_movement=True)
    assert verdicts("golden-rule", prompt=prompt)["no die decides movement"] == "broken"
    assert verdicts(Coin, prompt=prompt)["no die decides movement"] == "holds"


@COIN
def test_a_prompt_file_and_conditions(tmp_path):
    file = tmp_path / "prompt.toml"
    file.write_text('players = 3\nconditions = ["wins.1 < 70%", "wins.1 > 0.5", "turns.mean = 3"]')
    found = verdicts(Coin, prompt=file)
    lines = ["3 players", "wins.1 < 70%", "wins.1 > 0.5", "turns.mean = 3"]
    assert [found[line] for line in lines] == ["broken", "holds", "unclear", "broken"]
    for condition, message in [
        ("wins.1", "Cannot read"),
        ("win.1<1", "wins.1"),
        ("wins.1<55", "55%"),
    ]:
        with pytest.raises(InputError, match=message):
            sim.check(Coin, n=5, require=condition)


@COIN
def test_a_verdict_hangs_on_an_assumption_at_the_right_value():
    lines = sim.check(Coin, n=4000, require="wins.1<0.7", assumptions=True).table.set_index("name")
    [turn] = lines["hangs_on"]["wins.1<0.7"]
    assert turn["assumption"] == "bias" and turn["turns_at"] == pytest.approx(0.69, abs=0.02)
    assert lines["firm"]["games end"]
    slow = sim.check(Coin(length=1, chore=500), n=200, pace=STEADY, assumptions=True).table
    [turn] = slow.set_index("topic")["hangs_on"]["time to play"]
    assert turn["assumption"] == "pace" and turn["turns_at"] == pytest.approx(1.2, abs=0.011)


@COIN
def test_a_difference_hangs_on_an_assumption():
    # The smaller bonus narrows the gap between seats only while the bias is above 0.425.
    result = sim.compare(Coin(bonus=0.1), Coin(bonus=0.05, length=3), n=4000, assumptions=True)
    lines = {
        line["name"].rpartition(" ")[2]: line for line in result.to_json()["assumptions"]["lines"]
    }
    assert lines["turns.mean"]["firm"] and lines["seat_gap"]["verdict"] == "down"
    assert 0.42 < lines["seat_gap"]["hangs_on"][0]["turns_at"] < 0.46


@pytest.mark.parametrize(("piece", "verdict"), [("tile", "holds"), ("token", "broken")])
def test_a_bag_of_tiles_is_no_deck_of_cards(piece, verdict):
    class Bag(sim.Game):
        components = Components(pieces={piece: 4})

        def take_turn(self, table):
            table.win(table.pile([0, 0, 1, 1]).draw_random())

    assert verdicts(Bag, n=10, bots="random", workers=1)["uses only what it declares"] == verdict
