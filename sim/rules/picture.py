"""A drawing of a position, as plain shapes that a report can render."""

from dataclasses import dataclass, field
from typing import NamedTuple

Colour = int | str | None


class Shape(NamedTuple):
    kind: str
    points: tuple[tuple[float, float], ...]
    text: str
    colour: Colour
    size: float


@dataclass
class Picture:
    """A canvas measured in cells, with y downward. A cell or dot is centred on its (x, y).

    A colour is a seat's number, or a name or hex code such as "grey" or "#ddeeff".
    """

    shapes: list[Shape] = field(default_factory=list)

    def cell(self, x: float, y: float, text: str = "", colour: Colour = None) -> None:
        self.shapes.append(Shape("cell", ((x, y),), text, colour, 1.0))

    def dot(
        self, x: float, y: float, text: str = "", colour: Colour = None, size: float = 0.75
    ) -> None:
        self.shapes.append(Shape("dot", ((x, y),), text, colour, size))

    def line(
        self, *points: tuple[float, float], colour: Colour = None, arrow: bool = False
    ) -> None:
        self.shapes.append(Shape("arrow" if arrow else "line", points, "", colour, 0.1))

    def area(self, *points: tuple[float, float], colour: Colour = None) -> None:
        self.shapes.append(Shape("area", points, "", colour, 0.0))

    def label(self, x: float, y: float, text: str, colour: Colour = None) -> None:
        self.shapes.append(Shape("label", ((x, y),), text, colour, 0.45))
