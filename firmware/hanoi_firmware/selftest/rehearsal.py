"""A rehearsal: a show or a game that is run at full speed, out of sight, for the host to judge.

It runs the same code as the real show, on a table of its own, and its output goes only to a
journal. So it moves no servo, lights no LED and disturbs no game. It runs between the real frames,
with the heap unlocked, and draws on the real display's canvas while that is not in use.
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
    from collections.abc import Callable, Iterable, Iterator

    from ..core.director import Mode
    from ..parts import Parts

_MOVE_MS = const(4000)
# A disk flies for 1.5 s. These frames see each one at rest, and every fourth one in the air.
_FRAMES_MS = (2000, 2000, 700, 1300, 2000, 2000, 2000, 2000, 2000)
_LANDING_MS = const(2000)
_MOST_FRAMES_A_MOVE = const(10)  # enough for a celebration too
_SAMPLE_FRAMES = const(13)


class _SparePort:
    """Stands in for the serial port, so that the outbox is tested too.

    Each event passes through an outbox, and the journal gets the bytes that come out. If the outbox
    loses an event, the journal gets an empty line, which the host reports as a fault.
    """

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
        self.wires: list[bytearray] = []
        self._settings = dict(parts.settings)
        self._settings["puzzle"] = dict(
            parts.settings["puzzle"], mode="show", move_ms=_MOVE_MS, idle_s=600, menu_rules=None
        )
        self._rules = parts.director.rulebook.named(parts.settings["puzzle"]["rules"])
        self._real_display = parts.display
        self._display = Display(parts.settings["leds"], self, lender=parts.display)

    def prepare(self, made: int, script: str, puzzle: "Puzzle | None") -> None:
        """Start at move `made` of a puzzle, or of the config's. A script with taps is a game."""
        if script.strip("".join(_STEPS)):
            raise RefusalError(f"SCRIPT must be made of the letters {', '.join(sorted(_STEPS))}")
        director = Director(self._settings, Mover(), make_mode)
        director.rulebook.owners = self._rules
        show = director.mode("show")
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
        self.journal = Journal(director, display, self, None, _SAMPLE_FRAMES, self._entries)
        director.events.listeners += [self, self.journal]
        Announcer(director.events).readers.append(_SparePort(self.journal))
        self.finished = False
        self._moves = self._frame = self._now_ms = 0
        self._director, self._mode = director, director.current
        self._frames_ms = self._follow(script)

    def has_work(self) -> bool:
        return not (self.finished or self.journal.has_a_batch())

    def take_turn(self) -> None:
        """Run just one frame, so that the real show is not kept waiting."""
        try:
            elapsed_ms = next(self._frames_ms)
        except (StopIteration, RefusalError):
            self.finished = True
            return
        self.journal.frame_begins(self._now_ms, self._now_ms + elapsed_ms)
        self._now_ms += elapsed_ms
        moves = self._moves
        self._director.advance(elapsed_ms)
        # In the frame in which a move begins, its disk has not risen yet. To save time, that frame
        # is drawn for the second move only.
        scene = self._director.current.scene
        if self._moves == moves or moves == 1:
            if scene.changed:
                self.wires = []  # so that a picture which is drawn but never sent is noticed
            self._display.update(scene, elapsed_ms)
        else:
            scene.changed = False  # or the journal would record that the display skipped it
        self.journal.frame_ends()

    # The rehearsal is its display's LED driver, and a listener to its own director.

    def ready(self) -> bool:
        return True

    def send(self, wires: list[bytearray]) -> None:
        self.wires = wires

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


# The letters of a script. A step that takes time returns how long each of its frames lasts.
_STEPS: "dict[str, Callable[[Rehearsal, Mode], Iterable[int] | None]]" = {
    "R": lambda rehearsal, mode: rehearsal.wait_for_a_move(),
    "W": lambda rehearsal, mode: (_LANDING_MS,),
    "N": lambda rehearsal, mode: _add_a_disk(mode),
    "S": lambda rehearsal, mode: mode.step(),
    "U": lambda rehearsal, mode: mode.back(),
    "G": lambda rehearsal, mode: mode.run(),
    "A": lambda rehearsal, mode: mode.director.tap(0),
    "B": lambda rehearsal, mode: mode.director.tap(1),
    "C": lambda rehearsal, mode: mode.director.tap(2),
}
