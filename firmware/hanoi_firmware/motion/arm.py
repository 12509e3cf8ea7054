"""Swing, lift and grip, one at a time, to carry a real disk.

The arm has no sensors. It is `sure` of the disks from a person's confirmation until something
happens that it cannot follow. It leaves rest only once the saved record says so, which is how a
power cut in the middle of a move is recognised afterwards.
"""

from micropython import const

from ..core.fractions import WHOLE
from ..core.moves import disk_of, source_of, target_of
from ..core.scene import LANDED
from .servos import Servos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from ..hardware import Pulses

_SWING = const(0)
_LIFT = const(1)
_GRIP = const(2)
# The servo of each step; `carry` lists where each goes. The grip opens first, because a power
# cut may have left the head resting on a disk.
_STEPS = (_GRIP, _LIFT, _SWING, _LIFT, _GRIP, _LIFT, _SWING, _LIFT, _GRIP, _LIFT)
_RAISING_STEP = const(5)  # it and the next two are the three legs that the LEDs show
_NO_STEP = const(-1)
_ALARM_MS = const(1500)  # presses this soon after a stop are the same stop, not a restart
_STOPPED_MS = const(10_000)  # a servo that pushes on something for longer overheats


class Arm(Servos):
    def __init__(self, config: "Section", pulses: "Pulses") -> None:
        super().__init__(config, pulses, 3)
        self.levels_us = config["levels_us"]
        self.calibrated = bool(self.levels_us)
        self.sure = False
        self.stopped = False
        self._record_is_behind = False
        self._config = config
        self._goals_us = [0] * len(_STEPS)
        self._step = _NO_STEP
        self._step_begun = False
        self._calm_at_ms = 0

    def carrying(self) -> bool:
        return self._step != _NO_STEP

    def at_rest(self) -> bool:
        return self.sure and self._step == _NO_STEP

    def ready(self) -> bool:
        return self.calibrated and self.at_rest()

    def needs_person(self) -> bool:
        return self.stopped or not (self.sure and self.calibrated)

    def needs_save(self) -> bool:
        """Whether to save now. The rest between back-to-back moves is not worth the wear."""
        return self._record_is_behind and not (self.at_rest() and self.axes[_LIFT].powered)

    def saved(self) -> None:
        self._record_is_behind = False

    def carry(self, move: int, scene: "Scene") -> None:
        config, goals_us = self._config, self._goals_us
        source, target = source_of(move), target_of(move)
        goals_us[1] = goals_us[5] = goals_us[9] = config["clear_us"]
        goals_us[0] = goals_us[8] = config["grip_open_us"]
        goals_us[2] = config["pegs_us"][source]
        goals_us[3] = self.levels_us[scene.disks_below(disk_of(move), source)]
        goals_us[4] = config["grip_closed_us"]
        goals_us[6] = config["pegs_us"][target]
        goals_us[7] = self.levels_us[scene.disks_below(disk_of(move), target)]
        self._step = 0
        self._step_begun = False
        self._record_is_behind = True

    def confirm(self) -> None:
        self.release()
        self.sure = self._record_is_behind = True

    def advance(self, elapsed_ms: int, scene: "Scene") -> None:
        if not (self.jogging and self._record_is_behind):
            super().advance(elapsed_ms, scene)

    def jog(self, servo: int, to_us: int, speed_us_per_s: int) -> None:
        self.lose_track()
        super().jog(servo, to_us, speed_us_per_s)

    def stop(self) -> bool:
        interrupted = super().stop()
        if self.carrying() and not self.stopped:
            self.stopped = True
            self._idle_ms = 0
        elif not (self.stopped and self._idle_ms < self._calm_at_ms):
            return interrupted
        self._calm_at_ms = self._idle_ms + _ALARM_MS
        return True

    def resume(self) -> None:
        if self.stopped:
            self.stopped = self._step_begun = False

    def release(self) -> None:
        if self.carrying():
            self.lose_track()
        super().release()

    def widths_to_save(self) -> list[int]:
        widths_us = super().widths_to_save()
        if not self.at_rest():
            widths_us[_LIFT] = 0  # the head may be anywhere, so its first leap must be upwards
        return widths_us

    def state_name(self) -> str:
        if self.stopped:
            return "stopped"
        if self.carrying() or self.moving():
            return "moving"
        if not self.calibrated:
            return "uncalibrated"
        return "idle" if self.sure else "unsure"

    def lose_track(self) -> None:
        if self.sure:
            self._record_is_behind = True
        self.sure = self.stopped = False
        self._step = _NO_STEP

    def _patience_ms(self) -> int:
        return _STOPPED_MS if self.carrying() else super()._patience_ms()

    def _steer(self, scene: "Scene") -> None:
        if self.stopped or self._record_is_behind:
            return
        while self.carrying():
            axis = self.axes[_STEPS[self._step]]
            if not self._step_begun:
                self._step_begun = True
                axis.glide(self._goals_us[self._step], self.speed_us_per_s)
            if axis.moving:
                progress = (self._step - _RAISING_STEP) * WHOLE + axis.fraction
                if scene.progress < progress <= LANDED:
                    scene.place(progress)
                return
            self._step_begun = False
            self._step += 1
            if self._step == len(_STEPS):
                self._step = _NO_STEP
                self._record_is_behind = True
                scene.show(scene.disks)
