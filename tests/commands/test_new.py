import ast
import re
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

import sim
from sim import InputError
from sim.cli.commands import playtest
from sim.commands.new import STARTERS
from sim.rules.game import runs_top_to_bottom
from sim.variants.catalogue import built_in_files
from tests.support import words_of

ROOT = Path(__file__).parents[2]
KINDS = ["race", "cards", "draft", "board"]
EXAMPLES = [name for name, file in built_in_files().items() if file.parent.name == "examples"]
IN_PYTHON = {"engine": "python", "workers": 1}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def call(line, typed=None):
    options = {"input": typed, "catch_exceptions": False, "standalone_mode": False}
    return CliRunner().invoke(playtest, words_of(line), **options)


def checks_in(file):
    return [test for name, test in runpy.run_path(str(file)).items() if name.startswith("test_")]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def uncomment(file):
    file.write_text(re.sub(r"^    # (\w+ = )", r"    \1", file.read_text(), flags=re.M))


def values_of(game):
    return sim.design(game)()._settings.values


@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_is_short_plain_and_whole(kind):
    file, _ = sim.new("my-game2", kind)
    design, source = sim.design("my-game2"), file.read_text()
    assert len(source.splitlines()) < 60 and not re.search(r"\bint\(|numpy|phase", source)
    assert design.name == "my-game2" and runs_top_to_bottom(design)
    assert design.rule_sheet and design.prompt.minutes and design.components.pieces
    assert all(parameter.doc for parameter in design._parameters.values())


@pytest.mark.parametrize(
    "kind, rule, broken",
    [
        ("race", "return -1", "return 0"),
        ("cards", "len(self.ferry), table", "1, table"),
        ("draft", "% 2 == 0", "> 0"),
        ("board", "[rival] -= taken", "[rival] -= 0"),
    ],
)
def test_a_starters_own_test_holds_its_rule(kind, rule, broken):
    design, test = sim.new("mine", kind)
    checks_in(test)[-1]()
    edit(design, rule, broken)
    with pytest.raises(AssertionError):
        checks_in(test)[-1]()


@pytest.mark.slow
@pytest.mark.parametrize("start", [*KINDS, *EXAMPLES, "kraken-2"])
def test_a_new_design_runs_and_passes_its_tests(start):
    _, test, *_ = sim.new("my-game", start)
    run = sim.run("my-game", n=4, **IN_PYTHON).to_json()
    assert run["design"] == "my-game" and not run["cautions"]
    assert sim.games().to_json()[-1]["family"] == "own"
    assert len(checks := checks_in(test)) >= 2
    for check in checks:
        check()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_starter_meets_its_prompt_and_can_be_watched_and_played(kind):
    sim.new("mine", kind)
    [checked] = sim.check("mine", n=1000, **IN_PYTHON).to_json()
    assert {line["verdict"] for line in checked["constraints"]} == {"holds"}
    ending = r"Seats? [\d and]+ wins?|A draw"
    assert re.search(ending, call("replay mine --game 0 --engine python --workers 1").stdout)
    typed = "".join(f"{number}\n" for number in range(1, 10)) * 60
    assert re.search(ending, call("play mine --engine python", typed).stdout)


def test_the_race_is_the_default_and_is_also_called_starter():
    starts = {"a": (), "b": ("starter",), "c": ("Race",)}
    assert len({sim.new("hop", *s, folder=at)[0].read_text() for at, s in starts.items()}) == 1


def test_no_starter_hides_a_built_in_game():
    assert not STARTERS.keys() & built_in_files().keys()


def test_a_starter_that_hides_a_designers_game_says_how_to_reach_it():
    sim.new("race", "board")
    assert f"--from {Path('designs/race.py')}" in call("new race-2 --from race").stderr
    sim.new("race-3", "designs/race.py")
    assert "walk" in values_of("race-2") and "butt" in values_of("race-3")


def test_the_help_and_the_message_name_every_start():
    for said in (call("new --help").stdout, call("new hop").stdout):
        assert all(word in said for word in (*KINDS, "example", "revis"))


@pytest.mark.parametrize(
    "name, start", [("flower", "draft"), ("game", "race"), ("cards", "masquerade")]
)
def test_a_name_hides_nothing_that_the_design_uses(name, start):
    sim.new(name, start)
    design = sim.design(name)
    assert design.name == name and design.__name__ == f"{name.title()}Game"
    assert sim.Sandbox(design).legal()


def test_an_example_is_copied_with_its_data():
    design, _, deck = sim.new("masks", "masquerade")
    assert "sim.design" not in design.read_text()
    assert Path(values_of("masks")["deck"].path) == deck.resolve()


def test_a_revision_lists_its_parents_parameters_as_they_are():
    file, _ = sim.new("kraken-3", "kraken-2")
    parent = sim.design("kraken-2")
    assert issubclass(sim.design("kraken-3"), parent)
    assert re.findall(r"^    # (\w+) = ", file.read_text(), re.M) == list(parent._parameters)
    assert values_of("kraken-3") == values_of("kraken-2")
    edit(file, "# fight = True", "fight = False")
    assert values_of("kraken-3") == values_of("kraken-2") | {"fight": False}


@pytest.mark.slow
@pytest.mark.parametrize("parent", [name for name in built_in_files() if name not in EXAMPLES])
def test_any_built_in_game_can_be_revised(parent):
    file, _ = sim.new("mine", parent)
    for data in re.findall(r"first copy (.+) to this folder", file.read_text()):
        (file.parent / Path(data).name).write_bytes(Path(data).read_bytes())
    uncomment(file)
    old, new = values_of(parent), values_of("mine")
    plain = [key for key in old if not isinstance(old[key], sim.DataFile)]
    assert [new[key] for key in plain] == [old[key] for key in plain]


