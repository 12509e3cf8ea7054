"""A mover makes a move visible. This one animates the LEDs; its subclasses in motion/ add servos.

The rest of the firmware calls only the methods here, so it need not know which kind the board has.
"""

from . import RefusalError
from .scene import LANDED, Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Fields
    from .director import Director

_NO_SERVOS = "no servos are configured; set servos.kind in hanoi.toml"


class Mover:
    section = b"M"
    can_jump = True  # whether a position can be shown without moving the disks there
    has_servos = False

    def __init__(self) -> None:
        self.scene = Scene(bytearray())

    def attach(self, director: "Director") -> None:
        """Called once, when all the modes have been made and restored."""

    def sense(self, contacts: int, elapsed_ms: int) -> None:
        """Called first in each frame, with all of the board's inputs."""

    def advance(self, elapsed_ms: int) -> None:
        """Called once a frame, after the current mode's `advance`."""

    def show(self, pegs: bytearray, disks: int) -> None:
        """Show these disks at rest."""
        self.scene.pegs = pegs
        self.scene.show(disks)

    def carry(self, move: int, leg_ms: int) -> None:
        """Carry the lifted disk to its target. Going up, across and down should each take
        `leg_ms`, but an arm takes as long as it needs."""
        self.scene.fly(LANDED, leg_ms)

    def ready(self) -> bool:
        """Whether a move may start. With LEDs alone it always may, because a disk that is still in
        the air can be landed at once."""
        return True

    def busy(self) -> bool:
        """Whether a player has to wait for a move to end."""
        return False

    def needs_person(self) -> bool:
        return False

    def calls_for_help(self) -> bool:
        """Whether a person must put something right, as opposed to just restarting the servos."""
        return False

    def button_down(self) -> bool:
        """Called when a peg button goes down. Returns True if the press was used to stop the
        servos, in which case it must have no other effect."""
        return False

    def can_resume(self) -> bool:
        """Whether a press of a peg button may restart the stopped servos."""
        return False

    def position_changed(self) -> None:
        """Called when the disks have jumped to a new position, without moves to get there."""

    def can_take_over(self, disks: int, were_real: bool) -> bool:
        """Whether this mover can continue from a saved position of so many disks. `were_real` says
        whether the position was saved by an arm with real disks."""
        return True

    # For commands. These may raise RefusalError.

    def check_can_jump(self) -> None:
        pass

    def check_can_run(self) -> None:
        """Refuse if `resume` would not lead to any moves."""

    def check_can_move(self) -> None:
        """Refuse if, even after `resume`, a move could not start at once."""

    def check_can_confirm(self, disks: int) -> None:
        raise RefusalError("there is no calibrated arm; run hanoi calibrate")

    def confirm(self) -> None:
        """Accept a person's word that the real disks stand as the LEDs show them."""

    def can_confirm(self) -> bool:
        """Whether the peg buttons may now be used to confirm where the real disks stand."""
        return False

    def stop(self, reason: str) -> None:
        """Hold every servo still until `resume`. `status` gives the reason as `why`."""

    def resume(self) -> None:
        pass

    def release(self) -> None:
        raise RefusalError(_NO_SERVOS)

    def jog(self, servo: int, to_us: int, speed_us_per_s: int | None) -> None:
        raise RefusalError(_NO_SERVOS)

    def report(self) -> "Fields":
        return []

    # These are called by saving/saver.py.

    def saved_holds(self) -> int:
        """The reasons for keeping the servos still that are in the saved record, as flags from
        core/holds.py."""
        return 0

    def needs_save(self) -> bool:
        """Whether to save as soon as the limit on flash wear allows."""
        return False

    def must_save_now(self) -> bool:
        """Whether to save at once, because a restart from the present saved record would move
        servos that ought to stand still."""
        return False

    def saved(self, succeeded: bool) -> None:
        pass

    def record_was_damaged(self) -> None:
        pass

    def save(self) -> bytes:
        return b""

    def restore(self, data: bytes) -> None:
        pass
