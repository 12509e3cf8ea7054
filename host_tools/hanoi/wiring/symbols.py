"""The schematic's symbols. Each lies along y = 0, centred on the origin.

`way` is 1 if the part's first leg is on the left, and -1 if it is on the right.
"""

from collections.abc import Callable

from hanoi.drawing.svg import INK, WHITE, Point
from hanoi.wiring.canvas import FAINT, Canvas
from hanoi.wiring.circuit import SHIFTER, Kind

SYMBOL_LENGTH = 4
LINE = 0.1
_END = SYMBOL_LENGTH / 2


def _stroke(canvas: Canvas, *points: Point) -> None:
    canvas.line(points, INK, LINE)


def _legs(canvas: Canvas, gap: float) -> None:
    for side in -1, 1:
        _stroke(canvas, (side * _END, 0), (side * gap, 0))


def _resistor(canvas: Canvas, way: int) -> None:
    zigzag = [(-1 + 0.4 * n, 0.45 * (-1) ** n) for n in range(6)]
    _stroke(canvas, (-_END, 0), (-1.2, 0), *zigzag, (1.2, 0), (_END, 0))


def _diode(canvas: Canvas, way: int) -> None:
    _legs(canvas, 0)
    canvas.polygon([(-0.6 * way, -0.65), (0.6 * way, 0), (-0.6 * way, 0.65)], INK)
    _stroke(canvas, (0.6 * way, -0.65), (0.6 * way, 0.65))


def _capacitor(canvas: Canvas, way: int) -> None:
    _legs(canvas, 0.25)
    for x in -0.25, 0.25:
        _stroke(canvas, (x, -0.8), (x, 0.8))


def _electrolytic(canvas: Canvas, way: int) -> None:
    _capacitor(canvas, way)
    canvas.text((-0.8 * way, -0.55), "+", 0.9)


def _fuse(canvas: Canvas, way: int) -> None:
    canvas.rect((-1.2, -0.4), (1.2, 0.4), WHITE, outline=INK)
    _legs(canvas, 0)


def _contacts(canvas: Canvas) -> None:
    _legs(canvas, 0.9)
    for x in -0.9, 0.9:
        canvas.circle((x, 0), 0.17, WHITE, outline=INK)


def _button(canvas: Canvas, way: int) -> None:
    _contacts(canvas)
    _stroke(canvas, (-1, -0.55), (1, -0.55))
    _stroke(canvas, (0, -0.55), (0, -1))


def _closed_button(canvas: Canvas, way: int) -> None:
    _contacts(canvas)
    _stroke(canvas, (-1.1, 0.24), (1.1, 0.24))
    _stroke(canvas, (0, 0.24), (0, -0.9))
    canvas.text((0, 0.95), "normally closed", 0.65, FAINT)


def _switch(canvas: Canvas, way: int) -> None:
    _stroke(canvas, (-0.9, 0), (0.9, -0.85))
    _contacts(canvas)


def _buzzer(canvas: Canvas, way: int) -> None:
    _legs(canvas, 0.6)
    canvas.rect((-0.3, -0.8), (0.3, 0.8), WHITE, outline=INK)
    for x in -0.6, 0.6:
        _stroke(canvas, (x, -0.55), (x, 0.55))


def draw_gate(canvas: Canvas, input_pin: str, output_pin: str) -> None:
    _legs(canvas, 0.8)
    canvas.polygon([(-0.8, -0.9), (0.9, 0), (-0.8, 0.9)], WHITE, outline=INK)
    canvas.text((0, -1.6), SHIFTER, 0.8)
    for x, pin in (-1.4, input_pin), (1.4, output_pin):
        canvas.text((x, 0.6), pin, 0.75)


SYMBOLS: dict[Kind, Callable[[Canvas, int], None]] = {
    Kind.RESISTOR: _resistor,
    Kind.DIODE: _diode,
    Kind.CERAMIC: _capacitor,
    Kind.ELECTROLYTIC: _electrolytic,
    Kind.FUSE: _fuse,
    Kind.BUTTON: _button,
    Kind.CLOSED_BUTTON: _closed_button,
    Kind.STOP_BUTTON: _closed_button,
    Kind.KEY: _switch,
    Kind.SWITCH: _switch,
    Kind.BUZZER: _buzzer,
}
