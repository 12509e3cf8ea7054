"""The canvas of the wiring pictures. One unit is a breadboard's pitch, 2.54 mm."""

from collections.abc import Sequence

from hanoi.drawing.svg import WHITE, Point, SvgCanvas, direction, text_width
from hanoi.wiring.circuit import Colour, End

FAINT, METAL = "#66707a", "#9aa1a8"


class Canvas(SvgCanvas):
    def wire(self, colour: Colour, *runs: tuple[Sequence[Point], bool], bend: float = 0.6) -> None:
        """Draw one wire. Each run is a list of points, and whether that stretch is thick power
        wire. A white edge shows which wire is on top where two cross.
        """
        for paint, edge, role in (WHITE, 0.16, ""), (colour.css, 0, "wire"):
            for points, heavy in runs:
                self.line(points, paint, (0.44 if heavy else 0.27) + edge, bend, role)

    def tag(self, at: Point, text: str, size: float = 0.7, upwards: bool = False) -> None:
        """Text that can be read on top of anything."""
        half = text_width(text, size) / 2 + 0.1, size * 0.65
        across, along = half[::-1] if upwards else half
        corners = (at[0] - across, at[1] - along), (at[0] + across, at[1] + along)
        self.rect(*corners, WHITE, radius=0.25)
        self.text(at, text, size, upwards=upwards)

    def arrow(self, centre: Point, towards: Point, size: float, fill: str) -> None:
        (x, y), (along_x, along_y) = centre, direction(centre, towards)
        corners = ((1, 0), (-0.8, 0.8), (-0.8, -0.8))
        self.polygon(
            [
                (x + size * (a * along_x - b * along_y), y + size * (a * along_y + b * along_x))
                for a, b in corners
            ],
            fill,
        )

    def pin(self, end: End, at: Point, fill: str = METAL, radius: float = 0.2) -> None:
        """Draw the dot where a wire meets a part. A browser shows the pin's name as a tooltip."""
        self.circle(at, radius, fill, role="pin", name=str(end))
