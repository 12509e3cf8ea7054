"""Draws the pegs, the stacks and the disk in the air, for any size of canvas."""

from ..core.fractions import WHOLE, ease
from ..core.moves import NO_MOVE, disk_of, source_of, target_of
from ..core.scene import ARRIVED, LIFTED
from .colours import PEG
from .shapes import Shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .canvas import Canvas


class Towers:
    """Each x and y here is the bottom left corner of a shape, in 256ths of a pixel."""

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas = canvas
        self.top = canvas.height * WHOLE
        self.span = span = canvas.width // 3
        self.shapes = Shapes(span, canvas.height)
        pitch = span + canvas.width % 3 // 2
        margin = (canvas.width - span - 2 * pitch) // 2
        self.lefts = [(margin + peg * pitch) * WHOLE for peg in range(3)]
        self.peg_width = 2 - span % 2 if span > 2 else 1
        self.peg_xs = [self.centred(peg, self.peg_width) for peg in range(3)]
        self.pegs_lit = False
        # The light that the current limit still allows after the disks and the pegs have had
        # theirs.
        self.spare_light = 0
        self.stack_rows = [0, 0, 0]
        # Each stack's top disk, and where it lies.
        self.top_disks, self.top_xs, self.top_ys = [0, 0, 0], [0, 0, 0], [0, 0, 0]
        self._in_top_row = [0, 0, 0]  # how many disks share each stack's top row

    def draw_stacks(self, scene: "Scene") -> None:
        """Draw everything but the disk in the air."""
        canvas, shapes = self.canvas, self.shapes
        canvas.clear()
        for peg in range(3):
            self.stack_rows[peg] = self._in_top_row[peg] = 0
            if self.pegs_lit:
                x = self.peg_xs[peg]
                canvas.paint(x, 0, x + self.peg_width * WHOLE, self.top, PEG, WHOLE)
        flying = disk_of(scene.move)
        disk = scene.disks
        while disk > 0:
            disk -= 1
            if disk == flying:
                continue
            peg = scene.pegs[disk]
            place = self._place_in_row(disk, peg)
            if place:
                x, y = self._beside(peg, place), (self.stack_rows[peg] - 1) * WHOLE
                canvas.paint(x, y, x + WHOLE, y + WHOLE, shapes.colours[disk], WHOLE)
            else:
                x, y = self.centred(peg, shapes.widths[disk]), self.stack_rows[peg] * WHOLE
                self.draw_disk(disk, x, y, shapes.colours[disk], WHOLE)
                self.stack_rows[peg] += shapes.heights[disk] * shapes.thickness
            self._in_top_row[peg] = place + 1
            self.top_disks[peg], self.top_xs[peg], self.top_ys[peg] = disk, x, y

    def draw_on_path(self, move: int, progress: int, rgb: int, opacity: int) -> None:
        """Draw a move's disk at a point of its path: up, across and down."""
        disk, source, target = disk_of(move), source_of(move), target_of(move)
        x, y = self.seat_x(disk, source), self.top - self.height_of(disk)
        if progress < LIFTED:
            y = between(self.seat_y(disk, source), y, progress)
        elif progress < ARRIVED:
            x = between(x, self.seat_x(disk, target), progress - LIFTED)
        else:
            x = self.seat_x(disk, target)
            y = between(y, self.seat_y(disk, target), progress - ARRIVED)
        self.draw_disk(disk, x, y, rgb, opacity)

    def draw_flying_disk(self, scene: "Scene") -> None:
        if scene.move != NO_MOVE:
            rgb = self.shapes.colours[disk_of(scene.move)]
            self.draw_on_path(scene.move, scene.progress, rgb, WHOLE)

    def draw_disk(self, disk: int, x: int, y: int, rgb: int, opacity: int) -> None:
        right = x + self.shapes.widths[disk] * WHOLE
        self.canvas.paint(x, y, right, y + self.height_of(disk), rgb, opacity)

    def height_of(self, disk: int) -> int:
        return self.shapes.heights[disk] * self.shapes.thickness * WHOLE

    def centred(self, peg: int, width: int) -> int:
        """The x of something so many pixels wide, as near the middle of a tower as can be."""
        return self.lefts[peg] + (self.span - width) // 2 * WHOLE

    def seat_x(self, disk: int, peg: int) -> int:
        """The x at which a disk would lie if it landed on this peg's stack."""
        if self.shapes.heap:
            return self._beside(peg, self._place_in_row(disk, peg))
        return self.centred(peg, self.shapes.widths[disk])

    def seat_y(self, disk: int, peg: int) -> int:
        return (self.stack_rows[peg] - (1 if self._place_in_row(disk, peg) else 0)) * WHOLE

    def _place_in_row(self, disk: int, peg: int) -> int:
        """When disks share rows: how many are already in the row where this one would land, or 0 if
        it would start a new row."""
        there = self._in_top_row[peg]
        if disk < self.shapes.disks_in_own_rows or there >= self.shapes.row_capacity(
            self.stack_rows[peg] - 1
        ):
            return 0
        return there

    def _beside(self, peg: int, place: int) -> int:
        """The x of the disk at this place in a shared row. The row fills outwards from its middle,
        to right and left in turn. If it is full, further disks are drawn over the first ones."""
        place %= self.span
        return self.centred(peg, 1) + ((place + 1) // 2 if place & 1 else -place // 2) * WHOLE


def between(start: int, end: int, fraction: int) -> int:
    return start + (end - start) * ease(fraction) // WHOLE
