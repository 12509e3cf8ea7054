"""Which canvas pixel each LED shows. A layout is a function in LAYOUTS.

Each such function returns the canvas width and, for each wire, the canvas pixel of each LED in
turn.
"""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section

__start_up_only__ = True  # see drivers/unloader.py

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


def _panel(leds: "Section", tile_x: int, tile_y: int, turned: bool) -> list[int]:
    """The canvas pixels of one panel of a matrix, in wiring order. `tile_x` and `tile_y` count
    panels from the top left. A `turned` panel is mounted upside down."""
    width = leds["width"]
    panel_width, panel_height = width // leds["tiles"][0], leds["height"] // leds["tiles"][1]
    left, top = tile_x * panel_width, leds["height"] - tile_y * panel_height
    columns = list(range(left, left + panel_width))
    rows = list(range((top - panel_height) * width, top * width, width))
    if leds["first_pixel"].startswith("top") != turned:
        rows.reverse()
    if leds["first_pixel"].endswith("right") != turned:
        columns.reverse()
    lines, along = (rows, columns) if leds["lines"] == "rows" else (columns, rows)
    pixels = []
    for line in lines:
        pixels += [line + step for step in along]
        if leds["serpentine"]:
            along.reverse()
    return pixels


def _matrix(leds: "Section") -> tuple[int, list[list[int]]]:
    across, down = leds["tiles"]
    wire = [UNUSED] * leds["skip"][0]
    for panel in range(across * down):
        tile_y, tile_x = divmod(panel, across)
        if leds["tiles_serpentine"] and tile_y & 1:
            tile_x = across - 1 - tile_x
        wire += _panel(leds, tile_x, tile_y, panel + 1 in leds["tiles_turned"])
    return leds["width"], [wire]


# Each layout's number of wires, and its function.
LAYOUTS = {"strips": (3, _strips), "chain": (1, _chain), "matrix": (1, _matrix)}


def wire_count(layout: str) -> int:
    return LAYOUTS[layout][0]


class Layout:
    def __init__(self, leds: "Section") -> None:
        self.width, wires = LAYOUTS[leds["layout"]][1](leds)
        self.height: int = leds["height"]
        self.wires = [array("H", wire) for wire in wires]
