"""The table of the function that draws each effect, and the effects that are not part of a game.

An effect is an animation drawn over the towers. It keeps no state: each frame is worked out from
the time since it began. None flashes more than three times a second.
"""

import micropython
from micropython import const

from ..core import scene as scenes
from ..core.fractions import WHOLE
from . import celebrations, game_effects
from .brush import fade, pulse
from .colours import AMBER, PEG, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

_ROW_MS = const(180)  # any faster, and passing stripes would flash
_STILL_MS = const(1000)


def _climb(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Scroll the view up the towers, drawing each disk in a row of its own. This is only for LEDs
    that have too few pixels to show all the disks at once. The pegs are drawn throughout, so that
    the picture still looks like three towers."""
    canvas, shapes = towers.canvas, towers.shapes
    if scene.disks <= towers.span * canvas.height:
        return
    tallest = 0
    for peg in range(3):
        tallest = max(tallest, _count_on(scene.pegs, scene.disks, peg))
    hidden_rows = max(tallest - canvas.height * 2 // 3, 0)
    length_ms = hidden_rows * _ROW_MS + 2 * _STILL_MS
    # Extend the effect until the climb ends, allowing for the time that words took before it.
    scene.prolong(scene.effect_age_ms - age_ms + length_ms)
    strength = fade(age_ms, length_ms)
    canvas.dim(WHOLE - strength)
    for x in towers.peg_xs:
        canvas.paint(x, 0, x + towers.peg_width * WHOLE, towers.top, PEG, strength)
    climbed = min(max(age_ms - _STILL_MS, 0) // _ROW_MS, hidden_rows)
    a_row = b_row = c_row = -climbed
    pegs, rows, disk = scene.pegs, canvas.height, scene.disks
    while disk > 0:
        disk -= 1
        peg = pegs[disk]
        if peg == 0:
            row, a_row = a_row, a_row + 1
        elif peg == 1:
            row, b_row = b_row, b_row + 1
        else:
            row, c_row = c_row, c_row + 1
        if 0 <= row < rows:
            width = WHOLE + (towers.span - 1) * WHOLE * disk // scene.disks
            x = towers.lefts[peg] + (towers.span * WHOLE - width) // 2
            opacity = strength >> (3 if row + climbed & 1 else 0)
            canvas.paint(
                x, row * WHOLE, x + width, (row + 1) * WHOLE, shapes.colours[disk], opacity
            )


@micropython.viper
def _count_on(pegs: ptr8, disks: int, peg: int) -> int:
    count = 0
    for disk in range(disks):
        if pegs[disk] == peg:
            count += 1
    return count


def _only_words(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    pass


def _attention(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    glow = pulse(age_ms, scene.effect_ms)
    towers.canvas.paint(0, towers.top - WHOLE, towers.canvas.width * WHOLE, towers.top, AMBER, glow)


def _wiring_test(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """The whole tower is faint, and its bottom quarter bright."""
    left, rgb = towers.lefts[scene.effect_value >> 24], scene.effect_value & WHITE
    right = left + towers.span * WHOLE
    towers.canvas.paint(left, 0, right, towers.top, rgb, 32)
    towers.canvas.paint(left, 0, right, towers.top // 4, rgb, WHOLE)


EFFECTS = {
    scenes.INVITATION: game_effects.invitation,
    scenes.YOUR_TURN: game_effects.your_turn,
    scenes.HELD: game_effects.held,
    scenes.TOO_BIG: game_effects.too_big,
    scenes.FORBIDDEN: game_effects.forbidden,
    scenes.RULES: game_effects.rules,
    scenes.NOTHING_THERE: game_effects.nothing_there,
    scenes.HINT: game_effects.hint,
    scenes.WRONG_PEG: game_effects.wrong_peg,
    scenes.MENU: game_effects.menu,
    scenes.CELEBRATION: celebrations.celebration,
    scenes.WIN: celebrations.win,
    scenes.PERFECT_WIN: celebrations.perfect_win,
    scenes.CLIMB: _climb,
    scenes.MOVE_NUMBER: _only_words,
    scenes.YEARS_LEFT: _only_words,
    scenes.ATTENTION: _attention,
    scenes.WIRING_TEST: _wiring_test,
}
