"""Writing an animated GIF one picture at a time. Pillow's own writer holds them all at once."""

import io
from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255  # the palette entry that lets the picture before show through
_KEEP_PICTURE = 1  # GIF's name for this is a disposal method
_TRAILER = b";"


def encode(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Each frame is an RGB picture and its duration in milliseconds."""
    file = io.BytesIO()
    before = None
    for picture, duration_ms in frames:
        if before is None:
            corner, patch = (0, 0), picture.quantize(_UNCHANGED)
            file.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
        else:
            corner, patch = _what_changed(before, picture)
        file.writelines(
            GifImagePlugin.getdata(
                patch,
                corner,
                duration=duration_ms,
                disposal=_KEEP_PICTURE,
                transparency=_UNCHANGED,
                include_color_table=True,
            )
        )
        before = picture
    file.write(_TRAILER)
    return file.getvalue()


def _what_changed(before: Image.Image, after: Image.Image) -> tuple[tuple[int, int], Image.Image]:
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    red, green, blue = difference.crop(box).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    patch = after.crop(box).quantize(_UNCHANGED)
    palette = patch.getpalette() or []
    patch.putpalette(palette + [0] * (3 * 256 - len(palette)))
    patch.paste(_UNCHANGED, mask=largest.point([255] + [0] * 255))
    return (box[0], box[1]), patch
