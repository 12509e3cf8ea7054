"""Draws the breadboard, and the parts that stand in it."""

import math

from hanoi.drawing.svg import INK, WHITE, Point, towards
from hanoi.wiring.canvas import FAINT, METAL, Canvas
from hanoi.wiring.circuit import PICO_PINS, SHIFTER, Circuit, Colour, Kind, Part
from hanoi.wiring.seating import (
    COLUMNS,
    EDGE_Y,
    RAIL_COLUMNS,
    RAIL_Y,
    ROW_Y,
    Hole,
    Seating,
    pico_hole,
    shifter_hole,
)

GOLD, PLASTIC, PCB_GREEN, SILVER = "#e0b84f", "#2b2d31", "#17754a", "#ccd1d6"
_BAND_COLOURS = {
    "black": "#1b1b1b",
    "brown": "#7a4520",
    "red": "#d92b2b",
    "orange": "#f08414",
    "yellow": "#f2d21b",
    "violet": "#8a3fd1",
}
RESISTOR_BANDS = {
    "330 Ω": ("orange", "orange", "brown"),
    "1 kΩ": ("brown", "black", "red"),
    "3.3 kΩ": ("orange", "orange", "red"),
    "4.7 kΩ": ("yellow", "violet", "red"),
}


def draw_breadboard(canvas: Canvas) -> None:
    left, right = COLUMNS[0] - 2.2, COLUMNS[-1] + 2.2
    canvas.rect((left, -EDGE_Y), (right, EDGE_Y), "#f3f1ea", 0.6, outline="#cfcabb")
    canvas.rect((left + 0.05, -0.4), (right - 0.05, 0.4), "#e2dfd4")
    holes = [(x, y) for x in COLUMNS for y in ROW_Y.values()]
    holes += [(x, y) for x in RAIL_COLUMNS for y in RAIL_Y.values()]
    canvas.squares(holes, 0.32, "#b7b3a7")
    for name, y in RAIL_Y.items():
        colour, beside = ("#e06666", y - 0.7) if "+" in name else ("#6694dc", y + 0.7)
        canvas.line([(2.4, beside), (61.6, beside)], colour, 0.09)
        for x in left + 0.9, right - 0.9:
            canvas.text((x, y), name[-1], 1.2, colour, bold=True)
    for row, y in ROW_Y.items():
        for x in left + 0.9, right - 0.9:
            canvas.text((x, y - 0.05), row, 0.7, FAINT)
    for column in 1, *range(5, 61, 5):
        for y in -6.45, 6.45:
            canvas.text((column, y), str(column), 0.65, FAINT)


def draw_seated(canvas: Canvas, circuit: Circuit, seating: Seating) -> None:
    if "Pico" in circuit.parts:
        _pico(canvas, {hole for end, hole in seating.holes.items() if end.part == "Pico"})
    if SHIFTER in circuit.parts:
        _shifter(canvas)
    for kind, draw in _TWO_LEGGED.items():
        for part in circuit.of_kind(kind):
            draw(canvas, part, *seating.legs(part))
    for end, hole in seating.holes.items():
        canvas.pin(end, hole.point, INK if end.part == "Pico" else FAINT, 0.18)


def _pico(canvas: Canvas, used: set[Hole]) -> None:
    canvas.line([(-6, 0), (-3, 0)], PLASTIC, 0.8)
    canvas.rect((-3.8, -1.2), (-0.4, 1.2), PLASTIC, 0.5)
    canvas.text((-2.1, 0), "USB", 0.8, WHITE, bold=True)
    canvas.rect((0.4, -4.1), (20.6, 4.1), PCB_GREEN, 0.3)
    canvas.rect((-0.4, -0.8), (2.4, 0.8), SILVER, 0.1)
    canvas.rect((4, -0.55), (5.5, 0.55), WHITE, 0.5)
    canvas.text((5.8, 0), "BOOTSEL", 0.6, WHITE, "start")
    canvas.text((14.8, 0), "Raspberry Pi Pico", 0.95, WHITE, bold=True)
    for number, name in enumerate(PICO_PINS, 1):
        hole = pico_hole(number)
        x, y = hole.point
        canvas.rect((x - 0.32, y - 0.35), (x + 0.32, y + 0.35), GOLD, 0.2)
        canvas.text(
            (x, y - 0.55 * hole.side),
            name.removeprefix("3V3_"),
            0.66 if hole in used else 0.58,
            WHITE if hole in used else "#8fc7ab",
            "end" if y < 0 else "start",
            bold=hole in used,
            upwards=True,
        )


