"""Commands for the pointer and the arm."""

from ..defaults import SERVO_NAMES
from .arguments import choice, number, optional, position
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..modes.attention import Attention
    from ..parts import Parts

topic = Topic()
_MOST = 1_000_000  # a loose limit; `mover.jog` checks against the configured limits


@topic.command("stop")
def _stop(parts: "Parts") -> None:
    parts.mover.stop("stop-command")
    parts.director.current.halt()
    parts.director.check_mover()


@topic.command("release")
def _release(parts: "Parts") -> None:
    parts.mover.release()
    parts.director.current.halt()
    parts.director.check_mover()


@topic.command("confirm", optional(position))
def _confirm(parts: "Parts", pegs: bytearray | None) -> None:
    power = parts.sleep.power()
    attention: Attention = parts.director.mode("attention")  # pyright: ignore[reportAssignmentType]
    attention.confirm_position(pegs)
    if power != "on":
        parts.sleep.rest(power == "off")


@topic.command(
    "jog",
    choice("SERVO", SERVO_NAMES),
    number("US", 0, _MOST),
    optional(number("US_PER_S", 0, _MOST)),
)
def _jog(parts: "Parts", servo: int, width_us: int, speed_us_per_s: int | None) -> None:
    parts.mover.jog(servo, width_us, speed_us_per_s)
    parts.sleep.wake()
    # Somebody is using the board, so restart the timers that would put it to sleep.
    parts.director.activate(parts.director.current)
    parts.director.check_mover()
