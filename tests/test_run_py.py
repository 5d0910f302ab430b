"""The script that sets playtest up."""

import importlib.util
import os
import subprocess
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from sim.engine.native.availability import RELEASE

ROOT = Path(__file__).parents[1]


def test_a_folder_with_accents_is_found_whatever_the_code_page(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's 游戏"
    monkeypatch.setenv("PLAYTEST_VENV", str(home / ".venv"))
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    spec.loader.exec_module(run := importlib.util.module_from_spec(spec))
    venv.create(run.VENV)
    (home / "pyproject.toml").touch()
    (home / "here.py").touch()

    def install(*command):
        if "install" in command:  # as hatchling does
            packages = next(run.VENV.rglob("site-packages"))
            (packages / "_editable_impl_playtest.pth").write_bytes(str(home).encode())
        return True

    run.ROOT, run.succeeds = home, install
    run.set_up("")
    # As on Windows, paths are Unicode and the locale's encoding is not.
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "1"}
    subprocess.run([run.PYTHON, "-c", "import here"], env=environment, check=True)


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [
        ("darwin", "x86_64", set()),
        ("darwin", "arm64", {"numba", "open-spiel"}),
        ("linux", "x86_64", {"numba", "open-spiel"}),
        ("win32", "AMD64", {"numba"}),
    ],
)
def test_no_machine_is_asked_for_a_wheel_that_is_not_made(system, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = map(Requirement, project["dependencies"] + project["optional-dependencies"]["test"])
    rare = {each.name: each for each in listed if each.name in ("numba", "open-spiel")}
    there = {"sys_platform": system, "platform_machine": machine}
    assert {name for name, each in rare.items() if each.marker.evaluate(there)} == wanted
    assert f"{RELEASE}.0" in rare["numba"].specifier
