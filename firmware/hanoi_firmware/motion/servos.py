"""What a pointer and an arm share: their axes, jogging, and release when idle."""

from micropython import const

from .axis import Axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.scene import Scene
    from ..defaults import Section
    from ..hardware import Pulses

_LONGEST_TICK_MS = const(20)  # after a pause, such as a flash erase, motion goes on without a leap
_IDLE_MS = const(3000)
_JOG_IDLE_MS = const(60_000)


class Servos:
    def __init__(self, config: "Section", pulses: "Pulses", count: int) -> None:
        self.axes = [Axis(pulses, n, config["min_us"], config["max_us"]) for n in range(count)]
        self.speed_us_per_s = config["speed_us_per_s"]
        self.jogging = False
        self._idle_ms = 0

    def advance(self, elapsed_ms: int, scene: "Scene") -> None:
        for axis in self.axes:
            if axis.moving:
                axis.advance(min(elapsed_ms, _LONGEST_TICK_MS))
                self._idle_ms = 0
        if self._idle_ms >= 0:
            self._idle_ms += elapsed_ms
            if self._idle_ms >= self._patience_ms():
                self.release()
        if not self.jogging:
            self._steer(scene)

    def jog(self, servo: int, to_us: int, speed_us_per_s: int) -> None:
        self.jogging = True
        self._idle_ms = 0
        self.axes[servo].glide(to_us, speed_us_per_s)

    def moving(self) -> bool:
        for axis in self.axes:
            if axis.moving:
                return True
        return False

    def stop(self) -> bool:
        """Hold still. True if that interrupted anything."""
        was_moving = self.moving()
        for axis in self.axes:
            axis.moving = False
        return was_moving

    def release(self) -> None:
        self.jogging = False
        self._idle_ms = -1
        for axis in self.axes:
            axis.release()

    def widths_to_save(self) -> list[int]:
        """Where each servo's first pulse should be after a restart. This allocates."""
        return [axis.width_us for axis in self.axes]

    def state_name(self) -> str:
        return "moving" if self.moving() else "idle"

    def _patience_ms(self) -> int:
        return _JOG_IDLE_MS if self.jogging else _IDLE_MS

    def _steer(self, scene: "Scene") -> None:
        """Start the next glide, if one is due."""
