"""A grid of pixels in linear light, with row 0 at the bottom.

Coordinates are in 256ths of a pixel. A box that covers part of a pixel lights it in proportion,
which is what makes motion smooth on a few pixels.

A pixel is one 32-bit word, 0x00RRGGBB, so that one multiplication scales red and blue together.
"""

import micropython
from micropython import const

from ..core.fractions import WHOLE

_RED_AND_BLUE = const(0xFF00FF)
_GREEN = const(0x00FF00)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.count = width * height
        self.pixels = bytearray(4 * self.count)
        self._backdrop = bytearray(4 * self.count)
        # The fraction, out of 256, to which an effect has dimmed the picture.
        self.dimmed = WHOLE
        self.drawn_by: object = None  # the display that drew last, since two may share a canvas

    def clear(self) -> None:
        _scale(self.pixels, self.count, 0)

    def keep_backdrop(self) -> None:
        """Save the picture as the backdrop: the pegs and resting disks, on which each frame is
        drawn."""
        copy_pixels(self._backdrop, self.pixels, self.count)

    def restore_backdrop(self) -> None:
        copy_pixels(self.pixels, self._backdrop, self.count)

    def dim(self, fraction: int) -> None:
        self.dimmed = fraction
        _scale(self.pixels, self.count, fraction)

    @micropython.viper
    def paint(self, left: int, bottom: int, right: int, top: int, rgb: int, opacity: int) -> object:
        """Blend a box over the canvas, clipped to its edges. `opacity` runs to 256."""
        pixels = ptr32(self.pixels)
        width = int(self.width)
        height = int(self.height)
        right = right if right < width << 8 else width << 8
        top = top if top < height << 8 else height << 8
        y = bottom if bottom > 0 else 0
        while y < top:
            row_end = (y | 255) + 1
            row_cover = ((row_end if row_end < top else top) - y) * opacity
            x = left if left > 0 else 0
            at = (y >> 8) * width + (x >> 8)
            while x < right:
                # Find the next run of pixels that the box covers equally: either one pixel at its
                # edge, or all those that it covers fully.
                run_end = (x | 255) + 1
                if run_end > right:
                    run_end = right
                cover = (run_end - x) * row_cover >> 16
                end = at + 1
                if run_end - x == 256:
                    run_end = right & -256
                    end = at + (run_end - x >> 8)
                red_and_blue = (rgb & _RED_AND_BLUE) * cover
                green = (rgb & _GREEN) * cover
                rest = 256 - cover
                while at < end:
                    old = pixels[at]
                    pixels[at] = (
                        (old & _RED_AND_BLUE) * rest + red_and_blue >> 8 & _RED_AND_BLUE
                    ) | ((old & _GREEN) * rest + green >> 8 & _GREEN)
                    at += 1
                x = run_end
            y = row_end


@micropython.viper
def copy_pixels(destination: object, source: object, count: int) -> object:
    to_words = ptr32(destination)
    from_words = ptr32(source)
    while count:
        count -= 1
        to_words[count] = from_words[count]


@micropython.viper
def _scale(buffer: object, count: int, fraction: int) -> object:
    pixels = ptr32(buffer)
    while count:
        count -= 1
        old = pixels[count]
        if old:
            pixels[count] = ((old & _RED_AND_BLUE) * fraction >> 8 & _RED_AND_BLUE) | (
                (old & _GREEN) * fraction >> 8 & _GREEN
            )
