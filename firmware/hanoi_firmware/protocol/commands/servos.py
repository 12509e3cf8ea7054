"""Commands for the pointer and the arm."""

from ...core.puzzle import Puzzle
from ...defaults import SERVO_NAMES
from ...modes.attention import Attention
from ..arguments import choice, number, optional, position
from .registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..parts import Parts

_MOST = 1_000_000  # the mover knows the real bounds


@command("stop", "", "stop the servos at once, and pause")
def _stop(parts: "Parts") -> None:
    parts.mover.stop()
    parts.director.current.halt()


@command("release", "", "let the servos go limp, and pause")
def _release(parts: "Parts") -> None:
    parts.mover.release()
    parts.director.current.halt()


@command("confirm", "[POS]", "the real disks stand like this", optional(position))
def _confirm(parts: "Parts", pegs: bytearray | None) -> None:
    parts.director.find(Attention).confirm_position(Puzzle(pegs, 2) if pegs else None)


@command(
    "jog",
    "SERVO US [US_PER_S]",
    "move one servo by hand",
    choice("SERVO", SERVO_NAMES),
    number("US", 0, _MOST),
    optional(number("US_PER_S", 0, _MOST)),
)
def _jog(parts: "Parts", servo: int, width_us: int, speed_us_per_s: int | None) -> None:
    parts.mover.jog(servo, width_us, speed_us_per_s)
