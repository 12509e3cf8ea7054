"""Swing, lift and grip, one at a time, to carry a real disk. docs/design.md draws its states.

The arm has no sensors. It knows where the disks are from a person's confirmation until something
happens that it cannot follow. It leaves rest only once the saved record says so, which is how a
power cut in the middle of a move is recognised afterwards.
"""

from micropython import const

from ..core import RefusalError
from .path import LIFT, Path
from .servos import WIDTHS_BYTES, Servos

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from ..hardware import Pulses

_UNCALIBRATED = const(0)
_UNSURE = const(1)
_IDLE = const(2)
_HELD = const(3)  # stopped between moves
_WAITING = const(4)  # between moves, for as long as the staff key is turned or the supply is off
_CARRYING = const(5)
_STOPPED = const(6)  # in the middle of a move
_STATE_NAMES = ("uncalibrated", "unsure", "idle", "stopped", "stopped", "moving", "stopped")

# Why it needs a person. These numbers are in the saved record, where 0 means that it was at rest.
_NO_REASON = const(0)
_NEVER_CONFIRMED = const(1)
_INTERRUPTED = const(2)
_LONG_STOP = const(3)
_RELEASED = const(4)
_JOGGED = const(5)
_DAMAGED_RECORD = const(6)
_CANNOT_SAVE = const(7)
_NEW_POSITION = const(8)
_BUTTON = const(9)
_STOP_COMMAND = const(10)
_NO_CALIBRATION = const(11)
_SUPPLY_CUT = const(12)
_NO_SUPPLY = const(13)
_STOP_BUTTON = const(14)
_STAFF_KEY = const(15)
_REASON_NAMES = (
    "",
    "never-confirmed",
    "interrupted",
    "long-stop",
    "released",
    "jogged",
    "damaged-record",
    "cannot-save",
    "new-position",
    "button",
    "stop-command",
    "no-calibration",
    "supply-cut",
    "no-supply",
    "stop-button",
    "staff-key",
)

_ALARM_MS = const(1500)  # presses this soon after a stop are the same stop, not a restart
_STOPPED_MS = const(10_000)  # a servo that pushes on something for longer overheats


