"""Reads a wiring picture as a builder would: by where its wires begin and end."""

import re
from collections import defaultdict
from itertools import pairwise
from xml.etree import ElementTree

PITCH = 20
ROWS = dict(zip("jihgfedcba", (-110, -90, -70, -50, -30, 30, 50, 70, 90, 110), strict=True))
RAILS = (-180, -160, 160, 180)


class Picture:
    def __init__(self, svg, on_breadboard):
        self.pins, self.wires, self._leaders = {}, [], {}
        self.text = []
        for element in ElementTree.fromstring(svg):
            role = element.get("class")
            if element.tag.endswith("text"):
                self.text.append(element.text)
            if role == "pin":
                self.pins[element[0].text] = float(element.get("cx")), float(element.get("cy"))
            elif role == "wire":
                numbers = [float(n) for n in re.findall(r"-?[\d.]+", element.get("d"))]
                self.wires.append(list(zip(numbers[::2], numbers[1::2], strict=True)))
                self._join(self.wires[-1][0], self.wires[-1][-1])
            elif role == "net":
                gap = PITCH / 2 if element.get("text-anchor") == "end" else -PITCH / 2
                self._join(element.text, (float(element.get("x")) + gap, float(element.get("y"))))
        self.legs_and_ends = [*self.pins.values(), *(w[n] for w in self.wires for n in (0, -1))]
        if on_breadboard:
            for point in filter(is_hole, self.legs_and_ends):
                x, y = point
                self._join(point, ("rail", y) if y in RAILS else ("column", x, y > 0))

    def net(self, thing):
        while thing in self._leaders:
            thing = self._leaders[thing]
        return thing

    def joined_pins(self):
        """The names of the pins, in groups that the picture joins."""
        groups = defaultdict(set)
        for name, point in self.pins.items():
            groups[self.net(point)].add(name)
        return list(groups.values())

    def wires_on_top_of_each_other(self):
        """Places where one wire runs along another of a different net, or over its end."""
        ends = {point: self.net(point) for point in self.legs_and_ends}
        corners = ends | {point: self.net(wire[0]) for wire in self.wires for point in wire}
        found = []
        lines = defaultdict(list)
        for wire in self.wires:
            for one, other in pairwise(wire):
                for axis in 0, 1:
                    if one[axis] == other[axis]:
                        low, high = sorted((one[1 - axis], other[1 - axis]))
                        lines[axis, one[axis]].append((low, high, self.net(wire[0])))
        for point, net in corners.items():
            if point in ends or abs(point[1]) < 300:  # among the LEDs, wires may touch in passing
                for axis in 0, 1:
                    for low, high, other in lines[axis, point[axis]]:
                        if other != net and low <= point[1 - axis] <= high:
                            found.append(point)
        return found

    def _join(self, one, other):
        if self.net(one) != self.net(other):
            self._leaders[self.net(one)] = self.net(other)


def is_hole(point):
    x, y = point
    column = x / PITCH
    if y in RAILS:
        return column in range(3, 62) and column % 6 != 2
    return y in ROWS.values() and column in range(1, 64)


def pico_pin_number(point):
    """With the USB socket on the left, pins count along the bottom row and back along the top."""
    x, y = point
    return {ROWS["c"]: x / PITCH, ROWS["h"]: 41 - x / PITCH}[y]
