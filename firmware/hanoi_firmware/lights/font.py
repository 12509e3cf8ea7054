"""Letters five pixels tall, and a few signs. A sprite is a byte for each column, bottom bit first."""

import micropython
from micropython import const

LETTER_ROWS = const(5)

# Each block names its letters, then draws them side by side.
_BLOCKS = (
    (
        "ABCDEFGHIJKLM",
        ".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...#",
        "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.##",
        "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.#",
        "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...#",
        "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...#",
    ),
    (
        "NOPQRSTUVWXYZ",
        "##. .#. ##. .#. ##. .## ### #.# #.# #...# #.# #.# ###",
        "#.# #.# #.# #.# #.# #.. .#. #.# #.# #...# #.# #.# ..#",
        "#.# #.# ##. #.# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
        "#.# #.# #.. ##. #.# ..# .#. #.# #.# ##.## #.# .#. #..",
        "#.# .#. #.. .## #.# ##. .#. ### .#. #...# #.# .#. ###",
    ),
    (
        "0123456789",
        "### .#. ### ### #.# ### ### ### ### ###",
        "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#",
        "#.# .#. ### .## ### ### ### ..# ### ###",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#",
        "### ### ### ### ..# ### ### ..# ### ###",
    ),
    (
        "!?.,:'-+/=<>",
        "# ##. . . . # ... ... ..# ... ..# #..",
        "# ..# . . # # ... .#. ..# ### .#. .#.",
        "# .#. . . . . ### ### .#. ... #.. ..#",
        ". ... . # # . ... .#. #.. ### .#. .#.",
        "# .#. # # . . ... ... #.. ... ..# #..",
    ),
)
LETTERS = "".join([block[0] for block in _BLOCKS])


def sprite(*rows: str) -> bytearray:
    """From rows of "#" and ".", top first. This allocates."""
    columns = bytearray(len(rows[0]))
    for row in rows:
        for x in range(len(columns)):
            columns[x] = columns[x] << 1 | (row[x] == "#")
    return columns


def letter(character: str) -> bytearray:
    """A character that is not in LETTERS is drawn as a question mark. This allocates."""
    for block in _BLOCKS:
        at = block[0].find(character)
        if at >= 0:
            return sprite(*[row.split()[at] for row in block[1:]])
    return letter("?")


@micropython.viper
def stamp(canvas: object, columns: ptr8, first: int, end: int, x: int, y: int, rgb: int) -> object:
    """Lighten the canvas with columns `first` to `end` of a sprite. x and y are whole pixels."""
    pixels = ptr8(canvas.pixels)  # pyright: ignore[reportAttributeAccessIssue]
    width = int(canvas.width)  # pyright: ignore[reportAttributeAccessIssue]
    height = int(canvas.height)  # pyright: ignore[reportAttributeAccessIssue]
    while first < end and x < width:
        bits = columns[first] if x >= 0 else 0
        row = y
        while bits != 0 and row < height:
            if bits & 1 and row >= 0:
                at = (row * width + x) * 3
                shift = 16
                while shift >= 0:
                    if pixels[at] < rgb >> shift & 255:
                        pixels[at] = rgb >> shift & 255
                    at += 1
                    shift -= 8
            bits >>= 1
            row += 1
        first += 1
        x += 1
