"""Words and numbers on a matrix, a page at a time.

A page takes as many whole words as fit. A word that is wider than the matrix slides across it, no
faster than six pixels a second, so that no pixel flashes more than three times a second.
"""

import micropython
from micropython import const

from ..core.counts import COUNT_BYTES, copy_bytes, divide_by_ten, to_small
from ..defaults import LONGEST_PROMPT
from .colours import blend
from .font import LETTER_ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .canvas import Canvas

    # Each word is a list of letters, in which None stands for the number.
    Line = list[list[bytearray | None]]

NUMBER = "#"
DIGITS = "0123456789,"
_BLANK = bytearray(1)  # for a character that the font lacks
_SPACE = const(3)  # columns between words, besides the one after each letter
_PAGE_MS = const(700)
# A page stays on view this much longer for each column of its text.
_COLUMN_MS = const(25)
_SLIDE_MS = const(170)
# The largest 64-bit number has twenty digits and six commas.
_MOST_DIGITS = const(26)
_WIDEST_LETTER = const(6)


class Caption:
    def __init__(self, canvas: "Canvas", letters: dict[str, bytearray], most_lines: int) -> None:
        """`letters` maps each character to its columns of pixels. It must include all of DIGITS."""
        self._canvas = canvas
        self._letters = letters
        self._digits = [letters[character] for character in DIGITS]
        self._count = bytearray(COUNT_BYTES)
        self._spelling = bytearray(_MOST_DIGITS)
        self._columns = bytearray(most_lines * (LONGEST_PROMPT + _MOST_DIGITS) * _WIDEST_LETTER)
        self._page_starts = [0] * (most_lines * (LONGEST_PROMPT + 1) // 2 + 1)
        self._page_ends = self._page_starts[:]
        self._pages = 0
        self._used = 0
        self._widest = 0
        self.has_accents = False  # some letter is taller than LETTER_ROWS

    def prepare(self, text: str) -> "Line":
        """Convert a message's text into the form that `add` takes. This allocates."""
        letters = self._letters
        return [
            [None if sign == NUMBER else letters.get(sign, _BLANK) for sign in word]
            for word in text[:LONGEST_PROMPT].upper().split()
        ]

    def clear(self) -> None:
        self._pages = self._used = self._widest = 0
        self.has_accents = False

    def add(self, line: "Line", count: bytearray, second_count: bytearray) -> None:
        """Add a line, starting on a new page. Its first "#" is shown as `count`, and any later "#"
        as `second_count`."""
        first_page = self._pages
        for word in line:
            start = self._used
            for columns in word:
                if columns is None:
                    self._append_number(count)
                    count = second_count
                else:
                    self._append(columns)
            end = self._used - 1
            last = self._pages - 1
            if last < first_page or end - self._page_starts[last] > self._canvas.width:
                self._page_starts[self._pages] = start
                self._pages += 1
            self._page_ends[self._pages - 1] = end
            self._widest = max(self._widest, end - self._page_starts[self._pages - 1])
            self._append_blank(_SPACE)

    def length_ms(self) -> int:
        total_ms = 0
        for page in range(self._pages):
            total_ms += self._page_ms(page)
        return total_ms

    def widest_page(self) -> int:
        return self._widest

    def draw(self, age_ms: int, y: int, rgb: int, strength: int) -> None:
        """Draw the page that is due, in the middle of the matrix's width."""
        page = 0
        while page < self._pages - 1 and age_ms >= self._page_ms(page):
            age_ms -= self._page_ms(page)
            page += 1
        overhang = self._overhang(page)
        if overhang <= 0:
            x = -overhang // 2
        else:
            x = -min(max(age_ms - _PAGE_MS * 2 // 3, 0) // _SLIDE_MS, overhang)
        self.draw_page(page, x, y, blend(0, rgb, strength))

    def draw_page(self, page: int, x: int, y: int, rgb: int) -> None:
        _stamp(
            self._canvas, self._columns, self._page_starts[page], self._page_ends[page], x, y, rgb
        )

    def _overhang(self, page: int) -> int:
        return self._page_ends[page] - self._page_starts[page] - self._canvas.width

    def _page_ms(self, page: int) -> int:
        overhang = self._overhang(page)
        in_view = self._canvas.width + min(overhang, 0)
        return _PAGE_MS + in_view * _COLUMN_MS + max(overhang, 0) * _SLIDE_MS

    def _append(self, columns: bytearray) -> None:
        for column in columns:
            self._columns[self._used] = column
            self.has_accents = self.has_accents or column >> LETTER_ROWS > 0
            self._used += 1
        self._append_blank(1)

    def _append_blank(self, columns: int) -> None:
        for _ in range(columns):
            self._columns[self._used] = 0
            self._used += 1

    def _append_number(self, count: bytearray) -> None:
        copy_bytes(self._count, count, COUNT_BYTES)
        length = 0
        while length == 0 or to_small(self._count):
            if length % 4 == 3:
                self._spelling[length] = 10  # a comma
            else:
                self._spelling[length] = divide_by_ten(self._count)
            length += 1
        while length:
            length -= 1
            self._append(self._digits[self._spelling[length]])


@micropython.viper
def _stamp(canvas: object, columns: ptr8, first: int, end: int, x: int, y: int, rgb: int) -> object:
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
