"""Draws LED strips as the three towers stand, with the joins between them. y grows upwards."""

from itertools import pairwise
from typing import NamedTuple

from hanoi.config.electrics import Electrics, Piece
from hanoi.drawing.svg import WHITE, Point, direction
from hanoi.wiring.board_art import PLASTIC
from hanoi.wiring.canvas import Canvas
from hanoi.wiring.circuit import Circuit, Connection, End
from hanoi.wiring.loose_art import Leads, caption

COPPER, _UNLIT = "#d98f4e", "#e9e9e4"
_DISK_COLOURS = ("#3b6cf0", "#27b8e8", "#3fc95a", "#f7d426", "#f04a3c")  # largest first
# Each pad's distance to the right of the data's path.
_PAD_OFFSETS = {"5V": -1, "DIN": 0, "DOUT": 0, "GND": 1}

_UNUSED = "#5b5f66"
_MOST_PIXELS_SHOWN, _MOST_UNUSED_SHOWN = 16, 3
_PAD_ROOM = 3.0  # from a strip's pads to its nearest pixel
_HALF_WIDTH = 1.5


class _Tower(NamedTuple):
    peg: str
    x: int
    rises: bool  # whether the data runs up it
    unused: int
    first_y: float  # of the first pixel that the data reaches, used or not
    last_y: float

    @property
    def step(self) -> int:
        return 1 if self.rises else -1

    @property
    def input(self) -> Point:
        return self.x, self.first_y - self.step * _PAD_ROOM

    @property
    def output(self) -> Point:
        return self.x, self.last_y + self.step * _PAD_ROOM


def beside(path: list[Point], pad: str, spacing: float = 1) -> list[Point]:
    """The points of the wire for one pad. The 5V, data and GND wires run side by side along `path`,
    which turns only at right angles.
    """
    offset = spacing * _PAD_OFFSETS[pad.split()[0]]
    headings = [direction(start, end) for start, end in pairwise(path)]
    course = []
    for index, (x, y) in enumerate(path):
        around = set(headings[max(index - 1, 0) : index + 1])
        course.append(
            (x + offset * sum(up for _, up in around), y - offset * sum(on for on, _ in around))
        )
    return course


def joins_from(circuit: Circuit, piece: Piece) -> list[Connection]:
    """The wires from one piece's output to the next one's input."""
    outputs = {End(piece.name, pin) for pin in ("5V out", "DOUT", "GND out")}
    return [joined for joined in circuit.connections_of(piece.name) if joined.ends[0] in outputs]


def extra_feeds(circuit: Circuit, piece: Piece) -> dict[int, str]:
    """The pixels at which power is joined to a piece, apart from its input, each with its fuse."""
    fed = (end for end in circuit.ends_of(piece.name) if end.pin.startswith("5V at"))
    return {int(end.pin.split()[-1]): circuit.neighbours(end)[0].part for end in fed}


def draw_strips(canvas: Canvas, electrics: Electrics, circuit: Circuit) -> Leads:
    leds, pieces = electrics.config.leds, electrics.pieces
    chained = len(leds.used_pins) == 1
    towers = _stand_towers(electrics, circuit)
    top = max(max(tower.first_y, tower.last_y) for tower in towers) + _PAD_ROOM
    top += 2.4 if electrics.is_folded else 3.4 if chained or leds.reversed else -1.4
    if electrics.is_folded:
        _folded_strip(canvas, towers, leds.skip)
    for index, tower in enumerate(towers):
        if not electrics.is_folded:
            end = (
                tower.output if chained and index < 2 else (tower.x, tower.last_y + tower.step / 4)
            )
            _band(canvas, tower.input, end)
        _pixels(canvas, tower, leds.height, electrics.config.puzzle.disks)
        details = [f"{leds.height} pixels"]
        if any(other.unused for other in towers):
            details.append(f"+ {leds.skip[index]} unused" if tower.unused else "")
        caption(canvas, tower.x, top + 1, f"Tower {tower.peg}", *details)
    leads: Leads = {}
    for index, (tower, piece) in enumerate(zip(towers, pieces, strict=False)):
        _pads(canvas, tower.input, tower.step, tower.step, "DIN")
        leads |= _feed_leads(canvas, tower, piece, extra_feeds(circuit, piece))
        if index == 0 or not chained:
            path = _way_in(tower)
            leads |= {End(piece.name, pad): beside(path, pad)[::-1] for pad in ("5V", "DIN", "GND")}
    for (tower, after), piece in zip(pairwise(towers), pieces, strict=False):
        if joins := joins_from(circuit, piece):
            _pads(canvas, tower.output, tower.step, -tower.step, "DO")
        for join in joins:
            course = beside(_way_between(tower, after), join.ends[0].pin)
            canvas.wire(join.colour, (course, join.heavy))
            for end, point in zip(join.ends, (course[0], course[-1]), strict=True):
                canvas.pin(end, point, join.colour.css, 0.28)
    return leads


def _stand_towers(electrics: Electrics, circuit: Circuit) -> list[_Tower]:
    leds = electrics.config.leds
    chained = len(leds.used_pins) == 1
    rising = [peg not in leds.reversed for peg in "ABC"]
    unused = [min(skip, _MOST_UNUSED_SHOWN) for skip in leds.skip]
    if electrics.is_folded:
        unused[1:] = 0, 0  # they are drawn in the turns
    bottom = _PAD_ROOM + max(unused) + (4 if chained else 1)
    top = bottom + min(leds.height, _MOST_PIXELS_SHOWN) - 1
    towers, x = [], 0
    for index, peg in enumerate("ABC"):
        rises = rising[index]
        wires_pass = rises == rising[index - 1] if chained and index else not rises
        x += 4 * wires_pass
        ends = (bottom - unused[index], top) if rises else (top + unused[index], bottom)
        towers.append(_Tower(peg, x, rises, unused[index], *ends))
        feeds = 0 if electrics.is_folded else len(extra_feeds(circuit, electrics.pieces[index]))
        x += 6 + 2 * feeds + (2 if chained else 0)
    return towers


