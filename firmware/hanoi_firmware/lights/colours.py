"""Colours, as 0xRRGGBB in linear light, and the palettes that colour the disks.

A palette runs from the smallest disk to the largest. White is in none of the named ones, because
the game uses white for its arrows and highlights.
"""

import micropython
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

RED = const(0xFF0000)
GREEN = const(0x00FF00)
BLUE = const(0x0000FF)
WHITE = const(0xFFFFFF)
AMBER = const(0xFF6000)
GOLD = const(0xFFA010)
PEG = const(0x080808)

OWN_PALETTE = "own"  # the colours that the config lists
PALETTES = {
    # This green is bluish and this orange reddish, so that people with red-green colour blindness
    # can tell them apart.
    "rainbow": (0xFF0010, 0xFF5000, 0xFFF400, 0x00FF50, 0x0080FF, 0x0000FF, 0xB40CFF, 0xFF2070),
    "primary": (0xFF0000, 0xFFFF00, 0x00FF00, 0x00FFFF, 0x0000FF, 0xFF00FF),
    "sunset": (0xFFE030, 0xFF7000, 0xFF1400, 0xFF0050, 0x9000FF, 0x1400FF),
    "ocean": (0xB0FF30, 0x00FF30, 0x00FFD0, 0x0060FF, 0x0000FF, 0x7000FF),
    "candy": (0xFF3070, 0xFF9030, 0x70FF40, 0x30D0FF, 0x7040FF, 0xFF30FF),
}


def own_colours(texts: "Iterable[str]") -> list[int]:
    """Convert colours written for a screen, like "#ff8000", to LED values. Screen values are not in
    proportion to light, and squaring them roughly corrects that."""
    colours = []
    for text in texts:
        red, green, blue = (int(text[at : at + 2], 16) ** 2 // 255 for at in (1, 3, 5))
        colours.append(red << 16 | green << 8 | blue)
    return colours


def light_of(rgb: int) -> int:
    """What a pixel of this colour adds to the current, in 255ths of a full channel."""
    return (rgb >> 16) + (rgb >> 8 & 255) + (rgb & 255)


@micropython.viper
def blend(start: int, end: int, fraction: int) -> int:
    rest = 256 - fraction
    red_and_blue = (start & 0xFF00FF) * rest + (end & 0xFF00FF) * fraction >> 8 & 0xFF00FF
    return red_and_blue | (start & 0xFF00) * rest + (end & 0xFF00) * fraction >> 8 & 0xFF00
