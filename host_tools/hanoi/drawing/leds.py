"""A board's pixels, for a terminal and for a GIF."""

from collections.abc import Iterable

from PIL import Image, ImageDraw
from rich.color import Color
from rich.style import Style
from rich.text import Text

from hanoi.drawing import gif
from hanoi.drawing.colours import TO_SCREEN

_GIF_SIZE = (704, 480)
_UNLIT = (22, 22, 28)


def as_image(pixels: bytes, width: int, height: int) -> Image.Image:
    """One image pixel for each LED, the right way up."""
    image = Image.frombytes("RGB", (width, height), pixels.translate(TO_SCREEN))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def as_text(leds: Image.Image, columns: int, rows: int) -> Text:
    """As large as fits. Each character is two squares, one above the other."""
    scale = max(min(2 * rows // leds.height, columns // leds.width), 1)
    width, height = leds.width * scale, min(leds.height * scale, 2 * max(rows, 1))
    if leds.width == 3:
        leds, width = _spread(leds), 7 * max(min(columns // 7, 5), 1)
    image = leds.resize((min(width, max(columns, 1)), height), Image.Resampling.BOX)
    image = image.crop((0, -(height % 2), image.width, height))
    data = image.tobytes()
    stride = 3 * image.width
    text = Text(no_wrap=True, end="")
    for top in range(0, len(data), 2 * stride):
        text.append("\n" if top else "")
        for at in range(top, top + stride, 3):
            upper, lower = data[at : at + 3], data[at + stride : at + stride + 3]
            text.append("▀", Style.from_color(Color.from_rgb(*upper), Color.from_rgb(*lower)))
    return text


def as_gif(frames: Iterable[tuple[Image.Image, int]]) -> bytes:
    """Each frame comes with its duration in milliseconds."""
    return gif.encode((_as_lamps(leds), duration_ms) for leds, duration_ms in frames)


def _spread(leds: Image.Image) -> Image.Image:
    """Three strips stand apart."""
    spread = Image.new("RGB", (7, leds.height))
    for peg in range(3):
        spread.paste(leds.crop((peg, 0, peg + 1, leds.height)), (2 * peg + 1, 0))
    return spread


def _as_lamps(leds: Image.Image) -> Image.Image:
    pitch = max(min(_GIF_SIZE[0] // (leds.width + 1), _GIF_SIZE[1] // (leds.height + 1)), 3)
    pitch_x = 140 if leds.width == 3 else pitch
    lamp_width = pitch_x // 2 if leds.width == 3 else pitch * 0.84
    picture = Image.new(
        "RGB", (leds.width * pitch_x + pitch, (leds.height + 1) * pitch), (8, 8, 12)
    )
    pen = ImageDraw.Draw(picture)
    data = leds.tobytes()
    for index in range(leds.width * leds.height):
        x = (index % leds.width + 0.5) * pitch_x + pitch / 2
        y = (index // leds.width + 1) * pitch
        box = x - lamp_width / 2, y - pitch * 0.42, x + lamp_width / 2, y + pitch * 0.42
        colour = tuple(map(max, data[3 * index : 3 * index + 3], _UNLIT))
        pen.rounded_rectangle([round(edge) for edge in box], pitch // 4, colour)
    return picture
