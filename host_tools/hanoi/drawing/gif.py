"""An animated GIF of a board's LEDs, each drawn as a lamp with rounded corners.

Pillow's own GIF writer holds every frame in memory, so this module writes frames one at a time. For
speed, each frame is compared with the last and given its palette while it still has one pixel for
each LED. Only the part that changed is then enlarged.
"""

import io
from collections.abc import Iterable
from itertools import product

from PIL import GifImagePlugin, Image, ImageChops, ImageDraw

_LARGEST_SIZE = (704, 480)
_STRIP_PITCH = 140  # three strips stand this many pixels apart
_UNLIT_RGB = (22, 22, 28)
_BACKGROUND_RGB = (8, 8, 12)
# The indexes of the last two colours of each palette. _UNCHANGED is transparent, so the previous
# frame shows through it.
_BACKGROUND, _UNCHANGED = 254, 255
_KEEP_FRAME = 1  # The GIF "disposal method" that leaves a frame in place under the next frame.
_TRAILER = b";"

Corner = tuple[int, int]


def encode(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Each frame is an RGB picture with a pixel for each LED, and its duration in milliseconds."""
    file = io.BytesIO()
    lamps = before = None
    for leds, duration_ms in frames:
        after = ImageChops.lighter(leds, Image.new("RGB", leds.size, _UNLIT_RGB))
        if lamps is None or before is None:
            lamps = _Lamps(*leds.size)
            corner, patch = (0, 0), lamps.draw_all(after)
            file.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
        else:
            corner, patch = lamps.draw_changes(before, after)
        file.writelines(
            GifImagePlugin.getdata(
                patch,
                corner,
                duration=duration_ms,
                disposal=_KEEP_FRAME,
                transparency=_UNCHANGED,
                include_color_table=True,
            )
        )
        before = after
    file.write(_TRAILER)
    return file.getvalue()


class _Lamps:
    """Enlarges each LED to a cell that holds a lamp and the gap round it."""

    def __init__(self, columns: int, rows: int) -> None:
        pitch = max(min(_LARGEST_SIZE[0] // (columns + 1), _LARGEST_SIZE[1] // (rows + 1)), 3)
        self._cell_width, self._cell_height = _STRIP_PITCH if columns == 3 else pitch, pitch
        self._margin = pitch // 2
        gap_y = max(round(pitch * 0.08), 1)
        gap_x = _STRIP_PITCH // 4 if columns == 3 else gap_y
        self._gaps = Image.new("1", (columns * self._cell_width, rows * pitch), 1)
        pen = ImageDraw.Draw(self._gaps)
        for x, y in product(
            range(0, self._gaps.width, self._cell_width), range(0, rows * pitch, pitch)
        ):
            right, bottom = x + self._cell_width - gap_x, y + pitch - gap_y
            pen.rounded_rectangle((x + gap_x, y + gap_y, right, bottom), pitch // 4, 0)

    def draw_all(self, leds: Image.Image) -> Image.Image:
        lamps = self._enlarge(_with_palette(leds), (0, 0), _BACKGROUND)
        margin = self._margin
        picture = Image.new("P", (lamps.width + 2 * margin, lamps.height + 2 * margin), _BACKGROUND)
        picture.putpalette(lamps.getpalette() or [])
        picture.paste(lamps, (margin, margin))
        return picture

    def draw_changes(self, before: Image.Image, after: Image.Image) -> tuple[Corner, Image.Image]:
        """A patch to lay over the frame before, and where its top left corner goes."""
        difference = ImageChops.difference(before, after)
        box = difference.getbbox() or (0, 0, 1, 1)
        red, green, blue = difference.crop(box).split()
        largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
        leds = _with_palette(after.crop(box))
        leds.paste(_UNCHANGED, mask=largest.point(b"\xff".ljust(256, b"\0")))
        x, y = box[0] * self._cell_width, box[1] * self._cell_height
        return (x + self._margin, y + self._margin), self._enlarge(leds, (x, y), _UNCHANGED)

    def _enlarge(self, leds: Image.Image, corner: Corner, gap_colour: int) -> Image.Image:
        (x, y), width, height = (
            corner,
            leds.width * self._cell_width,
            leds.height * self._cell_height,
        )
        lamps = leds.resize((width, height), Image.Resampling.NEAREST)
        lamps.paste(gap_colour, mask=self._gaps.crop((x, y, x + width, y + height)))
        return lamps


def _with_palette(leds: Image.Image) -> Image.Image:
    indexed = leds.quantize(_BACKGROUND)
    colours = bytes(indexed.getpalette() or []).ljust(3 * _BACKGROUND, b"\0")
    indexed.putpalette(colours + bytes(_BACKGROUND_RGB) * 2)
    return indexed