def _band(canvas: Canvas, start: Point, end: Point) -> None:
    low, high = sorted((start[1], end[1]))
    x = start[0]
    canvas.rect((x - _HALF_WIDTH, low - 0.55), (x + _HALF_WIDTH, high + 0.55), PLASTIC, 0.15)


def _folded_strip(canvas: Canvas, towers: list[_Tower], skip: list[int]) -> None:
    first, last = towers[0], towers[-1]
    _band(canvas, first.input, (first.x, first.last_y))
    _band(canvas, (last.x, last.first_y), (last.x, last.last_y + last.step / 4))
    _band(canvas, (towers[1].x, towers[1].first_y), (towers[1].x, towers[1].last_y))
    for (tower, after), unused in zip(pairwise(towers), skip[1:], strict=True):
        turn_y, near_y = tower.last_y + 3.6 * tower.step, tower.last_y - 0.5 * tower.step
        turn = [(tower.x, near_y), (tower.x, turn_y), (after.x, turn_y), (after.x, near_y)]
        canvas.line(turn, PLASTIC, 2 * _HALF_WIDTH, bend=4)
        middle = (tower.x + after.x) / 2
        canvas.text((middle, turn_y), f"{unused} unused", 0.85, WHITE)


def _pixels(canvas: Canvas, tower: _Tower, height: int, disks: int) -> None:
    """Draw a tower's pixels. On tower A a few are lit as disks, to show which end is the bottom."""
    count = round(abs(tower.last_y - tower.first_y)) + 1
    ys = [tower.first_y + tower.step * n for n in range(count)]
    if tower.unused:
        canvas.squares([(tower.x, y) for y in ys[: tower.unused]], 0.7, _UNUSED)
    used = sorted(ys[tower.unused :])
    canvas.squares([(tower.x, y) for y in used], 0.7, _UNLIT)
    if tower.peg == "A":
        for y, colour in zip(used, _DISK_COLOURS[-disks:], strict=False):
            canvas.squares([(tower.x, y)], 0.7, colour)
    for y in ys[1::4]:
        canvas.line([(tower.x + 0.95, y - 0.6 * tower.step), (tower.x + 0.95, y)], WHITE, 0.12)
        canvas.arrow(
            (tower.x + 0.95, y + 0.2 * tower.step), (tower.x + 0.95, y + tower.step), 0.4, WHITE
        )
    if height > _MOST_PIXELS_SHOWN:  # a break, for the pixels that are left out
        y = used[len(used) // 2] + 0.5
        canvas.line([(tower.x - 1.6, y - 0.35), (tower.x + 1.6, y + 0.35)], WHITE, 0.4)


def _pads(canvas: Canvas, at: Point, step: int, inwards: int, data: str) -> None:
    x, y = at
    for offset, name in zip((-step, 0, step), ("5V", data, "GND"), strict=True):
        canvas.rect((x + offset - 0.36, y - 0.5), (x + offset + 0.36, y + 0.45), COPPER, 0.2)
        anchor = "start" if inwards > 0 else "end"
        canvas.text((x + offset, y + 0.65 * inwards), name, 0.72, WHITE, anchor, upwards=True)


def _way_in(tower: _Tower) -> list[Point]:
    if tower.rises:
        return [(tower.x, 0), tower.input]
    over_y = tower.input[1] + 2.2
    return [(tower.x - 4, 0), (tower.x - 4, over_y), (tower.x, over_y), tower.input]


def _way_between(tower: _Tower, after: _Tower) -> list[Point]:
    out_y, in_y = tower.output[1] + 2.2 * tower.step, after.input[1] - 2.2 * after.step
    if tower.rises != after.rises:
        y = max(out_y, in_y) if tower.rises else min(out_y, in_y)
        return [tower.output, (tower.x, y), (after.x, y), after.input]
    gap_x = after.x - 5
    corners = [(tower.x, out_y), (gap_x, out_y), (gap_x, in_y), (after.x, in_y)]
    return [tower.output, *corners, after.input]


def _feed_leads(canvas: Canvas, tower: _Tower, piece: Piece, fuses: dict[int, str]) -> Leads:
    """The leads of a strip's extra power connections. They leave its right side and run down, with
    those of the lowest connection nearest to the strip.
    """
    span = tower.last_y - tower.first_y
    heights = {pixel: tower.first_y + span * (pixel - 1) / (piece.pixels - 1) for pixel in fuses}
    leads: Leads = {}
    for index, pixel in enumerate(sorted(fuses, key=lambda pixel: heights[pixel])):
        y = heights[pixel]
        canvas.text((tower.x - 2, y), fuses[pixel], 0.75, upwards=True)
        for x, (pad, rise) in enumerate((("GND", -0.3), ("5V", 0.3)), tower.x + 3 + 2 * index):
            end = End(piece.name, f"{pad} at pixel {pixel}")
            leads[end] = [(tower.x + _HALF_WIDTH, y + rise), (x, y + rise)]
    return leads
