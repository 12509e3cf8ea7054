"""A picture as a list of shapes, which can be saved as SVG, PNG or PDF."""

import io
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hanoi.drawing.colours import Rgb, colour_of
from hanoi.drawing.svg import UNIT_PX, Point, SvgCanvas

# Pillow does not smooth lines, so pictures are drawn this many times too large and then reduced.
_OVERSAMPLE = 2
_A4_LONG_SIDE_INCHES = 11.69


class Theme(NamedTuple):
    paper: Rgb
    ink: Rgb
    faint: Rgb
    disk: Callable[[int], Rgb]


def _printed_colour_of(disk: int) -> Rgb:
    """A disk's colour on white paper, where the screen's pale colours would not show."""
    inks = "d21e1e", "f59100", "8c8c00", "009650", "0096c8", "1e32c8", "8c28be", "dc469b", "6e4628"
    red, green, blue = bytes.fromhex(inks[(disk - 1) % len(inks)])
    return red, green, blue


DARK = Theme(paper=(16, 18, 26), ink=(240, 240, 245), faint=(105, 110, 128), disk=colour_of)
LIGHT = Theme(
    paper=(255, 255, 255), ink=(20, 20, 30), faint=(180, 184, 195), disk=_printed_colour_of
)
THEMES = {"dark": DARK, "light": LIGHT}


class Line(NamedTuple):
    start: Point
    end: Point
    width: float
    colour: Rgb


class Dot(NamedTuple):
    centre: Point
    radius: float
    colour: Rgb


class Label(NamedTuple):
    place: Point  # of its middle, or of its left end
    text: str
    size: int
    colour: Rgb | None = None  # the theme's ink
    is_centred: bool = True


Shape = Line | Dot | Label


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: list[Shape]
    theme: Theme

    def saved_as(self, suffix: str) -> bytes:
        return {".svg": self.svg, ".png": self.png, ".pdf": self.pdf}[suffix.lower()]()

    def svg(self) -> bytes:
        def scaled(point: Point) -> Point:
            return point[0] / UNIT_PX, point[1] / UNIT_PX

        canvas = SvgCanvas()
        canvas.rect((0, 0), scaled((self.width, self.height)), f"rgb{self.theme.paper}")
        for shape in self.shapes:
            match shape:
                case Line(start, end, width, colour):
                    ends = scaled(start), scaled(end)
                    canvas.line(ends, f"rgb{colour}", width / UNIT_PX, round_ends=False)
                case Dot(centre, radius, colour):
                    canvas.circle(scaled(centre), radius / UNIT_PX, f"rgb{colour}")
                case Label(place, text, size, colour, is_centred):
                    ink, anchor = colour or self.theme.ink, "middle" if is_centred else "start"
                    canvas.text(scaled(place), text, size / UNIT_PX, f"rgb{ink}", anchor)
        return canvas.svg("Tower of Hanoi", page=scaled((self.width, self.height))).encode()

    def png(self) -> bytes:
        file = io.BytesIO()
        self._oversampled().reduce(_OVERSAMPLE).save(file, "PNG")
        return file.getvalue()

    def pdf(self) -> bytes:
        """One page, as long as a sheet of A4."""
        file, image = io.BytesIO(), self._oversampled()
        image.save(file, "PDF", resolution=max(image.size) / _A4_LONG_SIDE_INCHES, quality=92)
        return file.getvalue()

    def _oversampled(self) -> Image.Image:
        scale = _OVERSAMPLE
        image = Image.new("RGB", (self.width * scale, self.height * scale), self.theme.paper)
        pen = ImageDraw.Draw(image)
        for shape in self.shapes:
            match shape:
                case Line(start, end, width, colour):
                    pen.line([at * scale for at in (*start, *end)], colour, round(width * scale))
                case Dot((x, y), radius, colour):
                    box = x - radius, y - radius, x + radius, y + radius
                    pen.ellipse([at * scale for at in box], colour)
                case Label((x, y), text, size, colour, is_centred):
                    font = ImageFont.load_default(size * scale)
                    anchor = "mm" if is_centred else "lm"
                    pen.text((x * scale, y * scale), text, colour or self.theme.ink, font, anchor)
        return image
