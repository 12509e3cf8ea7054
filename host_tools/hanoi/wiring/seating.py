"""The holes of a full-size breadboard, and which of them each part's legs go in.

The board lies with column 1 on the left and row j at the top. x is the column, and y is 0 in the
channel down the middle. On each side of that channel, the five holes of a column are joined.
"""

from typing import NamedTuple

from hanoi.drawing.svg import Point
from hanoi.wiring.circuit import (
    GATES,
    GROUND_RAIL,
    PICO_PINS,
    PIN_NUMBERS,
    PLUS_RAIL,
    SHIFTER,
    Circuit,
    End,
    Kind,
    Part,
)

TOP, BOTTOM = -1, 1  # the sides, as the sign of y
COLUMNS = range(1, 64)
RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]
EDGE_Y = 10.4
ROW_Y = {row: -5.5 + n for n, row in enumerate("jihgf")}
ROW_Y |= {row: 1.5 + n for n, row in enumerate("edcba")}
RAIL_Y = {"top +": -9, "top −": -8, "bottom +": 8, "bottom −": 9}
OUTER_ROW, INNER_ROW = {TOP: "j", BOTTOM: "a"}, {TOP: "f", BOTTOM: "e"}

# Each part has its own columns, so that adding one to a build moves no other.
BRIDGE_COLUMN = 21
_BUTTON_COLUMNS = (23, 27, 31)
_CERAMIC_COLUMN = 37
_SHIFTER_COLUMN = 39
_GATE_RESISTOR_ENDS = {3: (49, "g"), 1: (50, "c"), 2: (51, "d")}
_RESISTOR_COLUMNS = {
    Kind.BUZZER: [35],
    Kind.LEDS: [40],
    Kind.SERVO: [53, 55, 57],
    Kind.SWITCH: [59],
}


class Hole(NamedTuple):
    column: int
    row: str

    @property
    def point(self) -> Point:
        return self.column, RAIL_Y[self.row] if self.in_rail else ROW_Y[self.row]

    @property
    def in_rail(self) -> bool:
        return self.row in RAIL_Y

    @property
    def side(self) -> int:
        return TOP if self.point[1] < 0 else BOTTOM

    def __str__(self) -> str:
        return f"{self.row} rail at {self.column}" if self.in_rail else f"{self.row}{self.column}"


def rail_hole(rail: End, side: int, column: int) -> Hole:
    return Hole(column, f"{'top' if side == TOP else 'bottom'} {rail.pin}")


def pico_hole(number: int) -> Hole:
    """The hole for the Pico's pin of this number, when its USB socket is on the left."""
    return Hole(number, "c") if number <= 20 else Hole(len(PICO_PINS) + 1 - number, "h")


def shifter_hole(number: int) -> Hole:
    """The hole for the level shifter's pin of this number, when its notch is on the left."""
    offset, row = (number - 1, "e") if number <= 7 else (14 - number, "f")
    return Hole(_SHIFTER_COLUMN + offset, row)


class Seating:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self.holes: dict[End, Hole] = {}
        self.covered: set[int] = set()  # columns over which no wire should cross the board
        if "Pico" in circuit.parts:
            self.covered.update(range(1, 21))
            for end in circuit.ends_of("Pico"):
                self.holes[end] = pico_hole(PIN_NUMBERS["Pico"][end.pin])
        for end in circuit.ends_of(SHIFTER):
            self.holes[end] = shifter_hole(int(end.pin))
            self.covered.update(range(_SHIFTER_COLUMN, _SHIFTER_COLUMN + 7))
        for part in circuit.of_kind(Kind.DIODE):
            self._seat_diode(part)
        for part in circuit.of_kind(Kind.CERAMIC):
            rails = (rail_hole(rail, TOP, _CERAMIC_COLUMN) for rail in (PLUS_RAIL, GROUND_RAIL))
            self._seat(part, *rails)
        for part, column in zip(circuit.of_kind(Kind.BUTTON), _BUTTON_COLUMNS, strict=False):
            row = INNER_ROW[self.side_of_source(End(part.name, "1"))]
            self._seat(part, Hole(column, row), Hole(column + 2, row))
        for part in circuit.of_kind(Kind.RESISTOR):
            self._seat_resistor(part)

    def legs(self, part: Part) -> tuple[Hole, Hole]:
        return self.holes[End(part.name, "1")], self.holes[End(part.name, "2")]

    def side_of_source(self, end: End) -> int:
        """The side of the board from which a pin's signal comes."""
        seated = (
            self.holes[other] for other in self._circuit.neighbours(end) if other in self.holes
        )
        return next((hole.side for hole in seated), BOTTOM)

    def _seat(self, part: Part, first: Hole, second: Hole) -> None:
        self.holes |= {End(part.name, "1"): first, End(part.name, "2"): second}
        low, high = sorted((first.column, second.column))
        self.covered.update(range(low, high + 1))

    def _seat_diode(self, part: Part) -> None:
        """Place the diode between the column of one of the Pico's power pins and the + rail."""
        holes = []
        for leg in "12":
            [other] = self._circuit.neighbours(End(part.name, leg))
            in_rail = rail_hole(PLUS_RAIL, TOP, RAIL_COLUMNS[0])
            holes.append(in_rail if other == PLUS_RAIL else Hole(self.holes[other].column, "j"))
        self._seat(part, *holes)

    def _seat_resistor(self, part: Part) -> None:
        circuit = self._circuit
        sources = circuit.neighbours(End(part.name, "1"))
        load = circuit.neighbours(End(part.name, "2"))[0]
        if sources[0].part == SHIFTER:
            gate = next(gate for gate, pins in GATES.items() if pins[1] == sources[0].pin)
            column, row = _GATE_RESISTOR_ENDS[gate]
            self._seat(part, Hole(self.holes[sources[0]].column, row), Hole(column, row))
        # A voltage divider's lower resistor starts in the same column as its upper resistor.
        elif load == GROUND_RAIL:
            upper = self.holes[sources[-1]]
            row = "i" if upper.side == TOP else "b"
            self._seat(part, Hole(upper.column, row), Hole(upper.column + 4, row))
        else:
            columns = _RESISTOR_COLUMNS[circuit.parts[load.part].kind]
            column = next(column for column in columns if column not in self.covered)
            across = [Hole(column, "g"), Hole(column, "e")]
            if self.side_of_source(End(part.name, "1")) == BOTTOM:
                across.reverse()
            self._seat(part, *across)
