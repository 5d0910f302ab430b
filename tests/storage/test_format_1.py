"""The samples were stored by the release that first had them. Never make them again."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import sim
from sim import InputError
from sim.clock.paces import find_pace

FIXTURES = Path(__file__).with_name("fixtures")
KINDS = "run compare check sweep tune review tournament solve replay calibrate".split()
# Intervals and verdicts are worked out afresh, so a later release may correct them.
JUDGED = {"intervals", "low", "high", "p", "real", "met", "weak_play_only", "firm"}
NAMES = {"design", "variant", "metric", "bots", "bot", "against", "change", "engine", "view"}


def assert_same_values(stored, now, path=()):
    if isinstance(stored, dict):
        assert stored.keys() <= now.keys(), path
        for key in stored.keys() - JUDGED:
            assert_same_values(stored[key], now[key], (*path, key))
    elif isinstance(stored, list):
        assert len(stored) == len(now), path
        for pair in zip(stored, now):
            assert_same_values(*pair, path)
    elif not isinstance(stored, str) or path[-1] in NAMES:
        assert now == pytest.approx(stored), path


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(FIXTURES / "study-format-1", tmp_path / "study")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_study_gives_its_stored_summary(kind):
    folder = FIXTURES / "format-1" / kind
    result = sim.load(folder)
    assert result.kind == kind and result.findings and len(result.table)
    assert_same_values(json.loads((folder / "summary.json").read_bytes()), result.to_json())


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_study_draws(kind, tmp_path):
    result = sim.load(FIXTURES / "format-1" / kind)
    assert result.command in result.write_report(tmp_path).with_suffix(".md").read_text("utf-8")
    images = [file.read_bytes() for file in tmp_path.glob("figures/*.png")]
    assert len(images) == len(result.page().charts)
    assert all(image.startswith(b"\x89PNG") for image in images)


def test_stored_advice_opens_with_its_suggestion():
    folder = FIXTURES / "advice-format-1"
    advice = sim.load(folder)
    assert_same_values(json.loads((folder / "summary.json").read_bytes()), advice.to_json())
    assert advice.params["length"] > 8 and "length" in repr(advice)


def test_a_study_of_many_chunks_and_a_pace_file_open(sample):
    stored = sim.load(sample)
    rows = pd.concat(map(pd.read_parquet, sorted(sample.glob("rows/*/*.parquet"))))
    assert stored["wins.1"].value == rows["wins.1"].mean() and len(stored.rows) == 40
    last_turn = stored.replay("longest").table["turn"].iloc[-1]
    assert last_turn == rows["turns"].iloc[rows["minutes"].argmax()]
    assert find_pace(FIXTURES / "pace-format-1.json").fitted_games == 3


@pytest.mark.parametrize(
    ("path", "noticed"),
    [
        ("/elsewhere/lib/python3.11/dataclasses.py", False),
        ("/elsewhere/lib64/python3.13t/collections/__init__.py", False),
        ("C:/Elsewhere/Python312/Lib/dataclasses.py", False),
        ("/elsewhere/lib/python3.11/site-packages/my_game.py", True),
        ("C:/Elsewhere/Lib/my_game.py", True),
        ("/elsewhere/games/random.py", True),
    ],
)
def test_only_the_designs_own_files_can_have_changed(sample, path, noticed):
    manifest = json.loads((sample / "manifest.json").read_bytes())
    manifest["studies"][0]["files"] = {path: "0" * 16}
    (sample / "manifest.json").write_text(json.dumps(manifest))
    notice = f"golden-rule may have changed since this study: {Path(path).name} is not there."
    assert sim.load(sample).changes == [notice] * noticed


def test_a_chunk_without_checksums_is_named_if_it_cannot_be_read(sample):
    file = min(sample.glob("rows/*/*.parquet"))
    file.write_bytes(b"PAR1" + bytes(200) + file.read_bytes()[204:])
    with pytest.raises(InputError, match=f"{file.name} is damaged"):
        sim.load(sample)


def test_no_false_hope_is_given_when_its_manifest_is_lost(sample):
    (sample / "manifest.json").unlink()
    with pytest.raises(InputError, match="is missing, .* earlier playtest"):
        sim.load(sample)
