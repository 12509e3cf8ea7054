"""The breadboard picture in words: the hole for each leg and each wire."""

from hanoi.wiring.board_art import RESISTOR_BANDS
from hanoi.wiring.breadboard import Breadboard
from hanoi.wiring.circuit import (
    GROUND_RAIL,
    PIN_NUMBERS,
    SHIFTER,
    Circuit,
    Connection,
    End,
    Kind,
    pin_title,
)
from hanoi.wiring.routing import Drop
from hanoi.wiring.seating import pico_hole, shifter_hole

_INTRODUCTION = """\
# Connections

These are the holes in [the picture](breadboard.svg); this circuit has not been built. Lay the
breadboard with column 1 on the left and row j at the top. `a4` is row a, column 4. Holes a to e of
a column are joined inside the board, as are f to j, and each long rail marked + or −.

Any hole of the same rail will do. If a rail's coloured line has a gap in the middle, so has the
rail: bridge it with a wire. Unplug everything before you change a wire.
"""
_LEG_NAMES = {
    Kind.ELECTROLYTIC: {"1": "+ leg (the long one)", "2": "− leg (by the stripe)"},
    Kind.BUZZER: {"1": "+", "2": "−"},
    Kind.SERVO: {"GND": "brown lead", "5V": "red lead", "signal": "orange lead"},
}
_EITHER_WAY = {"1": "first lead", "2": "second lead"}


def steps(board: Breadboard) -> str:
    circuit = board.circuit
    wires = []
    for jumper in board.routing.jumpers:
        bridges = jumper.end == GROUND_RAIL
        start = str(jumper.start) if bridges else f"`{jumper.start}`, {_name(circuit, jumper.end)}"
        wires.append((jumper.colour.name.lower(), start, str(jumper.finish)))
    joints = []
    for route in board.routing.routes:
        ends = route.connection.ends
        drops = {drop.end: drop for drop in route.drops}
        places = [_place(circuit, end, drops[end]) for end in ends if end in drops]
        if route.connection.heavy:
            joints.append((route.connection.colour.name.lower(), "; ".join(places)))
        else:
            wires.append((route.connection.colour.name.lower(), *places))
    sections = [
        _INTRODUCTION,
        _table("Parts in the board", ("Part", "Holes", "Which way round"), _seated(board)),
        _table("Jumper wires", ("Colour", "From", "To"), wires),
        _table("Joins between the LEDs", ("Colour", "From", "To"), _joins(circuit)),
        _table("Power wires, in lever connectors", ("Colour", "Join all of these"), joints),
    ]
    if circuit.of_kind(Kind.CLOSED_BUTTON):
        sections.append(
            "A touch module can take a peg button's place: its output goes to the blue wire, its\n"
            "ground to the black one, and its supply to 3V3 (pin 36), never to 5 V.\n"
        )
    return "\n".join(section for section in sections if section)


def _seated(board: Breadboard) -> list[tuple[str, ...]]:
    circuit, rows = board.circuit, []
    if "Pico" in circuit.parts:
        holes = f"`{pico_hole(1)}` to `{pico_hole(20)}`, `{pico_hole(40)}` to `{pico_hole(21)}`"
        rows.append(("Pico", holes, "USB socket on the left"))
    if SHIFTER in circuit.parts:
        holes = "`{}` to `{}`, `{}` to `{}`".format(*map(shifter_hole, (1, 7, 14, 8)))
        rows.append((SHIFTER, holes, "notch on the left"))
    for part in circuit.of_kind(Kind.DIODE, Kind.CERAMIC, Kind.RESISTOR, Kind.BUTTON):
        first, second = board.seating.legs(part)
        name, holes, way = f"{part.name} {part.value}".strip(), f"`{first}`, `{second}`", "either"
        if part.kind is Kind.DIODE:
            way = f"band towards `{second}`"
        elif part.kind is Kind.RESISTOR:
            name += f" ({', '.join(RESISTOR_BANDS[part.value])})"
        elif part.kind is Kind.BUTTON:
            holes = ", ".join(f"`{row}{hole.column}`" for row in "ef" for hole in (first, second))
            way = "across the channel, with its legs pointing up and down"
        rows.append((name, holes, way))
    return rows


def _joins(circuit: Circuit) -> list[tuple[str, ...]]:
    names = {part.name for part in circuit.of_kind(Kind.LEDS)}

    def among_leds(connection: Connection) -> bool:
        return all(end.part in names for end in connection.ends)

    return [
        (join.colour.name.lower(), *(_place(circuit, end, None, join.heavy) for end in join.ends))
        for join in filter(among_leds, circuit.connections)
    ]


def _place(circuit: Circuit, end: End, drop: Drop | None, heavy: bool = True) -> str:
    if drop and drop.hole:
        return str(drop.hole) if drop.hole.in_rail else f"`{drop.hole}`, {_name(circuit, end)}"
    awg = circuit.parts[end.part].awg
    return _name(circuit, end) + (f" ({awg} AWG)" if awg and heavy and end.pin != "DIN" else "")


def _name(circuit: Circuit, end: End) -> str:
    part = circuit.parts[end.part]
    if end.part in PIN_NUMBERS:
        return f"{end.part} {pin_title(end)}"
    if part.kind is Kind.SHIFTER:
        return f"{SHIFTER} pin {end.pin}"
    if part.kind is Kind.EXTRA_PIN:
        return f"your board's {end.part}"
    if part.kind in (Kind.RESISTOR, Kind.BUTTON):
        return end.part
    return f"{end.part} {_LEG_NAMES.get(part.kind, _EITHER_WAY).get(end.pin, end.pin)}"


def _table(title: str, header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    return f"## {title}\n\n" + "\n".join(lines) + "\n" if rows else ""
