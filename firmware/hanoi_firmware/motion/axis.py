"""One servo. It moves in glides, each of which starts and ends gently and stays within a set
speed."""

from micropython import const

from ..core.fractions import WHOLE, ease

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Pulses

# A servo may draw its greatest current for this long after its first pulse, so it is not moved yet.
_START_MS = const(200)
# How far a moving servo's horn, the lever on its shaft, is assumed to lag behind its pulses.
_TRAIL_MS = const(30)
_SETTLE_MS = const(100)  # for the horn to catch up with the pulses, and come to rest


class Axis:
    def __init__(self, pulses: "Pulses", servo: int, min_us: int, max_us: int) -> None:
        self.min_us = min_us
        self.max_us = max_us
        self.width_us = 0  # the last pulse, or 0 if there has never been one
        self.powered = False
        self.moving = False
        self.fraction = 0
        self._pulses = pulses
        self._servo = servo
        self._from_us = 0
        self._to_us = 0
        self._spent_ms = 0
        self._duration_ms = 1

    def glide(self, to_us: int, speed_us_per_s: int, shortest_ms: int = 1) -> None:
        to_us = min(max(to_us, self.min_us), self.max_us)
        self.fraction = self._spent_ms = 0
        if self.powered and to_us == self.width_us:
            self.moving = False
            return
        if not self.powered:
            # A servo turns at full speed to wherever its first pulse says, so start with the last
            # pulse width that it was sent.
            self.powered = True
            self._spent_ms = -_START_MS
            self._send(min(max(self.width_us or to_us, self.min_us), self.max_us))
        self._from_us = self.width_us
        self._to_us = to_us
        distance_us = abs(to_us - self.width_us)
        self._duration_ms = max(shortest_ms, distance_us * 1500 // speed_us_per_s + 1)
        self.moving = True

    def advance(self, elapsed_ms: int) -> None:
        self._spent_ms += elapsed_ms
        if self._spent_ms > 0:
            self.fraction = self._fraction_at(self._spent_ms)
            self._send(self._width_at_us(self.fraction))
            self.moving = self._spent_ms < self._duration_ms + _SETTLE_MS

    def release(self) -> None:
        self.moving = False
        if self.powered:
            self.powered = False
            self._pulses.set_width(self._servo, 0)

    def lose_supply(self) -> None:
        """The servos' power has gone. A moving servo lags behind its pulses, so note where it has
        really stopped. Its next pulse will start from there."""
        if self.moving:
            self.width_us = self._width_at_us(self._fraction_at(self._spent_ms - _TRAIL_MS))
        self.release()

    def _fraction_at(self, spent_ms: int) -> int:
        return min(max(spent_ms, 0) * WHOLE // self._duration_ms, WHOLE)

    def _width_at_us(self, fraction: int) -> int:
        return self._from_us + (self._to_us - self._from_us) * ease(fraction) // WHOLE

    def _send(self, width_us: int) -> None:
        self.width_us = width_us
        self._pulses.set_width(self._servo, width_us)
