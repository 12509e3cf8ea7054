"""Converting the LEDs' linear colours to the gamma-corrected colours that a screen needs."""

from hanoi import shim  # noqa: F401

# isort: split
from hanoi_firmware.lights.colours import PALETTES

Rgb = tuple[int, int, int]
TO_SCREEN = bytes(round(255 * (level / 255) ** (1 / 2.2)) for level in range(256))


def colour_of(disk: int) -> Rgb:
    """A disk's colour on screen, from the default palette, which repeats for larger disks. It is
    made a little paler, since pure blue is hard to read on black.
    """
    palette = PALETTES["rainbow"]
    red, green, blue = palette[(disk - 1) % len(palette)].to_bytes(3).translate(TO_SCREEN)
    return max(red, 80), max(green, 100), max(blue, 80)
