"""The parts list: everything in the circuit, what joins it, and what the printed parts need."""

import csv
import io
import math
from collections.abc import Iterator
from typing import NamedTuple

from hanoi.config.electrics import Electrics, amps_for
from hanoi.wiring.breadboard import Breadboard
from hanoi.wiring.circuit import Circuit, Kind, Part, has_barrel_plug


class Row(NamedTuple):
    quantity: int
    part: str
    specification: str
    use: str


# The name and specification of each kind of part that differs only in its value, which fills {}.
_CATALOGUE = {
    Kind.SHIFTER: ("Level shifter, 74AHCT125", "DIP-14; AHCT only, not HCT, AHC or HC"),
    Kind.RESISTOR: ("Resistor, {}", "1/4 W, 5% or better, with wire legs"),
    Kind.CERAMIC: ("Capacitor, {}", "ceramic, with wire legs; marked 104"),
    Kind.ELECTROLYTIC: ("Capacitor, {}", "electrolytic, 10 V or more"),
    Kind.BUTTON: ("Push button", "6 mm tactile, four legs, normally open"),
    Kind.CLOSED_BUTTON: ("Push button", "momentary, normally closed; or a TTP223 touch module"),
    Kind.STOP_BUTTON: ("Stop button", "red mushroom that latches, panel-mount, normally closed"),
    Kind.KEY: ("Key switch", "panel-mount; closed when turned, and stays where it is turned"),
    Kind.BUZZER: ("Buzzer", "passive piezo, with leads; an active one has only one note"),
    Kind.CLOCK: (
        "Clock module, DS3231",
        "with header pins, pull-ups on SDA and SCL, and a CR2032 holder",
    ),
    Kind.SERVO: ("Servo, SG90", "not continuous rotation; with its one-armed horn and 3 screws"),
    Kind.SWITCH: ("Switch", "on-off, panel-mount, rated for 3 A DC or more"),
    Kind.FUSE: ("Fuse, {}", "automotive blade"),
}
_DIODES = {
    "1N4001": "silicon, 1 A; any of 1N4001 to 1N4007, not a Schottky",
    "1N5817": "Schottky, 1 A",
}
_COLUMNS = ["quantity", "part", "use", "specification"]
_CONNECTOR_WAYS = 5
# A spreadsheet that guesses the encoding wrongly would garble these.
_ASCII = str.maketrans({"Ω": "ohm", "µ": "u"})