class Arm(Servos):
    can_jump = False

    def __init__(self, settings: "Settings", pulses: "Pulses") -> None:
        super().__init__(settings, pulses, 3)
        config = settings["servos"]
        self._levels_us = config["levels_us"]
        self._state = _UNSURE if self._levels_us else _UNCALIBRATED
        self._reason = _NEVER_CONFIRMED if self._levels_us else _NO_CALIBRATION
        self._record_is_behind = False
        self._path = Path(config, self.axes, self.scene)
        self._alarm_ms = 0  # what is left of _ALARM_MS

    def sense(self, contacts: int, elapsed_ms: int) -> None:
        switches = self.switches
        key_was_turned = switches.key_turned
        super().sense(contacts, elapsed_ms)
        self._alarm_ms = max(self._alarm_ms - elapsed_ms, 0)
        if switches.stop_down:
            self._halt(_STOP_BUTTON)
            self._alarm_ms = _ALARM_MS
        elif key_was_turned:  # which ends a stop, though nothing moves until it is turned back
            self.resume()
        if self._state == _IDLE or self._state == _WAITING:
            self._rest()

    def advance(self, elapsed_ms: int) -> None:
        if not (self.jogging and self._record_is_behind):
            super().advance(elapsed_ms)

    def show(self, pegs: bytearray, disks: int) -> None:
        if not self.busy():  # or the disk in the head would seem to land before it has
            super().show(pegs, disks)

    def carry(self, move: int, leg_ms: int) -> None:
        self._path.plan(move)
        self._record_is_behind = True
        self._become(_CARRYING)

    def ready(self) -> bool:
        return self._state == _IDLE

    def busy(self) -> bool:
        return self._state == _CARRYING or self._state == _STOPPED

    def needs_person(self) -> bool:
        return self._reason != _NO_REASON

    def calls_for_help(self) -> bool:
        return self._reason != _NO_REASON and self._reason != _STAFF_KEY

    def button_down(self) -> bool:
        if not self.switches.has_stop and (self._state == _CARRYING or self._moving()):
            self._halt(_BUTTON)
        elif self._alarm_ms and self._pegs_can_restart():
            self._alarm_ms = _ALARM_MS
        else:
            return False
        return True

    def can_resume(self) -> bool:
        return self._pegs_can_restart() and not self._alarm_ms

    def position_changed(self) -> None:
        self._lose_track(_NEW_POSITION)

    def can_take_over(self, disks: int, were_real: bool) -> bool:
        return were_real and disks <= len(self._levels_us)

    def check_can_jump(self) -> None:
        raise RefusalError(
            "real disks cannot jump; use step, back, or restack them and confirm POS"
        )

    def check_can_run(self) -> None:
        if self._state == _UNCALIBRATED:
            raise RefusalError("the arm is uncalibrated; run hanoi calibrate")
        if self._state == _UNSURE:
            raise RefusalError("the arm is unsure; stack the disks as the LEDs show, and confirm")
        self._check_switches()
        if self.switches.key_turned:
            raise RefusalError("the staff key is turned; turn it back")

    def check_can_move(self) -> None:
        self.check_can_run()
        if self.busy():
            raise RefusalError(f"the arm is {_STATE_NAMES[self._state]} in the middle of a move")

    def check_can_confirm(self, disks: int) -> None:
        if self._state == _UNCALIBRATED:
            super().check_can_confirm(disks)
        if self._state_name() == "moving":
            raise RefusalError("the arm is moving; type stop first")
        if disks > len(self._levels_us):
            raise RefusalError(f"the arm is calibrated for {len(self._levels_us)} disks")

    def can_confirm(self) -> bool:
        if self.switches.key_turned and self._at_rest():
            return True
        return self._state == _UNSURE and (self.switches.key_turned or not self.switches.has_key)

    def confirm(self) -> None:
        self._go_limp()
        self._record_is_behind = True
        self._rest()

    def stop(self) -> None:
        self._halt(_STOP_COMMAND)

    def resume(self) -> None:
        if self._state == _HELD:
            self._rest()
        elif self._state == _STOPPED and not self._obstacle():
            self._path.take_up_again()
            self._become(_CARRYING)

    def release(self) -> None:
        self._lose_track(_RELEASED)  # a limp arm invites hands
        super().release()

    def jog(self, servo: int, to_us: int, speed_us_per_s: int | None) -> None:
        super().jog(servo, to_us, speed_us_per_s)
        self._lose_track(_JOGGED)

    def needs_save(self) -> bool:
        """The rest between back-to-back moves is not worth the wear on the flash."""
        return self._record_is_behind and not (self._at_rest() and self.axes[LIFT].powered)

    def saved(self, succeeded: bool) -> None:
        if succeeded:
            self._record_is_behind = False
        elif self._record_is_behind:
            self._lose_track(_CANNOT_SAVE)
            self._go_limp()

    def record_was_damaged(self) -> None:
        self._lose_track(_DAMAGED_RECORD)

    def save(self) -> bytes:
        reason = _NO_REASON if self._at_rest() else _INTERRUPTED if self.busy() else self._reason
        return super().save() + bytes([reason])

    def restore(self, data: bytes) -> None:
        super().restore(data)
        if self._state == _UNSURE and len(data) > WIDTHS_BYTES:
            reason = data[WIDTHS_BYTES]
            if reason != _NO_CALIBRATION:
                self._become(_UNSURE if reason else _IDLE, reason)

    def _become(self, state: int, reason: int = _NO_REASON) -> None:
        self._state = state
        self._reason = reason

    def _at_rest(self) -> bool:
        return self._state == _IDLE or self._state == _HELD or self._state == _WAITING

    def _pegs_can_restart(self) -> bool:
        """With both a stop button and a staff key, the peg buttons only play."""
        switches = self.switches
        for_staff = switches.has_key and (switches.has_stop or switches.key_turned)
        return (self._state == _HELD or self._state == _STOPPED) and not for_staff

    def _obstacle(self) -> int:
        if self.switches.stop_down:
            return _STOP_BUTTON
        if self.switches.key_turned:
            return _STAFF_KEY
        return _NO_REASON if self.switches.supplied else _NO_SUPPLY

    def _rest(self) -> None:
        """Be between moves, in the state that the switches allow."""
        obstacle = self._obstacle()
        if obstacle == _NO_REASON:
            self._become(_IDLE)
        elif obstacle == _STOP_BUTTON:
            self._become(_HELD, obstacle)
        else:
            self._become(_WAITING, obstacle)
            self._go_limp()  # now, so that the rest is saved before staff switch the power off

    def _halt(self, reason: int) -> None:
        self._hold_still()
        if self._state == _CARRYING:
            self._become(_STOPPED, reason)
            self._still_ms = 0
            self._alarm_ms = _ALARM_MS
        elif self._state == _IDLE or self._state == _WAITING:
            self._become(_HELD, reason)

    def _lose_track(self, reason: int) -> None:
        """The first reason stands, since that is what the person has to put right."""
        if self._state != _UNCALIBRATED and self._state != _UNSURE:
            self._record_is_behind = True
            self._become(_UNSURE, reason)
            self.scene.show(self.scene.disks)  # the very position that will be confirmed

    def _go_limp(self) -> None:
        if self.busy():
            self._lose_track(_LONG_STOP)
        super()._go_limp()

    def _lose_supply(self) -> None:
        if self.busy():
            self._lose_track(_SUPPLY_CUT)
        super()._lose_supply()

    def _why(self) -> str:
        return _REASON_NAMES[self._reason]

    def _first_widths_us(self) -> list[int]:
        widths_us = super()._first_widths_us()
        if not self._at_rest():
            widths_us[LIFT] = 0  # the head may be anywhere, so its first leap must be upwards
        return widths_us

    def _release_after_ms(self) -> int:
        return _STOPPED_MS if self.busy() else super()._release_after_ms()

    def _state_name(self) -> str:
        return "moving" if self._moving() else _STATE_NAMES[self._state]

    def _steer(self) -> None:
        if self._state == _CARRYING and not self._record_is_behind and self._path.follow():
            self._record_is_behind = True
            self._rest()
            self.scene.show(self.scene.disks)