def test_settings_become_the_revisions_changes():
    Path("mine.csv").write_bytes((ROOT / "designs/examples/masquerade.csv").read_bytes())
    sim.new("masks", "masquerade:players=4,deck=mine.csv")
    values = values_of("masks")
    assert values["players"] == 4 and Path(values["deck"].path).samefile("mine.csv")


def test_a_revision_follows_its_parent_from_any_folder(tmp_path, monkeypatch):
    parent, *_ = sim.new("masks", "masquerade", "game/old")
    child, _ = sim.new("second", parent, "game/new")
    grandchild, _ = sim.new("third", f"{child}:players=2", "game")
    uncomment(grandchild)
    (tmp_path / "game").rename(tmp_path / "moved")
    monkeypatch.chdir(tmp_path / "moved/old")
    edit(Path("masks.py"), "Deal two masks", "Deal 2 masks")
    game = sim.design("../third.py")()
    assert game.players == 2 and "Deal 2 masks" in game.rule_sheet
    assert Path(game.deck.path).samefile("masks.csv")


@pytest.mark.parametrize("game, key", [("my-hop", "walk"), ("golden-rule", "length")])
def test_a_revision_of_a_saved_game_stays_with_that_one(game, key, tmp_path, monkeypatch):
    working, _ = sim.new("my-hop")
    sim.save(f"{game}:{key}=7")
    file, _ = sim.new("next", f"{game}@last")
    assert f"# {key} = 7" in file.read_text()
    edit(working, "assumed(20", "assumed(30")
    sim.save(f"{game}:{key}=9")
    saved = values_of(f"{game}@1")
    monkeypatch.chdir(tmp_path / "designs")
    assert values_of("next.py") == saved and saved[key] == 7


def test_a_revision_can_be_saved():
    parent, _ = sim.new("hop")
    sim.new("hop-2", "hop:walk=3")
    sim.save("hop-2")
    edit(parent, "assumed(20", "assumed(30")
    assert (values_of("hop-2@1")["length"], values_of("hop-2")["length"]) == (20, 30)


@pytest.mark.slow
def test_an_unchanged_revision_plays_its_parents_games():
    parent, _ = sim.new("ferry", "cards")
    sim.new("ferry-2", "ferry")
    old = sim.run("ferry", n=20, **IN_PYTHON)
    assert sim.run("ferry-2", n=20, out="out", **IN_PYTHON).rows.equals(old.rows)
    edit(parent, "len(self.ferry), table", "1, table")
    assert any("ferry.py was edited" in line for line in sim.load("out").findings)


def test_a_designers_text_stays_text_in_a_revision():
    Path("it's odd.py").write_text(
        "import sim\n"
        "class Odd(sim.Game):\n"
        '    name = \'a """ \\\\N $name\'\n'
        "    motto = sim.param('say \"hi\"\\n', 'two\\nlines')\n"
    )
    file, _ = sim.new("plain", "it's odd.py")
    uncomment(file)
    assert values_of("plain")["motto"] == 'say "hi"\n'
    assert sim.design("plain").__doc__ == 'A revision of a """ \\N $name.'


@pytest.mark.parametrize(
    "name, start, message",
    [
        ("golden-rule", "race", "built-in"),
        ("2nd", "race", "Cannot name"),
        ("mine", "card", "Did you mean cards"),
        ("mine", "kraken2", "Did you mean kraken-2"),
        ("mine", "lost.py", "Cannot read lost.py"),
        ("mine", "race:walk=3", "takes no settings"),
        ("mine", "kraken-2:figth=false", "Did you mean fight"),
        ("mine", "kraken-2:dice=many", "whole number"),
        ("mine", "masquerade:deck.Owl.power=9", "Copy the file"),
        ("mine", sim.Game, "a name or a path"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(name, start, message):
    with pytest.raises(InputError, match=message):
        sim.new(name, start)
    assert not list(Path().iterdir())


def test_nothing_is_overwritten():
    design, test = sim.new("mine")
    design.unlink()
    test.write_text("my own")
    with pytest.raises(InputError, match="already exists"):
        sim.new("mine", "cards")
    assert test.read_text() == "my own" and not design.exists()


def test_the_tutorial_quotes_the_race_as_it_is():
    quoted = re.search(r"```text\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S)
    assert ast.dump(ast.parse(quoted[1]).body[0]) in ast.dump(
        ast.parse(sim.new("hop")[0].read_text())
    )


@pytest.mark.slow
def test_the_readmes_game_runs(capsys):
    source = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    Path("orchard.py").write_text(source)
    runpy.run_path("orchard.py")
    assert "Seat 1" in capsys.readouterr().out


def test_a_designers_own_game_comes_before_a_published_one():
    sim.new("coup", "race")
    own, published = sim.design("coup"), sim.design("published/coup")
    assert "Duke" in published.rule_sheet and "Duke" not in own.rule_sheet
    assert {"coup", "published/coup"} <= set(sim.games().table["name"])
    assert sim.run(published, n=2, **IN_PYTHON).facts.source == "published/coup"


def test_a_revision_of_a_published_game_keeps_its_parent_under_the_same_name():
    sim.new("niya", "niya")
    assert sim.design("niya").__mro__[1] is sim.design("published/niya")
    sim.save("niya", "first", n=2, **IN_PYTHON)
    assert sim.run("niya@1", n=2, **IN_PYTHON)["turns.mean"].value > 6
