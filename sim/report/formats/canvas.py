"""The look that every figure shares. Colours are Okabe and Ito's, safe for colour-blind readers."""

import functools
import io
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import imsave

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

    def _pixels(self) -> np.ndarray:
        with matplotlib.rc_context(STYLE):
            # savefig would draw everything twice: once for the layout, and once for the image.
            canvas, shown_at = FigureCanvasAgg(self), self.dpi
            self.set_dpi(DPI)
            canvas.draw()
            self.set_dpi(shown_at)
        return np.array(canvas.buffer_rgba())

    def _repr_png_(self) -> bytes:
        return _png_of(self._pixels())


def _png_of(pixels: np.ndarray) -> bytes:
    image, nameless = io.BytesIO(), dict[str, Any](Software=None)
    imsave(image, pixels, format="png", origin="upper", dpi=DPI, metadata=nameless)
    return image.getvalue()


def images_of(charts: Sequence[Chart]) -> dict[str, bytes]:
    """Each is compressed, on another processor, while the next is drawn."""
    with ThreadPoolExecutor(1) as packer:
        packed = {
            chart.name: packer.submit(_png_of, figure_of(chart)._pixels()) for chart in charts
        }
    return {name: image.result() for name, image in packed.items()}


def figure_of(chart: Chart) -> Drawn:
    title = textwrap.fill(chart.title, 88).replace("$", r"\$")
    with matplotlib.rc_context(STYLE):
        figure = Drawn((WIDTH, chart.height + 0.2 * title.count("\n")), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=10.5)
        chart.draw(figure)
    return figure
