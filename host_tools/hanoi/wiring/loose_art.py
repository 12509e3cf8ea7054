"""Draws the parts that lie beside the breadboard, all but the LEDs.

Here y grows away from the board. Each drawing function returns the part's leads: for each pin, a
list of points from that pin towards the board. The last point has a whole-number x, which is the
column that the wire then follows.
"""

from collections.abc import Callable

from hanoi.drawing.svg import INK, WHITE, Point
from hanoi.wiring.board_art import GOLD, PCB_GREEN, PLASTIC, SILVER
from hanoi.wiring.canvas import FAINT, METAL, Canvas
from hanoi.wiring.circuit import PIN_NUMBERS, Colour, End, Kind, Part, has_barrel_plug

Leads = dict[End, list[Point]]

_PIN_Y = 0.8
_BLADE_COLOURS = {"1 A": "#4a4d52", "2 A": "#8b9096", "3 A": "#8a55c7", "4 A": "#d9639c"}


def caption(canvas: Canvas, x: float, y: float, name: str, *details: str) -> None:
    """Draw lines of text, starting at `y` and stacked away from the breadboard."""
    lines = [name, *details]
    for number, line in enumerate(lines):
        step = number if canvas.down > 0 else len(lines) - 1 - number
        canvas.text((x, y + 1.05 * step), line, 0.85, FAINT if number else INK, bold=not number)


def _leads(part: Part, *pins: str, apart: int = 2) -> Leads:
    return {End(part.name, pin): [(n * apart, _PIN_Y)] for n, pin in enumerate(pins)}


def _lugs(canvas: Canvas, part: Part) -> Leads:
    for x in 0, 2:
        canvas.line([(x, _PIN_Y), (x, 2.6)], METAL, 0.3)
    return _leads(part, "1", "2")


def _supply(canvas: Canvas, part: Part) -> Leads:
    if has_barrel_plug(part):
        canvas.line([(1, 4), (1, 6)], PLASTIC, 0.45)
        canvas.rect((-0.2, 2.6), (2.2, 4.4), PLASTIC, 0.4)
    canvas.rect((-2.3, 5.4 if has_barrel_plug(part) else 2.6), (4.3, 8.4), PLASTIC, 0.5)
    canvas.rect((-0.9, 0.3), (2.9, 2.9), "#2f9e5b", 0.2)
    for x, sign in (0, "+"), (2, "−"):
        canvas.circle((x, _PIN_Y + 0.1), 0.48, SILVER)
        canvas.text((x, 2.1), sign, 1.3, WHITE, bold=True)
    canvas.text((1, 6.9), part.value, 1, WHITE, bold=True)
    caption(canvas, 1, 9.3, part.name, f"{part.awg} AWG wire")
    return _leads(part, "+", "−")


def _fuse(canvas: Canvas, part: Part) -> Leads:
    canvas.rect((-0.3, 2.4), (2.3, 4.2), _BLADE_COLOURS.get(part.value, "#b8863b"), 0.25)
    canvas.rect((-0.6, _PIN_Y), (2.6, 2.8), PLASTIC, 0.35)
    canvas.text((1, 3.5), part.value, 0.9, WHITE, bold=True)
    canvas.text((1, 1.9), "fuse", 0.75, SILVER)
    caption(canvas, 1, 5.1, part.name, f"{part.awg} AWG")
    return _leads(part, "1", "2")


def _electrolytic(canvas: Canvas, part: Part) -> Leads:
    leads = _lugs(canvas, part)
    canvas.rect((-0.5, 2), (2.5, 6.2), "#203f86", 0.45)
    canvas.rect((1.55, 2), (2.3, 6.2), "#dfe6f3")
    for y in 2.8, 4.1, 5.4:
        canvas.text((1.93, y), "−", 0.9, "#203f86", bold=True)
    canvas.text((0.1, 2.8), "+", 1, WHITE, bold=True)
    caption(canvas, 1, 7.1, part.name, part.value)
    return leads


def _switch(canvas: Canvas, part: Part) -> Leads:
    leads = _lugs(canvas, part)
    canvas.rect((-1.3, 1.8), (3.3, 4.8), PLASTIC, 0.3)
    canvas.rect((-0.8, 2.3), (2.8, 4.3), Colour.RED.css, 0.2)
    for x, mark in (0.1, "O"), (1.9, "I"):
        canvas.text((x, 3.3), mark, 1, WHITE, bold=True)
    caption(canvas, 1, 5.7, part.name)
    return leads


def _servo(canvas: Canvas, part: Part) -> Leads:
    for x, colour in enumerate((Colour.BROWN, Colour.RED, Colour.ORANGE)):
        canvas.line([(x, 2), (0.65 + 0.35 * x, 3.6), (0.65 + 0.35 * x, 5)], colour.css, 0.32, 0.5)
    canvas.rect((-0.5, _PIN_Y), (2.5, 2.3), PLASTIC, 0.15)
    canvas.rect((-0.2, 4.4), (2.2, 11), "#7fa8ea", 0.3)
    canvas.rect((-0.7, 5.2), (2.7, 10.2), "#2b66cc", 0.3)
    canvas.line([(1, 8.7), (3, 7.2)], "#f4f4f0", 0.75)
    canvas.circle((1, 8.7), 0.85, "#f4f4f0")
    canvas.circle((1, 8.7), 0.25, METAL)
    canvas.text((1, 6.1), "SG90", 0.75, WHITE)
    caption(canvas, 1, 11.9, part.name)
    return _leads(part, "GND", "5V", "signal", apart=1)


