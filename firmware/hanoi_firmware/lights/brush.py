"""The strokes that effects are made of. Whatever points at something is white, and never a hue."""

from micropython import const

from ..core.fractions import WHOLE, ease
from .colours import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

GHOST = const(56)  # the opacity of a disk that is not there yet
SIGN = const(0x909090)


def pulse(age_ms: int, period_ms: int) -> int:
    """A fraction that rises and falls once each period."""
    rise = age_ms % period_ms * 512 // period_ms
    return ease(rise if rise < 256 else 512 - rise)


def fade(age_ms: int, length_ms: int) -> int:
    """A fraction that rises at the start of a time, and falls at its end, a step a millisecond."""
    edge_ms = age_ms if 2 * age_ms < length_ms else length_ms - age_ms
    return 0 if edge_ms < 0 else edge_ms if edge_ms < 256 else 256


def dim_towers(towers: "Towers", scene: "Scene", to_fraction: int) -> None:
    """Turn down what is drawn so far, for the length of the effect. That frees current too."""
    depth = fade(scene.effect_age_ms, scene.effect_ms)
    towers.canvas.dim(WHOLE - (WHOLE - to_fraction) * depth // WHOLE)


def dot(towers: "Towers", x: int, y: int, rgb: int, opacity: int) -> None:
    towers.canvas.paint(x, y, x + WHOLE, y + WHOLE, rgb, opacity)


def bar(towers: "Towers", peg: int, width: int, y: int, rows: int, opacity: int) -> None:
    """A white box in the middle of a tower, `width` pixels wider than its peg."""
    x = towers.peg_xs[peg] - width * (WHOLE >> 1)
    towers.canvas.paint(
        x, y, x + (towers.peg_width + width) * WHOLE, y + rows * WHOLE, SIGN, opacity
    )


def arrow_down(towers: "Towers", peg: int, tip_y: int, opacity: int) -> None:
    """On a strip it is a drop with a tail."""
    if towers.span > 2:
        tip_y = tip_y + WHOLE // 2 & -WHOLE  # between two rows, its shape would smear
    bar(towers, peg, 0, tip_y, 1, opacity)
    if towers.span > 2:
        bar(towers, peg, 2, tip_y + WHOLE, 1, opacity)
        if towers.canvas.height > 8 and towers.span > 4:
            bar(towers, peg, 4, tip_y + 2 * WHOLE, 1, opacity)
    else:
        bar(towers, peg, 0, tip_y + WHOLE, 1, opacity // 4)
        bar(towers, peg, 0, tip_y + 2 * WHOLE, 1, opacity // 16)


def light_top_disk(towers: "Towers", peg: int, white: int) -> None:
    """Draw a stack's top disk at full strength, and tint it towards white."""
    disk, x, y = towers.top_disks[peg], towers.top_xs[peg], towers.top_ys[peg]
    towers.draw_disk(disk, x, y, towers.shapes.colours[disk], WHOLE)
    towers.draw_disk(disk, x, y, WHITE, white)
