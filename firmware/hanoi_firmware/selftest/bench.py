"""Measurements by the board's own clock, for `hanoi bench`."""

from micropython import const

from .. import TICKS_MASK
from ..core.counts import from_count, to_count
from ..protocol.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core import Fields
    from ..core.bulk import BulkSolver
    from ..hardware import Meter
    from ..lights.display import Display

_BLOCKS = const(16)
_SEEKS = const(8)
_STEPS = const(511)
_FRAMES = const(60)


def time_solver(meter: "Meter", solver: "BulkSolver", disks: int, buffer: memoryview) -> "Fields":
    """Time blocks across the middle of a solution, single steps, and the slowest of some seeks."""
    block_moves = 2 * len(buffer)
    solver.start_tower(disks, 0, 2, solver.rules)
    total = from_count(solver.total)
    seek_us = 0
    for part in range(_SEEKS):
        count = to_count(total * part // (_SEEKS - 1))
        began_us = meter.now_us()
        solver.seek(count)
        seek_us = max(seek_us, meter.now_us() - began_us & TICKS_MASK)
    solver.seek(to_count(max(total - _BLOCKS * block_moves, 0) // 2))
    moves = 0
    began_us = meter.now_us()
    for _ in range(_BLOCKS):
        moves += solver.fill(buffer, 0, block_moves)  # pyright: ignore[reportArgumentType]
    solver_us = meter.now_us() - began_us & TICKS_MASK
    return [
        ("moves", moves),
        ("us", solver_us),
        ("steps", _STEPS),
        ("steps_us", _time_steps(meter, solver)),
        ("seek_us", seek_us),
        ("cpu_hz", meter.cpu_hz),
    ]


def _time_steps(meter: "Meter", solver: "BulkSolver") -> int:
    """Time moves that are made one call at a time, as the show makes them."""
    solver.seek(to_count(0))
    began_us = meter.now_us()
    for _ in range(_STEPS):
        solver.step()
    return meter.now_us() - began_us & TICKS_MASK


class LoopProbe(Job):
    """Times the real loop for a second, and meanwhile has every frame drawn in full."""

    name = "bench"

    def __init__(self, meter: "Meter", display: "Display") -> None:
        self._display = display
        self.frames_left = _FRAMES
        self._meter = meter
        self._began_us = 0
        self._first_us = 0
        self._busy_us = 0
        self._worst_us = 0
        self._heap_bytes = 0
        self._allocated_bytes = 0

    def frame_begins(self, before_ms: int, now_ms: int) -> None:
        if not self.frames_left:
            return
        self._display.invalidate()
        self._began_us = self._meter.now_us()
        if self.frames_left == _FRAMES:
            self._first_us = self._began_us

    def frame_ends(self) -> None:
        if not self.frames_left:
            return
        spent_us = self._meter.now_us() - self._began_us & TICKS_MASK
        self._busy_us += spent_us
        self._worst_us = max(self._worst_us, spent_us)
        if self.frames_left == 1:
            self.heap_unlocks()
        self.frames_left -= 1

    def heap_unlocks(self) -> None:
        """Add up what the loop has allocated so far. Commands and saves are allowed to allocate, so
        what they use is not counted."""
        if self.frames_left:
            self._allocated_bytes += self._meter.heap_used_bytes() - self._heap_bytes

    def heap_locks(self) -> None:
        if self.frames_left:
            self._heap_bytes = self._meter.heap_used_bytes()

    def result(self) -> "Fields":
        if self.frames_left:
            return [("frames_left", self.frames_left)]
        return [
            ("frame_us", self._busy_us // _FRAMES),
            ("worst_frame_us", self._worst_us),
            ("period_us", (self._began_us - self._first_us & TICKS_MASK) // (_FRAMES - 1)),
            ("allocated_bytes", self._allocated_bytes),
            ("free_bytes", self._meter.heap_free_bytes()),
        ]
