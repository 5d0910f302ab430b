import shlex

import pytest
from click.testing import CliRunner

import sim
from sim import Game, InputError, Prompt, Role, Rule, assumed, bot, data_file, param, read_table
from sim.cli.commands import playtest
from tests.commands.matches import Match

QUICK = {"n": 600, "seconds": 3600, "workers": 1, "engine": "python"}
GROUP = pytest.mark.xdist_group("advise")


class Chores(Match):
    chores = param(6, "minutes of chores", low=0)
    talk = assumed(240.0, "seconds of talk", low=0)

    def take_turn(self, table):
        table.spend(15 * self.chores + self.talk / 4)
        super().take_turn(table)


@pytest.fixture(scope="module")
def ahead(tmp_path_factory):
    out = tmp_path_factory.mktemp("advice") / "study"
    return sim.advise(Match(head_start=6), out=out, **QUICK), out


@GROUP
def test_a_head_start_is_named_and_taken_away_on_fresh_seeds(ahead):
    found = ahead[0].to_json()
    [problem], [best] = found["problems"], found["suggestions"]
    assert problem["kind"] == "seat_advantage" and problem["causes"][0].startswith("head_start")
    assert best["changes"] == ahead[0].params == {"head_start": 0}
    assert best["fixes"] == ["seat_advantage"] and best["costs"] == []
    assert best["confirmed"]["seed"] != found["run"]["seed"]
    assert best["second_agrees"] and "careless" in best["second_bot"]
    assert "Why: head_start" in repr(ahead[0]) and best["command"] in repr(ahead[0])


@GROUP
def test_it_opens_again_and_its_counts_make_it_again_whatever_the_clock(ahead):
    advice, out = ahead
    assert sim.load(out).to_json() == advice.to_json() and repr(advice) in repr(sim.load(out))
    assert {"numbers", "options", "time-by-act"} <= {c.name for c in advice.page().charts}
    counts = advice.command.rpartition("--reached=")[2]
    again = sim.advise(Match(head_start=6), **QUICK | {"seconds": 1, "reached": counts})
    assert again.to_json() == advice.to_json()


def test_a_sound_game_is_left_alone():
    advice = sim.advise(Match, **QUICK)
    assert advice.to_json()["problems"] == advice.to_json()["suggestions"] == []
    assert repr(advice).startswith("Nothing is clearly wrong")


def test_with_no_time_it_says_so_and_claims_nothing():
    advice = sim.advise(Match, **QUICK, reached=[20])
    assert repr(advice).startswith("No large fault was found in the time allowed")
    assert "Raise --seconds" in repr(advice)


def test_a_fault_that_there_was_no_time_to_work_on_is_not_put_down_to_the_rules():
    advice = sim.advise(Chores(chores=20), limit=12, **QUICK, reached=[200]).to_json()
    assert advice["problems"][0]["kind"] == "overrun"
    assert advice["problems"][0]["causes"] == ["There was no time to look for its cause."]


@pytest.mark.slow
def test_a_change_may_take_a_card_out_of_the_game(tmp_path):
    (file := tmp_path / "gems.csv").write_text("name,copies,worth\nOpal,6,1\nJet,6,2\nRuby,1,9\n")

    class Gems(Game):
        gems = data_file(file)

        def start(self, table):
            self.bag, self.hands = table.pile(self.gems), table.hands()
            self.bag.shuffle()
            self.bag.deal(self.hands, 3)

        def take_turn(self, table):
            table.scores[table.seat] = table.choose(self.hands[table.seat], "a gem to play").worth
            if table.seat == 1:
                table.best_score_wins(tie_break=[table.uniform(), 0.5])

        @bot(default=True)
        def best(self, options, table):
            return max(options, key=lambda gem: gem.worth)

    aim = {"targets": "scores.1<2.1", "vary": "gems.Ruby.copies=0"}
    assert sim.advise(Gems, **aim, **QUICK | {"n": 200}).params == {"gems.Ruby.copies": 0}


def test_an_overrun_is_traced_to_its_act_and_a_guess_at_the_pace_is_never_advice():
    found = sim.advise(Chores(chores=20), limit=12, **QUICK).to_json()
    assert found["time"][0]["what"].startswith("chores") and found["time"][0]["share"] > 0.95
    assert [list(each["changes"]) for each in found["suggestions"]] == [["chores"]]
    assert any(each["name"] == "talk" and each["real"] for each in found["effects"])


