"""Commands that set the 64-disk clock and the clock module."""

from ..core import RefusalError
from ..defaults import LONGEST_MOVE_MS
from .arguments import number
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..modes.clock import Clock
    from ..parts import Parts

topic = Topic()
_LONGEST_S = 1 << 40
_now = number("NOW", -_LONGEST_S, _LONGEST_S)


@topic.command(
    "clock", number("SINCE", -_LONGEST_S, _LONGEST_S), _now, number("MS", 1, LONGEST_MOVE_MS)
)
def _clock(parts: "Parts", since_s: int, now_s: int, move_ms: int) -> None:
    parts.mover.check_can_jump()
    clock: Clock = parts.director.mode("clock")  # pyright: ignore[reportAssignmentType]
    clock.set(since_s, now_s, move_ms)
    if parts.timekeeper and parts.timekeeper.can_hold(now_s):
        # If the module cannot be set, `status` reports that, and the 64-disk clock still runs.
        parts.timekeeper.set_time(now_s)
    parts.saver.save_soon()


@topic.command("time", _now)
def _time(parts: "Parts", now_s: int) -> None:
    timekeeper = parts.timekeeper
    if not timekeeper:
        raise RefusalError("no clock module is configured; set clock.rtc_pins in hanoi.toml")
    if not timekeeper.can_hold(now_s):
        raise RefusalError("NOW must be in the years 2000 to 2099")
    if not timekeeper.set_time(now_s):
        raise RefusalError("the clock module did not take the time; run hanoi doctor")
    parts.saver.save_soon()
