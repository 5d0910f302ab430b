"""The play logs that people keep, and which of their plays `calibrate` uses."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim import DataFile, InputError
from sim.commands.calibration.matching import match
from sim.commands.options import Options
from sim.storage.logs import read_log
from tests.support import SHARED, needs_shared

CASES = SHARED / "cases/logs"
QUICK = {"n": 20, "workers": 1, "engine": "python"}
FEW = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def file(text):
    return DataFile("log.csv", text.replace("|", "\n").encode())


def used(text, game="golden-rule", titles=()):
    return [play.minutes for play, _ in match(file(text), game, titles, Options()).usable]


@pytest.fixture
def calibrate(tmp_path):
    def fitted(text, game="golden-rule", **options):
        (tmp_path / "log.csv").write_bytes(file(text).content)
        return sim.calibrate(tmp_path / "log.csv", game, **QUICK, **options)

    return fitted


@needs_shared
def test_the_shared_cases():
    for name, expected in json.loads((CASES / "expected.json").read_text()).items():
        games = sim.calibrate(CASES / name, expected["design"], **QUICK).to_json()["games"]
        assert [game["observed"] for game in games] == pytest.approx(expected["minutes"]), name


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("12", 12), ("12.5", 12.5), ("12,5", 12.5), ("12:30", 12.5), ("12 min", 12), ("1h05", 65),
     ("1 h 5 min", 65), ("0:12:30", 12.5), ("90s", 1.5), ("12m30s", 12.5), ("1.5h", 90),
     ("12,5 Min.", 12.5), ("04:31.2", 4.52), ("~20", 20), ("1:30 h", 90), ("4'30", 4.5),
     ("1 hour, 5 minutes", 65)],
)  # fmt: skip
def test_lengths_as_people_type_them(typed, meant):
    assert used(f"minutes;turns|{typed};9") == [pytest.approx(meant)]


@pytest.mark.parametrize("typed", ["1,250", "12:75", "-3", "a while", "10-15", "9999", "1e999"])
def test_a_doubtful_length_is_left_out_and_alone_names_its_row(typed):
    assert used(f"minutes;turns|{typed};9|4;9") == [4]
    with pytest.raises(InputError, match="log.csv, row 2"):
        used(f"minutes;turns|{typed};9")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Play time (min),Setup minutes,minPlayTime|x,4,9,20|x,0,9,20|x,?,9,20|x,6,9,20",
        "Game,Duration (seconds)|Golden Rule,240|Chess,600|golden rule,360",
        "Spiel;Dauer|Golden Rule;4|Schach;9|;7|Golden Rule;6",
        "What,Length|Golden Rule,4|Chess,9|Golden Rule,6",
        "Game,Time|Game 1,4|Game 2,6|Average,5",
        "Start,End|11:58 pm,12:02 am|19:30,19:36",
        "Date,Minutes,Seconds|x,4,0|x,6,",
        "date,minutes|x,4|y,6|,10",
        "Total minutes,10|date,duration|x,4|y,6|z,5,oops",
        "gameRefId,gameName,DURATIONMIN,ignored|1,Golden Rule,4,false|1,Golden Rule,9,true|"
        "2,1907,5,false|1,Golden Rule,6,false",
        "Play ID,Game,Length,Player|1,Golden Rule,4,a|1,Golden Rule,4,b|"
        "2,Golden Rule,6,a|2,Golden Rule,6,b",
        "minutes,players|4,Ann & Bo|5,Ann & Bo & Cy|6,2p|7,2-3",
        "length,player 1 name,player 2 name,player 3 name|4,a,b,|5,a,b,c|6,,,",
    ],
)
def test_one_log_as_people_keep_it(text):
    assert used(text) == [4, 6]


@pytest.mark.parametrize(
    "game, its_own, anothers",
    [
        ("golden-rule", "Golden Rule, The", "The Golden Rule: The Dice Duel"),
        ("golden-rule", "THE GOLDEN RULE (prototype)", "Golden Rule Золото"),
        ("golden-rule", "GoldenRule", "Rule"),
        ("lions-den", "Lion’s Den", "Lion's Den 2"),
        ("order-and-chaos", "Order & Chaos", "Chaos"),
        ("kraken-2", "Kraken2", "Kraken"),
        ("kraken-2", "The Slumber of the Kraken 2.0", "The Slumber of the Kraken"),
        ("kraken-2", "Kraken II", "Kraken 2.5"),
        ("sushi-go", "Sushi Go!", "Sushi Go Party!"),
    ],
)
def test_only_a_whole_title_matches(game, its_own, anothers):
    text = f"game;minutes|{anothers};5|{its_own};4"
    assert used(text, game) == [4]
    assert used(text, game, [anothers]) == [5]


def test_a_log_of_one_game_needs_no_title_unless_it_is_plainly_anothers(capsys):
    assert used("game,minutes|Office Race,4") == [4]
    assert "Took the log's one game, Office Race" in capsys.readouterr().err
    for rows in ("Golden Rule: Dice,4", "Azul,4", "Office Race,4|Chess,0", "1907,4|1907,5"):
        with pytest.raises(InputError, match="Say which is yours with --title"):
            used(f"game,minutes|{rows}")


def test_games_that_are_known_only_by_number_need_a_title():
    text = "gameRefId,durationMin|7,4|2,50|7,6"
    with pytest.raises(InputError, match="only by number: 2; 7"):
        used(text)
    assert used(text, titles=["7"]) == [4, 6]


def play(length, title="Golden Rule", more="", players=0):
    seats = "<player/>" * players
    return f'<play length="{length}" {more}><item name="{title}"/><players>{seats}</players></play>'


def test_boardgamegeeks_plays(calibrate):
    plays = [play(4), play(0), play(3, more='incomplete="1"'), play(9, more='quantity="3"')]
    plays += [play("soon"), play(5, players=3), play(6, players=2), play(5, "Tic &amp; Tac")]
    result = calibrate(f"<plays>{''.join(plays)}</plays>")
    assert result.table["observed"].tolist() == [4, 6]
    assert [result.to_json()[key] for key in ("untimed", "other_games", "unusable")] == [2, 1, 3]
    assert "and 3 that could not be used" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    "text, message",
    [
        (f'<!DOCTYPE plays [<!ENTITY a "aa">]><plays>{play(4, "&a;")}</plays>', "entities"),
        (f"<plays>{play(4)}", "not whole XML"),
        ("<html></html>", "not a list of BoardGameGeek plays"),
        ('{"plays": 3, "games": []}', "not a BG Stats export"),
        ("date,winner|x,Ann", "no header row with minutes"),
        ("date,time|x,19:30|y,20:15", "could be the time of day"),
    ],
)
def test_a_file_that_is_no_log(text, message):
    with pytest.raises(InputError, match=message):
        used(text)


def test_xml_has_a_limit(monkeypatch):
    monkeypatch.setattr("sim.rules.limits.TABLE_ROWS", 50)
    with pytest.raises(InputError, match="XML elements in log.csv is over the limit"):
        used("<plays>" + "<a>" * 60)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("minutes|150|170|140", "may be in seconds"),
        ("minutes|0.05|0.04", "may be in hours"),
        ("minutes|40|45", "another game"),
        ("minutes|45:00:00", "could be hours or minutes"),
    ],
)
def test_an_absurd_pace_is_refused_with_its_likely_cause(calibrate, text, cause):
    with pytest.raises(InputError, match=f"row 2.*{re.escape(cause)}"):
        calibrate(text)


def test_a_timer_left_running_is_left_out(calibrate):
    result = calibrate("minutes|4|600")
    assert (result.table["observed"].tolist(), result.notes.unusable) == ([4], 1)


@pytest.mark.parametrize("text", ["0:03|0:04", "3:00|4:00", "3:00:00|4:00:00", "0:03:00|0:04:00"])
def test_a_clock_is_read_the_one_way_that_the_rules_allow(calibrate, text):
    assert calibrate(f"minutes|{text}").table["observed"].tolist() == pytest.approx([3, 4])


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 9) | st.floats() | st.text("1:h.²", max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("newPlayer"), inner),
    max_leaves=3,
)
KEYS = st.sampled_from(["gameRefId", "durationMin", "ignored", "playerScores"])


@FEW
@given(st.lists(ANYTHING | st.dictionaries(KEYS, ANYTHING), max_size=4))
def test_no_play_spoils_an_export_and_each_is_counted(others):
    plays = [{"gameRefId": 1, "durationMin": 4}, *others]
    export = json.dumps({"games": [{"id": 1, "name": "Golden Rule"}], "plays": plays})
    found = match(file(export), "golden-rule", (), Options())
    assert found.usable[0][0].minutes == 4
    left_out = found.untimed + found.of_other_games + len(found.unusable)
    assert len(found.usable) + left_out == len(plays)


@FEW
@given(st.lists(st.lists(st.text("019:.-hm'²? ", max_size=5), max_size=4), max_size=4))
def test_no_row_spoils_a_table(rows):
    log = read_log(file("|".join(["minutes,turns,players", "4,9,2", *map(",".join, rows)])))
    assert log.plays[0].minutes == 4
    assert all(play.problem or play.minutes > 0 for play in log.plays)
