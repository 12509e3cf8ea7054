"""A show or a game, run at full speed on a spare table and a spare display, for the host to judge.

It goes through the same code as the real one and ends in a journal, so it moves no servo, lights
no LED and disturbs no game. It runs between the real frames, with the heap unlocked.
"""

from micropython import const

from ..core import RefusalError
from ..core.director import Director
from ..core.events import MOVED
from ..core.mover import Mover
from ..core.moves import MAX_DISKS, PEG_NAMES
from ..core.puzzle import Puzzle
from ..lights.display import Display
from ..modes.game import Game
from ..modes.registry import make_mode
from ..protocol.announcer import Announcer
from ..protocol.jobs import Job
from ..protocol.outbox import Outbox
from .journal import Journal, room_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..parts import Parts

_MOVE_MS = const(4000)
# A disk flies for 1.5 s. These frames see each one at rest, and every fourth one in the air.
_FRAMES_MS = (2000, 2000, 700, 1300, 2000, 2000, 2000, 2000, 2000)
_LANDING_MS = const(2000)
_MOST_FRAMES_A_MOVE = const(10)  # enough for a celebration too
_SAMPLE_FRAMES = const(13)


class _SparePort:
    """Takes each event through an outbox, and journals what comes out of it, even if nothing does."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._outbox = Outbox(self)
        self._written = bytearray()

    def wants_event(self) -> bool:
        return True

    def put_event(self, line: bytearray, length: int) -> None:
        self._written = bytearray()
        if self._outbox.wants_event():
            self._outbox.put_event(line, length)
        self._outbox.drain()
        self._journal.put_event(self._written, len(self._written))

    def write(self, data: bytearray, start: int, end: int) -> int:
        self._written = data[start:end]
        return end


class Rehearsal(Job):
    name = "rehearsal"
    journal: Journal

    def __init__(self, parts: "Parts") -> None:
        self._entries = room_for(1, parts.hardware.strips)  # it waits for the host after each batch
        self.wires = [bytearray(len(wire)) for wire in parts.hardware.strips.wires]
        self._settings = dict(parts.settings)
        self._settings["puzzle"] = dict(
            parts.settings["puzzle"], mode="show", move_ms=_MOVE_MS, idle_s=600
        )
        self._real_display = parts.display
        self._display = Display(parts.settings["leds"], self)

    def prepare(self, made: int, script: str, puzzle: "Puzzle | None") -> None:
        """Start at move `made` of a puzzle, or of the config's. A script with taps is a game."""
        director = Director(self._settings, Mover(), make_mode)
        show = director.mode("show")
        show.restore(b"")
        director.restore(b"")
        if puzzle:
            show.show_puzzle(puzzle)
        show.seek(made)
        if any(peg in script for peg in PEG_NAMES):
            director.mode("play")
            table = show.table
            director.find(Game).begin_from(Puzzle(table.pegs[: table.disks], table.target))
        display, real = self._display, self._real_display
        if (display.brightness, display.palette) != (real.brightness, real.palette):
            display.set_brightness(real.brightness)
            display.set_palette(real.palette)
        self.journal = Journal(director, display, self, None, _SAMPLE_FRAMES, self._entries)
        director.events.listeners += [self, self.journal]
        Announcer(director.events).readers.append(_SparePort(self.journal))
        self.finished = False
        self._moves = self._now_ms = 0
        self._director = director
        self._frames_ms = self._follow(script)

    def has_work(self) -> bool:
        return not (self.finished or self.journal.has_a_batch())

    def take_turn(self) -> None:
        """One frame, so that the real show waits for no longer than that."""
        try:
            elapsed_ms = next(self._frames_ms)
        except (StopIteration, RefusalError):
            self.finished = True
            return
        self.journal.frame_begins(self._now_ms, self._now_ms + elapsed_ms)
        self._now_ms += elapsed_ms
        moves = self._moves
        self._director.advance(elapsed_ms)
        # To save time, a disk that has not yet risen is drawn for only the second move.
        scene = self._director.current.scene
        if self._moves == moves or moves == 1:
            self._display.update(scene, elapsed_ms)
        else:
            scene.changed = False  # or the journal would blame the display
        self.journal.frame_ends()

    # It stands in for the LED driver, and listens to its own director.

    def ready(self) -> bool:
        return True

    def send(self, wires: list[bytearray]) -> None:
        for index in range(len(wires)):
            self.wires[index][:] = wires[index]

    def on_event(self, kind: int, value: int) -> None:
        self._moves += kind == MOVED

    def _follow(self, script: str) -> "Iterator[int]":
        """Steers the mode by the script's letters, and yields how long each frame takes."""
        director = self._director
        mode, frame = director.current, 0
        yield 0
        for letter in script:
            if letter == "R":
                moves, last_frame = self._moves, frame + _MOST_FRAMES_A_MOVE
                while self._moves == moves and frame < last_frame:
                    yield _FRAMES_MS[frame % len(_FRAMES_MS)]
                    frame += 1
            elif letter == "W":
                yield _LANDING_MS
            elif letter == "N":
                mode.show_puzzle(Puzzle(bytearray(min(mode.table.disks + 1, MAX_DISKS)), 2))
            elif letter == "S":
                mode.step()
            elif letter == "G":
                mode.run()
            elif letter == "U":
                mode.back()
            else:
                director.tap(PEG_NAMES.index(letter))
