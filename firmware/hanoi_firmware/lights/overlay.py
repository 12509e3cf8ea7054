"""Everything that is drawn over the stacks. It loads once the first frame is out.

From the back: a game's marks, the disk in the air, the effect, and the words. The marks are grey
and stay in the top five rows, which is how a reader of the wires tells them from disks.
"""

import micropython
from micropython import const

from ..core.counts import copy_bytes
from ..core.fractions import WHOLE
from ..core.scene import NO_GOAL, TOO_BIG
from .effects import EFFECTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from .towers import Towers
    from .words import Words

_FLAG = const(0x707070)
_FLAGPOLE = const(0x101010)
_FEWEST_COLUMNS_FOR_WORDS = const(8)
_FEWEST_ROWS_FOR_WORDS = const(5)


def has_words(width: int, height: int) -> bool:
    return width >= _FEWEST_COLUMNS_FOR_WORDS and height >= _FEWEST_ROWS_FOR_WORDS


class Overlay:
    def __init__(self, towers: "Towers", prompts: "Section") -> None:
        self._towers = towers
        canvas = towers.canvas
        self._in_full = bytearray(len(canvas.pixels))
        self._words: Words | None = None
        if has_words(canvas.width, canvas.height):
            from . import words

            self._words = words.Words(towers, prompts)
        self._flag = _flag_strokes(towers)

    def place_marks(self, scene: "Scene") -> None:
        """Call when the stacks have changed."""
        if self._words:
            self._words.place_counter(scene)

    def draw(self, scene: "Scene") -> None:
        towers, words = self._towers, self._words
        towers.canvas.dimmed = WHOLE
        age_ms = scene.effect_age_ms
        if words:
            words.follow(scene)
            age_ms -= words.delay_ms
        if scene.goal != NO_GOAL:
            self._draw_flag(scene.goal)
            if words and scene.is_plain():
                words.draw_counter()
        if scene.effect != TOO_BIG:  # which moves the disk itself
            towers.draw_flying_disk(scene)
        if scene.effect and age_ms >= 0:
            EFFECTS[scene.effect](towers, scene, age_ms)
        if words:
            words.veil()
            words.draw()

    def _draw_flag(self, goal: int) -> None:
        """Disks hide it."""
        towers = self._towers
        canvas, lowest_y = towers.canvas, towers.stack_rows[goal] * WHOLE
        x, top = towers.centred(goal, towers.peg_width), towers.top
        if towers.pegs_lit:
            canvas.paint(x, lowest_y, x + towers.peg_width * WHOLE, top, _FLAGPOLE, WHOLE)
        for left, right, y in self._flag:
            if y >= lowest_y:
                canvas.paint(x + left, y, x + right, y + WHOLE, _FLAG, WHOLE)

    def weaken(self, scene: "Scene", most_light: int) -> None:
        """Scale down the light that `draw` added, until the canvas sums to `most_light`."""
        canvas = self._towers.canvas
        size = len(canvas.pixels)
        copy_bytes(self._in_full, canvas.pixels, size)
        canvas.restore_backdrop()
        self._towers.draw_flying_disk(scene)
        canvas.dim(canvas.dimmed)
        if self._words:
            self._words.veil()
        kept = _keep_darker(canvas.pixels, self._in_full, size)
        added = max(_sum(self._in_full, size), 1)
        share = min(max(most_light - kept, 0), added) * WHOLE // added
        _add(canvas.pixels, self._in_full, size, share)


def _flag_strokes(towers: "Towers") -> list[tuple[int, int, int]]:
    """The left, right and y of each, from the pole's left edge. A wide tower has a chequered flag,
    a middling one a pennant, and a narrow one a white top row."""
    pole = towers.peg_width
    if towers.span >= 9:
        rows = [(pole + x, 1, down) for down in range(3) for x in range(down & 1, 4, 2)]
    elif towers.span > 2:
        reach = (towers.span + pole) // 2
        rows = [(0, reach - 1, 0), (0, reach, 1), (0, reach - 1, 2)]
    else:
        rows = [(0, towers.span, 0)]
    return [(x * WHOLE, (x + n) * WHOLE, towers.top - (down + 1) * WHOLE) for x, n, down in rows]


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
