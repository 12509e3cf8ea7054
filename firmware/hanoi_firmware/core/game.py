"""A person plays. After each move the solver plans afresh, so a hint is just its next move."""

from random import getrandbits

from micropython import const

from .counts import COUNT_BYTES, copy_bytes, store_small, subtract
from .fractions import WHOLE
from .moves import NO_MOVE, disk_of, pack_move, reverse_of, source_of, target_of
from .scene import HINT, LANDED, LIFTED, MENU, NO_EFFECT, REFUSAL, SCORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..protocol.outbox import Events
    from .table import Table

PLAYING = const(0)
CHOOSING = const(1)
FINISHING = const(2)
WON = const(3)
OVER = const(4)
STATE_NAMES = ("playing", "choosing", "finishing", "won", "over")

MENU_DISKS = const(10)  # finishing an abandoned game of ten takes up to nine minutes
_UNDO_MOVES = const(256)
_LEG_MS = const(130)
_FINISHING_MOVE_MS = const(500)
_REFUSAL_MS = const(600)
_HINT_MS = const(2400)
_SCORE_MS = const(6000)
_MOST_COUNTED = const(4_000_000)  # times WHOLE, still a small integer
_LONGEST_MS = const(1_000_000_000)


class Game:
    def __init__(self, table: "Table", events: "Events", disks: int, idle_ms: int) -> None:
        self.table = table
        self.disks = disks
        self.state = OVER
        self.held = NO_MOVE  # the lifted disk, as a move to its own peg
        self.moves = 0
        self.minimum = bytearray(COUNT_BYTES)
        self.time_ms = 0
        self.touched = False
        self._events = events
        self._idle_limit_ms = idle_ms
        self._idle_ms = 0
        self._history = bytearray(_UNDO_MOVES)
        self._undoable = 0
        self._count = bytearray(COUNT_BYTES)

    def begin(self) -> None:
        """Start from a full tower, or from wherever real disks stand."""
        if self.table.arm:
            self.table.start_from_here()
        else:
            self.table.solver.start_tower(self.disks, 0, 2)
        self.begin_here()

    def deal(self) -> None:
        """Start from a random position, with the largest disk off the target."""
        solver = self.table.solver
        solver.start_tower(self.disks, getrandbits(1), 2)
        for disk in range(self.disks - 1):
            solver.pegs[disk] = getrandbits(16) % 3
        solver.start_here(2)
        self.begin_here()

    def begin_here(self) -> None:
        copy_bytes(self.minimum, self.table.solver.total, COUNT_BYTES)
        self.state = PLAYING
        self.held = NO_MOVE
        self.moves = self.time_ms = self._idle_ms = self._undoable = 0
        self.touched = False
        self.table.scene.start_effect(NO_EFFECT)
        self.table.redraw()

    def advance(self, elapsed_ms: int) -> None:
        self._idle_ms = min(self._idle_ms + elapsed_ms, _LONGEST_MS) if self.table.ready() else 0
        solved = self.table.solver.peek() == NO_MOVE
        if self.state == PLAYING:
            if solved:
                self._score()
            else:
                self._play_on(elapsed_ms)
        elif self.state == FINISHING:
            if self._idle_ms >= _FINISHING_MOVE_MS:
                self._finish_one_move(solved)
        elif self._idle_ms >= (_SCORE_MS if self.state == WON else self._idle_limit_ms):
            self.state = OVER

    def tap(self, peg: int) -> None:
        if self.state == CHOOSING:
            self._choose(peg)
        elif self.state == WON:
            self.begin()
        elif self._take_turn():
            if self.held == NO_MOVE:
                self._lift(peg)
            else:
                self._drop(peg)

    def hold(self, peg: int) -> None:
        if self.state == CHOOSING and peg == 1:
            self.deal()
        elif self.state == CHOOSING:
            self._choose(peg)
        elif peg == 0:
            self.undo()
        elif peg == 1:
            self.hint()
        elif self.table.arm:
            self._refuse(peg)
        else:
            self._offer(min(self.disks, MENU_DISKS))

    def undo(self) -> bool:
        if not self._take_turn():
            return False
        if self.held != NO_MOVE:
            self._put_back()
            return True
        if not self._undoable:
            self._refuse(0)
            return False
        self._undoable -= 1
        self.moves -= 1
        pegs = reverse_of(self._history[self.moves % _UNDO_MOVES])
        self._make(self._top_disk(source_of(pegs)) << 4 | pegs, b"back", 0)
        return True

    def hint(self) -> int:
        move = self.table.solver.peek()
        if self._take_turn():
            self.table.scene.start_effect(HINT, move, _HINT_MS)
        return move

    def _take_turn(self) -> bool:
        """Note that someone is there, and say whether the disks are theirs to move."""
        if self.state == FINISHING:
            self.state = PLAYING
        if self.state != PLAYING or self.table.solver.peek() == NO_MOVE:
            return False
        self._idle_ms = 0
        self.touched = True
        return self.table.ready()

    def _top_disk(self, peg: int) -> int:
        """The smallest disk on a peg; for an empty peg, one larger than any."""
        solver = self.table.solver
        disk = 0
        while disk < solver.disks and solver.pegs[disk] != peg:
            disk += 1
        return disk

    def _lift(self, peg: int) -> None:
        disk = self._top_disk(peg)
        if disk == self.table.solver.disks:
            self._refuse(peg)
            return
        self.held = pack_move(disk, peg, peg)
        self.table.scene.show(self.table.solver.disks, self.held)
        self.table.scene.fly(LIFTED, _LEG_MS)

    def _drop(self, peg: int) -> None:
        disk, source = disk_of(self.held), source_of(self.held)
        if peg == source:
            self._put_back()
        elif self._top_disk(peg) < disk:
            self._refuse(peg)
        else:
            self._count_and_make(pack_move(disk, source, peg), self.table.scene.progress)

    def _put_back(self) -> None:
        self.held = NO_MOVE
        scene = self.table.scene
        scene.place(LANDED - 1 - min(scene.progress, LIFTED - 1))
        scene.fly(LANDED, _LEG_MS)

    def _refuse(self, peg: int) -> None:
        self.table.scene.start_effect(REFUSAL, peg, _REFUSAL_MS)
        self._events.peg(b"refused", peg)

    def _count_and_make(self, move: int, progress: int) -> None:
        self._history[self.moves % _UNDO_MOVES] = move & 15
        self._undoable = min(self._undoable + 1, _UNDO_MOVES)
        self.moves += 1
        if self.moves > _MOST_COUNTED:
            self.moves = _MOST_COUNTED
            self._undoable = 0
        self._make(move, b"move", progress)

    def _make(self, move: int, event: bytes, progress: int) -> None:
        solver = self.table.solver
        solver.pegs[disk_of(move)] = target_of(move)
        solver.start_here(solver.target)
        self.held = NO_MOVE
        self.table.scene.start_effect(NO_EFFECT)
        self.table.carry(move, _LEG_MS, progress)
        store_small(self._count, self.moves)
        self._events.move(event, self._count, move)

    def _play_on(self, elapsed_ms: int) -> None:
        if self.touched:
            self.time_ms = min(self.time_ms + elapsed_ms, _LONGEST_MS)
        if self._idle_ms < self._idle_limit_ms:
            return
        if self.held != NO_MOVE:
            self._put_back()
        self.state = FINISHING
        self._idle_ms = 0

    def _finish_one_move(self, solved: bool) -> None:
        self._idle_ms = 0
        if solved:
            self.state = OVER
        else:
            self._count_and_make(self.table.solver.peek(), 0)

    def _score(self) -> None:
        if not self.table.at_rest():
            return
        store_small(self._count, self.moves)
        subtract(self._count, self._count, self.minimum)
        wasted = self._count[0] | self._count[1] << 8 | self._count[2] << 16
        needed = max(self.moves - wasted, 0) * WHOLE // self.moves
        self.table.scene.start_effect(SCORE, self.table.solver.target << 9 | needed, _SCORE_MS)
        self.state = WON
        self._idle_ms = 0
        self._events.plain(b"won")

    def _choose(self, peg: int) -> None:
        if peg == 1:
            self.begin()
        else:
            self._offer(min(max(self.disks + peg - 1, 1), MENU_DISKS))

    def _offer(self, disks: int) -> None:
        self.disks = disks
        self.begin()
        self.state = CHOOSING
        self.table.scene.start_effect(MENU, 0, self._idle_limit_ms)

    def stay(self) -> None:
        """Keep an untouched game waiting, where there is no show to go back to."""
        if self.state == PLAYING and not self.touched:
            self._idle_ms = 0