def test_a_target_is_aimed_at_with_only_what_may_vary():
    # Seat 1's total is its head start, and twice the better of two d12 (8.49) and a d12 (6.5).
    aim = {"targets": "scores.1=40+-1", "vary": "head_start=0:12:2"}
    advice = sim.advise(Match, **aim, **QUICK)
    [best] = advice.to_json()["suggestions"]
    assert best["changes"] == {"head_start": 10} and best["fixes"] == ["target"]
    assert any("less fair between seats" in cost for cost in best["costs"])
    assert "as it is" in repr(sim.advise(Match(head_start=10), **aim, **QUICK))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"vary": "turn_cap"}, "never advice"),
        ({"vary": "head_strat"}, "head_start"),
        ({"vary": "head_start=-1,2"}, "at least 0"),
        ({"targets": "fair"}, "Cannot read the condition"),
        ({"targets": "wins.3<0.5"}, "wins.3"),
    ],
)
def test_bad_input_gets_one_message(given, message):
    with pytest.raises(InputError, match=message):
        sim.advise(Match, **given, **QUICK | {"n": 20})


class Race(Game):
    """Whoever takes the second step first wins, which is always seat 1."""

    native = False
    players = 2
    paint = param(3, "coats of paint on the track")

    def take_turn(self, table):
        table.scores[table.seat] += table.choose([1, 2], "steps") > 0
        if table.scores[table.seat] == 2:
            table.win(table.seat)

    @bot(default=True)
    def walker(self, options, table):
        return options.any(table)


def test_when_no_number_helps_it_names_what_the_evidence_points_to():
    advice = sim.advise(Race, **QUICK | {"n": 200})
    assert not advice.to_json()["suggestions"] and "clearly helps" in repr(advice)
    assert "100% of games end on the winner's turn" in repr(advice)
    assert "finish the round" in repr(advice)


class Tossed(Match):
    prompt = Prompt(forbids=("spinner",))
    toss = param(False, "a spinner names the winner")

    def take_turn(self, table):
        if self.toss and table.turn == 4:
            table.win(table.spin(2))
        else:
            super().take_turn(table)


def test_fairness_by_luck_and_a_broken_line_are_named_as_costs():
    [best] = sim.advise(Tossed(head_start=6), vary="toss", **QUICK).to_json()["suggestions"]
    costs = " ".join(best["costs"])
    assert "nearly all luck" in costs and "breaks the prompt's line “no spinner”" in costs


class Market(Game):
    """Three times, each seat rolls for coins and buys a card. Ties are tossed for."""

    native = False
    players = 2
    cards = data_file(None)

    def setup(self):
        rows = read_table(self.cards, "name", "cost", "points")
        self.stock = {
            row.text("name"): (row.integer("cost"), row.integer("points")) for row in rows
        }

    def take_turn(self, table):
        coins = table.roll(6)
        on_sale = [card for card, (cost, _) in self.stock.items() if cost <= coins]
        if card := table.choose([*on_sale, None], "a card to buy"):
            table.scores[table.seat] += self.stock[card][1]
        if table.turn == 6:
            table.best_score_wins(tie_break=[table.uniform(), table.uniform()])

    @bot(default=True)
    def spender(self, options, table):
        return max(options, key=lambda card: self.stock[card][0] if card else -1)

    @bot
    def shrewd(self, options, table):
        return max(options, key=lambda card: self.stock[card][1] if card else -1)


def market(folder, **changed):
    rows = {"Pin": (1, 1), "Cup": (2, 2), "Urn": (4, 4), "Gem": (6, 6)} | changed
    lines = [f"{name},{cost},{points}" for name, (cost, points) in rows.items()]
    (file := folder / "cards.csv").write_text("\n".join(["name,cost,points", *lines]))
    return Market(cards=file)


@pytest.mark.slow
def test_an_underpriced_card_is_found_though_the_bots_overlook_it(tmp_path):
    game = market(tmp_path, Cup=(2, 9))
    found = sim.advise(game, vary="cards.Cup", **QUICK).to_json()
    assert found["problems"][0]["evidence"].startswith("Cup is too strong")
    best = found["suggestions"][0]
    assert all(".Cup." in name for name in best["changes"]) and "overpowered_card" in best["fixes"]
    review = sim.review(game, simulations=10, **QUICK | {"n": 400})
    assert "Cup is too strong" in repr(review)


@pytest.mark.slow
def test_a_worthless_card_that_only_one_bot_falls_for_is_its_habit(tmp_path):
    found = sim.advise(
        market(tmp_path, Urn=(4, 0)), vary="cards.Urn.points=4", **QUICK | {"n": 1200}
    ).to_json()
    [urn] = [
        each for each in found["options"] if each["answer"] == "Urn" and each["kind"] == "card"
    ]
    assert urn["verdict"] == "the bot's habit" and not found["problems"]
    assert next(test for test in urn["tests"] if test["how"] == "never")["low"] > 0.1


@pytest.mark.slow
def test_it_is_a_trap_if_a_second_bot_falls_for_it_too(tmp_path):
    class Dazzled(Market):
        shrewd = Market.spender

    game = Dazzled(cards=market(tmp_path, Urn=(4, 0)).cards)
    found = sim.advise(game, vary="cards.Urn.points=4", **QUICK | {"n": 1200}).to_json()
    assert found["problems"][0]["evidence"].startswith("Urn is a trap")
    assert found["suggestions"][0]["fixes"] == ["trap"]


