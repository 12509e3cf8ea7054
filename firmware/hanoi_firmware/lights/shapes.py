"""How large each disk is drawn, in whole pixels, and in what colour.

A tower has `span` columns. The first of these styles that fits in its rows is used:

    graded    each disk is wider than the one before or, once the widths run out, taller
    plain     a row for each disk, and only the palette's order tells their sizes
    shared    the small disks stay alone in their rows, and the large ones share the rest
    heap      a pixel for each disk, where sharing would hide some and a heap does not
"""

from micropython import const

from ..core.fractions import WHOLE
from ..core.moves import MAX_DISKS
from .colours import blend, light_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# How much of its light, out of 256, a shaded disk loses. It is enough to tell neighbours apart
# without seeing colour.
_STRIPE_SHADE = const(224)


class Shapes:
    def __init__(self, span: int, rows: int) -> None:
        self.span = span
        self.rows = rows
        self.disks = 0
        self.widths = bytearray(MAX_DISKS)
        self.heights = bytearray(MAX_DISKS)  # in units of `thickness` rows
        self.colours = [0] * MAX_DISKS
        self.thickness = 1
        self.disks_in_own_rows = 0  # how many of the smallest disks have rows to themselves
        self.heap = False
        self._per_row = 1

    def most_graded(self) -> int:
        """The most disks that these LEDs can show in different sizes."""
        disks = 1
        while disks < MAX_DISKS and self._rows_when_graded(disks + 1, self.span) <= self.rows:
            disks += 1
        return disks

    def fit(self, disks: int, palette: "Sequence[int]", striped: bool = True) -> None:
        self.disks = self.disks_in_own_rows = disks
        self.heap = False
        self._per_row = 1
        # Try widths that differ by two pixels first, because such disks can all be centred exactly.
        if self._rows_when_graded(disks, (self.span + 1) // 2) <= self.rows:
            used = self._grade(2)
        elif self._rows_when_graded(disks, self.span) <= self.rows:
            used = self._grade(1)
        else:
            used = self._crowd()
        # On a matrix, the top third is left free for the disk in the air and for words.
        room = self.rows * 2 // 3 if self.span > 2 else self.rows - 1
        self.thickness = max(room // max(used, 1), 1)
        self._colour(palette, striped)

    def row_capacity(self, row: int) -> int:
        """How many disks may share this row. A heap gets narrower towards its top, if it has pixels
        to spare."""
        if not self.heap:
            return self._per_row
        spare = self.span * self.rows - self.disks
        return self.span - 2 * spare * row // (self.rows * (self.rows - 1))

    def light(self) -> int:
        """The most light that the disks can give together, in any position, at a thickness of 1.
        Light is the sum of the pixels' red, green and blue."""
        total = brightest = 0
        for disk in range(self.disks):
            if disk < self.disks_in_own_rows or self.heap:
                total += light_of(self.colours[disk]) * self.widths[disk] * self.heights[disk]
            else:
                brightest = max(brightest, light_of(self.colours[disk]))
        # Disks that share rows take up to three more rows when they are spread over all three pegs
        # and the air.
        shared_rows = min(
            self.rows - self.disks_in_own_rows + 3, self.disks - self.disks_in_own_rows
        )
        return total + brightest * self.span * shared_rows

    def _rows_when_graded(self, disks: int, widths: int) -> int:
        if disks > self.rows:
            return disks
        rows = disks
        for disk in range(disks):
            rows += max(disk - _rank(disk, disks, widths), 0)
        return rows

    def _grade(self, step: int) -> int:
        widths = (self.span - 1) // step + 1
        used = 0
        for disk in range(self.disks):
            rank = _rank(disk, self.disks, widths)
            self.widths[disk] = self.span - (widths - 1 - rank) * step
            self.heights[disk] = 1 + max(disk - rank, 0)
            used += self.heights[disk]
        return used

    def _crowd(self) -> int:
        disks, rows, span = self.disks, self.rows, self.span
        if disks > rows:
            half = rows // 2
            self._per_row = max(span, (disks - half - 1) // (rows - half) + 1)
            self.heap = self._per_row > span and disks <= span * rows
            self.disks_in_own_rows = (
                0 if self.heap else (rows * self._per_row - disks) // (self._per_row - 1)
            )
        sizes = min(disks, self.disks_in_own_rows + 1)
        for disk in range(disks):
            self.widths[disk] = 1 + _rank(disk, sizes, span) if disk < sizes else span
            self.heights[disk] = 1
            if self.heap:
                self.widths[disk] = 1
        return min(disks, rows)

    def _colour(self, palette: "Sequence[int]", striped: bool) -> None:
        """Give each disk its colour. With more disks than colours, the palette is blended from the
        top of a full tower to its foot, and with `striped` every other disk is darker."""
        last = len(palette) - 1
        longest = max(self._depth(self.disks - 1), 1)
        for disk in range(self.disks):
            if self.disks <= len(palette):
                rgb = palette[disk]
            else:
                along = self._depth(disk) * last * WHOLE // longest
                rgb = blend(palette[along >> 8], palette[min((along >> 8) + 1, last)], along & 255)
                if striped and disk & 1 and disk < self.disks_in_own_rows:
                    rgb = blend(rgb, 0, _STRIPE_SHADE)
            self.colours[disk] = rgb

    def _depth(self, disk: int) -> int:
        """A disk's distance from the top of a full tower. A disk that shares a row adds 1, and one
        that has a row to itself adds as much as a whole shared row."""
        return disk + min(disk, self.disks_in_own_rows) * (self._per_row - 1)


def _rank(disk: int, disks: int, widths: int) -> int:
    """The index of a disk's width, when `disks` disks are spread evenly over `widths` widths. Index
    0 is the narrowest."""
    return widths - 1 - (disks - 1 - disk) * (widths - 1) // max(disks - 1, 1)
