"""The board's one solver: the shortest way from any position to a full tower, under any rules.

Each disk has a peg, where it is now, and a goal, where it has to go. The largest disk's goal is the
target. A disk that is on its goal passes the same goal to the next smaller disk. A disk that is not
sends the smaller ones to the peg where they will be out of the way of its next move.

The next move is always made by the smallest disk that is not on its goal. So the solver needs no
recursion and no counter. The rules work out the number of moves left from the pegs and goals, and
the pegs from that number, which is how `seek` jumps to any move.
"""

from array import array

import micropython
from micropython import const

from .counts import COUNT_BYTES, copy_bytes, subtract
from .moves import MAX_DISKS, NO_MOVE, NO_PEG, reverse_of
from .rules import ROUTES_BYTES, SMALLER_GOALS
from .rules.classic import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .rules import Rules

# `Solver.goals` has a byte for each disk, then NO_PEG, which ends the search for a disk that is not
# on its goal. From index _ROUTES on, it has a copy of `Rules.routes`. Passing that as a separate
# argument would slow each call to viper code.
_ROUTES = const(MAX_DISKS + 1)
_SMALLER_GOALS = const(_ROUTES + SMALLER_GOALS)
_ONE = bytearray(b"\1\0\0\0\0\0\0\0")
_ONE_MOVE = array("H", [0])  # room for the move, when `make_moves` is asked for just one


@micropython.viper
def _plan(pegs: ptr8, goals: ptr8, routes: ptr8, disks: int, goal: int) -> object:
    for index in range(ROUTES_BYTES):
        goals[_ROUTES + index] = routes[index]
    goals[disks] = NO_PEG
    while disks > 0:
        disks -= 1
        goals[disks] = goal
        goal = goals[_SMALLER_GOALS + (pegs[disks] << 2 | goal)]


@micropython.viper
def _peek(pegs: ptr8, goals: ptr8) -> int:
    disk = 0
    while pegs[disk] == goals[disk]:
        disk += 1
    if goals[disk] == NO_PEG:
        return NO_MOVE
    return disk << 4 | pegs[disk] << 2 | goals[_ROUTES + (pegs[disk] << 2 | goals[disk])]


@micropython.viper
def make_moves(pegs: ptr8, goals: ptr8, smallest: int, moves: ptr16, count: int) -> int:
    """Make `count` moves, write them to `moves`, and return the last one.

    If the puzzle is solved before that, write a 0, which is no move, and return NO_MOVE.
    The disks that are smaller than `smallest` are treated as if they were not there.
    """
    move = NO_MOVE
    for index in range(count):
        disk = smallest
        while pegs[disk] == goals[disk]:
            disk += 1
        goal = goals[disk]
        if goal == NO_PEG:
            moves[index] = 0
            return NO_MOVE
        move = pegs[disk] << 2
        move = disk << 4 | move | goals[_ROUTES + (move | goal)]
        moves[index] = move
        pegs[disk] = move & 3
        while disk > smallest:
            goal = goals[_SMALLER_GOALS + (pegs[disk] << 2 | goal)]
            disk -= 1
            goals[disk] = goal
    return move


class Solver:
    """A puzzle on its way from `origin` to a full tower on `target`. Only __init__ allocates.

    The caller must give it no more disks than its rules' `most_disks`.
    """

    def __init__(self) -> None:
        self.rules: Rules = CLASSIC
        self.disks = 0
        self.target = 0
        self.origin = bytearray(MAX_DISKS)
        self.pegs = bytearray(MAX_DISKS + 1)
        self.total = bytearray(COUNT_BYTES)
        self.goals = bytearray(_ROUTES + ROUTES_BYTES)
        self._left = bytearray(COUNT_BYTES)
        self._made = bytearray(COUNT_BYTES)
        self.start_here(0, CLASSIC)

    def start(self, position: bytearray, disks: int, target: int, rules: "Rules") -> None:
        self.disks = disks
        copy_bytes(self.pegs, position, disks)
        self.start_here(target, rules)

    def start_tower(self, disks: int, source: int, target: int, rules: "Rules") -> None:
        self.disks = disks
        for disk in range(disks):
            self.pegs[disk] = source
        self.start_here(target, rules)

    def start_here(self, target: int, rules: "Rules") -> None:
        """Make the present position move 0."""
        self.target = target
        self.rules = rules
        copy_bytes(self.origin, self.pegs, self.disks)
        _plan(self.pegs, self.goals, rules.routes, self.disks, target)
        rules.count_left(self.total, self.pegs, self.goals, self.disks)

    def peek(self) -> int:
        """The best next move, or NO_MOVE when solved."""
        return _peek(self.pegs, self.goals)

    @micropython.native
    def step(self) -> int:
        """Make the best next move and return it, or NO_MOVE when solved."""
        return make_moves(self.pegs, self.goals, 0, _ONE_MOVE, 1)  # pyright: ignore[reportArgumentType]

    def back(self) -> int:
        """Take a move back and return the move that does so, or NO_MOVE at the origin."""
        if not subtract(self._made, self.made(), _ONE):
            return NO_MOVE
        self.seek(self._made)
        return reverse_of(self.peek())

    def seek(self, made: bytearray) -> bool:
        """Go to the position after `made` moves; False, and no change, if that is past the end."""
        if not subtract(self._left, self.total, made):
            return False
        copy_bytes(self.pegs, self.origin, self.disks)
        self.rules.place(self.pegs, self._left, self.disks, self.target)
        _plan(self.pegs, self.goals, self.rules.routes, self.disks, self.target)
        return True

    def left(self) -> bytearray:
        """The count of moves to go. The next call on this solver may overwrite it."""
        self.rules.count_left(self._left, self.pegs, self.goals, self.disks)
        return self._left

    def made(self) -> bytearray:
        """The count of moves since the origin. The next call on this solver may overwrite it."""
        subtract(self._made, self.total, self.left())
        return self._made
