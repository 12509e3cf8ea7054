"""A picture as a list of shapes, which can be saved as SVG or PNG."""

import io
from html import escape
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from hanoi.views.colours import Rgb

Point = tuple[float, float]
INK: Rgb = (240, 240, 245)
FAINT: Rgb = (105, 110, 128)
PAPER: Rgb = (16, 18, 26)
_OVERSAMPLE = 2  # Pillow does not smooth lines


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
    centre: Point
    text: str
    size: int
    colour: Rgb = INK


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: list[Line | Dot | Label]

    def svg(self) -> bytes:
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
            f'<rect width="100%" height="100%" fill="rgb{PAPER}"/>',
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
                case Label((x, y), text, size, colour):
                    parts.append(
                        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size}" '
                        f'fill="rgb{colour}">{escape(text)}</text>'
                    )
        return "\n".join([*parts, "</svg>\n"]).encode()

    def png(self) -> bytes:
        scale = _OVERSAMPLE
        image = Image.new("RGB", (self.width * scale, self.height * scale), PAPER)
        pen = ImageDraw.Draw(image)
        for shape in self.shapes:
            match shape:
                case Line(start, end, width, colour):
                    pen.line([at * scale for at in (*start, *end)], colour, round(width * scale))
                case Dot((x, y), radius, colour):
                    box = x - radius, y - radius, x + radius, y + radius
                    pen.ellipse([at * scale for at in box], colour)
                case Label((x, y), text, size, colour):
                    font = ImageFont.load_default(size * scale)
                    pen.text((x * scale, y * scale), text, colour, font, anchor="mm")
        file = io.BytesIO()
        image.reduce(scale).save(file, "PNG")
        return file.getvalue()
