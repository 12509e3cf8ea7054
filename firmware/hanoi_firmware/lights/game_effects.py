"""The effects that guide a player. In all of them, white marks what to look at, and a "ghost",
which is a faint copy of a disk or of the tower, shows where the disk or tower could go."""

from micropython import const

from ..core.fractions import WHOLE, ease
from ..core.moves import NO_MOVE, disk_of, pack_move, source_of, target_of
from ..core.scene import ARRIVED, LANDED, LIFTED
from .brush import GHOST, SIGN, arrow_down, bar, dim_towers, dot, fade, light_top_disk, pulse
from .colours import WHITE, blend
from .towers import between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from .towers import Towers

_BEAT_MS = const(1000)
_GLIDE_MS = const(1500)
_BUMP_MS = const(300)
_HINT_FLIGHT_MS = const(1200)
_STEP_MS = const(900)
_STEP_ORDER = (1, 6, 9, 4, 8, 2)  # A to B, B to C, C to B, B to A, C to A, A to C


def invitation(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Arrows point down at the buttons, in turn. Where there is room, they fall towards them."""
    dim_towers(towers, scene, 24)
    strength = fade(age_ms, scene.effect_ms)
    highest_y = towers.top if towers.span == 1 else towers.top - 9 * WHOLE
    for peg in range(3):
        beat_ms = (age_ms + (2 - peg) * _BEAT_MS // 3) % _BEAT_MS
        if highest_y <= 0:
            arrow_down(towers, peg, 0, (64 + pulse(beat_ms, _BEAT_MS) * 3 // 4) * strength >> 8)
        else:
            tip_y = between(highest_y, 0, min(beat_ms * WHOLE // 800, WHOLE))
            arrow_down(towers, peg, tip_y, min(fade(beat_ms, _BEAT_MS), strength))
            bar(towers, peg, 0, 0, 1, strength // 2)


def your_turn(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """A game starts. A faint copy of the tower glides to the flag, and the top disk of each stack
    shimmers."""
    _ghost_tower(towers, scene, min(age_ms * WHOLE * 2 // _GLIDE_MS, WHOLE), age_ms)
    for peg in range(3):
        if towers.stack_rows[peg]:
            light_top_disk(towers, peg, pulse(age_ms, _BEAT_MS) // 2)


def wrong_peg(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """The tower has been built on the wrong peg. A faint copy of it keeps following an arrowhead to
    the flag."""
    dim_towers(towers, scene, 160)
    lap_ms = age_ms % _GLIDE_MS
    along = min(lap_ms * WHOLE * 3 // (2 * _GLIDE_MS), WHOLE)
    _ghost_tower(towers, scene, along, lap_ms)
    source = scene.pegs[0]
    x = between(towers.centred(source, 1), towers.centred(scene.goal, 1), along)
    if towers.span <= 2:
        dot(towers, x, towers.top - WHOLE, WHITE, WHOLE)
        return
    back = WHOLE if source > scene.goal else -WHOLE
    x, y = (x + WHOLE // 2 & -WHOLE) + 2 * back, towers.top - 2 * WHOLE
    dot(towers, x, y, WHITE, WHOLE)
    dot(towers, x + back, y + WHOLE, WHITE, WHOLE)
    dot(towers, x + back, y - WHOLE, WHITE, WHOLE)


def held(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """A disk has been lifted. It shimmers, and a faint copy of it pulses on each peg where it may
    go."""
    if scene.move == NO_MOVE:
        return
    disk, beat = disk_of(scene.move), pulse(age_ms, _BEAT_MS)
    rgb = towers.shapes.colours[disk]
    for peg in range(3):
        if scene.effect_value >> peg & 1:
            x, y = towers.seat_x(disk, peg), towers.seat_y(disk, peg)
            ghost = blend(0, rgb, GHOST // 2 + 2 * GHOST * beat // WHOLE)
            towers.draw_disk(disk, x, y, ghost, WHOLE)
            _point_at(towers, peg, y + towers.height_of(disk), age_ms)
    towers.draw_on_path(scene.move, scene.progress, WHITE, beat // 6)


def too_big(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Everything is dimmed except two disks. The lifted disk comes down on the smaller disk, and
    bounces off."""
    if scene.move == NO_MOVE:
        return
    disk, peg = disk_of(scene.move), scene.effect_value
    dim_towers(towers, scene, 16)
    light_top_disk(towers, peg, pulse(age_ms, 2 * _BUMP_MS))
    progress = LIFTED + min(age_ms, scene.effect_ms - age_ms) * WHOLE // _BUMP_MS
    move = pack_move(disk, source_of(scene.move), peg)
    if progress <= ARRIVED:
        towers.draw_on_path(move, progress, towers.shapes.colours[disk], WHOLE)
        return
    x, top_y = towers.seat_x(disk, peg), towers.top - towers.height_of(disk)
    lowest_y = min(towers.seat_y(disk, peg) + WHOLE, top_y)
    y = between(top_y, lowest_y, min(progress - ARRIVED, WHOLE))
    towers.draw_disk(disk, x, y, towers.shapes.colours[disk], WHOLE)
    if towers.span > 2 and progress >= LANDED and y + 4 * WHOLE <= top_y:
        _cross(towers, towers.centred(peg, 3), y + towers.height_of(disk) + WHOLE)


def forbidden(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """White bars cover the peg that the rules forbid, and the pegs where the disk may go are
    marked."""
    dim_towers(towers, scene, 48)
    left, strength = towers.lefts[scene.effect_value >> 3], fade(age_ms, scene.effect_ms)
    for bar_number in range((towers.canvas.height + 1) // 2):
        y = 2 * bar_number * WHOLE
        towers.canvas.paint(left, y, left + towers.span * WHOLE, y + WHOLE, SIGN, strength)
    towers.draw_flying_disk(scene)
    held(towers, scene, age_ms)


def rules(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Demonstrate the rules: a white disk flies between each allowed pair of pegs in turn."""
    dim_towers(towers, scene, 48)
    step_ms = age_ms
    for step in _STEP_ORDER:
        if scene.effect_value >> step & 1:
            if 0 <= step_ms < _STEP_MS:
                towers.draw_on_path(step, step_ms * LANDED // _STEP_MS, SIGN, WHOLE)
            step_ms -= _STEP_MS
    scene.prolong(scene.effect_age_ms - step_ms)  # until the last step has ended


def nothing_there(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    glow = pulse(age_ms, scene.effect_ms) // 4
    bar(towers, scene.effect_value, 0, 0, towers.canvas.height, glow)


def hint(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """The disk to move stays bright, and a white copy of it flies to the target peg. A faint copy
    marks where it would land."""
    move = scene.effect_value
    disk, source, target = disk_of(move), source_of(move), target_of(move)
    dim_towers(towers, scene, 48)
    if disk == disk_of(scene.move):
        towers.draw_flying_disk(scene)
    else:
        light_top_disk(towers, source, 0)
    x, y = towers.seat_x(disk, target), towers.seat_y(disk, target)
    towers.draw_disk(disk, x, y, blend(0, towers.shapes.colours[disk], 2 * GHOST), WHOLE)
    _point_at(towers, target, y + towers.height_of(disk), age_ms)
    lap_ms = age_ms % _HINT_FLIGHT_MS
    towers.draw_on_path(
        move, lap_ms * LANDED // _HINT_FLIGHT_MS, SIGN, fade(lap_ms, _HINT_FLIGHT_MS)
    )


def menu(towers: "Towers", scene: "Scene", age_ms: int) -> None:
    """Draw the menu's signs: minus on the left and plus on the right. A sign is left out if the
    number of disks can go no further that way."""
    glow = WHOLE - pulse(age_ms, _GLIDE_MS) // 2
    for side in range(2):
        left = towers.lefts[2 * side]
        towers.canvas.paint(left, 0, left + towers.span * WHOLE, towers.top, 0, WHOLE)
        if not scene.effect_value >> side & 1:
            continue
        if towers.span > 2 and towers.canvas.height > 2:
            x, y = towers.centred(2 * side, 3), (towers.canvas.height - 1) // 2 * WHOLE
            towers.canvas.paint(x, y, x + 3 * WHOLE, y + WHOLE, SIGN, glow)
            if side:
                dot(towers, x + WHOLE, y - WHOLE, SIGN, glow)
                dot(towers, x + WHOLE, y + WHOLE, SIGN, glow)
        else:
            # There is no room for a minus or plus, so draw one dot for each disk that this button
            # would choose.
            count = scene.disks - 1 + 2 * side
            step = 2 if 2 * count <= towers.canvas.height + 1 else 1
            x = left + side * (towers.span - 1) * WHOLE
            for index in range(count):
                dot(towers, x, index * step * WHOLE, SIGN, glow)


def _point_at(towers: "Towers", peg: int, y: int, age_ms: int) -> None:
    """An arrow sinks towards a place on a peg, if there is room above it."""
    if y + 3 * WHOLE <= towers.top:
        beat_ms = age_ms % _BEAT_MS
        highest_y = min(y + 3 * WHOLE, towers.top - 2 * WHOLE)
        tip_y = between(highest_y, y + WHOLE, min(beat_ms * 2 * WHOLE // _BEAT_MS, WHOLE))
        arrow_down(towers, peg, tip_y, fade(beat_ms, _BEAT_MS))


def _cross(towers: "Towers", x: int, y: int) -> None:
    for step in range(3):
        dot(towers, x + step * WHOLE, y + step * WHOLE, WHITE, WHOLE)
        dot(towers, x + step * WHOLE, y + (2 - step) * WHOLE, WHITE, WHOLE)


def _ghost_tower(towers: "Towers", scene: "Scene", along: int, age_ms: int) -> None:
    """Draw a faint copy of the whole tower, `along` 256ths of the way from the largest disk's peg
    to the goal."""
    shapes, source = towers.shapes, scene.pegs[scene.disks - 1]
    shift = (towers.lefts[scene.goal] - towers.lefts[source]) * ease(along) // WHOLE
    opacity = GHOST * fade(age_ms, age_ms + scene.effect_ms - scene.effect_age_ms) // WHOLE
    y, disk = 0, min(scene.disks, shapes.rows)
    while disk > 0:
        disk -= 1
        x = towers.centred(source, shapes.widths[disk]) + shift
        if y >= towers.stack_rows[scene.goal] * WHOLE:
            towers.draw_disk(disk, x, y, 0, along * opacity // GHOST)
            towers.draw_disk(disk, x, y, shapes.colours[disk], opacity)
        y += towers.height_of(disk)
