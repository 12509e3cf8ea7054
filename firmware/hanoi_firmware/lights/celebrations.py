"""The effects for a finished tower: at the end of a show, after a win, and after a perfect win."""

import micropython
from micropython import const

from ..core.fractions import WHOLE, ease
from .brush import dot, fade, pulse
from .colours import GOLD, PALETTES, WHITE, blend

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

_SHINE_MS = const(1500)
_FLIGHT_MS = const(1400)
_GAUGE_GROWTH_MS = const(1500)
_MOST_SPARKS = const(12)
_BANDS = const(8)  # the spectrum's colours
_RAINBOW_MS = const(2000)
# The sines of 0°, 45°, 90° and so on, times 256.
_SINES = (0, 181, 256, 181, 0, -181, -256, -181)
_SPECTRUM = PALETTES["rainbow"]


def celebration(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """The end of a show: a band of white light runs up the finished tower."""
    peg, shapes = scene.pegs[0], towers.shapes
    tower_top = max(towers.stack_rows[peg], 1) * WHOLE
    shine_y = age_ms % _SHINE_MS * 2 * tower_top // _SHINE_MS
    y, disk = 0, scene.disks if shapes.disks_in_own_rows == scene.disks <= _MOST_SPARKS else 0
    while disk > 0:
        disk -= 1
        height = towers.height_of(disk)
        nearness = WHOLE - abs(y + height // 2 + tower_top // 3 - shine_y) * 3 * WHOLE // tower_top
        if nearness > 0:
            towers.draw_disk(
                disk, towers.centred(peg, shapes.widths[disk]), y, WHITE, nearness // 3
            )
        y += height
    _sparks(towers, scene, age_ms, _MOST_SPARKS // 3, 0)


def win(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Fireworks. Narrow towers have no room for them, so there sparks leap out of a column of gold
    that rises as high as the score."""
    if towers.span > 2:
        _fireworks(towers, scene, age_ms)
        return
    grown = ease(min(age_ms * WHOLE // _GAUGE_GROWTH_MS, WHOLE))
    top = max(towers.top * scene.effect_value // WHOLE, WHOLE) * grown // WHOLE
    glow = (48 + pulse(age_ms, _SHINE_MS) // 8) * fade(age_ms, scene.effect_ms) // WHOLE
    for peg in range(3):
        if peg != scene.goal:
            left = towers.lefts[peg]
            towers.canvas.paint(left, 0, left + towers.span * WHOLE, top, GOLD, glow)
    _sparks(towers, scene, age_ms, _MOST_SPARKS, 0)


def perfect_win(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """A rainbow flows over everything, the tower turns to gold, and the sparks are white."""
    phase = age_ms % _RAINBOW_MS * _BANDS * WHOLE // _RAINBOW_MS
    gold = blend(GOLD, WHITE, pulse(age_ms, _SHINE_MS) // 8)
    _tint_gold_on_rainbow(towers.canvas, phase, gold, fade(age_ms, scene.effect_ms))
    _sparks(towers, scene, age_ms, _MOST_SPARKS // 3, WHITE)


@micropython.viper
def _tint_gold_on_rainbow(canvas: object, phase: int, gold: int, strength: int) -> object:
    """Fade each bright pixel to gold, and every other to its row's colour of the spectrum."""
    pixels = ptr32(canvas.pixels)  # pyright: ignore[reportAttributeAccessIssue]
    width = int(canvas.width)  # pyright: ignore[reportAttributeAccessIssue]
    height = int(canvas.height)  # pyright: ignore[reportAttributeAccessIssue]
    at = 0
    for row in range(height):
        along = row * _BANDS * 256 // height - phase & _BANDS * 256 - 1
        rgb = int(blend(_SPECTRUM[along >> 8], _SPECTRUM[(along >> 8) + 1 & 7], along & 255))
        rgb = rgb >> 2 & 0x3F3F3F
        last = -1
        new = 0
        for _ in range(width):
            old = pixels[at]
            if old != last:
                last = old
                new = gold if old & 0x808080 else rgb
                if strength < 256:
                    new = int(blend(old, new, strength))
            pixels[at] = new
            at += 1


def _fireworks(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """The empty pegs take turns to send up a rocket, which bursts into a ring."""
    strength = fade(age_ms, scene.effect_ms)
    for side in range(2):
        flown_ms = age_ms - side * _FLIGHT_MS // 2
        if flown_ms < 0:
            break
        rgb = _SPECTRUM[(flown_ms // _FLIGHT_MS * 3 + side * 4 + 1) % len(_SPECTRUM)]
        x, y = towers.centred((scene.goal + 1 + side) % 3, 1), towers.top * (4 + side) // 8
        along = flown_ms % _FLIGHT_MS * 4 * WHOLE // (3 * _FLIGHT_MS) - WHOLE // 3
        if along < 0:
            dot(towers, x, y + y * 3 * along // WHOLE, WHITE, strength)
            continue
        radius = min(towers.top // 2, 5 * WHOLE) * (along * (2 * WHOLE - along) >> 8) >> 8
        opacity = min(3 * (WHOLE - along), strength)
        _ring(towers.canvas, x + WHOLE // 2, y + WHOLE // 2, radius, rgb, opacity)


@micropython.viper
def _ring(canvas: object, x: int, y: int, radius: int, rgb: int, opacity: int) -> object:
    """Draw a ring of eight sparks round (x, y), each rounded to a whole pixel."""
    for spark in range(8):
        left = x + (radius * int(_SINES[spark + 2 & 7]) >> 8) & -256
        bottom = y + (radius * int(_SINES[spark]) >> 8) & -256
        canvas.paint(left, bottom, left + 256, bottom + 256, rgb, opacity)  # pyright: ignore[reportAttributeAccessIssue]


def _sparks(towers: "Towers", scene: "Scene", age_ms: int, count: int, rgb: int) -> None:
    """Sparks leap from the feet of the empty pegs, in the disks' colours unless `rgb` is given."""
    full_peg, span = scene.pegs[0], towers.span
    count = count if span > 2 else count // 2
    strength = fade(scene.effect_age_ms, scene.effect_ms)
    for spark in range(count):
        flown_ms = age_ms - spark * _FLIGHT_MS // count
        if flown_ms < 0:
            break
        # A random-looking number that depends only on the spark and which of its flights this is,
        # so it need not be stored.
        noise = (spark * 37 + flown_ms // _FLIGHT_MS * 101 + 11) * 89 & 255
        along = flown_ms % _FLIGHT_MS * WHOLE // _FLIGHT_MS
        x = towers.centred((full_peg + 1 + (spark & 1)) % 3, 1)
        x += (noise - 128) * (span - 1) * along // 192
        y = towers.top * (160 + noise * 7 % 96) // WHOLE * (along * (400 - along) // 157) // WHOLE
        colour = rgb or towers.shapes.colours[spark * 7 % scene.disks]
        dot(towers, x, y, colour, min(4 * (WHOLE - along), strength))
