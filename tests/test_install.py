"""The package as users get it: built, and installed away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
ROOT = Path(__file__).parents[1]


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *map(str, words), "-q", "--no-deps"], check=True)


def set_mode(folder, mode):
    for path in [folder, *folder.rglob("*")]:
        path.chmod(mode)


def source_for(route, home):
    source = home / "source"
    for name in ("sim", "designs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        pip("wheel", source, "-w", home)
        return next(home.glob("*.whl"))
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
        subprocess.run([*git, *words], check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_read_only_install_runs_from_a_folder_with_its_own_designs(route, tmp_path):
    venv.create(tmp_path / "venv")
    python = tmp_path / ("venv/Scripts/python.exe" if os.name == "nt" else "venv/bin/python")
    pip("--python", python, "install", source_for(route, tmp_path))
    (tmp_path / "source").rename(tmp_path / "gone")
    packages = next((tmp_path / "venv").rglob("site-packages"))
    # The dependencies are borrowed. A path in a .pth file does not bring that folder's own .pth.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    set_mode(packages, 0o555)
    installed = set(packages.rglob("*"))

    desk = tmp_path / "desk"
    (desk / "designs").mkdir(parents=True)
    (desk / "designs/__init__.py").write_text("")
    (desk / "designs/kraken_1.py").write_text("raise SystemExit('a built-in game was hidden')")
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    script = (
        "import sim, json; assert 'site-packages' in sim.__file__;"
        "print(json.dumps(sim.run('boggle', n=4).to_json()))"
    )
    compare = [
        python.with_name("playtest"),
        "compare",
        "kraken-1",
        "kraken-2",
        "-n",
        "50",
        "--json",
        "--engine=native",
    ]
    compared, boggle = (
        json.loads(subprocess.check_output(command, cwd=desk, env=environment))
        for command in ([*compare, "--out", "out"], [python, "-c", script])
    )
    assert [run["engine"] for run in compared["variants"]] == ["native", "native"]
    assert (desk / "out/report.html").exists() and boggle["measures"]["points_available"][
        "mean"
    ] > 0
    assert set(packages.rglob("*")) == installed
    set_mode(packages, 0o755)


def test_two_first_runs_at_once_share_one_sound_cache(tmp_path):
    command = [
        sys.executable,
        "-m",
        "sim.cli",
        "run",
        "golden-rule",
        "-n",
        "50",
        "--json",
        "--engine=native",
    ]
    options = {"env": os.environ | {"PLAYTEST_CACHE": str(tmp_path)}, "stdout": subprocess.PIPE}
    first, second = (
        p.communicate()[0] for p in [subprocess.Popen(command, **options) for _ in "ab"]
    )
    stored = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*/*") if not file.suffix}
    assert first == second == subprocess.run(command, **options).stdout != b""
    assert stored and all(file.stat().st_mtime_ns == at for file, at in stored.items())
    next(tmp_path.glob("*/proof-" + "?" * 20)).write_bytes(b"damaged")
    assert subprocess.run(command, **options).stdout == first
