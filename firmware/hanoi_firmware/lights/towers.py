"""Draws the pegs, the stacks and the disk in the air, for any size of canvas."""

from ..core.fractions import WHOLE, ease
from ..core.moves import MAX_DISKS, NO_MOVE, disk_of, source_of, target_of
from ..core.scene import ARRIVED, LIFTED
from .colours import PEG, SLAB, disk_colour

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .canvas import Canvas


class Towers:
    """Lengths are in the canvas's 256ths of a pixel."""

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas = canvas
        self.top = canvas.height * WHOLE
        span = canvas.width // 3
        pitch = span + canvas.width % 3 // 2
        margin = (canvas.width - span - 2 * pitch) // 2
        self._centres = [(margin + peg * pitch) * WHOLE + span * WHOLE // 2 for peg in range(3)]
        self._widest = span * WHOLE // 2  # half widths
        self._narrowest = (2 - span % 2) * WHOLE // 2
        self._colours = [disk_colour(disk) for disk in range(MAX_DISKS)]
        self._heights = [0, 0, 0]
        self._shown = 0
        self._thickness = 0
        self._source_y = 0
        self._target_y = 0

    def draw_stacks(self, scene: "Scene") -> None:
        """Draw everything but the disk in the air, and note where its path starts and ends."""
        canvas, heights = self.canvas, self._heights
        # With more disks than rows, the large ones, which seldom move, share the bottom row.
        self._shown = scene.disks if scene.disks <= canvas.height else canvas.height - 1
        self._thickness = max(canvas.height // (scene.disks + 1), 1) * WHOLE
        canvas.clear()
        for peg in range(3):
            heights[peg] = 0
            if scene.disks:
                self._box(self._centres[peg], self._narrowest, 0, self.top, PEG)
        flying = disk_of(scene.move)
        self._source_y = self._target_y = 0
        disk = scene.disks
        while disk > 0:
            disk -= 1
            peg = scene.pegs[disk]
            if disk == flying:
                if disk < self._shown:
                    self._source_y = heights[source_of(scene.move)]
                    self._target_y = heights[target_of(scene.move)]
            elif disk < self._shown or heights[peg] == 0:
                self._draw_disk(disk, self._centres[peg], heights[peg], scene.disks)
                heights[peg] += self._thickness

    def draw_flying_disk(self, scene: "Scene") -> None:
        if scene.move == NO_MOVE:
            return
        x = self._centres[source_of(scene.move)]
        target_x = self._centres[target_of(scene.move)]
        y = self.top - self._thickness
        if scene.progress < LIFTED:
            y = _between(self._source_y, y, scene.progress)
        elif scene.progress < ARRIVED:
            x = _between(x, target_x, scene.progress - LIFTED)
        else:
            x = target_x
            y = _between(y, self._target_y, scene.progress - ARRIVED)
        self._draw_disk(disk_of(scene.move), x, y, scene.disks)

    def wash(self, peg: int, rgb: int, opacity: int, fraction: int = WHOLE) -> None:
        """Tint a tower's whole width, from the bottom up to a fraction of its height."""
        x = self._centres[peg]
        top = self.top * fraction // WHOLE
        self.canvas.paint(x - self._widest, 0, x + self._widest, top, rgb, opacity)

    def _draw_disk(self, disk: int, x: int, y: int, disks: int) -> None:
        half_width = self._widest
        largest = min(self._shown, disks - 1)
        if disk < largest:
            spread = self._widest - self._narrowest
            growth = spread * disk // largest
            if spread >= largest * WHOLE:  # whole pixels are enough to tell all the disks apart
                growth = (growth + WHOLE // 2) // WHOLE * WHOLE
            half_width = self._narrowest + growth
        rgb = self._colours[disk] if disk < self._shown else SLAB
        self._box(x, half_width, y, self._thickness, rgb)

    def _box(self, x: int, half_width: int, y: int, height: int, rgb: int) -> None:
        self.canvas.paint(x - half_width, y, x + half_width, y + height, rgb, WHOLE)


def _between(start: int, end: int, fraction: int) -> int:
    return start + (end - start) * ease(fraction) // WHOLE
