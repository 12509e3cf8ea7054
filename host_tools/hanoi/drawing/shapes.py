"""A picture as a list of shapes, which can be saved as SVG, PNG or PDF."""

import io
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hanoi.drawing.colours import Rgb, colour_of

Point = tuple[float, float]
_OVERSAMPLE = 2  # Pillow does not smooth lines
_A4_LONG_SIDE_INCHES = 11.69


class Theme(NamedTuple):
    paper: Rgb
    ink: Rgb
    faint: Rgb
    disk: Callable[[int], Rgb]


def _printed_colour_of(disk: int) -> Rgb:
    """The screen's pale colours would not show on white."""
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
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
            f'<rect width="100%" height="100%" fill="rgb{self.theme.paper}"/>',
        ]
        for shape in self.shapes:
            match shape:
                case Line((x, y), (end_x, end_y), width, colour):
                    parts.append(
                        f'<path d="M{x:.1f} {y:.1f}L{end_x:.1f} {end_y:.1f}" stroke="rgb{colour}" '
                        f'stroke-width="{width:.1f}"/>'
                    )
                case Dot((x, y), radius, colour):
                    parts.append(
                        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="rgb{colour}"/>'
                    )
                case Label((x, y), text, size, colour, is_centred):
                    anchor = "" if is_centred else ' text-anchor="start"'
                    parts.append(
                        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size}" '
                        f'fill="rgb{colour or self.theme.ink}"{anchor}>{escape(text)}</text>'
                    )
        return "\n".join([*parts, "</svg>\n"]).encode()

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
