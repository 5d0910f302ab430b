"""Results for people: terminal text, figures, HTML and Markdown."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from sim.report import advice_pages, small_pages
from sim.report.check_page import check_page
from sim.report.compare_page import compare_page
from sim.report.markdown import image_file, markdown_of
from sim.report.page import Block, Chart, Film, Page
from sim.report.run_page import run_page
from sim.report.sweep_page import sweep_chart, sweep_page
from sim.study.result import Result
from sim.study.sweep import Sweep
from sim.study.writing import write_whole

CHARTS_IN_A_CELL = 3
_PAGES: dict[str, Callable[[Any, bool], Page]] = {
    "run": run_page,
    "compare": compare_page,
    "check": check_page,
    "sweep": sweep_page,
    "review": advice_pages.review_page,
    "tune": advice_pages.tune_page,
    "tournament": advice_pages.tournament_page,
    "list": small_pages.catalogue_page,
    "show": small_pages.description_page,
    "solve": small_pages.solution_page,
    "replay": small_pages.replay_page,
    "calibrate": small_pages.calibration_page,
}


def page_of(result: Result, with_replays: bool = False) -> Page:
    page = _PAGES[result.kind](result, with_replays)
    page.findings += result.changes
    page.command = result.command
    return page


def _figure(chart: Chart) -> Any:
    from sim.report.canvas import figure_of

    return figure_of(chart)


def figures_of(result: Result) -> dict[str, Any]:
    return {chart.name: _figure(chart) for chart in page_of(result).charts}


def sweep_figure(sweep: Sweep, metric: str) -> Any:
    return _figure(sweep_chart(sweep, metric))


def write(result: Result, folder: Path) -> Path:
    return write_page(page_of(result, with_replays=True), folder)


def write_page(page: Page, folder: Path, name: str = "report") -> Path:
    from sim.report.html import html_of

    images = {chart.name: _figure(chart)._repr_png_() for chart in page.charts}
    for chart in page.charts:
        write_whole(folder / image_file(chart, "figures"), images[chart.name])
    write_whole(folder / f"{name}.md", markdown_of(page, "figures"))
    write_whole(folder / f"{name}.html", html_of(page, images))
    return folder / f"{name}.html"


def notebook_html(result: Result) -> str:
    """The findings, the brief tables and the first few figures."""
    from sim.report.html import html_of

    page = page_of(result)
    charts = page.charts[:CHARTS_IN_A_CELL]
    shown: list[Block] = [
        block
        for block in page.blocks
        if isinstance(block, Film) or block in charts or getattr(block, "brief", False)
    ]
    return html_of(page, {chart.name: _figure(chart)._repr_png_() for chart in charts}, shown)
