"""A font five pixels tall. A letter is stored as one byte for each of its columns, in which bit 0
is the bottom row."""

from micropython import const

__start_up_only__ = True  # see drivers/unloader.py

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
