"""What a pointer and an arm share: their axes, stopping, jogging, and going limp when idle.

To jog is to move one servo by command, as calibration does. A limp servo gets no pulses, so its
motor is off. Servos are also limp while their supply is off. Otherwise they would jump, when it
returns, to wherever the pulses had got to.
"""

import struct

from micropython import const

from ..core import RefusalError
from ..core.mover import Mover
from ..defaults import SERVO_NAMES
from .axis import Axis
from .interlock import FINISH_MOVE, JOG, START_MOVE, Interlock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.director import Director
    from ..defaults import Settings
    from ..hardware import Pulses

# A servo advances by at most this much time in one frame, so that it does not leap after a delay
# such as a flash erase.
_LONGEST_TICK_MS = const(20)
_IDLE_MS = const(3000)
_JOG_IDLE_MS = const(60_000)
_SLOWEST_US_PER_S = const(50)
_LIMP = const(-1)
_WIDTHS = "<HHH"
_WIDTHS_BYTES = const(6)

# The error message for each result of `Interlock.obstacle`. Any other result means that the arm is
# unsure where its disks are, and gives _UNSURE_REFUSAL.
_REFUSALS = {
    "no-calibration": "the arm is uncalibrated; run hanoi calibrate",
    "stop-button": "the stop button is down, or its wire is broken; release it",
    "staff-key": "the staff key is turned; turn it back",
    "no-supply": "the servos have no power; switch their supply on, and wait 2 s",
    "no-supply-wire": "nothing is wired to servos.power_pin; wire it as hanoi wiring draws it",
    "off": "the board is off; type on",
}
_UNSURE_REFUSAL = "the arm is unsure; stack the disks as the LEDs show, and confirm"


class Servos(Mover):
    has_servos = True

    def __init__(self, settings: "Settings", pulses: "Pulses", count: int) -> None:
        super().__init__()
        config = settings["servos"]
        self.interlock = Interlock(settings)
        self.axes = [Axis(pulses, n, config["min_us"], config["max_us"]) for n in range(count)]
        self.speed_us_per_s: int = config["speed_us_per_s"]
        self.jogging = False
        self._still_ms = 0  # the time since a servo last moved, or _LIMP if all are off

    def attach(self, director: "Director") -> None:
        self.interlock.director = director

    def sense(self, contacts: int, elapsed_ms: int) -> None:
        self.interlock.read_switches(contacts, elapsed_ms)
        if self.interlock.unpowered:
            self._lose_supply()

    def advance(self, elapsed_ms: int) -> None:
        """Move the servos on by one frame. No other method changes the pulse width of a powered
        servo, so every motion is checked by the interlock."""
        obstacle = self.interlock.obstacle(JOG if self.jogging else FINISH_MOVE)
        if obstacle and obstacle != "unsaved":
            self._hold_still()
        for axis in self.axes:
            if axis.moving and not obstacle:
                axis.advance(min(elapsed_ms, _LONGEST_TICK_MS))
        if not (obstacle or self.jogging):
            self._steer()
        if self._moving():
            self._still_ms = 0
        elif self._still_ms != _LIMP:
            self._still_ms += elapsed_ms
            if self._still_ms >= self._release_after_ms():
                self._go_limp()

    def stop(self, reason: str) -> None:
        """Hold the servos still. If they are already stopped, the earlier reason is kept, unless
        the new reason is the stop button."""
        self._hold_still()
        if reason == "stop-button" or not self.interlock.stopped:
            self.interlock.stopped = reason

    def resume(self) -> None:
        if not self.interlock.stop_down:
            self.interlock.stopped = ""

    def jog(self, servo: int, to_us: int, speed_us_per_s: int | None) -> None:
        if servo >= len(self.axes):
            raise RefusalError(f"SERVO must be one of {', '.join(SERVO_NAMES[: len(self.axes)])}")
        axis, fastest = self.axes[servo], self.speed_us_per_s
        speed_us_per_s = fastest if speed_us_per_s is None else speed_us_per_s
        if not axis.min_us <= to_us <= axis.max_us:
            raise RefusalError(f"US must be a whole number from {axis.min_us} to {axis.max_us}")
        if not _SLOWEST_US_PER_S <= speed_us_per_s <= fastest:
            raise RefusalError(f"US_PER_S must be from {_SLOWEST_US_PER_S} to {fastest}")
        self._refuse_if_blocked(JOG)
        if self._state_name() == "moving" and not (self.jogging and axis.moving):
            raise RefusalError("another motion is under way; wait, or type stop")
        self._wait_for_person("jogged")
        self.jogging = True
        self._still_ms = 0
        axis.glide(to_us, speed_us_per_s)

    def release(self) -> None:
        self._wait_for_person("released")
        self._go_limp()

    def report(self) -> "Fields":
        widths_us = [str(axis.width_us if axis.powered else 0) for axis in self.axes]
        fields: Fields = [("servos", self._state_name()), ("pulses_us", ",".join(widths_us))]
        return fields + [("why", self._why())] if self._why() else fields

    def saved_holds(self) -> int:
        return self.interlock.saved_holds

    def needs_save(self) -> bool:
        return self.interlock.awaits_save or self.interlock.holds() != self.interlock.saved_holds

    def must_save_now(self) -> bool:
        return self.interlock.has_unsaved_hold()

    def saved(self, succeeded: bool) -> None:
        if succeeded:
            self.interlock.on_saved()
        elif self.interlock.awaits_save:
            self._wait_for_person("cannot-save")
            self._go_limp()

    def record_was_damaged(self) -> None:
        # The lost record may have said that the servos were stopped, so assume that it did.
        self._wait_for_person("damaged-record")

    def save(self) -> bytes:
        widths = struct.pack(_WIDTHS, *(self._first_widths_us() + [0, 0])[:3])
        return widths + self.interlock.save(self._unsure_after_restart())

    def restore(self, data: bytes) -> None:
        if data:
            for axis, width_us in zip(self.axes, struct.unpack_from(_WIDTHS, data)):
                axis.width_us = width_us
            self._restore_unsure(self.interlock.restore(data[_WIDTHS_BYTES:]))

    def _refuse_if_blocked(self, motion: int) -> None:
        obstacle = self.interlock.obstacle(motion)
        if obstacle and obstacle != "unsaved":
            raise RefusalError(_REFUSALS.get(obstacle, _UNSURE_REFUSAL))

    def _why(self) -> str:
        """Why the servos are waiting for a person, or "" if they are not. Waiting for the board to
        wake, or for a save to finish, does not count."""
        obstacle = self.interlock.obstacle(FINISH_MOVE if self.busy() else START_MOVE)
        return "" if obstacle == "dark" or obstacle == "unsaved" else obstacle

    def _state_name(self) -> str:
        return "moving" if self._moving() else "stopped" if self._why() else "idle"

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

    def _unsure_after_restart(self) -> str:
        """Why an arm must have its disks confirmed after a restart. A pointer always saves
        "never-confirmed", so that if the config is changed to an arm, that arm does not start by
        itself."""
        return "never-confirmed"

    def _restore_unsure(self, reason: str) -> None:
        """Restore the saved reason for being unsure where the disks are. Only an arm uses it."""

    def _wait_for_person(self, reason: str) -> None:
        """Make no more moves until a person has dealt with this reason."""
        raise NotImplementedError

    def _steer(self) -> None:
        """Start the next glide, if one is due."""
        raise NotImplementedError
