"""A rehearsal: a show or a game that is run at full speed, out of sight, for the host to judge.

It runs the same code as the real show, on a table of its own, and its output goes only to a
journal. So it moves no servo, lights no LED and disturbs no game. It runs between the real frames,
and draws on the real display's canvas while that is not in use.
"""

import micropython
from micropython import const

from ..core import RefusalError
from ..core.director import Director
from ..core.events import MOVED
from ..core.mover import Mover
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..core.puzzle import Puzzle
from ..lights.display import Display
from ..modes import make_mode
from ..modes.game import Game
from ..motion import make_mover
from ..protocol.announcer import Announcer
from ..protocol.jobs import Job
from ..protocol.outbox import Outbox
from .journal import Journal, copy_into, room_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from ..core.director import Mode
    from ..parts import Parts
    from ..protocol.channel import Channel

_MOVE_MS = const(4000)
# The lengths of the rehearsal's frames, used in rotation. A disk flies for 1.5 s, so these show
# each position at rest, and every fourth move with its disk in the air.
_FRAMES_MS = (2000, 2000, 700, 1300, 2000, 2000, 2000, 2000, 2000)
_LANDING_MS = const(2000)
_LEG_MS = const(400)  # three of these show a disk rising, crossing and landing
_SERVO_FRAME_MS = const(20)  # a servo is moved no further than this in one frame
_SERVO_FRAMES_A_TURN = const(8)
_LONGEST_WAIT_MS = const(500)
_POINTER_FRAMES = const(64)  # time for the pointer to start, and to make two swings
_FAST_US_PER_S = const(10_000)
_SLOW_US_PER_S = const(1000)  # so low that this limit, and not the disk's flight, times a swing
_TUNE_FRAMES = const(36)
_IDLE_MS = const(3100)  # a little longer than a still servo stays powered
_MOST_FRAMES_A_MOVE = const(10)  # enough for a celebration too
_SAMPLE_FRAMES = const(13)
_LONGEST_EVENT_BYTES = const(128)
_NO_WIRES: list[bytearray] = []


