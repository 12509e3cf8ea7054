"""What a pointer and an arm share: their axes, jogging, and going limp when idle.

While the servos' supply is off they get no pulses and no move goes ahead. Otherwise they would
leap, when it returns, to wherever the pulses had got to.
"""

import struct

from micropython import const

from ..core import RefusalError
from ..core.mover import Mover
from ..defaults import SERVO_NAMES
from .axis import Axis
from .switches import Switches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..defaults import Settings
    from ..hardware import Pulses

_LONGEST_TICK_MS = const(20)  # after a pause, such as a flash erase, motion goes on without a leap
_IDLE_MS = const(3000)
_JOG_IDLE_MS = const(60_000)
_SLOWEST_US_PER_S = const(50)
_LIMP = const(-1)
_SAVED = "<HHH"
WIDTHS_BYTES = const(6)


class Servos(Mover):
    def __init__(self, settings: "Settings", pulses: "Pulses", count: int) -> None:
        super().__init__()
        config = settings["servos"]
        self.switches = Switches(settings["buttons"])
        self.axes = [Axis(pulses, n, config["min_us"], config["max_us"]) for n in range(count)]
        self.speed_us_per_s: int = config["speed_us_per_s"]
        self.jogging = False
        self._still_ms = 0

    def sense(self, contacts: int, elapsed_ms: int) -> None:
        self.switches.update(contacts, elapsed_ms)
        if not self.switches.supplied:
            self._lose_supply()

    def advance(self, elapsed_ms: int) -> None:
        for axis in self.axes:
            if axis.moving:
                axis.advance(min(elapsed_ms, _LONGEST_TICK_MS))
                self._still_ms = 0
        if self._still_ms != _LIMP:
            self._still_ms += elapsed_ms
            if self._still_ms >= self._release_after_ms():
                self._go_limp()
        if self.switches.supplied and not self.jogging:
            self._steer()

    def jog(self, servo: int, to_us: int, speed_us_per_s: int | None) -> None:
        if servo >= len(self.axes):
            raise RefusalError(f"SERVO must be one of {', '.join(SERVO_NAMES[: len(self.axes)])}")
        axis, fastest = self.axes[servo], self.speed_us_per_s
        speed_us_per_s = fastest if speed_us_per_s is None else speed_us_per_s
        if not axis.min_us <= to_us <= axis.max_us:
            raise RefusalError(f"US must be a whole number from {axis.min_us} to {axis.max_us}")
        if not _SLOWEST_US_PER_S <= speed_us_per_s <= fastest:
            raise RefusalError(f"US_PER_S must be from {_SLOWEST_US_PER_S} to {fastest}")
        self._check_switches()
        if self._state_name() == "moving" and not (self.jogging and axis.moving):
            raise RefusalError("another motion is under way; wait, or type stop")
        self.jogging = True
        self._still_ms = 0
        axis.glide(to_us, speed_us_per_s)

    def release(self) -> None:
        self.stop()
        self._go_limp()

    def report(self) -> "Fields":
        widths_us = [str(axis.width_us if axis.powered else 0) for axis in self.axes]
        fields: Fields = [("servos", self._state_name()), ("pulses_us", ",".join(widths_us))]
        return fields + [("why", self._why())] if self._why() else fields

    def save(self) -> bytes:
        return struct.pack(_SAVED, *(self._first_widths_us() + [0, 0])[:3])

    def restore(self, data: bytes) -> None:
        if data:
            for axis, width_us in zip(self.axes, struct.unpack(_SAVED, data[:WIDTHS_BYTES])):
                axis.width_us = width_us

    def _check_switches(self) -> None:
        if self.switches.stop_down:
            raise RefusalError("the stop button is down, or its wire is broken; release it")
        if not self.switches.supplied:
            raise RefusalError("the servos have no power; switch their supply on, and wait 2 s")

    def _why(self) -> str:
        """The reason that `status` gives for standing still, if any."""
        return "" if self.switches.supplied else "no-supply"

    def _lose_supply(self) -> None:
        for axis in self.axes:
            axis.lose_supply()
        self._go_limp()

    def _moving(self) -> bool:
        for axis in self.axes:
            if axis.moving:
                return True
        return False

    def _hold_still(self) -> None:
        for axis in self.axes:
            axis.moving = False

    def _go_limp(self) -> None:
        self.jogging = False
        self._still_ms = _LIMP
        for axis in self.axes:
            axis.release()

    def _first_widths_us(self) -> list[int]:
        """Where each servo's first pulse should be after a restart."""
        return [axis.width_us for axis in self.axes]

    def _release_after_ms(self) -> int:
        """How long a still servo stays powered."""
        return _JOG_IDLE_MS if self.jogging else _IDLE_MS

    def _state_name(self) -> str:
        raise NotImplementedError

    def _steer(self) -> None:
        """Start the next glide, if one is due."""
        raise NotImplementedError
