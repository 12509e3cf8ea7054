"""A table is one set of disks on three pegs, with a target and rules. Each mode has one.

All changes to the position go through it. While it is on view (shown on the LEDs), it also has the
mover show each change, and emits an event for it, so a mode cannot forget to do either. A table
that is not on view, such as the clock's during a game, changes without any output.
"""

import struct

from ..defaults import RULE_NAMES
from .counts import COUNT_BYTES, copy_bytes, from_count
from .events import MOVED, SET_UP, TOOK_BACK
from .moves import MAX_DISKS, NO_MOVE, PEG_NAMES, disk_of, move_text, position_text, target_of
from .rulebook import load_rules
from .solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import Fields
    from .events import Events
    from .mover import Mover
    from .puzzle import Puzzle
    from .rules import Rules

_SAVED = "<BBB16s8s"
_NO_MOVES = bytearray(COUNT_BYTES)


class Table:
    """`pegs` is the position now, `origin` the position at move 0, and `total` the length of the
    solution from there. They are the solver's own arrays, so only read them."""

    def __init__(self, mover: "Mover", events: "Events") -> None:
        self._solver = solver = Solver()
        self.pegs, self.origin, self.total = solver.pegs, solver.origin, solver.total
        self.disks = 0
        self.target = 0
        self.rules = solver.rules
        self.on_view = False
        self._mover = mover
        self._events = events

    def next_move(self) -> int:
        """The best move from here, or NO_MOVE."""
        return self._solver.peek()

    def solved(self) -> bool:
        return self._solver.peek() == NO_MOVE

    def made(self) -> bytearray:
        """The count of moves since `origin`. The next call on this table may overwrite it."""
        return self._solver.made()

    def left(self) -> bytearray:
        """The count of moves to go. The next call on this table may overwrite it."""
        return self._solver.left()

    def top_disk(self, peg: int) -> int:
        """The smallest disk on a peg; for an empty peg, `disks`, which is larger than any."""
        disk = 0
        while disk < self.disks and self.pegs[disk] != peg:
            disk += 1
        return disk

    def allows(self, move: int) -> bool:
        """Whether this move is legal: the rules allow it, and no smaller disk is on its target peg.
        The caller must know that the disk is on top of its source peg."""
        return self.rules.allows(move) and disk_of(move) < self.top_disk(target_of(move))

    def is_one_tower(self) -> bool:
        """Whether all the disks are on one peg."""
        peg = self.pegs[0]
        return self.top_disk((peg + 1) % 3) == self.top_disk((peg + 2) % 3)

    def ready(self) -> bool:
        """Whether a move may start."""
        return not self.on_view or self._mover.ready()

    def at_rest(self) -> bool:
        return not self.on_view or (self._mover.scene.move == NO_MOVE and self._mover.ready())

    def step(self, leg_ms: int) -> bool:
        """Make the best move. False if there is none."""
        move = self._solver.step()
        return self._act_out(MOVED, move, self._solver.made(), leg_ms, 0)

    def back(self, leg_ms: int) -> bool:
        """Take back the last `step`. False if this is move 0."""
        move = self._solver.back()
        return self._act_out(TOOK_BACK, move, self._solver.made(), leg_ms, 0)

    def play(self, kind: int, move: int, count: bytearray, leg_ms: int, progress: int) -> None:
        """Make a player's move. The caller has checked it, and the disk is already `progress` along
        its path. The solver starts afresh from the new position, so the caller must supply `count`,
        the number of moves in the game so far."""
        self.pegs[disk_of(move)] = target_of(move)
        self._solver.start_here(self.target, self.rules)
        self._act_out(kind, move, count, leg_ms, progress)

    def set_up(self, position: bytearray, disks: int, target: int, rules: "Rules") -> None:
        self._solver.start(position, disks, target, rules)
        self._jumped()

    def set_up_puzzle(self, puzzle: "Puzzle") -> None:  # never in the loop
        puzzle.load(self._solver)
        self._jumped()

    def set_up_tower(self, disks: int, rules: "Rules") -> None:
        """Set up a tower on A, to be moved to C. `disks` is cut to the most that the rules can
        take."""
        self._solver.start_tower(min(disks, rules.most_disks), 0, 2, rules)
        self._jumped()

    def set_up_next(self, disks: int, rules: "Rules") -> None:
        """Start a new puzzle from a tower on A. An arm's real disks cannot jump there, so with an
        arm the puzzle starts from wherever they stand."""
        if self._mover.can_jump:
            self.set_up_tower(disks, rules)
        else:
            self.head_for(rules.next_targets[self.pegs[self.disks - 1]], rules)

    def seek(self, made: bytearray) -> bool:
        """Go to the position after `made` moves; False, and no change, if that is past the end."""
        if not self._solver.seek(made):
            return False
        self._jumped()
        return True

    def start_again(self) -> None:
        if self._mover.can_jump:
            self.seek(_NO_MOVES)
        else:
            self.head_for_other_end()

    def head_for_other_end(self) -> None:
        """With real disks, start the next puzzle from where they stand."""
        self.set_up_next(self.disks, self.rules)

    def head_for(self, target: int, rules: "Rules") -> None:
        """Start a puzzle from where the disks stand."""
        self._solver.start_here(target, rules)
        self._changed()

    def put_on_view(self) -> None:
        self.on_view = True
        self._changed()

    def cue(self, effect: int, value: int = 0, duration_ms: int = 0) -> None:
        """Start a light effect, but only if this table is the one that the LEDs show."""
        if self.on_view:
            self._mover.scene.start_effect(effect, value, duration_ms)

    def announce(self, kind: int, value: int = 0) -> None:
        if self.on_view:
            self._events.emit(kind, value)

    def report(self) -> "Fields":
        return [
            ("rules", self.rules.name),
            ("disks", self.disks),
            ("to", PEG_NAMES[self.target]),
            ("position", position_text(self.pegs, self.disks)),
            ("left", from_count(self.left())),
            ("next", move_text(self.next_move())),
        ]

    def save(self) -> bytes:
        origin = bytearray(MAX_DISKS // 4)
        for disk in range(self.disks):
            origin[disk >> 2] |= self.origin[disk] << 2 * (disk & 3)
        kind = self.rules.number << 1 | (not self._mover.can_jump)
        return struct.pack(_SAVED, kind, self.disks, self.target, bytes(origin), bytes(self.made()))

    def restore(self, data: bytes) -> bool:
        """Load what `save` gave. False, and no change, if the mover cannot go on from there."""
        kind, disks, target, packed, made = struct.unpack(_SAVED, data)
        if not self._mover.can_take_over(disks, bool(kind & 1)):
            return False
        origin = bytearray([packed[disk >> 2] >> 2 * (disk & 3) & 3 for disk in range(disks)])
        self._solver.start(origin, disks, target, load_rules(RULE_NAMES[kind >> 1]))
        self._solver.seek(bytearray(made))
        self._changed()
        return True

    def _jumped(self) -> None:
        self._mover.position_changed()
        self._changed()

    def _changed(self) -> None:
        solver = self._solver
        self.disks, self.target, self.rules = solver.disks, solver.target, solver.rules
        if self.on_view:
            self._mover.scene.clear()
            self._mover.show(self.pegs, self.disks)
            self._events.emit(SET_UP)

    def _act_out(self, kind: int, move: int, count: bytearray, leg_ms: int, progress: int) -> bool:
        if move == NO_MOVE:
            return False
        if self.on_view:
            copy_bytes(self._events.count, count, COUNT_BYTES)
            self._mover.scene.show(self.disks, move, progress)
            self._mover.carry(move, leg_ms)
            self._events.emit(kind, move)
        return True
