"""One servo that points at a disk's source while it rises, then follows it to its target."""

from ..core.moves import NO_MOVE, source_of, target_of
from ..core.scene import LIFTED
from .servos import Servos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from ..hardware import Pulses


class Pointer(Servos):
    def __init__(self, settings: "Settings", pulses: "Pulses") -> None:
        super().__init__(settings, pulses, 1)
        config = settings["servos"]
        low_us, span_us = config["min_us"], config["max_us"] - config["min_us"]
        self._pegs_us = config["pegs_us"] or [low_us + span_us * n // 10 for n in (1, 5, 9)]
        self._peg = -1
        self._stopped = False

    def jog(self, servo: int, to_us: int, speed_us_per_s: int | None) -> None:
        super().jog(servo, to_us, speed_us_per_s)
        self._peg = -1

    def stop(self) -> None:
        self._hold_still()
        self._stopped = True
        self._peg = -1

    def resume(self) -> None:  # never in the loop
        self._stopped = self.jogging = False

    def _lose_supply(self) -> None:
        super()._lose_supply()
        self._peg = -1

    def _state_name(self) -> str:
        stopped = self._stopped or not self.switches.supplied
        return "moving" if self._moving() else "stopped" if stopped else "idle"

    def _steer(self) -> None:
        scene = self.scene
        if self._stopped or scene.move == NO_MOVE:
            return
        axis = self.axes[0]
        peg = source_of(scene.move) if scene.progress < LIFTED else target_of(scene.move)
        # At a pace that the servo cannot match, it finishes each swing and skips others.
        if peg != self._peg and (not axis.moving or axis.fraction > 200):
            self._peg = peg
            axis.glide(self._pegs_us[peg], self.speed_us_per_s, scene.leg_ms)
