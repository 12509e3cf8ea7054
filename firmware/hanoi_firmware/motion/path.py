"""The twelve glides, or smooth movements of one servo, with which the arm carries a disk.
docs/servos.md lists them.

A cheap servo's gears are loose, so where its horn stops depends on which way it came and how fast.
The swing therefore always ends with the same slow approach to a stack, from the same side. The lift
needs no such approach, because the head's weight keeps its gears pressed one way.
"""

from micropython import const

from ..core.fractions import WHOLE
from ..core.moves import disk_of, source_of, target_of
from ..core.scene import ARRIVED, LIFTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from .axis import Axis

APPROACH_US_PER_S = const(300)
# About 4.5°, which is twice the slack in an SG90 servo's gears.
_APPROACH_US = const(50)

_SWING = const(0)
LIFT = const(1)
_GRIP = const(2)
# The servo of each step; `plan` lists where each goes. The grip opens first, because a power
# cut may have left the head resting on a disk.
_SERVOS = (_GRIP, LIFT, _SWING, _SWING, LIFT, _GRIP, LIFT, _SWING, _SWING, LIFT, _GRIP, LIFT)
_APPROACHES = (3, 8)
# The LEDs follow the real disk in steps 6, 7 and 9: up, across and down. This gives how far along
# its path the LEDs' disk is when each of those steps starts.
_SHOWN_FROM = {6: 0, 7: LIFTED, 9: ARRIVED}


def approach_from_us(stack_us: int, middle_stack_us: int) -> int:
    """The swing's pulse at which the slow approach to a stack begins. An outer stack is approached
    from the inside, so that the swing never leaves its calibrated range."""
    return stack_us + _APPROACH_US if stack_us < middle_stack_us else stack_us - _APPROACH_US


class Path:
    def __init__(self, config: "Section", axes: "list[Axis]", scene: "Scene") -> None:
        self._config = config
        self._axes = axes
        self._scene = scene
        self._goals_us = [0] * len(_SERVOS)
        self._step = 0
        self._step_begun = False

    def plan(self, move: int) -> None:
        config, goals_us, scene = self._config, self._goals_us, self._scene
        pegs_us, levels_us, swing = config["pegs_us"], config["levels_us"], self._axes[_SWING]
        source, target = source_of(move), target_of(move)
        goals_us[1] = goals_us[6] = goals_us[11] = config["clear_us"]
        goals_us[0] = goals_us[10] = config["grip_open_us"]
        goals_us[2] = goals_us[3] = pegs_us[source]
        if not (swing.powered and swing.width_us == pegs_us[source]):
            goals_us[2] = approach_from_us(pegs_us[source], pegs_us[1])
        goals_us[4] = levels_us[scene.disks_below(disk_of(move), source)]
        goals_us[5] = config["grip_closed_us"]
        goals_us[7] = approach_from_us(pegs_us[target], pegs_us[1])
        goals_us[8] = pegs_us[target]
        goals_us[9] = levels_us[scene.disks_below(disk_of(move), target)]
        self._step = 0
        self._step_begun = False

    def repeat_step(self) -> None:
        """The servos have been stopped, so the step that was under way must be started again."""
        self._step_begun = False

    def follow(self) -> bool:
        """Start the next glide if the last has ended. True when the disk has been carried."""
        while self._step < len(_SERVOS):
            step = self._step
            axis = self._axes[_SERVOS[step]]
            if not self._step_begun:
                self._step_begun = True
                speed_us_per_s = self._config["speed_us_per_s"]
                if step in _APPROACHES:
                    speed_us_per_s = min(speed_us_per_s, APPROACH_US_PER_S)
                axis.glide(self._goals_us[step], speed_us_per_s)
            if axis.moving:
                if step in _SHOWN_FROM:
                    progress = _SHOWN_FROM[step] + min(axis.fraction, WHOLE - 1)
                    self._scene.place(max(progress, self._scene.progress))
                return False
            self._step_begun = False
            self._step += 1
        return True
