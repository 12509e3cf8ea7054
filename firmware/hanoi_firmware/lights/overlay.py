"""Everything that is drawn over the pegs and resting disks. It is loaded after the first frame has
been sent.

From back to front, that is a game's flag and counter, the disk in the air, the effect, and the
words. The flag and counter are grey and stay in the top five rows, which is how `hanoi verify`
tells them from disks.
"""

import micropython
from micropython import const

from ..core.fractions import WHOLE
from ..core.scene import NO_GOAL, TOO_BIG
from .canvas import copy_pixels
from .colours import light_of
from .effects import EFFECTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from .messages import Messages
    from .towers import Towers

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
        self._words: Messages | None = None
        if has_words(canvas.width, canvas.height):
            from .messages import Messages as LoadedMessages

            self._words = LoadedMessages(towers, prompts)
        self._flag = _flag_strokes(towers)
        flag_pixels = sum([right - left for left, right, _ in self._flag]) // WHOLE
        self._flag_light = light_of(_FLAG) * flag_pixels

    def draw_on_backdrop(self, scene: "Scene") -> None:
        """Call when the stacks have just been drawn."""
        if scene.goal != NO_GOAL:
            self._draw_flag(scene.goal)
        if self._words:
            self._words.place_counter(scene)

    def draw(self, scene: "Scene") -> None:
        towers, words = self._towers, self._words
        towers.canvas.dimmed = WHOLE
        age_ms = scene.effect_age_ms
        if words:
            words.follow(scene)
            age_ms -= words.delay_ms
            if scene.is_plain():
                words.draw_counter()
        # The "too big" effect draws the disk in the air itself.
        if scene.effect != TOO_BIG:
            towers.draw_flying_disk(scene)
        if scene.effect and age_ms >= 0:
            EFFECTS[scene.effect](towers, scene, age_ms)
        if words:
            words.darken_background()
            words.draw()

    def _draw_flag(self, goal: int) -> None:
        """Draw the flag on the goal's peg, above any disks there. It is dimmed if the disks leave
        too little current."""
        towers = self._towers
        canvas, lowest_y = towers.canvas, towers.stack_rows[goal] * WHOLE
        x, top = towers.peg_xs[goal], towers.top
        opacity = min(towers.spare_light * WHOLE // self._flag_light, WHOLE)
        if towers.pegs_lit:
            canvas.paint(x, lowest_y, x + towers.peg_width * WHOLE, top, _FLAGPOLE, WHOLE)
        for left, right, y in self._flag:
            if y >= lowest_y:
                canvas.paint(x + left, y, x + right, y + WHOLE, _FLAG, opacity)

    def dim_effect_to_fit(self, scene: "Scene", most_light: int, scratch: memoryview) -> None:
        """Dim what `draw` added on top of the disks, until the red, green and blue of all the
        pixels add up to no more than `most_light`. This keeps an effect within the current
        limit."""
        canvas = self._towers.canvas
        copy_pixels(scratch, canvas.pixels, canvas.count)
        canvas.restore_backdrop()
        self._towers.draw_flying_disk(scene)
        canvas.dim(canvas.dimmed)
        if self._words:
            self._words.darken_background()
        _add_within(canvas.pixels, scratch, canvas.count, most_light)


def _flag_strokes(towers: "Towers") -> list[tuple[int, int, int]]:
    """The flag's rows, each as its left, right and y, measured from the pole's left edge.

    A wide tower has a plain rectangle, since a chequered one of so few pixels looks like a cross.
    A narrower tower has a pennant, and a strip just a white pixel at its top."""
    pole = towers.peg_width
    if towers.span >= 9:
        rows = [(pole, 4, down) for down in range(3)]
    elif towers.span > 2:
        reach = (towers.span + pole) // 2
        rows = [(0, reach - 1, 0), (0, reach, 1), (0, reach - 1, 2)]
    else:
        rows = [(0, towers.span, 0)]
    return [(x * WHOLE, (x + n) * WHOLE, towers.top - (down + 1) * WHOLE) for x, n, down in rows]


@micropython.viper
def _add_within(plain_canvas: object, full_canvas: object, count: int, most_light: int) -> object:
    """Blend `full_canvas`, which has the effects, into `plain_canvas`, which does not. The result's
    red, green and blue may add up to at most `most_light`.

    Where the effects darken a pixel, they do so in full. The light that they add is scaled down, by
    the same fraction everywhere.
    """
    plain = ptr32(plain_canvas)
    extra = ptr32(full_canvas)
    kept = added = 0
    for at in range(count):
        old = plain[at]
        full = extra[at]
        darker = old
        if old != 0 and old != full:
            darker = 0
            mask = 0xFF0000
            while mask:
                darker |= old & mask if old & mask < full & mask else full & mask
                mask >>= 8
            plain[at] = darker
        full -= darker
        extra[at] = full
        if darker:
            kept += (darker >> 16) + (darker >> 8 & 255) + (darker & 255)
        if full:
            added += (full >> 16) + (full >> 8 & 255) + (full & 255)
    share = 256 if most_light > kept else 0
    if kept < most_light and most_light < kept + added:
        share = (most_light - kept << 8) // added
    for at in range(count):
        full = extra[at]
        if full:
            plain[at] += ((full & 0xFF00FF) * share >> 8 & 0xFF00FF) | (
                (full & 0xFF00) * share >> 8 & 0xFF00
            )
