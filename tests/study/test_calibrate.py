import json
from dataclasses import replace

import numpy as np
import pytest

import sim
from sim.clock.fitting import Miss, calibrated, one_group
from sim.clock.pace import Pace
from sim.commands.calibrate import fit
from sim.storage.logs import Play
from tests.toys import Coin, Nim

pytestmark = pytest.mark.xdist_group("golden-rule")
GROUP = replace(one_group(Pace()), scale=1.6)


def test_a_known_pace_is_recovered_and_the_interval_narrows(tmp_path):
    rows, found = sim.run("golden-rule", n=300, seed=42, pace=GROUP).rows, {}
    for games in (3, 30, 300):
        rows[["minutes", "turns"]][:games].to_csv(tmp_path / "log.csv", index=False)
        found[games] = sim.calibrate(tmp_path / "log.csv", "golden-rule")
    scales = [result.notes["scale"] for result in found.values()]
    assert all(scale["low"] < 1.6 < scale["high"] for scale in scales)
    assert np.all(np.diff([scale["high"] / scale["low"] for scale in scales]) < 0)
    assert scales[-1]["value"] == pytest.approx(1.6, rel=0.05)
    assert "leans on the default" in repr(found[3]) and "follows your data" in repr(found[30])

    found[3].save(tmp_path / "pace.json")
    doubtful, surer = (
        sim.run("golden-rule", pace=p)["minutes.median"]
        for p in (tmp_path / "pace.json", found[300])
    )
    assert doubtful.high / doubtful.low > 1.5 > 1.15 > surer.high / surer.low


def test_the_interval_covers_groups_as_they_come():
    pace, rng = Pace(), np.random.default_rng(0)
    study = sim.run("golden-rule", pace=one_group(pace))
    others = sim.run("golden-rule", seed=1, pace=study.pace).column("minutes")
    covered = []
    for scale in np.exp(rng.normal(0, np.hypot(0.21, pace.error_spread), 300)):
        plays = [Play("row", scale * length) for length in rng.choice(others, 5)]
        found = fit(plays, [study] * 5, pace, "log")["scale"]
        covered.append(found["low"] < scale < found["high"])
    assert 0.91 < np.mean(covered) < 0.99


def test_a_bg_stats_export(tmp_path):
    two = [{"newPlayer": False}, {"newPlayer": False}]
    plays = [
        {"gameRefId": 7, "durationMin": 3, "ignored": False, "playerScores": two},
        {"gameRefId": 7, "durationMin": 5, "playerScores": [{"newPlayer": True}, {}]},
        {"gameRefId": 7, "durationMin": 0, "playerScores": two},
        {"gameRefId": 7, "durationMin": 90, "ignored": True, "playerScores": two},
        {"gameRefId": 2, "durationMin": 120, "playerScores": two},
    ]
    games = [{"id": 2, "name": "Some Epic"}, {"id": 7, "name": "The Golden Rule"}]
    (tmp_path / "export.json").write_text(json.dumps({"games": games, "plays": plays}))
    result = sim.calibrate(tmp_path / "export.json", out=tmp_path / "out")
    assert result.table["observed"].tolist() == [3, 5]
    assert result.table["predicted"][1] / result.table["predicted"][0] == pytest.approx(1.27)
    assert [result.notes[key] for key in ("untimed", "other_games", "with_newcomers")] == [2, 1, 1]
    assert sim.run("golden-rule", n=5, pace=tmp_path / "out/pace.json").pace == result.pace


def test_a_group_still_differs_from_day_to_day(tmp_path):
    rows = sim.run("golden-rule", n=1000, seed=7, pace=GROUP).rows
    rows[["minutes"]][:200].to_csv(tmp_path / "log.csv", index=False)
    later = sim.run("golden-rule", n=1000, pace=sim.calibrate(tmp_path / "log.csv", "golden-rule"))
    assert np.log(later.column("minutes")).std() == pytest.approx(
        np.log(rows["minutes"]).std(), rel=0.1
    )


def test_games_of_some_designs_sharpen_the_pace_for_another():
    prior, rng, covered, widths = Pace(), np.random.default_rng(1), [], {}
    for designs in (1, 5):
        for group in rng.normal(0, 0.21, 300):
            *timed, other = group + rng.normal(0, prior.error_spread, designs + 1)
            misses = [
                Miss(str(name), speed + day, 0.35**2)
                for name, speed in enumerate(timed)
                for day in rng.normal(0, 0.35, 10)
            ]
            pace = calibrated(prior, misses, "log")[0].for_design(["new"])
            covered.append(abs(np.log(pace.scale) - other) < np.log(pace.doubt))
        widths[designs] = np.log(pace.doubt) / 1.96
    assert 0.92 < np.mean(covered) < 0.98
    assert prior.error_spread < widths[5] < widths[1] < np.hypot(0.21, prior.error_spread)


def test_a_revision_and_a_design_in_one_comparison_share_the_timed_designs_pace(tmp_path):
    (tmp_path / "log.csv").write_text("minutes\n" + "1\n" * 10)
    quick = {"n": 50, "workers": 1, "engine": "python"}
    fitted = sim.calibrate(tmp_path / "log.csv", Nim, bots="random", **quick)
    revision = type("Revision", (Nim,), {})
    assert sim.run(revision, pace=fitted, bots="random", **quick).pace.scale == fitted.pace.scale
    stranger = sim.run(Coin, pace=fitted, **quick).pace
    assert 0 < np.log(stranger.scale) / np.log(fitted.pace.scale) < 1
    assert stranger.doubt > fitted.pace.doubt
    both = sim.compare(Nim, Coin, pace=fitted, bots="random", **quick).studies
    assert [study.pace.scale for study in both] == [fitted.pace.scale] * 2
    apart = sim.check(Nim, Coin, pace=fitted, bots="random", **quick).studies
    assert apart[1].pace.scale == stranger.scale


def test_calibrating_in_two_goes_is_like_calibrating_once():
    first, later = (
        [Miss("hop", size + day, 0.35**2) for day in (-0.35, 0.35) * 5] for size in (0.6, 0.2)
    )
    once, earlier = (calibrated(Pace(), misses, "log")[0] for misses in (first + later, first))
    left = [miss._replace(size=miss.size - np.log(earlier.scale)) for miss in later]
    twice = calibrated(earlier, left, "log")[0]
    assert (twice.scale, twice.doubt) == pytest.approx((once.scale, once.doubt), rel=0.03)
    assert twice.fitted_games == 20


def test_a_log_names_designs_as_reports_do_and_hears_if_revisions_disagree(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    sim.new("coup", "race")
    sim.new("coup2", "coup")
    (tmp_path / "log.csv").write_text("game,minutes\n" + "coup,2\ncoup-2,5\n" * 6)
    fitted = sim.calibrate("log.csv", n=100, workers=1, engine="python")
    assert len(fitted.table) == 12
    assert "took 2.5 times as long" in " ".join(capsys.readouterr().err.split())
    published = sim.run("published/coup", pace=fitted, n=2, workers=1, engine="python")
    assert published.pace.doubt > fitted.pace.doubt
