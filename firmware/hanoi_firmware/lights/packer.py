"""Turns the canvas into the bytes for each LED wire: scaled for brightness, in the LEDs' colour
order, and within the current limit.

A `level` is the byte that is sent for full red, green or blue. The current that a frame draws is
estimated from the sum of its bytes.
"""

from struct import pack_into

import micropython
from micropython import const

from .layouts import UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Any

    from ..defaults import Section

CHANNEL_MA = const(20)
DARK_LED_MA = const(1)


class Packer:
    def __init__(
        self, leds: "Section", maps: "list[array[int]]", memory: memoryview | None = None
    ) -> None:
        order = leds["order"]
        self.maps = maps  # for each wire, the canvas pixel of each of its LEDs
        led_count = sum([len(wire) for wire in maps])
        self._stride = len(order)
        self._red, self._green, self._blue, self._white = (order.find(name) for name in "RGBW")
        spare_ma = max(leds["max_ma"] - led_count * DARK_LED_MA, 0)
        self.budget: int = spare_ma * 255 // CHANNEL_MA  # the most that all bytes may add up to
        self.frame_bytes: int = led_count * self._stride
        # The wires lie in one buffer, large enough to serve `Overlay.dim_effect_to_fit` as a second canvas.
        self.memory = memory or memoryview(bytearray(4 * led_count))
        self._all_bytes = f"{self.frame_bytes}s"
        self.clear()
        self.wires: list[Any] = []
        rest = self.memory
        for wire in maps:
            size = len(wire) * self._stride
            self.wires.append(rest[:size])
            rest = rest[size:]

    def clear(self) -> None:
        """Zero the wires. `pack` never writes the bytes of the LEDs that are skipped."""
        pack_into(self._all_bytes, self.memory, 0, b"")

    def pack(self, pixels: bytearray, level: int) -> int:
        """Fill the wires, and return the sum of their bytes."""
        total = 0
        for index in range(len(self.wires)):
            leds = self.maps[index]
            total += self._pack_wire(self.wires[index], leds, len(leds), pixels, level + 1)
        return total

    def pack_within_limit(self, pixels: bytearray, level: int) -> None:
        """Fill the wires, dimming the whole frame as far as needed. This keeps within max_ma
        whatever has been drawn."""
        total = self.pack(pixels, level)
        while total > self.budget:
            level = level * self.budget // total
            total = self.pack(pixels, level)

    @micropython.viper
    def _pack_wire(
        self, wire: ptr8, led_map: object, count: int, canvas: object, scale: int
    ) -> int:
        sources = ptr16(led_map)
        pixels = ptr32(canvas)
        stride = int(self._stride)
        red_at = int(self._red)
        green_at = int(self._green)
        blue_at = int(self._blue)
        white_at = int(self._white)
        unused = int(UNUSED)
        total = at = last = red = green = blue = white = light = 0
        for led in range(count):
            source = sources[led]
            if source != unused:
                pixel = pixels[source]
                # Neighbouring pixels are often the same, and then the last result is used again.
                if pixel != last:
                    last = pixel
                    red = (pixel >> 16) * scale >> 8
                    green = (pixel >> 8 & 255) * scale >> 8
                    blue = (pixel & 255) * scale >> 8
                    white = 0
                    if white_at >= 0 and red == green and green == blue:
                        white = red
                        red = green = blue = 0
                    light = red + green + blue + white
                if white_at >= 0:
                    wire[at + white_at] = white
                wire[at + red_at] = red
                wire[at + green_at] = green
                wire[at + blue_at] = blue
                total += light
            at += stride
        return total
