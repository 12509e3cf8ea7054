"""The one place that decides whether a servo may move, and keeps that decision through a restart.

`Interlock.obstacle` is the decision. It looks at the switches, at any stop that has not been ended,
and at whether the board is dark. The switches are not debounced, so they act within one frame.

A *hold* is a reason for the servos to stay still, such as a pause (see core/holds.py). A power cut
gives no warning, so a new hold is saved in the frame in which it begins, while the end of a hold
may be saved later. An out-of-date record can then only keep the servos still, and never start them.
"""

from micropython import const

from ..core.holds import DARK, OFF, PAUSED, STOPPED, UNSURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director
    from ..defaults import Settings

# What a caller of `obstacle` wants to do.
START_MOVE = const(0)
FINISH_MOVE = const(1)  # go on with a move or a glide that has begun
JOG = const(2)  # move one servo to a width that a person has named
RESTART = const(3)  # end a stop, and wake the board if it is dark

# Bits of `Buttons.read`
_STOP_DOWN = const(1 << 3)
_KEY_TURNED = const(1 << 4)
SUPPLY_OFF = const(1 << 5)
NO_SUPPLY_WIRE = const(1 << 6)

# After the servos' power returns, wait this long for it to settle, and for the person who switched
# it on to take their hand away.
_SUPPLY_WAIT_MS = const(2000)

# The reasons that can be saved. The record holds a reason's index, so add new ones at the end.
_REASONS = (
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
    "restarted",
    "stop-button",
)


class Interlock:
    """A reason is the word that `status` gives as `why`. The empty string means no reason."""

    def __init__(self, settings: "Settings") -> None:
        buttons, servos = settings["buttons"], settings["servos"]
        self.has_stop = buttons["stop_pin"] is not None
        self.has_key = buttons["staff_pin"] is not None
        self.stop_down = False
        self.key_turned = False
        self.unpowered = ""  # why the servos cannot be relied on to have power
        self.stopped = ""  # why they wait for a person to restart them
        self.unsure = ""  # why an arm waits for a person to confirm where the disks are
        self.awaits_save = False  # the record must be written before the next motion
        self.director: Director | None = None  # None until the modes exist
        self.saved_holds = 0
        self._holds_being_saved = 0
        self._supply_wait_ms = 0
        # An arm whose servos had no power would count moves that it has not made, and later press
        # into a stack. A pointer would do no harm, so it may run without the wire that senses the
        # servos' power.
        self._needs_wire = servos["kind"] == "arm"
        self._has_power_pin = servos["power_pin"] is not None

    def obstacle(self, motion: int) -> str:
        """Why this kind of motion may not happen now, or "" if it may."""
        if self.unsure and motion != JOG:
            return self.unsure
        if self.stop_down:
            return "stop-button"
        if self.key_turned and (motion == START_MOVE or motion == RESTART):
            return "staff-key"
        if self.stopped and (motion == START_MOVE or motion == FINISH_MOVE):
            return self.stopped
        if self.unpowered:
            return self.unpowered
        if motion == START_MOVE:
            return "dark" if self.holds() & DARK else ""
        if motion == JOG and self.holds() & OFF:
            return "off"
        return "unsaved" if self.awaits_save and motion != RESTART else ""

    def read_switches(self, contacts: int, elapsed_ms: int) -> None:
        self.stop_down = bool(contacts & _STOP_DOWN)
        self.key_turned = bool(contacts & _KEY_TURNED)
        self._supply_wait_ms = max(self._supply_wait_ms - elapsed_ms, 0)
        if self._needs_wire and (contacts & NO_SUPPLY_WIRE or not self._has_power_pin):
            self.unpowered, self._supply_wait_ms = "no-supply-wire", _SUPPLY_WAIT_MS
        elif contacts & SUPPLY_OFF:
            self.unpowered, self._supply_wait_ms = "no-supply", _SUPPLY_WAIT_MS
        elif self._supply_wait_ms == 0:
            self.unpowered = ""

    def holds(self) -> int:
        holds = self.director.holds() if self.director else self.saved_holds
        return holds | (STOPPED if self.stopped else 0) | (UNSURE if self.unsure else 0)

    def has_unsaved_hold(self) -> bool:
        return bool(self.holds() & ~self.saved_holds)

    def save(self, unsure: str) -> bytes:
        """The bytes to save. `unsure` is why an arm must have its disks confirmed after a restart,
        or "" if it need not."""
        # A save that adds a hold is exempt from the limit on how often flash is written, so it must
        # not also remove a hold. If it could, two commands that swap one hold for another, sent
        # alternately, would get round the limit for ever.
        self._holds_being_saved = self.holds() | (
            self.saved_holds if self.has_unsaved_hold() else 0
        )
        reasons = _REASONS.index(unsure), _REASONS.index(self.stopped)
        return bytes(reasons + (self._holds_being_saved,))

    def on_saved(self) -> None:
        self.saved_holds = self._holds_being_saved
        self.awaits_save = False

    def restore(self, data: bytes) -> str:
        """Load what `save` returned, and return the `unsure` reason that was saved with it."""
        if len(data) < 3:  # firmware before 0.3.0 did not record whether the servos were stopped
            self.stopped = "restarted"
        else:
            self.saved_holds = data[2]
            self.stopped = _REASONS[data[1]]
            if not self.stopped and self.saved_holds & (PAUSED | STOPPED | UNSURE):
                self.stopped = "restarted"
        return _REASONS[data[0]] if data else "never-confirmed"
