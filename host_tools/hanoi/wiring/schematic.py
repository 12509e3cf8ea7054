"""Draws the schematic. Sources, such as the Pico and the supplies, are boxes on the left, and each
connection from a source is drawn as a row that runs to the right.

A row ends at a part that is drawn as a box, or at a label such as "5V". All wires that have the
same label are joined.
"""

from hanoi.drawing.svg import INK, WHITE, Point
from hanoi.wiring.canvas import FAINT, Canvas
from hanoi.wiring.circuit import GATES, SHIFTER, Circuit, Colour, End, Kind, Part, pin_title
from hanoi.wiring.symbols import LINE, SYMBOL_LENGTH, SYMBOLS, draw_gate

_ROW = 3.6
_SOURCE_RIGHT = 10.5
_STEP = 2.5  # the length of wire before each symbol
_LOAD_LEFT, _LOAD_RIGHT = 27.0, 40.0
_SOURCE_KINDS = (Kind.PICO, Kind.PI, Kind.SUPPLY, Kind.SHIFTER)
_OUTPUTS = {End(SHIFTER, pins[0]): End(SHIFTER, pins[1]) for pins in GATES.values()}
_PALE = "#f4f6f8"


def schematic(circuit: Circuit) -> str:
    return _Sheet(circuit).svg()


