"""The accented letters of western European languages, and their other extra letters.

This is loaded only if the config's words contain such a letter. An accented letter is the plain
letter with two more rows on top. MicroPython's `upper` changes only A to Z, so both cases are
listed.
"""

from .font import LETTER_ROWS, letters_in

__start_up_only__ = True  # see drivers/unloader.py

# Each accent's three columns, in which bit 1 is the upper row. Then the letters that take it, in
# threes: plain, accented capital, accented small.
_ACCENTS = (
    ((2, 2, 0), "AÀàEÈèIÌìOÒòUÙù"),
    ((0, 2, 2), "AÁáEÉéIÍíOÓóUÚúYÝý"),
    ((1, 2, 1), "AÂâEÊêIÎîOÔôUÛû"),
    ((2, 2, 2), "AÃãNÑñOÕõ"),
    ((2, 0, 2), "AÄäEËëIÏïOÖöUÜüYŸÿ"),
    ((0, 2, 0), "AÅå"),
)
# Letters with a shape of their own. Each is a byte for each column, and bit 0 is the bottom row.
_SHAPES = {
    "Ææ": b"\x0f\x14\x1f\x15\x11",
    "Çç": b"\x0c\x13\x12",
    "Ðð": b"\x04\x1f\x15\x0e",
    "Øø": b"\x0f\x13\x15\x19\x1e",
    "Œœ": b"\x0e\x11\x1f\x15\x11",
    "Þþ": b"\x1f\x0a\x04",
    "ß": b"\x09\x15\x12\x00\x09\x15\x12",  # in capitals it is written SS
    "¡": b"\x17",
    "¿": b"\x02\x15\x01",
}


def extra_letters_in(text: str) -> dict[str, bytearray]:
    """The columns of each letter of the text that this module can draw."""
    found = {}
    for character in text:
        for accent, letters in _ACCENTS:
            at = letters.find(character)
            if at > 0 and at % 3:
                plain = letters[at - at % 3]
                columns = zip(letters_in(plain)[plain], accent)
                found[character] = bytearray([low | high << LETTER_ROWS for low, high in columns])
        for letters, shape in _SHAPES.items():
            if character in letters:
                found[character] = bytearray(shape)
    return found
