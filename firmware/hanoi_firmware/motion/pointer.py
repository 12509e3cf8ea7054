"""One servo that points at a disk's source while the disk rises, then follows it to its target."""

from micropython import const

from ..core.moves import NO_MOVE, source_of, target_of
from ..core.scene import LIFTED
from .interlock import START_MOVE
from .servos import Servos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from ..hardware import Pulses

_NO_PEG = const(-1)
_NEARLY_THERE = const(200)  # the next swing may start once a swing is this far done, out of 256


class Pointer(Servos):
    def __init__(self, settings: "Settings", pulses: "Pulses") -> None:
        super().__init__(settings, pulses, 1)
        config = settings["servos"]
        low_us, span_us = config["min_us"], config["max_us"] - config["min_us"]
        self._pegs_us = config["pegs_us"] or [low_us + span_us * n // 10 for n in (1, 5, 9)]
        self._peg = _NO_PEG  # the peg that the servo points at, or is turning to
        self._has_moved = False

    def button_down(self) -> bool:
        """A pointer has no stop button or staff key. So if it is waiting for a person after the
        board has restarted, a press of any peg button lets it move again."""
        if self.interlock.stopped == "restarted" or self.interlock.stopped == "damaged-record":
            self.resume()
        return False

    def resume(self) -> None:
        super().resume()
        self.jogging = False

    def _wait_for_person(self, reason: str) -> None:  # never in the loop
        self.interlock.stopped = reason
        self._peg = _NO_PEG

    def _hold_still(self) -> None:
        super()._hold_still()
        self._peg = _NO_PEG

    def _steer(self) -> None:
        scene, axis = self.scene, self.axes[0]
        if scene.move == NO_MOVE or self.interlock.obstacle(START_MOVE):
            return
        if not self._has_moved:
            # Before the first move, check that saving works. If the flash is full, a stop could not
            # be saved, and the servo would move again after a restart.
            self._has_moved = self.interlock.awaits_save = True
            return
        peg = source_of(scene.move) if scene.progress < LIFTED else target_of(scene.move)
        # If the moves come faster than the servo can follow, it nearly finishes the swing that it
        # has begun, and skips those that fall due meanwhile.
        if peg != self._peg and (not axis.moving or axis.fraction > _NEARLY_THERE):
            self._peg = peg
            axis.glide(self._pegs_us[peg], self.speed_us_per_s, scene.leg_ms)