def _shifter(canvas: Canvas) -> None:
    left, right = shifter_hole(1).column - 0.6, shifter_hole(7).column + 0.5
    for number in range(1, 15):
        x, y = shifter_hole(number).point
        canvas.rect((x - 0.25, y * 0.7), (x + 0.25, y * 1.12), SILVER, 0.06, outline=METAL)
    canvas.rect((left, -1.2), (right, 1.2), PLASTIC, 0.12)
    canvas.circle((left, 0), 0.5, "#e2dfd4")
    canvas.text(((left + right) / 2 + 0.2, 0), SHIFTER, 0.8, WHITE, bold=True)
    for number in 1, 7, 8, 14:
        x, y = shifter_hole(number).point
        canvas.text((x, y * 0.55), str(number), 0.5, SILVER)


def _button(canvas: Canvas, part: Part, first: Hole, second: Hole) -> None:
    for x in first.column, second.column:
        canvas.line([(x, -1.5), (x, 1.5)], METAL, 0.26)
    middle = first.column + 1
    canvas.rect((middle - 1.25, -1.2), (middle + 1.25, 1.2), SILVER, 0.2, outline=METAL)
    canvas.circle((middle, 0), 0.88, PLASTIC)
    canvas.text((middle, 0), part.name[-1], 1.1, WHITE, bold=True)


def _resistor(canvas: Canvas, part: Part, first: Hole, second: Hole) -> None:
    start, end = sorted((first.point, second.point))
    canvas.line([start, end], METAL, 0.13)
    # The body sits near the far leg, clear of the chip.
    body = [towards(end, start, distance) for distance in (2.85, 1.15)]
    canvas.line(body, "#dcc08f", 0.8)
    colours = [*(_BAND_COLOURS[band] for band in RESISTOR_BANDS[part.value]), GOLD]
    for colour, along in zip(colours, (0.1, 0.52, 0.94, 1.6), strict=True):
        _band(canvas, body[0], body[1], along, colour)
    label = f"{part.name} {part.value}"
    if first.column == second.column:
        canvas.tag((first.column, 3.5), label, 0.62, upwards=True)
    elif first.row == "d":  # Another resistor is in the row below, so the label goes above.
        canvas.tag((end[0] - 3.2, end[1] - 1), label, 0.62)
    else:
        inwards = -first.side if first.row in "bi" else first.side
        canvas.tag((end[0] - 2, end[1] + inwards), label, 0.62)


def _band(canvas: Canvas, start: Point, end: Point, along: float, colour: str) -> None:
    x, y = towards(start, end, along)
    across, high = (0.4, 0.12) if math.isclose(start[0], end[0]) else (0.12, 0.4)
    canvas.rect((x - across, y - high), (x + across, y + high), colour)


def _diode(canvas: Canvas, part: Part, anode: Hole, cathode: Hole) -> None:
    in_rail, beside_pico = (anode, cathode) if anode.in_rail else (cathode, anode)
    x = beside_pico.column
    canvas.line([beside_pico.point, (x, in_rail.point[1]), in_rail.point], METAL, 0.16, bend=0.4)
    body = [(x, -6.3), (x, -8.2)] if cathode.in_rail else [(x, -8.2), (x, -6.3)]
    canvas.rect((x - 0.42, body[0][1]), (x + 0.42, body[1][1]), PLASTIC, 0.12)
    for along in 1.4, 1.6:
        _band(canvas, body[0], body[1], along, SILVER)
    canvas.line([(-1.8, -7.2), (x - 0.6, -7.2)], FAINT, 0.05)
    canvas.text((-2, -7.7), f"{part.name} {part.value}", 0.8, anchor="end", bold=True)
    canvas.text((-2, -6.7), f"band {'up' if cathode.in_rail else 'down'}", 0.8, anchor="end")


def _ceramic(canvas: Canvas, part: Part, first: Hole, second: Hole) -> None:
    x, y = first.column - 1, (first.point[1] + second.point[1]) / 2
    canvas.line([first.point, (x, y), second.point], METAL, 0.13)
    canvas.circle((x, y), 0.45, "#e39b3b", outline="#b87520")
    canvas.tag((x + 0.5, y + 1.3), part.name, 0.62)
    canvas.tag((x + 0.5, y + 2.05), part.value, 0.62)


def draw_plug(canvas: Canvas, hole: Hole, colour: Colour) -> None:
    canvas.circle(hole.point, 0.3, colour.css, outline=WHITE)


_TWO_LEGGED = {
    Kind.BUTTON: _button,
    Kind.RESISTOR: _resistor,
    Kind.DIODE: _diode,
    Kind.CERAMIC: _ceramic,
}