class _Sheet:
    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        self._canvas = Canvas()
        self._y = 0.0
        self._left = {end for connection in circuit.connections for end in connection.ends}
        self._labels: dict[End, str] = {}
        self._colours: dict[End, Colour] = {}
        for net in circuit.nets():
            label = next((connection.label for connection in net if connection.label), "")
            for end in (end for connection in net for end in connection.ends):
                self._labels[end], self._colours[end] = label, net[0].colour

    def svg(self) -> str:
        for kind in _SOURCE_KINDS:
            for part in self._circuit.of_kind(kind):
                self._source(part)
        for part in self._circuit.of_kind(*SYMBOLS):
            first = End(part.name, "1")
            # A part that is not drawn yet has both its legs on power labels, so no row has reached
            # it.
            if first in self._left:
                self._label((_SOURCE_RIGHT, self._y), first, leftwards=True)
                self._arrive(first, _SOURCE_RIGHT)
                self._y += _ROW
        notes = "Ends with the same name are joined. This circuit has not been built."
        self._canvas.text((0, self._y - 1), notes, colour=FAINT, anchor="start")
        return self._canvas.svg("Schematic")

    def _source(self, part: Part) -> None:
        """Draw a source as a box on the left. Its pins that have the same power label share a
        row.
        """
        rows: dict[str | End, list[End]] = {}
        names = {part.name}
        if part.kind is Kind.PICO:
            names |= {extra.name for extra in self._circuit.of_kind(Kind.EXTRA_PIN)}
        for end in (end for connection in self._circuit.connections for end in connection.ends):
            if end.part in names and end in self._left:
                rows.setdefault(self._labels[end] or end, []).append(end)
        top = self._y - 1
        self._y += 2.6 if part.value else 1.8
        pins = []
        for key in sorted(rows, key=lambda key: (isinstance(key, str), key == "GND")):
            pins.append((self._y, sorted(rows[key], key=lambda end: end.pin.zfill(2))))
            self._left -= set(rows[key])
            self._leave(rows[key][0], _SOURCE_RIGHT)
            self._y += 2 if isinstance(key, str) else _ROW
        canvas, middle = self._canvas, _SOURCE_RIGHT / 2
        canvas.rect((0, top), (_SOURCE_RIGHT, pins[-1][0] + 1), _PALE, 0.3, outline=INK)
        canvas.text(
            (middle, top + 1.1), "Raspberry Pi" if part.kind is Kind.PI else part.name, 1, bold=True
        )
        if part.value:
            canvas.text((middle, top + 2.3), f"{part.value}; {part.awg} AWG")
        for y, ends in pins:
            titles = ", ".join(pin_title(end) for end in ends)
            if ends[0].part != part.name:
                titles = f"{ends[0].part} (not on a Pico)"
            canvas.text((_SOURCE_RIGHT - 0.4, y), titles, 0.8, anchor="end")
            self._pins(ends, (_SOURCE_RIGHT, y))
        self._y = max(self._y, pins[-1][0] + 3.6)

    def _leave(self, end: End, x: float) -> None:
        """Draw all that follows a pin, from this row down."""
        if self._labels[end]:
            self._label((x, self._y), end)
            return
        others = [other for other in self._circuit.neighbours(end) if other in self._left]
        if len(others) == 1:
            self._arrive(others[0], x)
            return
        bus_x, top = x + 1.5, self._y
        self._wire(end, (x, top), (bus_x, top))
        for index, other in enumerate(others):
            if index:
                self._y += _ROW
                self._wire(end, (bus_x, top), (bus_x, self._y))
                self._canvas.circle((bus_x, top), 0.24, self._colours[end].css)
                top = self._y
            self._arrive(other, bus_x)

    def _arrive(self, end: End, x: float) -> None:
        part, y = self._circuit.parts[end.part], self._y
        if part.kind not in SYMBOLS and end not in _OUTPUTS:
            self._load(part, end, x)
            output = End(part.name, "DOUT")
            while output in self._left:
                output = self._pass_on(output)
            return
        left, right = x + _STEP, x + _STEP + SYMBOL_LENGTH
        self._wire(end, (x, y), (left, y))
        middle = self._canvas.moved((left + right) / 2, y)
        if end in _OUTPUTS:
            far = _OUTPUTS[end]
            draw_gate(middle, end.pin, far.pin)
        else:
            far = End(part.name, "2" if end.pin == "1" else "1")
            SYMBOLS[part.kind](middle, 1 if end.pin == "1" else -1)
            gauge = f", {part.awg} AWG" if part.kind is Kind.FUSE else ""
            middle.text((0, -1.6), f"{part.name} {part.value}".strip() + gauge, 0.8)
            if " at pixel " in part.use:
                middle.text((0, 0.9), part.use[part.use.index("at pixel") :], 0.65, FAINT)
        self._pins([end], (left, y))
        self._pins([far], (right, y))
        self._leave(far, right)

    def _load(self, part: Part, end: End, x: float) -> None:
        """Draw a powered part, such as a servo, as a box on the right. If it has a second input,
        that arrives on the next row, and the box is drawn then, tall enough for both.
        """
        canvas, y = self._canvas, self._y
        self._wire(end, (x, y), (_LOAD_LEFT, y))
        ends = self._circuit.ends_of(part.name)
        inputs = [other for other in ends if not self._labels[other] and other.pin != "DOUT"]
        self._left.discard(end)
        if any(other in self._left for other in inputs):
            return
        top = y - (len(inputs) - 1) * _ROW
        canvas.rect((_LOAD_LEFT, top - 1.3), (_LOAD_RIGHT, y + 1.3), _PALE, 0.3, outline=INK)
        middle = (_LOAD_LEFT + _LOAD_RIGHT) / 2 + 0.4, (top + y) / 2
        canvas.text((middle[0], middle[1] - 0.5 * bool(part.value)), part.name, 0.9, bold=True)
        if part.value:
            canvas.text((middle[0], y + 0.6), part.value, 0.8)
        for row, signal in enumerate(inputs):
            canvas.text((_LOAD_LEFT + 0.4, top + row * _ROW), signal.pin, 0.75, anchor="start")
            self._pins([signal], (_LOAD_LEFT, top + row * _ROW))
        for ground, rise in (False, -0.65), (True, 0.65):
            power = [e for e in ends if self._labels[e] and (self._labels[e] == "GND") == ground]
            at = _LOAD_RIGHT, middle[1] + rise
            canvas.text((at[0] - 0.4, at[1]), power[0].pin.split()[0], 0.75, anchor="end")
            self._label(at, power[0])
            self._pins(power, at)

    def _pass_on(self, output: End) -> End:
        """Draw the data wire from one strip or panel to the next, and draw that next piece. Returns
        that piece's own data output.
        """
        start, turn_x = (_LOAD_LEFT + 1.2, self._y + 1.3), _LOAD_LEFT - 1.5
        self._y += _ROW + 1
        turn_y = start[1] + 1
        self._wire(output, start, (start[0], turn_y), (turn_x, turn_y), (turn_x, self._y))
        self._canvas.text((start[0] + 0.4, start[1] + 0.7), "DOUT", 0.75, anchor="start")
        self._pins([output], start)
        [next_input] = self._circuit.neighbours(output)
        self._load(self._circuit.parts[next_input.part], next_input, turn_x)
        return End(next_input.part, "DOUT")

    def _label(self, at: Point, end: End, leftwards: bool = False) -> None:
        sign = -1 if leftwards else 1
        x, y = at[0] + 1.5 * sign, at[1]
        colour = self._colours[end].css
        self._wire(end, at, (x, y))
        self._canvas.circle((x, y), 0.24, WHITE, outline=colour)
        anchor = "end" if leftwards else "start"
        self._canvas.text((x + 0.5 * sign, y), self._labels[end], 0.8, colour, anchor, role="net")

    def _wire(self, end: End, *points: Point) -> None:
        self._canvas.line(points, self._colours[end].css, LINE, role="wire")

    def _pins(self, ends: list[End], at: Point) -> None:
        self._left -= set(ends)
        for end in ends:
            self._canvas.pin(end, at, INK, LINE)
