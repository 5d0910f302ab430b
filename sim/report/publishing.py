"""A page as files, or as a notebook's cell. The drawing libraries load only when needed."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sim.report.formats.markdown import image_file, markdown_of, small_images
from sim.report.page import FIGURES, Chart, Page, Table, Text
from sim.storage.writing import write_whole


def figure(chart: Chart) -> Any:
    from sim.report.formats.canvas import figure_of

    return figure_of(chart)


def _images(charts: Sequence[Chart]) -> dict[str, bytes]:
    if not charts:
        return {}
    from sim.report.formats.canvas import images_of

    return images_of(charts)


def write_page(page: Page, folder: Path, name: str = "report") -> Path:
    from sim.report.formats.html import html_of

    images = _images(page.charts)
    for chart in page.charts:
        write_whole(folder / image_file(chart, "figures"), images[chart.name])
    for file, image in small_images(page, "figures").items():
        write_whole(folder / file, image)
    write_whole(folder / f"{name}.md", markdown_of(page, "figures"))
    write_whole(folder / f"{name}.html", html_of(page, images))
    return folder / f"{name}.html"


def glance_html(page: Page) -> str:
    """The first screen alone, which needs no drawing library."""
    from sim.report.formats.html import html_of

    return html_of(page, {}, {})


def notebook_html(page: Page) -> str:
    """About one screen: the answer, with the tables folded under it. Figures are in `figures()`."""
    from sim.report.formats.html import html_of

    charts = [] if page.glance else page.charts[:1]
    folds = {
        heading: [
            b
            for b in blocks
            if b in charts or isinstance(b, Table | Text) or getattr(b, "brief", False)
        ]
        for heading, blocks in page.folds.items()
    }
    shown = {heading: blocks for heading, blocks in folds.items() if blocks or heading == FIGURES}
    return html_of(page, _images(charts), shown)
