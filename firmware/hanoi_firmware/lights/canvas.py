"""A grid of RGB pixels in linear light, with row 0 at the bottom.

Coordinates are in 256ths of a pixel. A box that covers part of a pixel lights it in proportion,
which is what makes motion smooth on a few pixels.
"""

import micropython

from ..core.counts import copy_bytes
from ..core.fractions import WHOLE


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.pixels = bytearray(3 * width * height)
        self._backdrop = bytearray(len(self.pixels))
        self.dimmed = WHOLE  # what `dim` has left of the backdrop

    @micropython.viper
    def clear(self) -> object:
        pixels = ptr8(self.pixels)
        for at in range(int(len(self.pixels))):
            pixels[at] = 0

    def keep_backdrop(self) -> None:
        copy_bytes(self._backdrop, self.pixels, len(self.pixels))

    def restore_backdrop(self) -> None:
        copy_bytes(self.pixels, self._backdrop, len(self.pixels))

    def dim(self, fraction: int) -> None:
        self.dimmed = fraction
        self._scale(fraction)

    @micropython.viper
    def _scale(self, fraction: int) -> object:
        pixels = ptr8(self.pixels)
        for at in range(int(len(self.pixels))):
            pixels[at] = pixels[at] * fraction >> 8

    @micropython.viper
    def paint(self, left: int, bottom: int, right: int, top: int, rgb: int, opacity: int) -> object:
        """Blend a box over the canvas, clipped to its edges. `opacity` runs to 256."""
        pixels = ptr8(self.pixels)
        width = int(self.width)
        height = int(self.height)
        right = right if right < width << 8 else width << 8
        top = top if top < height << 8 else height << 8
        y = bottom if bottom > 0 else 0
        while y < top:
            row_end = (y | 255) + 1
            row_cover = ((row_end if row_end < top else top) - y) * opacity
            x = left if left > 0 else 0
            at = ((y >> 8) * width + (x >> 8)) * 3
            while x < right:
                pixel_end = (x | 255) + 1
                cover = ((pixel_end if pixel_end < right else right) - x) * row_cover >> 16
                shift = 16
                while shift >= 0:
                    old = pixels[at]
                    pixels[at] = old + (((rgb >> shift & 255) - old) * cover >> 8)
                    at += 1
                    shift -= 8
                x = pixel_end
            y = row_end
