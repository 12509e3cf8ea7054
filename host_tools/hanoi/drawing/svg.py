"""A canvas that writes SVG. It grows to fit what is drawn, and x runs right and y down."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import Literal, Self

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

INK, WHITE = "#22262b", "#ffffff"
UNIT_PX = 20  # lengths are given in units of this many pixels
_LETTER_WIDTH = 0.58  # of the font's size, for a wide sans-serif face


def text_width(text: str, size: float) -> float:
    return len(text) * size * _LETTER_WIDTH


def _px(length: float) -> str:
    return f"{round(length * UNIT_PX, 1) + 0:g}"


@dataclass
class SvgCanvas:
    x: float = 0
    y: float = 0
    down: int = 1  # -1 turns shapes upside down, and leaves text upright
    _elements: list[str] = field(default_factory=list)
    _corners: list[Point] = field(default_factory=list)

    def moved(self, x: float, y: float, down: int = 1) -> Self:
        """The same picture, with its origin somewhere else."""
        return replace(self, x=self.x + x, y=self.y + y * self.down, down=self.down * down)

    def bounds(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of all that has been drawn."""
        xs, ys = zip(*self._corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def rect(
        self, one: Point, other: Point, fill: str, radius: float = 0, outline: str = ""
    ) -> None:
        (left, right), (top, bottom) = map(sorted, zip(*self._place([one, other]), strict=True))
        self._elements.append(
            f'<rect x="{_px(left)}" y="{_px(top)}" width="{_px(right - left)}" '
            f'height="{_px(bottom - top)}" rx="{_px(radius)}"{_paint(fill, outline)}/>'
        )

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: str,
        outline: str = "",
        role: str = "",
        name: str = "",
    ) -> None:
        """A browser shows `name` as a tooltip when the mouse is over the circle."""
        [(x, y)] = self._place([centre], radius)
        ending = f"><title>{escape(name)}</title></circle>" if name else "/>"
        self._elements.append(
            f'<circle{_role(role)} cx="{_px(x)}" cy="{_px(y)}" r="{_px(radius)}"'
            f"{_paint(fill, outline)}{ending}"
        )

    def polygon(self, points: Sequence[Point], fill: str, outline: str = "") -> None:
        path = _path(self._place(points), 0)
        self._elements.append(f'<path d="{path}Z"{_paint(fill, outline)}/>')

    def squares(self, centres: Iterable[Point], size: float, fill: str) -> None:
        """Draw many squares, such as breadboard holes, as one SVG element to keep the file
        small.
        """
        path = "".join(f"M{_px(x)} {_px(y)}h.1" for x, y in self._place(list(centres), size / 2))
        self._elements.append(
            f'<path d="{path}" stroke="{fill}" stroke-width="{_px(size)}" stroke-linecap="square"/>'
        )

    def line(
        self,
        points: Sequence[Point],
        colour: str,
        width: float,
        bend: float = 0,
        role: str = "",
        round_ends: bool = True,
    ) -> None:
        """`bend` is the radius of its corners."""
        path = _path(self._place(points, width / 2), bend)
        ends = "" if round_ends else ' stroke-linecap="butt"'
        self._elements.append(
            f'<path{_role(role)} d="{path}" stroke="{colour}" stroke-width="{_px(width)}"{ends}/>'
        )

    def text(
        self,
        at: Point,
        text: str,
        size: float = 0.85,
        colour: str = INK,
        anchor: Anchor = "middle",
        *,
        bold: bool = False,
        upwards: bool = False,
        role: str = "",
    ) -> None:
        """Draw text. The y of `at` is halfway up a capital letter, and `anchor` says whether its x
        is the start, the middle or the end of the text.
        """
        [(x, y)] = self._place([at], size / 2)
        width = text_width(text, size)
        before = width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        for along in -before, width - before:
            self._corners.append((x, y - along) if upwards else (x + along, y))
        style = ' font-weight="bold"' * bold
        style += f' transform="rotate(-90 {_px(x)} {_px(y)})"' * upwards
        self._elements.append(
            f'<text{_role(role)} x="{_px(x)}" y="{_px(y)}" dy=".36em" font-size="{_px(size)}" '
            f'fill="{colour}" text-anchor="{anchor}"{style}>{escape(text)}</text>'
        )

    def svg(self, title: str, page: Point | None = None) -> str:
        """The picture with a margin round it, or else cut to a page of this width and height."""
        left, top, right, bottom = (0, 0, *page) if page else self.bounds()
        margin = 0 if page else 1.5
        x, y = _px(left - margin), _px(top - margin)
        width, height = _px(right - left + 2 * margin), _px(bottom - top + 2 * margin)
        # With no size given, a browser scales the page to fit its window.
        size = "" if page else f'width="{width}" height="{height}" '
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" '
            f'{size}role="img" fill="none" stroke-linecap="round" '
            'stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">'
        )
        paper = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{WHITE}"/>'
        lines = [head, f"<title>{escape(title)}</title>", paper, *self._elements, "</svg>"]
        return "\n".join(lines) + "\n"

    def _place(self, points: Sequence[Point], reach: float = 0) -> list[Point]:
        placed = [(self.x + x, self.y + y * self.down) for x, y in points]
        xs, ys = zip(*placed, strict=True)
        self._corners += [(min(xs) - reach, min(ys) - reach), (max(xs) + reach, max(ys) + reach)]
        return placed


def direction(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def towards(start: Point, end: Point, distance: float) -> Point:
    along_x, along_y = direction(start, end)
    return start[0] + along_x * distance, start[1] + along_y * distance


def _paint(fill: str, outline: str) -> str:
    return f' fill="{fill}"' + (f' stroke="{outline}" stroke-width="1.6"' if outline else "")


def _role(role: str) -> str:
    return f' class="{role}"' if role else ""


def _path(points: list[Point], bend: float) -> str:
    def spot(point: Point) -> str:
        return f"{_px(point[0])} {_px(point[1])}"

    points = [point for n, point in enumerate(points) if n == 0 or point != points[n - 1]]
    steps = [f"M{spot(points[0])}"]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        if direction(before, corner) == direction(corner, after):
            continue
        radius = min(bend, math.dist(before, corner) / 2, math.dist(corner, after) / 2)
        steps.append(f"L{spot(towards(corner, before, radius))}")
        if radius:
            steps.append(f"Q{spot(corner)} {spot(towards(corner, after, radius))}")
    return "".join(steps) + f"L{spot(points[-1])}"
