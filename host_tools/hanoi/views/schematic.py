"""The wiring diagram: one row for each of the Pico's pins that is used, then the supplies."""

import schemdraw
from schemdraw import elements
from schemdraw.types import Halign

from hanoi.config.electrics import Electrics, header_pin, supply_for

_ROW = 1.5
_PICO_RIGHT = 3.6
_SHIFTER_LEFT, _SHIFTER_RIGHT = 5.0, 9.0
_LOAD_LEFT, _LOAD_RIGHT = 12.0, 17.6
_GATE_PINS = ((2, 3), (5, 6), (9, 8))
_LED_RAIL, _SERVO_RAIL = "5V LED", "5V SERVO"
_RED, _GREEN, _ORANGE = "#c62828", "#2e7d32", "#e65100"


class _Sheet:
    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(
            canvas="svg", show=False, fontsize=12, bgcolor="white", margin=0.6
        )
        self.y = 0.0

    def text(self, x: float, y: float, text: str, align: Halign = "center", size: int = 12) -> None:
        label = elements.Label().at((x, y - 0.15)).theta(0)
        self.drawing.add(label.label(text, halign=align, valign="base", fontsize=size, ofst=0))

    def box(self, left: float, right: float, top: float, bottom: float) -> None:
        self.drawing.add(elements.Rect((left, bottom), (right, top)).at((0, 0)).theta(0))

    def across(self, part: elements.Element2Term, left: float, right: float, y: float) -> None:
        self.drawing.add(part.endpoints((left, y), (right, y)))

    def wire(self, left: float, right: float, colour: str = "black") -> None:
        self.across(elements.Line(color=colour), left, right, self.y)

    def rail(self, x: float, y: float, name: str) -> None:
        """Wires that end in the same name are joined."""
        colour = "black" if name == "GND" else _RED
        self.across(elements.Line(color=colour), x, x + 0.6, y)
        self.drawing.add(elements.Dot(open=True, color=colour).at((x + 0.6, y)))
        self.text(x + 0.85, y, name, "left")

    def pico_pin(self, name: str, number: int) -> None:
        self.y -= _ROW
        self.text(_PICO_RIGHT - 0.15, self.y, f"{name} (pin {number})", "right")

    def gpio(self, number: int) -> None:
        self.pico_pin(f"GP{number}", header_pin(number))

    def load(self, name: str, signal: str, rail: str) -> None:
        self.box(_LOAD_LEFT, _LOAD_RIGHT, self.y + 0.6, self.y - 0.6)
        self.text(_LOAD_LEFT + 0.15, self.y, signal, "left", 10)
        self.text((_LOAD_LEFT + _LOAD_RIGHT) / 2 + 0.4, self.y, name)
        self.rail(_LOAD_RIGHT, self.y + 0.3, rail)
        self.rail(_LOAD_RIGHT, self.y - 0.3, "GND")

    def supply(self, name: str, rail: str) -> None:
        """A source with its reservoir capacitor."""
        self.y -= 2.8
        top, bottom = self.y + 0.8, self.y - 0.8
        self.box(0, _PICO_RIGHT, top + 0.3, bottom - 0.3)
        self.text(_PICO_RIGHT / 2, self.y, name)
        for y, end, colour in (top, rail, _RED), (bottom, "GND", "black"):
            self.across(elements.Line(color=colour), _PICO_RIGHT, _SHIFTER_RIGHT, y)
            self.drawing.add(elements.Dot(color=colour).at((6, y)))
            self.rail(_SHIFTER_RIGHT, y, end)
        self.drawing.add(elements.Capacitor2(polar=True).endpoints((6, top), (6, bottom)))
        self.text(6.6, self.y, "1000 µF", "left")


def schematic(electrics: Electrics) -> str:
    config, sheet = electrics.config, _Sheet()
    _draw_leds(sheet, electrics)
    for peg, pin in zip("ABC", config.buttons.pins, strict=False):
        sheet.gpio(pin)
        sheet.across(elements.Button().label(f"Button {peg}"), _PICO_RIGHT, _SHIFTER_RIGHT, sheet.y)
        sheet.rail(_SHIFTER_RIGHT, sheet.y, "GND")
    for name, pin in zip(electrics.servo_names(), config.servos.used_pins, strict=True):
        sheet.gpio(pin)
        sheet.wire(_PICO_RIGHT, _LOAD_LEFT, _ORANGE)
        sheet.load(f"{name} servo", "signal", _SERVO_RAIL)
    if electrics.on_usb:
        sheet.pico_pin("VBUS", 40)
        sheet.wire(_PICO_RIGHT, _SHIFTER_RIGHT, _RED)
    else:
        sheet.pico_pin("VSYS", 39)
        diode = elements.Schottky(color=_RED, reverse=True).label("1N5817")
        sheet.across(diode, _PICO_RIGHT, _SHIFTER_RIGHT, sheet.y)
    sheet.rail(_SHIFTER_RIGHT, sheet.y, _LED_RAIL)
    sheet.pico_pin("GND", 38)
    sheet.wire(_PICO_RIGHT, _SHIFTER_RIGHT)
    sheet.rail(_SHIFTER_RIGHT, sheet.y, "GND")
    sheet.box(0, _PICO_RIGHT, 0, sheet.y - 0.7)
    sheet.text(_PICO_RIGHT / 2, -0.5, "Pico", size=16)
    sheet.text(_LOAD_LEFT, sheet.y, "Ends with the same name are joined.", "left")
    main = "USB, from VBUS" if electrics.on_usb else f"{supply_for(electrics.main_ma)} supply"
    sheet.supply(main, _LED_RAIL)
    if electrics.servo_ma:
        sheet.supply(f"{supply_for(electrics.servo_ma)} supply", _SERVO_RAIL)
    return sheet.drawing.get_imagedata("svg").decode() + "\n"


def _draw_leds(sheet: _Sheet, electrics: Electrics) -> None:
    wires = list(zip(electrics.led_names(), electrics.config.leds.used_pins, strict=True))
    for (name, pin), (gate_in, gate_out) in zip(wires, _GATE_PINS, strict=False):
        sheet.gpio(pin)
        sheet.wire(_PICO_RIGHT, _SHIFTER_LEFT, _GREEN)
        sheet.text(_SHIFTER_LEFT + 0.15, sheet.y, f"in {gate_in}", "left")
        sheet.text(_SHIFTER_RIGHT - 0.15, sheet.y, f"out {gate_out}", "right")
        resistor = elements.Resistor(color=_GREEN).label("330 Ω")
        sheet.across(resistor, _SHIFTER_RIGHT, _LOAD_LEFT, sheet.y)
        sheet.load(name, "DIN", _LED_RAIL)
    # Ground, the four enables, and each input that would otherwise float.
    grounded = sorted([7, 1, 4, 10, 13, 12, *(pins[0] for pins in _GATE_PINS[len(wires) :])])
    for pins, rail in ("14", _LED_RAIL), (" ".join(map(str, grounded)), "GND"):
        sheet.y -= 0.9
        sheet.text(_SHIFTER_RIGHT - 0.15, sheet.y, pins, "right")
        sheet.rail(_SHIFTER_RIGHT, sheet.y, rail)
    sheet.y -= 0.7
    middle = (_SHIFTER_LEFT + _SHIFTER_RIGHT) / 2
    sheet.text(middle, sheet.y, "100 nF from 14 to 7", size=10)
    sheet.box(_SHIFTER_LEFT, _SHIFTER_RIGHT, 0, sheet.y - 0.4)
    sheet.text(middle, -0.5, "74AHCT125", size=16)
    sheet.y -= 0.4
