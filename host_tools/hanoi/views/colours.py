"""The LEDs' colours, as a screen must be told them."""

from hanoi import shim  # noqa: F401

# isort: split
from hanoi_firmware.lights.colours import disk_colour

Rgb = tuple[int, int, int]
TO_SCREEN = bytes(round(255 * (level / 255) ** (1 / 2.2)) for level in range(256))


def colour_of(disk: int) -> Rgb:
    red, green, blue = disk_colour(disk - 1).to_bytes(3).translate(TO_SCREEN)
    return red, green, blue
