"""The docs' examples and the notebooks run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from sim.variants.catalogue import built_in_files

ROOT = Path(__file__).parents[1]
PAGES = sorted(ROOT.glob("docs/*.md"))
FELL_BACK = re.compile("Python is playing")


def script_of(page):
    """A page's Python blocks, and its playtest commands, as one program."""
    lines = []
    for language, block in re.findall(
        r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.S | re.M
    ):
        if language == "python":
            lines.append(block)
        for line in block.splitlines() if language == "sh" else ():
            if line.startswith("playtest "):
                lines.append("from sim.cli.commands import playtest")
                lines.append(f"assert not playtest({shlex.split(line)[1:]}, standalone_mode=False)")
    return "\n".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if script_of(page)], ids=lambda page: page.stem
)
def test_a_pages_examples_run(page, tmp_path):
    (tmp_path / "page.py").write_text(script_of(page), encoding="utf-8")
    done = subprocess.run([sys.executable, "page.py"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and not FELL_BACK.search(done.stderr), done.stderr


@pytest.mark.slow
def test_pig_from_the_manual_gives_the_published_figures(tmp_path):
    import sim

    source = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/moves-and-play.md").read_text("utf-8"), re.S
    )[1]
    assert len(source.splitlines()) < 40
    (tmp_path / "pig.py").write_text(source)
    assert sim.solve(tmp_path / "pig.py", engine="native").wins[0] == pytest.approx(
        0.5306, abs=5e-5
    )
    held = sim.run(tmp_path / "pig.py", n=60_000, bots="hold:at=20", engine="native")["wins.1"]
    assert held.value == pytest.approx(0.5347, abs=0.006)


def test_links_lead_somewhere_and_the_catalogue_is_whole():
    for page in [ROOT / "README.md", *PAGES, *ROOT.glob("reports/**/*.md")]:
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), (page, link)
    catalogue = (ROOT / "docs/catalogue.md").read_text("utf-8")
    assert re.findall(r"\[([\w-]+)\]\(\.\./designs", catalogue) == list(built_in_files())


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda file: file.stem)
def test_a_notebook_runs(file, tmp_path):
    notebook = nbformat.read(file, as_version=4)
    assert any(cell.get("outputs") for cell in notebook.cells)
    client = NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}})
    # The client's imitation of an output widget writes to the kernel mid-cell, which can hang it.
    client.comm_open_handlers.clear()
    client.execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output.output_type == "error"]
    assert not FELL_BACK.search(nbformat.writes(notebook))
