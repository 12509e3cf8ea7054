"""Colours, as 0xRRGGBB in linear light."""

from micropython import const

WHEEL = const(1536)
RED = const(0xFF0000)
GREEN = const(0x00FF00)
BLUE = const(0x0000FF)
WHITE = const(0xFFFFFF)
AMBER = const(0xFF6000)
PEG = const(0x0A0A0A)
SLAB = const(0x787878)  # stands for all the disks that are too large to show one by one


def hue(angle: int) -> int:
    """The pure colour at a point of the wheel, red at 0."""
    sector = angle % WHEEL >> 8
    rising = angle & 255
    colour = (255 - rising) << 16 | GREEN if sector & 1 else RED | rising << 8
    for _ in range(sector >> 1):
        colour = colour >> 8 | (colour & 255) << 16
    return colour


def disk_colour(disk: int) -> int:
    """Neighbours are a sixth of the wheel apart, and each lap is shifted so that none repeats."""
    return hue(disk * 256 + disk // 6 * 93 % 256)
