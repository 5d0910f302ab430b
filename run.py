"""Sets playtest up in ./.venv, once, and runs it. Needs only Python 3.11 or later.

python3 run.py test [pytest's options]    (the quick tests; add -m slow for the rest)
python3 run.py lab
python3 run.py COMMAND ...    (any playtest command)
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("PLAYTEST_VENV") or ROOT / ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# For each task: the extras that it needs, and the module that does it.
TASKS = {
    # Of two -m options, pytest takes the later.
    "test": ("test", ["pytest", "--rootdir", str(ROOT), "-n", "auto", "-q", "-m", "not slow"]),
    "lab": ("notebooks,tuning", ["jupyterlab", str(ROOT / "notebooks")]),
}


def set_up(extras: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"playtest-{extras or 'core'}"
    if stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    print(f"Setting up {VENV}; this takes a minute, once.", file=sys.stderr)
    write_path_in_ascii()
    has_pip = PYTHON.exists() and succeeds(str(PYTHON), "-c", "import pip")
    if not has_pip and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    package = f"{ROOT}[{extras}]" if extras else str(ROOT)
    # A library's newest release may have no wheel for an older Mac, which has no compiler either.
    options = ["-q", "--disable-pip-version-check", "--prefer-binary"]
    if not succeeds(str(PYTHON), "-m", "pip", "install", *options, "-e", package):
        sys.exit("The installation failed; pip's reason is above. Mend it and run this again.")
    write_path_in_ascii()
    stamp.write_text(wanted, "ascii")


def write_path_in_ascii() -> None:
    """The editable install leaves this folder's path in a .pth file, in UTF-8.

    Before 3.12.4, Python on Windows reads that in the local code page, and then either misses a
    path with accents or does not start at all.
    """
    for packages in ("Lib/site-packages", "lib/*/site-packages"):
        for file in VENV.glob(f"{packages}/_*playtest.pth"):
            if not file.read_bytes().isascii():
                file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", "ascii")


def succeeds(*command: str) -> bool:
    return subprocess.run(command, stdout=sys.stderr).returncode == 0


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("playtest needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    if task in TASKS:
        extras, command = TASKS[task][0], [*TASKS[task][1], *arguments[1:]]
    else:
        extras = "cluster" if any(a.startswith("--scheduler") for a in arguments) else ""
        extras, command = "tuning,cluster" if task == "tune" else extras, ["sim.cli", *arguments]
    set_up(extras)
    # Ctrl-C reaches the command too, which ends in its own way.
    signal.signal(signal.SIGINT, lambda *_: None)
    folder = ROOT if task == "test" else None
    if task == "test":
        os.environ["PYTHONUTF8"] = "1"  # The tests' own files are UTF-8, on Windows too.
    return subprocess.run([str(PYTHON), "-P", "-m", *command], cwd=folder).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
