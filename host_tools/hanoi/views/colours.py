"""The LEDs' colours, as a screen must be told them."""

from hanoi import shim  # noqa: F401

# isort: split
from hanoi_firmware.lights.colours import disk_colour

Rgb = tuple[int, int, int]
TO_SCREEN = bytes(round(255 * (level / 255) ** (1 / 2.2)) for level in range(256))


def colour_of(disk: int) -> Rgb:
    """A little paler than the LED, since pure blue is hard to read on a dark ground."""
    red, green, blue = disk_colour(disk - 1).to_bytes(3).translate(TO_SCREEN)
    return max(red, 80), max(green, 100), max(blue, 80)
