"""The reply to `health`: the figures with which a host judges the board's timekeeping."""

from .. import TICKS_MASK
from ..core.counts import from_count
from ..core.events import PRESSED, SET_UP
from ..core.moves import position_text
from ..protocol.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core import Fields
    from ..core.director import Director
    from ..parts import Parts


class Health(Job):
    """Counts frames and time from when it is made. All its counts wrap at 2**30."""

    name = "health"

    def __init__(self, parts: "Parts") -> None:
        self._parts = parts
        self._meter = parts.hardware.meter
        self._frames = self._counted_ms = self._timed_ms = self._interruptions = 0
        self._timer_ms = -1  # the chip's timer at the last frame
        parts.director.events.listeners.append(self)

    def close(self) -> None:
        self._parts.director.events.listeners.remove(self)

    def frame_begins(self, before_ms: int, now_ms: int) -> None:
        timer_ms, elapsed_ms = self._meter.uptime_ms(), now_ms - before_ms & TICKS_MASK
        timed_ms = elapsed_ms if self._timer_ms < 0 else timer_ms - self._timer_ms & TICKS_MASK
        self._timer_ms = timer_ms
        self._frames = _add(self._frames, 1)
        self._counted_ms = _add(self._counted_ms, elapsed_ms)
        self._timed_ms = _add(self._timed_ms, timed_ms)

    def on_event(self, kind: int, value: int) -> None:
        self._interruptions = _add(self._interruptions, kind == PRESSED or kind == SET_UP)

    def report(self) -> "Fields":
        director, meter = self._parts.director, self._meter
        clock: Any = "clock" in director.names() and director.mode("clock")
        watchdog_ms = meter.watchdog_ms()
        counting = [name for name in _paced_modes(director) if _should_keep_pace(director, name)]
        return progress(director) + [
            ("counting", ",".join(counting) or "none"),
            ("owed_ms", clock.owed_ms if clock else 0),
            ("uptime_ms", meter.uptime_ms()),
            ("watchdog_ms", "none" if watchdog_ms is None else watchdog_ms),
            ("inputs", self._parts.hardware.buttons.read()),
            ("frames", self._frames),
            ("counted_ms", self._counted_ms),
            ("timed_ms", self._timed_ms),
            ("interruptions", self._interruptions),
        ]


def progress(director: "Director") -> "Fields":
    """How far the show and the clock have got."""
    fields: Fields = []
    for name in _paced_modes(director):
        mode: Any = director.mode(name)
        table = mode.table
        times = f"{from_count(table.made())},{mode.waited_ms},{mode.move_ms}"
        place = f"{from_count(table.left())},{position_text(table.pegs, table.disks)}"
        fields.append((name, f"{times},{place}"))
    return fields


def _paced_modes(director: "Director") -> list[str]:
    """The names of the modes that move at a set pace: the show, and the clock if it has been
    created."""
    return [name for name in ("show", "clock") if name in director.names()]


def _should_keep_pace(director: "Director", name: str) -> bool:
    """Whether this mode should now be making one move every `move_ms`. That is not expected of a
    show with an arm, which takes as long as it needs, or of a mode whose mover is not ready."""
    mode: Any = director.mode(name)
    is_run = mode is director.current or mode in director.always_running
    is_held_up = not mode.table.ready() or (name == "show" and not director.mover.can_jump)
    return is_run and mode.running and not is_held_up


def _add(count: int, more: int) -> int:
    """The sum modulo 2**30. Subtracting first keeps it a small integer, which needs no heap."""
    return count - TICKS_MASK - 1 + more & TICKS_MASK
