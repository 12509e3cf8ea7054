"""Where each LED is in the picture, and what its bytes mean, as docs/config.md describes it.

The firmware maps each LED on a wire to its place in the picture. This module independently maps the
other way, from a place to its LED.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

Rgb = tuple[int, int, int]
Place = tuple[int, int]  # x from the left, y from the bottom
Picture = dict[Place, Rgb]
BLACK = (0, 0, 0)

_FULL_CHANNEL_MA = 20
_DARK_LED_MA = 1


class Wiring:
    def __init__(self, leds: Mapping[str, Any]) -> None:
        """`leds` is the [leds] section as the board holds it, with every key filled in."""
        self._leds = leds
        self.order: str = leds["order"]
        self.height: int = leds["height"]
        self.width: int = leds["width"] if leds["layout"] == "matrix" else 3
        if leds["layout"] == "matrix":
            self.lengths = [leds["skip"][0] + self.width * self.height]
        else:
            towers = [skipped + self.height for skipped in leds["skip"]]
            self.lengths = towers if leds["layout"] == "strips" else [sum(towers)]
        locate = self._on_matrix if leds["layout"] == "matrix" else self._on_tower
        self._addresses = {
            (x, y): locate(x, y) for y in range(self.height) for x in range(self.width)
        }

    def split(self, data: bytes) -> list[bytes]:
        """Cut the bytes of all the wires, sent one after another, into one piece for each wire."""
        ends = list(accumulate(leds * len(self.order) for leds in self.lengths))
        return [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def colours(self, wires: Sequence[bytes]) -> list[list[Rgb]]:
        """Each wire's LEDs in turn. A white channel counts as red, green and blue alike."""
        return [self._colours_on(wire) for wire in wires]

    def picture(self, wires: Sequence[bytes]) -> Picture:
        colours = self.colours(wires)
        return {place: colours[wire][led] for place, (wire, led) in self._addresses.items()}

    def lit_but_unused(self, wires: Sequence[bytes]) -> list[tuple[int, int]]:
        """The wire and the position on it, both from 0, of each skipped LED that is not dark."""
        used = set(self._addresses.values())
        return [
            (wire, led)
            for wire, colours in enumerate(self.colours(wires))
            for led, colour in enumerate(colours)
            if colour != BLACK and (wire, led) not in used
        ]

    def milliamps(self, wires: Sequence[bytes]) -> float:
        leds = sum(map(len, wires)) // len(self.order)
        return leds * _DARK_LED_MA + sum(map(sum, wires)) * _FULL_CHANNEL_MA / 255

    def spare_light(self) -> float:
        """The largest sum of all a frame's bytes that keeps within max_ma."""
        spare_ma = self._leds["max_ma"] - sum(self.lengths) * _DARK_LED_MA
        return max(spare_ma, 0) * 255 / _FULL_CHANNEL_MA

    def _colours_on(self, wire: bytes) -> list[Rgb]:
        channels = {name: wire[at :: len(self.order)] for at, name in enumerate(self.order)}
        white = channels.get("W", bytes(len(channels["R"])))
        return [
            (red + white, green + white, blue + white)
            for red, green, blue, white in zip(
                channels["R"], channels["G"], channels["B"], white, strict=True
            )
        ]

    def _on_tower(self, x: int, y: int) -> tuple[int, int]:
        skip = self._leds["skip"]
        along = self.height - 1 - y if "ABC"[x] in self._leds["reversed"] else y
        if self._leds["layout"] == "strips":
            return x, skip[x] + along
        return 0, sum(skip[: x + 1]) + x * self.height + along

    def _on_matrix(self, x: int, y: int) -> tuple[int, int]:
        leds = self._leds
        across, down = leds["tiles"]
        width, height = self.width // across, self.height // down
        tile_column, from_left = divmod(x, width)
        tile_row, from_top = divmod(self.height - 1 - y, height)
        if leds["tiles_serpentine"] and tile_row % 2:
            panels_before = (tile_row + 1) * across - 1 - tile_column
        else:
            panels_before = tile_row * across + tile_column
        if panels_before + 1 in leds["tiles_turned"]:
            from_left, from_top = width - 1 - from_left, height - 1 - from_top
        vertical, horizontal = leds["first_pixel"].split("-")
        column = from_left if horizontal == "left" else width - 1 - from_left
        row = from_top if vertical == "top" else height - 1 - from_top
        if leds["lines"] == "rows":
            line, along, length = row, column, width
        else:
            line, along, length = column, row, height
        if leds["serpentine"] and line % 2:
            along = length - 1 - along
        return 0, leds["skip"][0] + panels_before * width * height + line * length + along