def _closed_button(canvas: Canvas, part: Part) -> Leads:
    leads = _lugs(canvas, part)
    stops = part.kind is Kind.STOP_BUTTON
    canvas.circle((1, 4), 2.2, "#f2cf1d" if stops else SILVER, outline=METAL)
    canvas.circle((1, 4), 1.55, Colour.RED.css if stops else PLASTIC)
    canvas.text((1, 4), "STOP" if stops else part.name[-1], 0.9, WHITE, bold=True)
    caption(canvas, 1, 7.1, part.name, "normally closed")
    return leads


def _key(canvas: Canvas, part: Part) -> Leads:
    leads = _lugs(canvas, part)
    canvas.circle((1, 4), 2.2, SILVER, outline=METAL)
    canvas.circle((1, 4), 1.45, "#e9ecee", outline=METAL)
    canvas.line([(1, 3.1), (1, 4.9)], PLASTIC, 0.32)
    caption(canvas, 1, 7.1, part.name, "normally open")
    return leads


def _buzzer(canvas: Canvas, part: Part) -> Leads:
    leads = _lugs(canvas, part)
    canvas.circle((1, 4), 2.2, PLASTIC)
    canvas.circle((1, 4), 0.42, METAL)
    canvas.text((0, 2.9), "+", 1, WHITE, bold=True)
    caption(canvas, 1, 7.1, part.name, "passive piezo")
    return leads


def _clock(canvas: Canvas, part: Part) -> Leads:
    pins = ("SCL", "SDA", "VCC", "GND")
    canvas.rect((-1.4, 0.3), (4.4, 8.4), "#1f559e", 0.3)
    for x, name in enumerate(pins):
        canvas.text((x, 2.3), name, 0.7, WHITE, upwards=True)
    canvas.circle((1.5, 5.8), 2.1, SILVER, outline=METAL)
    canvas.text((1.5, 5.8), "3 V cell", 0.75)
    caption(canvas, 1.5, 9.3, f"{part.name} clock", "VCC to 3V3, not 5 V")
    return _leads(part, *pins, apart=1)


def _extra_pin(canvas: Canvas, part: Part) -> Leads:
    canvas.rect((-1.7, 0.2), (1.7, 2.8), PCB_GREEN, 0.3)
    canvas.circle((0, _PIN_Y), 0.38, GOLD)
    canvas.text((0, 2), part.name, 0.85, WHITE, bold=True)
    caption(canvas, 0, 3.7, "On your board", "a Pico lacks it")
    return _leads(part, "pin")


def _pi(canvas: Canvas, part: Part) -> Leads:
    """Draw a Raspberry Pi from above, with its header at the top. Even pins are in the outer
    row.
    """
    canvas.rect((-3.4, 0), (29, 16), PCB_GREEN, 1)
    canvas.rect((-0.6, 0.4), (19.6, 2.6), PLASTIC, 0.1)
    canvas.squares([(x, y) for x in range(20) for y in (1, 2)], 0.36, GOLD)
    for x in -2, 21:
        canvas.circle((x, 1.5), 0.55, WHITE, outline=GOLD)
    for y in 1.6, 6.4, 11.2:
        canvas.rect((24, y), (30, y + 3.8), SILVER, 0.15, outline=METAL)
    canvas.text((27, 8.3), "USB", 0.9)
    canvas.text((10.5, 11), "Raspberry Pi", 1.4, WHITE, bold=True)
    canvas.text((10.5, 13), "on its own supply; leave its 5 V pins empty", 0.85, WHITE)
    canvas.text((0, 3), "pin 1", 0.75, "#8fc7ab", "end", upwards=True)
    leads: Leads = {}
    for pin, number in PIN_NUMBERS[part.name].items():
        x = number // 2 - 1
        canvas.text((x, 3), f"{pin}, pin {number}", 0.8, WHITE, "end", bold=True, upwards=True)
        leads[End(part.name, pin)] = [(x, 1)]
    return leads


LOOSE_ART: dict[Kind, Callable[[Canvas, Part], Leads]] = {
    Kind.SUPPLY: _supply,
    Kind.FUSE: _fuse,
    Kind.ELECTROLYTIC: _electrolytic,
    Kind.SWITCH: _switch,
    Kind.SERVO: _servo,
    Kind.CLOSED_BUTTON: _closed_button,
    Kind.STOP_BUTTON: _closed_button,
    Kind.KEY: _key,
    Kind.BUZZER: _buzzer,
    Kind.CLOCK: _clock,
    Kind.EXTRA_PIN: _extra_pin,
    Kind.PI: _pi,
}
