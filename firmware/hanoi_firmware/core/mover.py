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
        """Called once a frame, after the mode has had its turn."""

    def show(self, pegs: bytearray, disks: int) -> None:
        """Show these disks at rest."""
        self.scene.pegs = pegs
        self.scene.show(disks)

    def carry(self, move: int, leg_ms: int) -> None:
        """Carry the lifted disk to its target. Going up, across and down should each take
        `leg_ms`, but an arm takes as long as it needs."""
        self.scene.fly(LANDED, leg_ms)

    def ready(self) -> bool:
        """Whether a move may start. On LEDs it always may: a disk in the air just lands at once."""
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
        """A peg button went down. True if that has stopped the servos, and should do no more."""
        return False

    def can_resume(self) -> bool:
        """Whether whoever is at the peg buttons may end a stop."""
        return False

    def position_changed(self) -> None:
        """The table was set to a new position, with no moves."""

    def can_take_over(self, disks: int, were_real: bool) -> bool:
        """Whether this mover can go on from a saved position, of real disks or of LEDs alone."""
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
        """A person says that the real disks stand as the scene shows them."""

    def can_confirm(self) -> bool:
        """Whether whoever is at the peg buttons may `confirm`."""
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
        """The bits of core/holds.py that the saved record has."""
        return 0

    def needs_save(self) -> bool:
        """Whether to save as soon as the limit on flash wear allows."""
        return False

    def must_save_now(self) -> bool:
        """Whether the saved record would start servos that ought to stand still."""
        return False

    def saved(self, succeeded: bool) -> None:
        pass

    def record_was_damaged(self) -> None:
        pass

    def save(self) -> bytes:
        return b""

    def restore(self, data: bytes) -> None:
        pass
