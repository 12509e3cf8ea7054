"""What each disk looks like and where a position puts it, as docs/lights.md describes it."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from hanoi.verify.pixels.wiring import Place, Rgb

# Red, green and blue in linear light, from the smallest disk on.
_PALETTES = {
    "rainbow": "ff0010 ff5000 fff400 00ff50 0080ff 0000ff b40cff ff2070",
    "primary": "ff0000 ffff00 00ff00 00ffff 0000ff ff00ff",
    "sunset": "ffe030 ff7000 ff1400 ff0050 9000ff 1400ff",
    "ocean": "b0ff30 00ff30 00ffd0 0060ff 0000ff 7000ff",
    "candy": "ff3070 ff9030 70ff40 30d0ff 7040ff ff30ff",
}
_SHADED = 32  # with more disks than colours, every other disk is dimmed to this many 256ths


def palette_colours(palette: str | Sequence[str]) -> list[Rgb]:
    """A named palette, or a list of screen colours like "#ff8000"."""
    if isinstance(palette, str):
        return [_rgb(bytes.fromhex(text)) for text in _PALETTES[palette].split()]
    return [_rgb([value**2 // 255 for value in bytes.fromhex(text[1:])]) for text in palette]


def tower_columns(width: int) -> list[range]:
    """The columns of three equally wide towers. If two columns are left over, they go between the
    towers. If one is, it goes on the right."""
    span, spare = divmod(width, 3)
    pitch = span + 1 if spare == 2 else span
    return [range(peg * pitch, peg * pitch + span) for peg in range(3)]


class Legend:
    """How one size of puzzle is drawn on one size of picture. Disks count from 0, the smallest.

    If there are more disks than rows, the smallest disks keep a row each, and `_alone` is how many
    do. The others share rows, with `_per_row` disks in each. If `_heap` is true, every disk is
    drawn as a single pixel instead.
    """

    def __init__(
        self, disks: int, width: int, height: int, palette: list[Rgb], striped: bool = True
    ) -> None:
        self.towers = tower_columns(width)
        self._disks = disks
        self._striped = striped
        self._rows = height
        self._span = span = len(self.towers[0])
        self._alone, self._per_row, self._heap = disks, 1, False
        if disks > height:
            self._per_row = max(span, ceil((disks - height // 2) / ceil(height / 2)))
            self._heap = span < self._per_row and disks <= span * height
            fitting = [n for n in range(height) if n + ceil((disks - n) / self._per_row) <= height]
            self._alone = 0 if self._heap else max(fitting)
        self._sizes = self._choose_sizes()
        self.colours = [self._colour(disk, palette) for disk in range(disks)]
        # Any thickness that fits is allowed, since the board may thin its disks to save current.
        self.most_thickness = max(height // sum(rows for _, rows in self._sizes), 1)

    def peg_columns(self) -> set[int]:
        middle = {(self._span - 1) // 2, self._span // 2}
        return {tower[column] for tower in self.towers for column in middle}

    def disks_at(self, position: str, thickness: int) -> dict[Place, int]:
        """The disk that each pixel shows, for the pixels that show one."""
        shown = {}
        for peg, tower in zip("ABC", self.towers, strict=True):
            stack = [disk for disk in reversed(range(self._disks)) if position[disk] == peg]
            y = 0
            while stack:
                sharing = [disk for disk in stack[: self._capacity(y)] if disk >= self._alone]
                first, *others = sharing or stack[:1]
                width, rows = self._sizes[first]
                columns = tower[(self._span - width) // 2 :][:width]
                shown |= {(x, y + up): first for x in columns for up in range(rows * thickness)}
                outwards = sorted(tower, key=lambda x: abs(x - tower[(self._span - 1) // 2] - 0.25))
                for place, disk in enumerate(others, 1):
                    shown[outwards[place % self._span], y] = disk
                del stack[: 1 + len(others)]
                y += rows * thickness
        return shown

    def _capacity(self, row: int) -> int:
        """How many disks may share this row. A heap narrows towards its top."""
        if not self._heap:
            return self._per_row
        spare = self._span * self._rows - self._disks
        return self._span - spare * row // sum(range(self._rows))

    def _choose_sizes(self) -> list[tuple[int, int]]:
        """Each disk's width and height."""
        if self._heap:
            return [(1, 1)] * self._disks
        every_width = range(1, self._span + 1)
        for choices in every_width[(self._span - 1) % 2 :: 2], every_width:
            sizes: list[tuple[int, int]] = []
            for width in _spread(choices, self._disks):
                last_width, last_rows = sizes[-1] if sizes else (0, 1)
                sizes.append((width, last_rows + (width == last_width)))
            if sum(rows for _, rows in sizes) <= self._rows:
                return sizes
        widths = _spread(every_width, min(self._alone + 1, self._disks))
        return [(width, 1) for width in widths + [self._span] * (self._disks - len(widths))]

    def _colour(self, disk: int, palette: list[Rgb]) -> Rgb:
        if self._disks <= len(palette):
            return palette[disk]
        share = self._rows_above(disk) / self._rows_above(self._disks - 1)
        index, part = divmod(int(share * (len(palette) - 1) * 256), 256)
        pairs = zip(palette[index], palette[min(index + 1, len(palette) - 1)], strict=True)
        colour = [(start * (256 - part) + end * part) // 256 for start, end in pairs]
        shaded = self._striped and disk % 2 == 1 and disk < self._alone
        return _rgb([value * _SHADED // 256 for value in colour] if shaded else colour)

    def _rows_above(self, disk: int) -> Fraction:
        return min(disk, self._alone) + Fraction(max(disk - self._alone, 0), self._per_row)


def _spread(choices: Sequence[int], count: int) -> list[int]:
    """Pick `count` of the choices, evenly spaced from the first to the last. If only one is wanted,
    it is the last."""
    if count == 1:
        return [choices[-1]]
    return [choices[ceil(Fraction(n * (len(choices) - 1), count - 1))] for n in range(count)]


def _rgb(values: Sequence[int]) -> Rgb:
    red, green, blue = values
    return red, green, blue
