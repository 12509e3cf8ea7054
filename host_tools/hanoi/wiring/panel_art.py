"""Draws LED panels as they hang, with the data's path through them. y grows upwards."""

import math
from itertools import count, pairwise
from typing import NamedTuple

from hanoi.config.electrics import Electrics
from hanoi.config.leds import LedsSection
from hanoi.drawing.svg import WHITE, Point
from hanoi.wiring.board_art import PLASTIC
from hanoi.wiring.canvas import Canvas
from hanoi.wiring.circuit import Circuit, End
from hanoi.wiring.loose_art import Leads, caption
from hanoi.wiring.strip_art import COPPER, beside, extra_feeds, joins_from
from hanoi_firmware.lights.layouts import UNUSED, Layout

_MOST_WIDTH, _MOST_HEIGHT = 42, 26
_GAP = 5.5  # between panels, for the wires that join them
_NEAR_TRACK, _FAR_TRACK = 1.2, 2.8  # how far from a panel those wires run
_BOTTOM = 4
_PIXEL, _PATH = "#565b63", "#5fe08a"


class _Panel(NamedTuple):
    pixels: list[Point]  # in the order in which the data reaches them
    left: float
    bottom: float
    right: float
    top: float

    def outside(self, pixel: Point, distance: float) -> Point:
        """The point at a pixel's height that is `distance` outside the nearer side of the panel."""
        on_left = pixel[0] <= (self.left + self.right) / 2
        return self.left - distance if on_left else self.right + distance, pixel[1]


def draw_panels(canvas: Canvas, electrics: Electrics, circuit: Circuit) -> Leads:
    leds, pieces = electrics.config.leds, electrics.pieces
    pitch = max(min(1.2, _MOST_WIDTH / leds.width, _MOST_HEIGHT / leds.height), 0.35)
    panels = _hang_panels(leds, pitch)
    right, top = max(panel.right for panel in panels), max(panel.top for panel in panels)
    leads = _input(canvas, pieces[0].name, panels[0].pixels[0], right)
    for panel in panels:
        _draw_panel(canvas, panel, pitch)
    for (piece, panel), (_, after) in pairwise(zip(pieces, panels, strict=True)):
        for join in joins_from(circuit, piece):
            course = beside(_way_between(panel, after), join.ends[0].pin, spacing=0.45)
            canvas.wire(join.colour, (course, False))
            for end, point in zip(join.ends, (course[0], course[-1]), strict=True):
                canvas.pin(end, point, join.colour.css)
    for piece, panel in zip(pieces, panels, strict=True):
        if len(pieces) > 1:
            canvas.text(((panel.left + panel.right) / 2, panel.top + 0.7), piece.name, bold=True)
        for pixel, fuse in extra_feeds(circuit, piece).items():
            index = max(pixel - 1 - piece.pixels + len(panel.pixels), 0)
            leads |= _feed(canvas, panel, index, End(piece.name, f"at pixel {pixel}"), fuse, leads)
    across, down = leds.tiles
    name = "Panel," if len(pieces) == 1 else f"{len(pieces)} panels, each"
    name += f" {leds.width // across} wide and {leds.height // down} high"
    details = ["seen from the front, with the data's path"]
    details += [f"after {leds.skip[0]} unused pixels"] if leds.skip[0] else []
    caption(canvas, right / 2, top + (1 if len(pieces) == 1 else 2.4), name, *details)
    return leads


def _hang_panels(leds: LedsSection, pitch: float) -> list[_Panel]:
    """Where to draw each panel and its pixels, according to the firmware's own LED layout."""
    across, down = leds.tiles
    points = []
    for index in Layout(leds.model_dump()).wires[0]:
        if index != UNUSED:
            row, column = divmod(index, leds.width)
            x = column * pitch + column * across // leds.width * _GAP
            points.append((x, _BOTTOM + row * pitch + row * down // leds.height * _GAP))
    size, rim = len(points) // (across * down), pitch / 2 + 0.2
    panels = []
    for start in range(0, len(points), size):
        pixels = points[start : start + size]
        xs, ys = zip(*pixels, strict=True)
        panels.append(_Panel(pixels, min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim))
    return panels


def _draw_panel(canvas: Canvas, panel: _Panel, pitch: float) -> None:
    pixels = panel.pixels
    canvas.rect((panel.left, panel.bottom), (panel.right, panel.top), PLASTIC, 0.15)
    canvas.squares(pixels, 0.62 * pitch, _PIXEL)
    if len(pixels) > 1:
        canvas.line(pixels, _PATH, 0.06 * pitch, bend=0.3)
    canvas.circle(pixels[0], 0.35 * pitch, _PATH)
    if len(pixels) > 3:
        canvas.arrow(pixels[2], pixels[3], 0.5 * pitch, _PATH)


def _input(canvas: Canvas, name: str, first: Point, right: float) -> Leads:
    """The input's three pads, on a tab beside the first pixel."""
    on_right = first[0] > 0.7 * right
    outwards, pad_x = (1, math.ceil(right) + 3) if on_right else (-1, -4)
    y = first[1]
    canvas.rect((pad_x + 0.5 * outwards, y - 1.6), (first[0], y + 1.6), PLASTIC, 0.15)
    path = [(pad_x + 3 * outwards, 0), (pad_x + 3 * outwards, y), (pad_x, y)]
    leads = {End(name, pad): beside(path, pad)[::-1] for pad in ("5V", "DIN", "GND")}
    for end, [(x, y), *_] in leads.items():
        canvas.rect((x - 0.5, y - 0.36), (x + 0.5, y + 0.36), COPPER, 0.2)
        canvas.text((x - 0.7 * outwards, y), end.pin, 0.72, WHITE, "end" if on_right else "start")
    return leads


def _way_between(panel: _Panel, after: _Panel) -> list[Point]:
    """The path of the wires between two panels. It leaves the last pixel of `panel` sideways, goes
    under that panel if need be, and enters the first pixel of `after` sideways.
    """
    last, first = panel.pixels[-1], after.pixels[0]
    start, finish = panel.outside(last, -0.3), after.outside(first, -0.3)
    out, back_in = panel.outside(last, _NEAR_TRACK), after.outside(first, _FAR_TRACK)
    if abs(out[0] - back_in[0]) < _FAR_TRACK:  # Both ends are in the same gap between panels.
        corners = [] if last[1] == first[1] else [out, (out[0], first[1])]
    else:
        y = panel.bottom - (_NEAR_TRACK if panel.bottom == after.bottom else _FAR_TRACK)
        corners = [out, (out[0], y), (back_in[0], y), back_in]
    return [start, *corners, finish]


def _feed(canvas: Canvas, panel: _Panel, index: int, at: End, fuse: str, others: Leads) -> Leads:
    """The leads of an extra power connection to a panel. They start beside the pixel at `index`,
    and run down the nearest two columns that no other lead uses.
    """
    x, y = panel.pixels[index]
    inwards = 1 if x <= (panel.left + panel.right) / 2 else -1
    x = math.floor(x + inwards) + 0.5  # between two columns, so that no lead runs over it
    y += 1.2 if y <= (panel.bottom + panel.top) / 2 else -1.2
    taken = {lead[-1][0] for lead in others.values()}
    columns = count(round(x + 1.3 * inwards), inwards)
    near = next(column for column in columns if not {column, column + inwards} & taken)
    canvas.tag((x - 0.1 * inwards, y - 1.2), fuse)
    return {
        End(at.part, f"{pad} {at.pin}"): [(x, y + rise), (column, y + rise)]
        for pad, rise, column in (("GND", -0.3, near), ("5V", 0.3, near + inwards))
    }
