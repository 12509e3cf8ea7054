"""Everything that is drawn over the towers. It loads once the first frame is out."""

import micropython

from ..core.counts import copy_bytes
from ..core.fractions import WHOLE
from .effects import EFFECTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers


class Overlay:
    def __init__(self, towers: "Towers") -> None:
        self._towers = towers
        self._in_full = bytearray(len(towers.canvas.pixels))

    def draw(self, scene: "Scene") -> None:
        if scene.effect:
            EFFECTS[scene.effect](self._towers, scene)

    def weaken(self, scene: "Scene", most_light: int) -> None:
        """Scale down the light that `draw` added, until the canvas sums to `most_light`."""
        canvas = self._towers.canvas
        size = len(canvas.pixels)
        copy_bytes(self._in_full, canvas.pixels, size)
        canvas.restore_backdrop()
        self._towers.draw_flying_disk(scene)
        kept = _keep_darker(canvas.pixels, self._in_full, size)
        added = max(_sum(self._in_full, size), 1)
        share = min(max(most_light - kept, 0), added) * WHOLE // added
        _add(canvas.pixels, self._in_full, size, share)


@micropython.viper
def _keep_darker(plain: ptr8, in_full: ptr8, size: int) -> int:
    """Leave the darker of each pair in `plain`, and the rest in `in_full`. Returns plain's sum."""
    total = 0
    for at in range(size):
        full = in_full[at]
        darker = plain[at] if plain[at] < full else full
        plain[at] = darker
        in_full[at] = full - darker
        total += darker
    return total


@micropython.viper
def _sum(data: ptr8, size: int) -> int:
    total = 0
    for at in range(size):
        total += data[at]
    return total


@micropython.viper
def _add(pixels: ptr8, extra: ptr8, size: int, share: int) -> object:
    for at in range(size):
        pixels[at] += extra[at] * share >> 8
