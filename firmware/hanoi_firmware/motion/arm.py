"""Three servos that carry a real disk: the swing, the lift and the grip, moved one at a time.

The arm has no sensors. It knows where the disks are from a person's confirmation, until something
happens that it cannot follow. Then it is "unsure", and waits to be confirmed again. Before each
move it saves a record that says "in the middle of a move", which is how a power cut during the
move is recognised afterwards. docs/design.md draws its states.
"""

from micropython import const

from ..core import RefusalError
from .interlock import RESTART, START_MOVE
from .path import LIFT, Path
from .servos import Servos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from ..hardware import Pulses

# Presses this soon after a stop are taken as further attempts to stop the arm, so they do not
# restart it.
_ALARM_MS = const(1500)
# An arm that is stopped in mid-move is turned off after this long, because a servo that is pushing
# against something would overheat.
_STOPPED_MS = const(10_000)


class Arm(Servos):
    can_jump = False

    def __init__(self, settings: "Settings", pulses: "Pulses") -> None:
        super().__init__(settings, pulses, 3)
        config = settings["servos"]
        self._levels_us = config["levels_us"]
        self.interlock.unsure = "never-confirmed" if self._levels_us else "no-calibration"
        self._carrying = False  # a move has begun and not ended; it may be stopped
        self._path = Path(config, self.axes, self.scene)
        self._alarm_ms = 0  # what is left of _ALARM_MS

    def sense(self, contacts: int, elapsed_ms: int) -> None:
        interlock = self.interlock
        key_was_turned = interlock.key_turned
        super().sense(contacts, elapsed_ms)
        self._alarm_ms = max(self._alarm_ms - elapsed_ms, 0)
        if interlock.stop_down:
            self.stop("stop-button")
            self._alarm_ms = _ALARM_MS
        elif key_was_turned and not interlock.key_turned:
            self.resume()
        elif interlock.key_turned and self._at_rest():
            self._go_limp()

    def show(self, pegs: bytearray, disks: int) -> None:
        if not self._carrying:  # otherwise the LEDs would land the disk before the arm does
            super().show(pegs, disks)

    def carry(self, move: int, leg_ms: int) -> None:
        self._path.plan(move)
        self._carrying = self.interlock.awaits_save = True

    def ready(self) -> bool:
        return not (self._carrying or self.interlock.obstacle(START_MOVE))

    def busy(self) -> bool:
        return self._carrying

    def needs_person(self) -> bool:
        return bool(self._why())

    def calls_for_help(self) -> bool:
        return self.needs_person() and self._why() != "staff-key"

    def button_down(self) -> bool:
        is_moving = self._moving() or (self._carrying and not self.interlock.stopped)
        if is_moving and not self.interlock.has_stop:
            self.stop("button")
        elif self._alarm_ms and self._pegs_can_restart():
            self._alarm_ms = _ALARM_MS
        else:
            return False
        return True

    def can_resume(self) -> bool:
        return self._pegs_can_restart() and not self._alarm_ms

    def position_changed(self) -> None:
        self._wait_for_person("new-position")

    def can_take_over(self, disks: int, were_real: bool) -> bool:
        return were_real and disks <= len(self._levels_us)

    def check_can_jump(self) -> None:
        raise RefusalError(
            "real disks cannot jump; use step, back, or restack them and confirm POS"
        )

    def check_can_run(self) -> None:
        self._refuse_if_blocked(RESTART)

    def check_can_move(self) -> None:
        self.check_can_run()
        if self._carrying:
            raise RefusalError(f"the arm is {self._state_name()} in the middle of a move")

    def check_can_confirm(self, disks: int) -> None:
        if not self._levels_us:
            super().check_can_confirm(disks)
        if self._state_name() == "moving":
            raise RefusalError("the arm is moving; type stop first")
        if disks > len(self._levels_us):
            raise RefusalError(f"the arm is calibrated for {len(self._levels_us)} disks")

    def can_confirm(self) -> bool:
        interlock = self.interlock
        if self._carrying or not self._levels_us:
            return False
        return interlock.key_turned if interlock.has_key else bool(interlock.unsure)

    def confirm(self) -> None:
        self._go_limp()
        self.interlock.unsure = ""
        self.interlock.awaits_save = True
        self.resume()

    def stop(self, reason: str) -> None:
        if self._carrying and not self.interlock.stopped:
            self._still_ms = 0
            self._alarm_ms = _ALARM_MS
        super().stop(reason)

    def needs_save(self) -> bool:
        """Whether to save. While the servos are still powered after a move, another move may follow
        at once, so the record that says "at rest" is put off to spare the flash."""
        interlock = self.interlock
        if self.ready() and self.axes[LIFT].powered:
            return interlock.holds() != interlock.saved_holds
        return super().needs_save()

    def _at_rest(self) -> bool:
        return not (self._carrying or self.interlock.unsure)

    def _pegs_can_restart(self) -> bool:
        """Whether a peg button may restart the stopped arm. It may not if the arm is unsure of its
        disks, if the staff key is turned, or if the board has both a stop button and a staff
        key."""
        interlock = self.interlock
        for_staff = interlock.has_key and (interlock.has_stop or interlock.key_turned)
        return bool(interlock.stopped) and not (interlock.unsure or for_staff)

    def _wait_for_person(self, reason: str) -> None:
        """Stop trusting the disks' position until a person confirms it. If the arm is already
        unsure, the earlier reason is kept, since that is what the person has to put right."""
        if not self.interlock.unsure:
            self.interlock.unsure = reason
            self.interlock.awaits_save = True
            self._carrying = False
            self.scene.show(self.scene.disks)  # show the position that the person is to confirm

    def _hold_still(self) -> None:
        super()._hold_still()
        self._path.repeat_step()

    def _go_limp(self) -> None:
        if self._carrying:
            self._wait_for_person("long-stop")
        super()._go_limp()

    def _lose_supply(self) -> None:
        if self._carrying:
            self._wait_for_person("supply-cut")
        super()._lose_supply()

    def _first_widths_us(self) -> list[int]:
        widths_us = super()._first_widths_us()
        if not self._at_rest():
            # The arm's head may be at any height. With no saved width, the lift's first pulse sends
            # it straight to the clear height, and not down into a stack.
            widths_us[LIFT] = 0
        return widths_us

    def _release_after_ms(self) -> int:
        return _STOPPED_MS if self._carrying else super()._release_after_ms()

    def _unsure_after_restart(self) -> str:
        return "interrupted" if self._carrying else self.interlock.unsure

    def _restore_unsure(self, reason: str) -> None:
        if self._levels_us and reason != "no-calibration":
            self.interlock.unsure = reason

    def _state_name(self) -> str:
        name = super()._state_name()
        if name == "stopped" and self.interlock.unsure:
            return "unsure" if self._levels_us else "uncalibrated"
        return "moving" if name == "idle" and self._carrying else name

    def _steer(self) -> None:
        if self._carrying and self._path.follow():
            self._carrying = False
            self.interlock.awaits_save = True
            self.scene.show(self.scene.disks)
