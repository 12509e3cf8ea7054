"""A board's pixels, as an image and as coloured text for a terminal."""

from PIL import Image
from rich.color import Color
from rich.style import Style
from rich.text import Text

from hanoi.drawing.colours import TO_SCREEN


def as_image(pixels: bytes, width: int, height: int) -> Image.Image:
    """One image pixel for each LED, the right way up."""
    image = Image.frombytes("RGB", (width, height), pixels.translate(TO_SCREEN))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def as_text(leds: Image.Image, columns: int, rows: int) -> Text:
    """Draw the LEDs as large as fits in so many columns and rows of a terminal. Each character
    shows two pixels, one above the other.
    """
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


def _spread(leds: Image.Image) -> Image.Image:
    """Put a dark column on each side of each strip, so that the three look like separate towers."""
    spread = Image.new("RGB", (7, leds.height))
    for peg in range(3):
        spread.paste(leds.crop((peg, 0, peg + 1, leds.height)), (2 * peg + 1, 0))
    return spread