@pytest.mark.slow
def test_no_card_of_love_letter_is_dead_or_too_strong_for_doing_its_job():
    found = sim.advise("love-letter:tokens=1", vary="tokens=2", n=1500, seconds=3600).to_json()
    assert not {"dead_rule", "overpowered_card"} & {each["kind"] for each in found["problems"]}
    plays = [each for each in found["options"] if "play" in each["question"]]
    assert [each["verdict"] for each in plays if each["card"] == "Princess"][0] == "loses"


def test_a_rule_that_many_games_see_is_not_dead_however_many_chances_it_has():
    class Drizzle(Match):
        cloud = Rule("a cloud passed")
        rain = Rule("it rained", out_of=cloud)

        def pick(self, table):
            table.count(self.cloud, 50)
            table.count(self.rain, table.chance(0.1))
            return super().pick(table)

    # It rains for 1 cloud in 500, and in 1 - 0.9 ** 4 of games, or a third.
    assert not sim.advise(Drizzle, **QUICK).to_json()["problems"]


class Sides(Match):
    edge = param(8, "points for the giant", low=0)
    jackpot_at = param(30, "a roll that is a jackpot", low=1)
    giant, dwarf = Role("is big"), Role("is small")
    jackpot = Rule("a jackpot came up")

    def pick(self, table):
        table.count(self.jackpot, table.roll(12) >= self.jackpot_at)
        return super().pick(table) + self.edge / 2 * (table.roles[table.seat] == self.giant)


@pytest.mark.slow
def test_a_strong_role_and_a_dead_rule_each_get_their_number():
    found = sim.advise(Sides, **QUICK | {"n": 1500}).to_json()
    causes = {each["kind"]: each["causes"][0].split()[0] for each in found["problems"]}
    assert causes == {"role_advantage": "edge", "dead_rule": "jackpot_at"}
    assert {kind for each in found["suggestions"] for kind in each["fixes"]} == set(causes)


@pytest.mark.slow
def test_another_report_gets_why_and_try_only_when_asked():
    options = {"n": 600, "workers": 1, "engine": "python"}
    assert "Try:" not in repr(sim.run(Match(head_start=6), **options))
    study = sim.run(Match(head_start=6), advise=True, **options)
    assert "Why: head_start" in repr(study) and "Try: head_start 6 → 0" in repr(study)
    assert "Why" not in study.replay().page().folds
    counts = study.command.rpartition("--advice-reached=")[2]
    assert sim.run(Match(head_start=6), advise=counts, **options).to_json() == study.to_json()


@pytest.mark.slow
@pytest.mark.xdist_group("prospectors")
def test_a_suggestions_command_shows_the_games_that_confirmed_it():
    found = sim.advise("prospectors:premium=50", vary="premium", n=1000, seconds=3600).to_json()
    [best] = found["suggestions"]
    assert best["command"].startswith(
        "playtest compare prospectors:premium=50 prospectors:premium="
    )
    printed = CliRunner().invoke(playtest, [*shlex.split(best["command"])[1:], "--json"]).stdout
    assert f'"role_gap": {best["confirmed"]["role_gap"]},' in printed


@pytest.mark.slow
def test_a_bot_that_learns_adapts_to_the_change():
    how = {"bots": "learned", "training_games": 400, "vary": "head_start=0"}
    found = sim.advise(Match(head_start=6), **how, **QUICK | {"n": 200}).to_json()
    [best] = found["suggestions"]
    assert best["confirmed"]["learned"]["games"] > found["run"]["learned"]["games"] == 400
    assert "--training-games 400" in best["command"]


class Streak(sim.Game):
    """A coin gives one seat the lead. It is safe, unless its holder gambles it."""

    may_lose = param(True)

    def start(self, table):
        table.scores[table.below(2)] = 1

    def take_turn(self, table):
        if table.choose(["sit", "gamble"]) == "gamble" and self.may_lose and table.turn > 6:
            table.scores[table.below(2)] = max(table.scores) + 1
        if table.turn == 8:
            table.best_score_wins()

    @sim.bot(default=True)
    def sitter(self, options, table):
        return "sit"

    @sim.bot
    def gambler(self, options, table):
        return "gamble"


@pytest.mark.slow
@pytest.mark.parametrize("may_lose", [True, False])
def test_a_lead_that_only_one_bot_keeps_is_no_runaway(may_lose):
    found = sim.advise(Streak(may_lose=may_lose), vary="may_lose", **QUICK | {"n": 60}).to_json()
    assert ("runaway_leader" in [problem["kind"] for problem in found["problems"]]) != may_lose
