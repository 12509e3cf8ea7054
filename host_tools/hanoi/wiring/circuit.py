"""What a circuit is: parts, and one list of the connections between their pins.

The breadboard picture, the schematic, the table of wires and the parts list are all made from it.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    PICO = auto()
    PI = auto()
    EXTRA_PIN = auto()  # a GPIO that other boards have, and a Pico's header does not
    SHIFTER = auto()
    LEDS = auto()
    RESISTOR = auto()
    DIODE = auto()
    CERAMIC = auto()
    ELECTROLYTIC = auto()
    BUTTON = auto()
    CLOSED_BUTTON = auto()
    STOP_BUTTON = auto()
    KEY = auto()
    BUZZER = auto()
    CLOCK = auto()
    SERVO = auto()
    SWITCH = auto()
    FUSE = auto()
    SUPPLY = auto()


class Colour(Enum):
    """A wire's colour tells its job."""

    RED = ("#d92b2b", "power")
    BLACK = ("#26282c", "ground")
    GREEN = ("#1fa34a", "LED data")
    BLUE = ("#2374e1", "buttons")
    ORANGE = ("#f08414", "servo pulses")
    PURPLE = ("#9447c9", "other signals")
    YELLOW = ("#e2b800", "clock data")
    BROWN = ("#96602f", "3.3 V")

    def __init__(self, css: str, job: str) -> None:
        self.css = css
        self.job = job


class End(NamedTuple):
    part: str
    pin: str

    def __str__(self) -> str:
        return f"{self.part} {self.pin}"


class Part(NamedTuple):
    name: str
    kind: Kind
    value: str = ""
    use: str = ""
    awg: int | None = None  # the wire that takes power to it or from it


class Connection(NamedTuple):
    ends: tuple[End, ...]
    colour: Colour
    heavy: bool = False  # carries a supply's current, so never through the breadboard
    label: str = ""  # the name by which the schematic refers to it


# The breadboard's long strips of holes.
PLUS_RAIL, GROUND_RAIL = End("rail", "+"), End("rail", "−")
SHIFTER = "74AHCT125"
# Each of its gates has an input, an output, and a pin that enables it when grounded.
GATES = {1: ("2", "3", "1"), 2: ("5", "6", "4"), 3: ("9", "8", "10"), 4: ("12", "11", "13")}
SHIFTER_PLUS, SHIFTER_GROUND = End(SHIFTER, "14"), End(SHIFTER, "7")

PICO_PINS = [
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "GND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
]
# The Pico has several ground pins. Pin 28 is used because it is far from the power pins, so a
# ground wire that is put one hole off cannot short the supply.
PIN_NUMBERS = {
    "Pico": {name: index + 1 for index, name in enumerate(PICO_PINS)} | {"GND": 28},
    "Pi": {"GPIO18": 12, "GND": 6},
}


def pin_title(end: End) -> str:
    """A pin as a pin-out chart has it."""
    number = PIN_NUMBERS.get(end.part, {}).get(end.pin)
    return f"{end.pin} (pin {number})" if number else end.pin


def has_barrel_plug(supply: Part) -> bool:
    """Whether a supply is small enough to have a barrel plug. The plug's limit is 5 A, the same as
    that of 18 AWG wire. A larger supply has screw terminals.
    """
    return supply.awg is not None and supply.awg >= 18


@dataclass
class Circuit:
    parts: dict[str, Part] = field(default_factory=dict)
    connections: list[Connection] = field(default_factory=list)
    _by_part: dict[str, list[Connection]] = field(default_factory=dict)

    def add(self, part: Part) -> str:
        self.parts[part.name] = part
        return part.name

    def add_numbered(
        self, letter: str, kind: Kind, value: str, use: str, awg: int | None = None
    ) -> tuple[End, End]:
        """A part with two legs, named like R1. Where it matters, the first is the positive one."""
        number = 1 + sum(name.rstrip("0123456789") == letter for name in self.parts)
        name = self.add(Part(f"{letter}{number}", kind, value, use, awg))
        return End(name, "1"), End(name, "2")

    def join(self, colour: Colour, *ends: End, heavy: bool = False, label: str = "") -> None:
        connection = Connection(ends, colour, heavy, label)
        self.connections.append(connection)
        for name in {end.part for end in ends}:
            self._by_part.setdefault(name, []).append(connection)

    def of_kind(self, *kinds: Kind) -> list[Part]:
        return [part for part in self.parts.values() if part.kind in kinds]

    def connections_of(self, name: str) -> list[Connection]:
        return self._by_part.get(name, [])

    def ends_of(self, name: str) -> list[End]:
        joined = self.connections_of(name)
        return [end for connection in joined for end in connection.ends if end.part == name]

    def neighbours(self, end: End) -> list[End]:
        joined = (each.ends for each in self.connections_of(end.part) if end in each.ends)
        return [other for ends in joined for other in ends if other != end]

    def pad(self, end: End) -> End:
        """The electrical pad that an end belongs to. A strip carries power along its whole length,
        so its "5V", "5V out" and "5V at pixel 9" all count as the pad "5V".
        """
        is_leds = end.part in self.parts and self.parts[end.part].kind is Kind.LEDS
        return End(end.part, end.pin.split()[0]) if is_leds else end

    def nets(self) -> list[list[Connection]]:
        """The connections, in groups that are electrically one."""
        leaders: dict[End, End] = {}

        def leader(end: End) -> End:
            pad = self.pad(end)
            while leaders.get(pad, pad) != pad:
                pad = leaders[pad]
            return pad

        for first, *others in (connection.ends for connection in self.connections):
            for other in others:
                leaders[leader(other)] = leader(first)
        nets: dict[End, list[Connection]] = {}
        for connection in self.connections:
            nets.setdefault(leader(connection.ends[0]), []).append(connection)
        return list(nets.values())
