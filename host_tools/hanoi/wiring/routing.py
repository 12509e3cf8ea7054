"""Finds a place on the breadboard, and a tidy course, for every connection.

A lane is a horizontal track above or below the breadboard. A wire runs vertically from its hole or
pin to a lane, along the lane, and vertically again to its other end. Each vertical stretch is
called a drop. Drops of different wires never share a column, so any order of the lanes is correct,
and the order with the fewest crossings is chosen.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi.wiring.circuit import GROUND_RAIL, PLUS_RAIL, Circuit, Colour, Connection, End
from hanoi.wiring.rows import Group
from hanoi.wiring.seating import (
    BOTTOM,
    BRIDGE_COLUMN,
    COLUMNS,
    INNER_ROW,
    OUTER_ROW,
    RAIL_COLUMNS,
    TOP,
    Hole,
    Seating,
    rail_hole,
)

_RAILS = (PLUS_RAIL, GROUND_RAIL)
_REACH = 150  # columns to either side in which a group of parts may be put


class Drop(NamedTuple):
    column: int
    side: int
    end: End | None = None  # none where the wire crosses to the board's other side
    hole: Hole | None = None  # None for a part that lies beside the breadboard

    @property
    def is_loose(self) -> bool:
        return self.end is not None and self.hole is None


class Jumper(NamedTuple):
    """A short wire that stays on the board."""

    colour: Colour
    end: End
    start: Hole
    finish: Hole


@dataclass
class Route:
    connection: Connection
    drops: list[Drop] = field(default_factory=list)
    lanes: dict[int, int] = field(default_factory=dict)  # by side; 0 is nearest the board

    def on(self, side: int) -> list[Drop]:
        return sorted((drop for drop in self.drops if drop.side == side), key=lambda d: d.column)


class Routing:
    def __init__(self, circuit: Circuit, seating: Seating, groups: list[Group]) -> None:
        self._seating = seating
        self.group_of = {end: group for group in groups for end in group.leads}
        self.jumpers: list[Jumper] = []
        self.routes: list[Route] = []
        # The columns, on each side, in which a rail's hole is used or has a wire over it.
        self._rails_used = {(h.side, h.column) for h in seating.holes.values() if h.in_rail}
        # A part with its legs in a rail has its body over the column to their left.
        self._rails_used |= {(side, column - 1) for side, column in self._rails_used}
        to_rails = []
        for connection in circuit.connections:
            loose = any(end in self.group_of for end in connection.ends)
            if not loose and any(end in _RAILS for end in connection.ends):
                to_rails.append(connection)
            else:
                self._start_route(connection)
        self._add_jumpers(to_rails)
        for index, group in enumerate(groups):
            self._place(group, groups[:index])
        for route in self.routes:
            self._cross_the_board(route)
        for route in sorted(self.routes, key=lambda route: not self._can_drop_straight(route)):
            self._drop_to_rail(route)
        self._bridge_the_grounds()
        self.lane_counts = {side: _give_lanes(self.routes, side) for side in (TOP, BOTTOM)}

    def _start_route(self, connection: Connection) -> None:
        """Start a route for a connection, with a drop for each breadboard column that it joins. If
        all its legs are in one column, the breadboard already joins them, so no route is made.
        """
        holes = self._seating.holes
        seated = {
            (holes[e].column, holes[e].side): e for e in reversed(connection.ends) if e in holes
        }
        loose = [self.group_of[end].side for end in connection.ends if end in self.group_of]
        if not loose and len(seated) < 2:
            return
        route = Route(connection)
        for (column, side), end in reversed(seated.items()):
            hole = Hole(column, OUTER_ROW[side])
            other_half_is_empty = end.part.startswith("R") and not any(
                (other.column, other.side) == (column, -side) for other in holes.values()
            )
            if loose and side not in loose and other_half_is_empty:
                hole, side = Hole(column, INNER_ROW[side]), -side
            route.drops.append(Drop(column, side, end, hole))
            self._rails_used.add((side, column))
        self.routes.append(route)

    def _add_jumpers(self, connections: list[Connection]) -> None:
        wanted = [
            (connection.colour, end, self._seating.holes[end], rail)
            for connection in connections
            for end, rail in [connection.ends]
            if not self._seating.holes[end].in_rail
        ]
        self._rails_used |= {(side, BRIDGE_COLUMN) for side in (TOP, BOTTOM)}
        # A jumper whose own column has a rail hole can run straight, so these choose their holes
        # first.
        for colour, end, leg, rail in sorted(wanted, key=lambda w: w[2].column not in RAIL_COLUMNS):
            finish = self._take_rail_hole(rail, leg.side, leg.column + 0.1, set())
            self.jumpers.append(Jumper(colour, end, Hole(leg.column, OUTER_ROW[leg.side]), finish))

    def _place(self, group: Group, placed: list[Group]) -> None:
        ends = [
            (route, end)
            for route in self.routes
            for end in route.connection.ends
            if self.group_of.get(end) is group
        ]
        owners = {drop.column: route for route in self.routes for drop in route.on(group.side)}

        def cost(x: int) -> float:
            group.x = x
            blocked = any(owners.get(group.column(end), route) is not route for route, end in ends)
            if blocked or any(group.overlaps(other) for other in placed):
                return float("inf")
            total = 15 * (max(-2 - x - group.left, 0) + max(x + group.right - COLUMNS[-1] - 2, 0))
            for route, end in ends:
                column = group.column(end)
                total += sum(abs(drop.column - column) for drop in route.drops) / len(ends) * 3
                if len(route.connection.ends) == 2 and route.connection.ends[1] in _RAILS:
                    total += 12 * (not self._rail_is_free(group.side, column))
            return total

        reach = _REACH + round(sum(other.right for other in placed))
        group.x = min(range(-reach, reach), key=cost)
        for route, end in ends:
            route.drops.append(Drop(group.column(end), group.side, end))

    def _cross_the_board(self, route: Route) -> None:
        if not (route.on(TOP) and route.on(BOTTOM)):
            return
        taken = self._seating.covered | {column for _, column in self._rails_used}
        taken |= self._columns_of_others(route, TOP) | self._columns_of_others(route, BOTTOM)
        free = [column for column in range(BRIDGE_COLUMN, 2 * _REACH) if column not in taken]
        target = route.drops[-1].column
        column = min(
            free,
            key=lambda x: (sum(abs(drop.column - x) for drop in route.drops), abs(target - x)),
        )
        route.drops += [Drop(column, TOP), Drop(column, BOTTOM)]
        self._rails_used |= {(TOP, column), (BOTTOM, column)}

    def _can_drop_straight(self, route: Route) -> bool:
        return any(self._rail_is_free(drop.side, drop.column) for drop in route.drops)

    def _drop_to_rail(self, route: Route) -> None:
        for rail in _RAILS:
            if rail in route.connection.ends:
                side, near = route.drops[0].side, route.drops[0].column
                hole = self._take_rail_hole(rail, side, near, self._columns_of_others(route, side))
                route.drops.append(Drop(hole.column, side, rail, hole))

    def _bridge_the_grounds(self) -> None:
        holes = [jumper.finish for jumper in self.jumpers]
        holes += [drop.hole for route in self.routes for drop in route.drops if drop.hole]
        if any(hole.in_rail and hole.side == BOTTOM for hole in holes):
            ends = (rail_hole(GROUND_RAIL, side, BRIDGE_COLUMN) for side in (TOP, BOTTOM))
            self.jumpers.insert(0, Jumper(Colour.BLACK, GROUND_RAIL, *ends))

    def _columns_of_others(self, route: Route, side: int) -> set[int]:
        others = (other for other in self.routes if other is not route)
        return {drop.column for other in others for drop in other.drops if drop.side == side}

    def _rail_is_free(self, side: int, column: int) -> bool:
        return column in RAIL_COLUMNS and (side, column) not in self._rails_used

    def _take_rail_hole(self, rail: End, side: int, near: float, avoid: set[int]) -> Hole:
        free = [x for x in RAIL_COLUMNS if self._rail_is_free(side, x)]
        column = min(free, key=lambda x: (x in avoid, abs(x - near)))
        self._rails_used.add((side, column))
        return rail_hole(rail, side, column)


def _give_lanes(routes: list[Route], side: int) -> int:
    """Give each route a lane on this side of the breadboard, and return how many lanes are used."""
    runs = [(route, drops) for route in routes if (drops := route.on(side))]
    for route, _ in runs:
        route.lanes[side] = 0
    runs = [run for run in runs if run[1][0].column != run[1][-1].column]
    order: list[tuple[Route, list[Drop]]] = []
    # Each wire is inserted where it crosses the fewest others. A second pass places each wire
    # again, now that all the others are there.
    for run in runs + runs:
        order = [other for other in order if other is not run]
        inside = [_crossings(other[1], run[1]) for other in order]
        outside = [_crossings(run[1], other[1]) for other in order]
        place = min(range(len(order) + 1), key=lambda n: sum(inside[:n]) + sum(outside[n:]))
        order.insert(place, run)
    for index, (route, drops) in enumerate(order):
        for nearer, its in order[:index]:
            if drops[0].column <= its[-1].column and its[0].column <= drops[-1].column:
                route.lanes[side] = max(route.lanes[side], nearer.lanes[side] + 1)
    return max((route.lanes[side] + 1 for route, _ in order), default=0)


def _crossings(near: list[Drop], far: list[Drop]) -> int:
    def within(drop: Drop, run: list[Drop]) -> bool:
        return run[0].column <= drop.column <= run[-1].column

    outwards = sum(drop.is_loose and within(drop, far) for drop in near)
    return outwards + sum(not drop.is_loose and within(drop, near) for drop in far)
