"""The picture of the real parts: a breadboard, with loose parts above and below it."""

from itertools import pairwise

from hanoi.config.electrics import Electrics
from hanoi.drawing.svg import Point, text_width
from hanoi.wiring.board_art import draw_breadboard, draw_plug, draw_seated
from hanoi.wiring.canvas import FAINT, Canvas
from hanoi.wiring.circuit import SHIFTER, Circuit, Colour
from hanoi.wiring.routing import Drop, Jumper, Route, Routing
from hanoi.wiring.rows import loose_groups
from hanoi.wiring.seating import BOTTOM, EDGE_Y, TOP, Seating

_LANE_PITCH = 0.85


class Breadboard:
    def __init__(self, electrics: Electrics, circuit: Circuit) -> None:
        self.circuit = circuit
        self.seating = Seating(circuit)
        self._groups = loose_groups(electrics, circuit, self.seating)
        self.routing = Routing(circuit, self.seating, self._groups)

    def svg(self) -> str:
        canvas = Canvas()
        draw_breadboard(canvas)
        for group in self._groups:
            for offset, art in group.arts:
                art(canvas.moved(group.x + offset, self._row_y(group.side), group.side))
        draw_seated(canvas, self.circuit, self.seating)
        for jumper in self.routing.jumpers:
            _draw_jumper(canvas, jumper)
        for route in self.routing.routes:
            self._draw_route(canvas, route)
        self._draw_key(canvas)
        return canvas.svg("The parts on a breadboard")

    def _lane_y(self, side: int, lane: float) -> float:
        return side * (EDGE_Y + 0.9 + lane * _LANE_PITCH)

    def _row_y(self, side: int) -> float:
        return self._lane_y(side, self.routing.lane_counts[side] + 0.3)

    def _course(self, drop: Drop, lane_y: float) -> list[Point]:
        """The points of a wire from its pin or hole to its lane, which is the horizontal track that
        it follows above or below the breadboard.
        """
        if drop.hole:
            start = [drop.hole.point]
        elif drop.end:
            group, row_y = self.routing.group_of[drop.end], self._row_y(drop.side)
            start = [(group.x + x, row_y + drop.side * y) for x, y in group.leads[drop.end]]
        else:
            start = [(drop.column, 0)]
        return [*start, (drop.column, lane_y)]

    def _draw_route(self, canvas: Canvas, route: Route) -> None:
        colour = route.connection.colour
        runs: list[tuple[list[Point], bool]] = []
        joints: list[Point] = []
        for side, lane in route.lanes.items():
            drops, y = route.on(side), self._lane_y(side, lane)
            courses = [self._course(drop, y) for drop in drops]
            # What goes into the breadboard is always a thin jumper wire.
            heavy = [route.connection.heavy and drop.is_loose for drop in drops]
            spans = [[one[-1], other[-1]] for one, other in pairwise(courses)]
            spans[0] = courses[0] + spans[0]
            spans[-1] = spans[-1] + courses[-1][::-1]
            runs += [
                (span, any(heavy[: n + 1]) and any(heavy[n + 1 :])) for n, span in enumerate(spans)
            ]
            runs += zip(courses[1:-1], heavy[1:-1], strict=True)
            joints += [course[-1] for course in courses[1:-1]]
        canvas.wire(colour, *runs)
        for joint in joints:
            canvas.circle(joint, 0.42, colour.css)
        for drop in route.drops:
            if drop.hole:
                draw_plug(canvas, drop.hole, colour)
            elif drop.end:
                canvas.pin(drop.end, self._course(drop, 0)[0], colour.css, 0.28)

    def _draw_key(self, canvas: Canvas) -> None:
        left, _, _, bottom = canvas.bounds()
        x, y = left, bottom + 2
        for colour in Colour:
            if any(connection.colour is colour for connection in self.circuit.connections):
                canvas.line([(x, y), (x + 1.6, y)], colour.css, 0.27)
                canvas.text((x + 2.1, y), colour.job, anchor="start")
                x += 3.6 + text_width(colour.job, 0.85)
        notes = [
            "A wire goes into the board only at its ends. The chip's notch is on the left."
            if SHIFTER in self.circuit.parts
            else "A wire goes into the board only at its ends.",
            "Pins and rails come in different orders: go by the names and signs printed on yours.",
        ]
        if any(len(route.on(side)) > 2 for route in self.routing.routes for side in (TOP, BOTTOM)):
            notes.append(
                "Wires join only at a dot: use a lever connector for each run of dots. "
                "Thick wires never go into the breadboard."
            )
        notes.append("Switch off before you change a wire. This circuit has not been built.")
        for number, note in enumerate(notes):
            canvas.text((left, y + 1.5 + 1.2 * number), note, colour=FAINT, anchor="start")


def _draw_jumper(canvas: Canvas, jumper: Jumper) -> None:
    start, finish = jumper.start.point, jumper.finish.point
    corner = [(start[0], finish[1])] if abs(start[0] - finish[0]) > 1 else []
    canvas.wire(jumper.colour, ([start, *corner, finish], False))
    for hole in jumper.start, jumper.finish:
        draw_plug(canvas, hole, jumper.colour)
