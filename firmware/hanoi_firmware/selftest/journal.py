"""The journal: a record of the board's outputs, kept until the host has fetched it.

The serial port drops event lines when the host is slow, and never carries the LEDs' bytes. The
journal holds the events and the LEDs' bytes, in order, so that the host can judge them.
docs/protocol.md has the format.
"""

from struct import pack_into

import micropython
from micropython import const

from ..core import RefusalError
from ..core.counts import COUNT_BYTES
from ..core.events import SET_UP
from ..core.scene import NO_EFFECT
from ..protocol.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director
    from ..hardware import Outputs
    from ..lights.display import Display
    from ..protocol.announcer import Announcer

_TABLE = const(0x54)  # T
_EVENT = const(0x45)  # E
_WIRE = const(0x57)  # W
_RESTING = const(0x52)  # R
_MOVING = const(0x4D)  # M
_SERVOS = const(0x53)  # S
_FLIGHT = const(0x46)  # F
_CLOCK = const(0x43)  # C
_NOTE = const(0x4E)  # N
_HEAD_BYTES = const(3)
_MOMENT_BYTES = const(14)
_BATCH_BYTES = const(4000)  # what the host reads at a time; over fifty moves


def room_for(batches: int, frame_bytes: int) -> int:
    """The size of a journal's buffer. A batch is what the host reads at a time. Each has extra room
    for the entries of the frame that fills it."""
    return batches * (_BATCH_BYTES + 600 + frame_bytes)