def parts_csv(electrics: Electrics, board: Breadboard) -> str:
    rows = [
        *_computer(board.circuit),
        *_leds(electrics),
        *(row for part in board.circuit.parts.values() for row in _component(part)),
        *_jumpers(board),
        *_led_leads(electrics),
        *_power_wire(board),
        *_for_printed_parts(electrics),
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(row._asdict() for row in _merged(rows))
    return text.getvalue().translate(_ASCII)


def _merged(rows: list[Row]) -> Iterator[Row]:
    alike: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        alike.setdefault((row.part, row.specification), []).append(row)
    for (part, specification), group in alike.items():
        uses = "; ".join(dict.fromkeys(row.use for row in group))
        yield Row(sum(row.quantity for row in group), part, specification, uses)


def _computer(circuit: Circuit) -> Iterator[Row]:
    if "Pi" in circuit.parts:
        yield Row(1, "Raspberry Pi", "with a 40-pin header, and its own supply", "sends the data")
        return
    if extra := [part.name for part in circuit.of_kind(Kind.EXTRA_PIN)]:
        needs = f"with header pins and {', '.join(extra)}, which a Pico lacks"
        yield Row(1, "RP2040 or RP2350 board", needs, "runs the puzzle")
    else:
        needs = "with header pins fitted (Pico H); or a Pico W, Pico 2 or Pico 2 W"
        yield Row(1, "Raspberry Pi Pico", needs, "runs the puzzle")
    yield Row(1, "USB cable", "micro-USB for a Pico; one that carries data", "to the computer")


def _leds(electrics: Electrics) -> Iterator[Row]:
    leds = electrics.config.leds
    chip = f"{'SK6812' if 'W' in leds.order else 'WS2812B'}, 5 V, colour order {leds.order}"
    if leds.layout == "matrix":
        across, down = leds.tiles
        size = f"{leds.width // across} by {leds.height // down} pixels"
        yield Row(across * down, "LED panel", f"{chip}, {size}, with leads", "the picture")
        return
    density = "144 LEDs a metre, at most 12 mm wide and unsleeved (IP30) to fit the printed stand"
    if electrics.is_folded:
        density = "60 LEDs a metre, in one length, with leads fitted at its input"
    elif not _fits_stand(electrics):
        density = "any number a metre"
    for piece in electrics.pieces:
        use = "all three towers" if electrics.is_folded else piece.name
        yield Row(1, "LED strip", f"{chip}, {piece.pixels} pixels; {density}", use)


def _component(part: Part) -> Iterator[Row]:
    if part.kind in _CATALOGUE:
        name, specification = _CATALOGUE[part.kind]
        yield Row(1, name.format(part.value), specification, part.use)
    if part.kind is Kind.DIODE:
        yield Row(1, f"Diode, {part.value}", _DIODES[part.value], part.use)
    elif part.kind is Kind.FUSE:
        leads = f"in-line, for that size of blade, with leads of {part.awg} AWG or thicker"
        yield Row(1, "Fuse holder", leads, part.name)
    elif part.kind is Kind.CLOCK:
        cell = "not a rechargeable LIR2032, which 3.3 V never charges; dangerous if swallowed"
        yield Row(1, "Coin cell, CR2032", cell, "DS3231")
    elif part.kind is Kind.SUPPLY and part.awg:
        plugs = has_barrel_plug(part)
        outlet = "with a barrel plug" if plugs else "with no mains terminals that can be touched"
        needs = (
            f"regulated, short-circuit protected, {outlet}; up to {amps_for(part.awg)} A will do"
        )
        yield Row(1, f"Power supply, {part.value}", needs, part.use)
        if plugs:
            yield Row(1, "Barrel socket", "with screw terminals, to fit the plug; 5 A", part.name)


def _jumpers(board: Breadboard) -> Iterator[Row]:
    circuit, routing = board.circuit, board.routing
    with_pins = {part.name for part in circuit.of_kind(Kind.PI, Kind.CLOCK, Kind.EXTRA_PIN)}
    # Each servo needs two more jumper wires, to bring power into its plug.
    plain = len(routing.jumpers) + 2 * len(circuit.of_kind(Kind.SERVO))
    to_pins = 0
    for route in routing.routes:
        if route.connection.heavy:
            plain += sum(drop.hole is not None for drop in route.drops)
        elif with_pins & {end.part for end in route.connection.ends}:
            to_pins += 1
        else:
            plain += 1
    yield Row(1, "Breadboard", "full size: 830 holes, 63 columns", "holds the small parts")
    yield Row(plain, "Jumper wire", "pin to pin, 20 cm, in the picture's colours", "on the board")
    if to_pins:
        yield Row(to_pins, "Jumper wire", "pin to socket, 20 cm", "to header pins")


def _led_leads(electrics: Electrics) -> Iterator[Row]:
    leds = electrics.config.leds
    if leds.layout == "matrix" or electrics.is_folded:
        lead = "to fit the LEDs' input (often JST-SM, 3 pins), ending in jumper pins"
        yield Row(1, "Plug lead", lead, "only if jumper wires do not fit the LEDs' plug")
    else:
        lead = "three wires, soldered on; or a clip-on connector for that strip's width and pitch"
        yield Row(3, "Strip lead", lead, "to each tower's input")


def _power_wire(board: Breadboard) -> Iterator[Row]:
    circuit = board.circuit
    gauges = sorted({part.awg for part in circuit.parts.values() if part.awg})
    if not gauges:
        return
    for awg in gauges:
        metres = sum(part.awg == awg for part in circuit.of_kind(Kind.SUPPLY, Kind.FUSE))
        for colour in "red", "black":
            yield Row(1, f"Wire, {awg} AWG", f"stranded copper, {colour}, {metres} m", "power")
    # A joint with too many wires for one connector needs a chain of connectors. Each link between
    # two connectors uses up one terminal in each.
    joints = [route for route in board.routing.routes if route.connection.heavy]
    count = sum(math.ceil(max(len(joint.drops) - 2, 1) / (_CONNECTOR_WAYS - 2)) for joint in joints)
    count += "LED supply" in circuit.parts  # from the breadboard's fuse to a jumper wire
    needs = f"{_CONNECTOR_WAYS} ways, for 24 to {gauges[0]} AWG, {amps_for(gauges[0])} A or more"
    yield Row(count, "Lever connector", needs, "joins power wires, with no solder")


def _fits_stand(electrics: Electrics) -> bool:
    leds = electrics.config.leds
    return leds.layout == "strips" and leds.height == 16 and not (any(leds.skip) or leds.reversed)


def _for_printed_parts(electrics: Electrics) -> Iterator[Row]:
    config, leds = electrics.config, electrics.config.leds
    fits_case = leds.layout == "matrix" and (leds.width, leds.height, leds.tiles) == (32, 8, [1, 1])
    if not electrics.pi and (fits_case or _fits_stand(electrics)):
        use = f"only for the printed {'case' if fits_case else 'stand'}"
        if config.buttons.pins:
            needs = "momentary, panel-mount for a 12 mm hole, at most 28 mm behind the panel"
            yield Row(3, "Panel button", needs, f"{use}, in place of the push buttons")
        count, length_mm = (12, 20) if fits_case else (4, 10)
        yield Row(count, f"Screw, M3 by {length_mm} mm", "pan head", use)
    if len(electrics.servo_names) < 3:
        return
    yield Row(
        2,
        "Steel rod, 3 mm by 75 mm",
        "precision-ground, so that it is straight",
        "guides the arm's carriage",
    )
    yield Row(1, "Screw, M3 by 10 mm", "pan head", "the arm's crank pin")
    magnet = "neodymium disc, grade N42 or stronger, magnetised through its thickness"
    yield Row(1, "Magnet, 8 mm by 3 mm", magnet, "the arm's grip; dangerous if swallowed")
    washer = "ISO 7093 (DIN 9021), 15 mm by 1.2 mm, zinc-plated steel, not stainless"
    yield Row(config.puzzle.disks, "Washer, M5", washer, "one in each disk")
    yield Row(1, "Board", "plywood or MDF, at least 200 mm by 200 mm", "under the arm")
    yield Row(4, "Wood screw", "3 mm by 12 mm", "holds the arm to its board")
    yield Row(1, "Project box", "plastic, to drill", "for the arm's stop button, key and switch")
    yield Row(2, "Servo extension lead", "150 mm or longer", "for the lift and the grip")
    yield Row(5, "Cable tie", "2.5 mm wide", "routes the servos' leads")
    yield Row(1, "Glue", "two-part epoxy", "for the washers, magnet, rods and horns")
    yield Row(1, "Grease", "PTFE or silicone, safe on plastic", "for the arm's sliding parts")