class _SparePort:
    """Stands in for the serial port, so that the outbox is tested too.

    Each event passes through an outbox, and the journal gets the bytes that come out. If the outbox
    loses an event, the journal gets an empty line, which the host reports as a fault.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._outbox = Outbox(self)
        self._written = bytearray(_LONGEST_EVENT_BYTES)
        self._length = 0

    def wants_event(self) -> bool:
        return True

    def put_event(self, line: bytearray, length: int) -> None:
        self._length = 0
        if self._outbox.wants_event():
            self._outbox.put_event(line, length)
        self._outbox.drain()
        self._journal.put_event(self._written, self._length)

    def write(self, data: bytearray, start: int, end: int) -> int:
        self._length = min(end - start, _LONGEST_EVENT_BYTES)
        copy_into(self._written, 0, data, self._length)  # the outbox was empty, so `start` is 0
        return end


class Rehearsal(Job):
    name = "rehearsal"
    journal: Journal

    def __init__(self, parts: "Parts", channel: "Channel") -> None:
        self.strips = self.pulses = self.buzzer = self  # it stands in for all three drivers
        self._channel = channel
        frame_bytes = parts.display.frame_bytes
        room = channel.jobs.borrow(self.name, frame_bytes + room_for(1, frame_bytes))
        # Room for one batch of the journal is enough, since a rehearsal pauses until the host has
        # read it.
        self._entries = room[frame_bytes:]
        self.wires: list[bytearray] = []
        self._settings = dict(parts.settings)
        self._settings["puzzle"] = dict(
            parts.settings["puzzle"], mode="show", move_ms=_MOVE_MS, idle_s=600, menu_rules=None
        )
        self._settings["servos"] = dict(parts.settings["servos"])
        self._sound = None
        self._rules = parts.director.rulebook.named(parts.settings["puzzle"]["rules"])
        self._real_display = parts.display
        self._display = Display(parts.settings["leds"], self, parts.display, room[:frame_bytes])

    def prepare(self, made: int, script: str, puzzle: "Puzzle | None") -> None:
        """Start at move `made` of a puzzle, or of the config's puzzle if that is None. The script's
        letters are listed in _STEPS. If it has A, B or C, which tap the buttons, a game is
        started."""
        if script.strip("".join(_STEPS)):
            raise RefusalError(f"SCRIPT must be made of the letters {', '.join(sorted(_STEPS))}")
        if "P" in script and self._settings["servos"]["kind"] != "pointer":
            raise RefusalError("P is for a board with a pointer")
        self.widths_us, self.pitch_hz = [0, 0, 0], 0
        self._request: tuple[int, int] | None = None  # the tag and offset of `rehearsal next`
        self._settings["puzzle"]["mode"] = home = "clock" if "K" in script else "show"
        speed_us_per_s = _SLOW_US_PER_S if "V" in script else _FAST_US_PER_S
        self._settings["servos"]["speed_us_per_s"] = speed_us_per_s
        mover = make_mover(self._settings, self) if "P" in script else Mover()
        director = Director(self._settings, mover, make_mode)
        director.rulebook.chosen = self._rules
        show = director.mode(home)
        show.restore(b"")
        director.restore(b"")
        if puzzle:
            show.show_puzzle(puzzle)
        show.seek(made)
        if any(peg in script for peg in PEG_NAMES):
            director.mode("play")
            table = show.table
            director.find(Game).begin_from(
                Puzzle(table.pegs[: table.disks], table.target, table.rules)
            )
        display, real = self._display, self._real_display
        if (display.brightness, display.palette) != (real.brightness, real.palette):
            display.set_brightness(real.brightness)
            display.set_palette(real.palette)
        self.journal = Journal(director, display, self, _SAMPLE_FRAMES, self._entries)
        if self._settings["sound"]["pin"] is not None:
            from ..sound import Sound

            self._sound = Sound(self, director)
            director.events.listeners.append(self._sound)
        director.events.listeners += [self, self.journal]
        Announcer(director.events).readers.append(_SparePort(self.journal))
        self.finished = False
        self._moves = self._frame = self._now_ms = 0
        self._director, self._mode = director, director.current
        self._frames_ms = self._follow(script)

    def close(self) -> None:
        """Free everything that `prepare` created. `prepare` may be called again afterwards."""
        del self.journal, self._director, self._mode, self._frames_ms
        self._sound = None

    def send_journal(self, tag: int, offset: int) -> None:
        data = self.journal.unread(offset)
        self._channel.send_block(b"J", tag, data, offset + len(data) if self.finished else 0)

    def send_journal_later(self, tag: int, offset: int) -> None:
        """Send the journal when it fills a block or the script has ended, so that the host need not
        poll. A busy board sends what it has after _LONGEST_WAIT_MS, to show that it is still
        there."""
        self.journal.unread(offset)  # drops the bytes before `offset`, or raises RefusalError
        self._request = tag, offset

    def has_work(self) -> bool:
        return self._request is not None or not (self.finished or self.journal.has_a_batch())

    def take_turn(self) -> None:
        """Do a small part of the rehearsal, so that the animation on the real LEDs is not delayed.
        That is one frame, or several if they need no drawing."""
        is_due = self.finished or self.journal.has_a_batch() or self.unused_ms >= _LONGEST_WAIT_MS
        if self._request and is_due:
            request, self._request, self.unused_ms = self._request, None, 0
            self.send_journal(*request)
            return
        for _ in range(_SERVO_FRAMES_A_TURN):
            if self._run_next_frame() != _SERVO_FRAME_MS:
                return

    def _run_next_frame(self) -> int:
        """Returns how long that frame lasts, or 0 at the end of the script."""
        try:
            elapsed_ms = next(self._frames_ms)
        except (StopIteration, RefusalError):
            self.finished = True
            return 0
        self._director.mover.saved(True)  # a pointer waits for a save before its first move
        # The heap is locked as in the real loop. That also spares the garbage collector much work.
        micropython.heap_lock()
        try:
            self._run_frame(elapsed_ms)
        finally:
            micropython.heap_unlock()
        return elapsed_ms

    def _run_frame(self, elapsed_ms: int) -> None:
        self.journal.frame_begins(self._now_ms, self._now_ms + elapsed_ms)
        self._now_ms += elapsed_ms
        moves = self._moves
        self._director.advance(elapsed_ms)
        if self._sound:
            self._sound.advance(elapsed_ms, False)
        if elapsed_ms == _SERVO_FRAME_MS:  # to save time, these many short frames are not drawn
            self.journal.record_servos_and_sound()
            return
        if elapsed_ms == _LEG_MS:
            self.journal.sample_next_frame()
        # In the frame in which a move begins, its disk has not risen yet. To save time, that frame
        # is drawn for the second move only.
        scene = self._director.current.scene
        if self._moves == moves or moves == 1:
            if scene.changed:
                self.wires = _NO_WIRES  # so that a picture which is drawn but never sent is noticed
            self._display.update(scene, elapsed_ms)
        else:
            # Otherwise the journal would take this for a frame that the display failed to draw.
            scene.changed = False
        self.journal.frame_ends()

    # The methods below stand in for the LED, servo and buzzer drivers, and receive the events of
    # the rehearsed show or game.

    def ready(self) -> bool:
        return True

    def send(self, wires: list[bytearray]) -> None:
        self.wires = wires

    def set_width(self, servo: int, width_us: int) -> None:
        self.widths_us[servo] = width_us

    def set_volume(self, percent: int) -> None:
        pass

    def set_pitch(self, pitch_hz: int) -> None:
        self.pitch_hz = pitch_hz

    def on_event(self, kind: int, value: int) -> None:
        self._moves += kind == MOVED

    def _follow(self, script: str) -> "Iterator[int]":
        """Takes each step of the script in turn, and yields how long each frame lasts."""
        yield 0
        for letter in script:
            yield from _STEPS[letter](self, self._mode) or ()

    def wait_for_a_move(self) -> "Iterator[int]":
        moves, last_frame = self._moves, self._frame + _MOST_FRAMES_A_MOVE
        while self._moves == moves and self._frame < last_frame:
            yield _FRAMES_MS[self._frame % len(_FRAMES_MS)]
            self._frame += 1


def _add_a_disk(mode: "Mode") -> None:
    mode.show_puzzle(Puzzle(bytearray(min(mode.table.disks + 1, MAX_DISKS)), 2, mode.table.rules))


def _pause_and_idle(mode: "Mode") -> "Iterable[int]":
    mode.pause()
    return (_IDLE_MS,)


# The letters of a script. A step that takes time returns how long each of its frames lasts.
_STEPS: "dict[str, Callable[[Rehearsal, Mode], Iterable[int] | None]]" = {
    "R": lambda rehearsal, mode: rehearsal.wait_for_a_move(),
    "W": lambda rehearsal, mode: (_LANDING_MS,),
    "L": lambda rehearsal, mode: (_LEG_MS,),
    "P": lambda rehearsal, mode: (_SERVO_FRAME_MS,) * _POINTER_FRAMES,
    "T": lambda rehearsal, mode: (_SERVO_FRAME_MS,) * _TUNE_FRAMES,
    "I": lambda rehearsal, mode: _pause_and_idle(mode),
    "V": lambda rehearsal, mode: None,  # `prepare` has lowered the pointer's speed limit
    "K": lambda rehearsal, mode: None,  # `prepare` has made it a clock
    "N": lambda rehearsal, mode: _add_a_disk(mode),
    "S": lambda rehearsal, mode: mode.step(),
    "U": lambda rehearsal, mode: mode.back(),
    "G": lambda rehearsal, mode: mode.run(),
    "A": lambda rehearsal, mode: mode.director.tap(0),
    "B": lambda rehearsal, mode: mode.director.tap(1),
    "C": lambda rehearsal, mode: mode.director.tap(2),
}
