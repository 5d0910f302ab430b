"""The look that every figure shares. Colours are Okabe and Ito's, safe for colour-blind readers."""

import functools
import io
import textwrap
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from sim.report.formats.fonts import drawn_with_fonts
from sim.report.page import Chart

WIDTH, DPI = 8.0, 120
STYLE: Any = {
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#777777",
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "text.usetex": False,
}


class Drawn(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def draw(self, renderer: Any) -> None:
        drawn_with_fonts(self, functools.partial(super().draw, renderer))

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        with matplotlib.rc_context(STYLE):
            # savefig would draw everything twice: once for the layout, and once for the image.
            canvas, shown_at = FigureCanvasAgg(self), self.dpi
            self.set_dpi(DPI)
            canvas.print_png(image, metadata={"Software": None})
            self.set_dpi(shown_at)
        return image.getvalue()


def figure_of(chart: Chart) -> Drawn:
    title = textwrap.fill(chart.title, 88).replace("$", r"\$")
    with matplotlib.rc_context(STYLE):
        figure = Drawn((WIDTH, chart.height + 0.2 * title.count("\n")), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=10.5)
        chart.draw(figure)
    return figure
