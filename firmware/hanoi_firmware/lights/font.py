"""Letters five pixels tall, and a few signs. Each is a byte for each column, bottom bit first."""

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


def letters_in(text: str) -> dict[str, bytearray]:
    """The columns of each of LETTERS that is in the text. This allocates."""
    found = {}
    for block in _BLOCKS:
        rows = [row.split() for row in block[1:]]
        for at, character in enumerate(block[0]):
            if character in text:
                found[character] = columns = bytearray(len(rows[0][at]))
                for row in rows:
                    for x in range(len(columns)):
                        columns[x] = columns[x] << 1 | (row[at][x] == "#")
    return found


@micropython.viper
def stamp(canvas: object, columns: ptr8, first: int, end: int, x: int, y: int, rgb: int) -> object:
    """Light the canvas with columns `first` to `end` of a sprite. x and y are whole pixels."""
    pixels = ptr32(canvas.pixels)  # pyright: ignore[reportAttributeAccessIssue]
    width = int(canvas.width)  # pyright: ignore[reportAttributeAccessIssue]
    height = int(canvas.height)  # pyright: ignore[reportAttributeAccessIssue]
    while first < end and x < width:
        bits = columns[first] if x >= 0 else 0
        row = y
        while bits != 0 and row < height:
            if bits & 1 and row >= 0:
                pixels[row * width + x] = rgb
            bits >>= 1
            row += 1
        first += 1
        x += 1
