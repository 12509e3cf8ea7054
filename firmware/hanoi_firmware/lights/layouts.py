"""Which canvas pixel each LED shows. A layout is a function in LAYOUTS.

It returns the canvas width and, for each wire, the canvas pixel of each LED in turn.
"""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section

UNUSED = const(0xFFFF)


def _tower(leds: "Section", peg: int) -> list[int]:
    pixels = list(range(peg, 3 * leds["height"], 3))
    if "ABC"[peg] in leds["reversed"]:
        pixels.reverse()
    return [UNUSED] * leds["skip"][peg] + pixels


def _strips(leds: "Section") -> tuple[int, list[list[int]]]:
    return 3, [_tower(leds, peg) for peg in range(3)]


def _chain(leds: "Section") -> tuple[int, list[list[int]]]:
    return 3, [_tower(leds, 0) + _tower(leds, 1) + _tower(leds, 2)]


def _matrix(leds: "Section") -> tuple[int, list[list[int]]]:
    width = leds["width"]
    columns = list(range(width))
    rows = list(range(0, width * leds["height"], width))
    if leds["first_pixel"].startswith("top"):
        rows.reverse()
    if leds["first_pixel"].endswith("right"):
        columns.reverse()
    lines, along = (rows, columns) if leds["lines"] == "rows" else (columns, rows)
    wire = []
    for line in lines:
        wire += [line + step for step in along]
        if leds["serpentine"]:
            along.reverse()
    return width, [wire]


# Each layout's number of wires, and its function.
LAYOUTS = {"strips": (3, _strips), "chain": (1, _chain), "matrix": (1, _matrix)}


def wire_count(layout: str) -> int:
    return LAYOUTS[layout][0]


class Layout:
    def __init__(self, leds: "Section") -> None:
        self.width, wires = LAYOUTS[leds["layout"]][1](leds)
        self.height: int = leds["height"]
        self.wires = [array("H", wire) for wire in wires]
        self.led_count = sum(len(wire) for wire in wires)