class Journal(Job):
    """Call `frame_begins` before each frame and `frame_ends` after it. Only __init__ and `unread`
    allocate."""

    name = "journal"

    def __init__(
        self,
        director: "Director",
        display: "Display",
        outputs: "Outputs",
        sample_frames: int,
        data: memoryview,
    ) -> None:
        """Each picture in which the disks are at rest is recorded once. So is one frame in every
        `sample_frames`, whether or not anything is moving."""
        self._director, self._display = director, display
        self._strips, self._pulses, self._buzzer = outputs.strips, outputs.pulses, outputs.buzzer
        self._sample_frames, self._frames_to_sample = sample_frames, 0
        self._data = data
        self._dropped = 0  # how many bytes came before _data[0]
        self._end = 0
        self._overflowed = False
        self._widths_us = [0, 0, 0]
        self._before_ms = self._now_ms = 0
        self._in_frame = self._could_send = self._rest_is_recorded = False
        self.on_event(SET_UP, 0)

    def listen_to(self, announcer: "Announcer") -> None:
        self._announcer = announcer
        announcer.readers.append(self)
        self._director.events.listeners.append(self)

    def close(self) -> None:
        self._announcer.readers.remove(self)
        self._director.events.listeners.remove(self)

    def unread(self, offset: int) -> memoryview:
        """The journal from byte `offset` on. The host already has the earlier bytes, so they are
        dropped."""
        done = offset - self._dropped
        if self._overflowed:
            raise RefusalError("the journal overflowed")
        if not 0 <= done <= self._end:
            raise RefusalError("the journal does not hold that part")
        self._data[: self._end - done] = self._data[done : self._end]
        self._dropped, self._end = offset, self._end - done
        return self._data[: self._end]

    def has_a_batch(self) -> bool:
        return self._end >= _BATCH_BYTES

    def frame_begins(self, before_ms: int, now_ms: int) -> None:
        self._before_ms = before_ms
        self._now_ms = now_ms
        self._in_frame = True
        self._could_send = self._strips.ready()

    def frame_ends(self) -> None:
        self.record_servos_and_sound()
        mode = self._director.current
        # True if a mode such as sleep is covering the main mode, so the LEDs may be off.
        may_be_dark = mode.underlying() is not mode
        # If the scene is still marked as changed, the display has failed to draw it. The frame is
        # then recorded as resting, so that the host judges the stale picture and reports it.
        resting = mode.scene.is_plain() or (self._could_send and mode.scene.changed)
        resting = resting and not (may_be_dark and self._display.dark)
        self._frames_to_sample -= 1
        if not resting:
            self._rest_is_recorded = False
        # If the wires were busy, they still carry an older picture.
        if self._could_send:
            if self._frames_to_sample <= 0:
                self._frames_to_sample = self._sample_frames
            elif self._rest_is_recorded or not resting:
                return
            if not (resting or may_be_dark) and mode.scene.effect == NO_EFFECT:
                self._record_number(_FLIGHT, mode.scene.progress)
            self._record_frame(_RESTING if resting else _MOVING)
            self._rest_is_recorded = resting

    def record_servos_and_sound(self) -> None:
        """Record the servos' pulses and the buzzer's note at the end of a frame, but not the
        picture."""
        self._in_frame = False
        pitch_hz = self._buzzer.pitch_hz if self._buzzer else 0
        has_new_pulses = self._pulses.widths_us != self._widths_us
        if pitch_hz or has_new_pulses:
            self._record_number(_CLOCK, self._now_ms)
        if pitch_hz:
            self._record_number(_NOTE, pitch_hz)
        if has_new_pulses:
            self._record_pulses(self._pulses.widths_us)

    def sample_next_frame(self) -> None:
        self._frames_to_sample = 0

    def on_event(self, kind: int, value: int) -> None:
        if kind != SET_UP:
            return
        mode = self._director.current
        table, name = mode.table, mode.underlying().name
        if self._open_at_moment(_TABLE, 2 + COUNT_BYTES + table.disks + len(name)):
            rules_and_target = table.rules.number << 2 | table.target
            pack_into("<BB", self._data, self._end, rules_and_target, mode.underlying() is not mode)
            self._end += 2
            self._put(table.made(), COUNT_BYTES)
            self._put(table.origin, table.disks)
            self._put(name, len(name))

    def wants_event(self) -> bool:
        return not self._overflowed

    def put_event(self, line: bytearray, length: int) -> None:
        if self._open_at_moment(_EVENT, length):
            self._put(line, length)

    def _record_number(self, kind: int, number: int) -> None:
        if self._open(kind, 4):
            pack_into("<I", self._data, self._end, number)
            self._end += 4

    def _record_pulses(self, widths_us: list[int]) -> None:
        for servo in range(3):
            self._widths_us[servo] = widths_us[servo]
        if self._open(_SERVOS, 6):
            pack_into("<HHH", self._data, self._end, widths_us[0], widths_us[1], widths_us[2])
            self._end += 6

    def _record_frame(self, kind: int) -> None:
        for wire in self._strips.wires:
            if self._open(_WIRE, len(wire)):
                self._put(wire, len(wire))
        palette = self._display.palette
        if self._open(kind, 1 + len(palette)):
            self._data[self._end] = self._display.brightness
            self._end += 1
            self._put(palette, len(palette))

    def _open_at_moment(self, kind: int, length: int) -> bool:
        """Start an entry with when it happened, and where the disks then stood."""
        mode = self._director.current
        disks = mode.table.disks
        self._rest_is_recorded = False
        if not self._open(kind, _MOMENT_BYTES + disks + length):
            return False
        at, pace_ms = self._end, mode.move_ms
        pack_into("<III", self._data, at, self._before_ms, self._now_ms, pace_ms)
        pack_into("<BB", self._data, at + 12, not self._in_frame, disks)
        self._end += _MOMENT_BYTES
        self._put(mode.table.pegs, disks)
        return True

    def _open(self, kind: int, length: int) -> bool:
        if self._end + _HEAD_BYTES + length > len(self._data):
            self._overflowed = True
        if not self._overflowed:
            pack_into("<BH", self._data, self._end, kind, length)
            self._end += _HEAD_BYTES
        return not self._overflowed

    def _put(self, source: bytes | bytearray | str, count: int) -> None:
        copy_into(self._data, self._end, source, count)  # pyright: ignore[reportArgumentType]
        self._end += count


@micropython.viper
def copy_into(target: ptr8, at: int, source: object, count: int) -> object:
    octets = ptr8(source)  # pyright: ignore[reportArgumentType]
    for index in range(count):
        target[at + index] = octets[index]
