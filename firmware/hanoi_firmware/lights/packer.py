"""Turns the canvas into each wire's bytes: dimmed, held under the current limit, and reordered."""

import micropython
from micropython import const

from .layouts import UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section
    from .layouts import Layout

CHANNEL_MA = const(20)
DARK_LED_MA = const(1)


@micropython.viper
def _sum_bytes(data: ptr8, count: int) -> int:
    total = 0
    for index in range(count):
        total += data[index]
    return total


class Packer:
    def __init__(self, leds: "Section", layout: "Layout") -> None:
        order = leds["order"]
        self._maps = layout.wires
        self._stride = len(order)
        self._red, self._green, self._blue, self._white = (order.find(name) for name in "RGBW")
        self._full_scale = leds["brightness"] * 256 // 100
        spare_ma = max(leds["max_ma"] - layout.led_count * DARK_LED_MA, 0)
        # The most that all bytes together may add up to. No frame can exceed the second figure.
        self._budget = min(spare_ma * 255 // CHANNEL_MA, layout.led_count * 3 * 255)
        self.wires = [bytearray(len(wire) * self._stride) for wire in layout.wires]

    def pack(self, pixels: bytearray) -> None:
        scale = min(self._full_scale, self._budget * 256 // max(_sum_bytes(pixels, len(pixels)), 1))
        for index in range(len(self.wires)):
            leds = self._maps[index]
            self._pack_wire(self.wires[index], leds, len(leds), pixels, scale)

    @micropython.viper
    def _pack_wire(
        self, wire: ptr8, led_map: object, count: int, pixels: ptr8, scale: int
    ) -> object:
        sources = ptr16(led_map)
        stride = int(self._stride)
        red_at = int(self._red)
        green_at = int(self._green)
        blue_at = int(self._blue)
        white_at = int(self._white)
        unused = int(UNUSED)
        at = 0
        for led in range(count):
            source = sources[led]
            if source != unused:
                source *= 3
                red = pixels[source] * scale >> 8
                green = pixels[source + 1] * scale >> 8
                blue = pixels[source + 2] * scale >> 8
                if white_at >= 0:
                    white = red if red == green and green == blue else 0
                    wire[at + white_at] = white
                    red -= white
                    green -= white
                    blue -= white
                wire[at + red_at] = red
                wire[at + green_at] = green
                wire[at + blue_at] = blue
            at += stride
