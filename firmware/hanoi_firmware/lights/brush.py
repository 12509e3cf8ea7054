"""Small drawing helpers that the effects share. Arrows and other signs are always white, since
colours belong to the disks."""

from micropython import const

from ..core.fractions import WHOLE, ease
from .colours import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

# The opacity, out of 256, of a "ghost": a faint disk that shows where a disk could go.
GHOST = const(56)
SIGN = const(0x909090)


def pulse(age_ms: int, period_ms: int) -> int:
    """A value that goes smoothly from 0 to 256 and back, once in each period."""
    rise = age_ms % period_ms * 512 // period_ms
    return ease(rise if rise < 256 else 512 - rise)


def fade(age_ms: int, length_ms: int) -> int:
    """A strength from 0 to 256 for something that lasts `length_ms`. It fades in over the first 256
    ms and out over the last 256 ms."""
    edge_ms = age_ms if 2 * age_ms < length_ms else length_ms - age_ms
    return 0 if edge_ms < 0 else edge_ms if edge_ms < 256 else 256


def dim_towers(towers: "Towers", scene: "Scene", to_fraction: int) -> None:
    """Dim all that has been drawn so far, while the effect lasts. That also leaves more current for
    the effect."""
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
    """Draw an arrow that points down a peg. A strip is one pixel wide, so there it is a bright dot
    with a fading tail."""
    if towers.span > 2:
        # Round to a whole row, because an arrow between two rows would be blurred.
        tip_y = tip_y + WHOLE // 2 & -WHOLE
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
