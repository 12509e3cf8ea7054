"""The board's one solver: the shortest way from any position to a full tower.

Each disk has a peg and a goal. The largest disk's goal is the target. A disk that is on its goal
passes that goal to the next smaller disk; one that is not sends the smaller disks to the third
peg, out of its way. Two facts follow:

- The next move takes the smallest misplaced disk to its goal.
- A misplaced disk d costs 2**d moves, so the misplaced disks are the bits of the moves left.

The position is therefore its own counter, and setting the bits places the disks: that is `seek`.
"""

import micropython
from micropython import const

from .counts import COUNT_BYTES, copy_bytes, subtract
from .moves import MAX_DISKS, NO_MOVE, reverse_of

NO_PEG = const(3)  # the goal one past the largest disk, which ends every search
_ONE = bytearray(b"\1\0\0\0\0\0\0\0")


@micropython.viper
def _plan(pegs: ptr8, goals: ptr8, disks: int, goal: int) -> object:
    goals[disks] = NO_PEG
    while disks > 0:
        disks -= 1
        goals[disks] = goal
        if pegs[disks] != goal:
            goal = 3 - pegs[disks] - goal


@micropython.viper
def next_move(pegs: ptr8, goals: ptr8, smallest: int, make: bool) -> int:
    """Disks before `smallest` are left out of it."""
    disk = smallest
    while pegs[disk] == goals[disk]:
        disk += 1
    source = pegs[disk]
    target = goals[disk]
    if target == NO_PEG:
        return -1
    move = disk << 4 | source << 2 | target
    if make:
        pegs[disk] = target
        # The smaller disks are piled on the third peg, so their goals alternate.
        goal = target
        while disk > smallest:
            disk -= 1
            goals[disk] = goal
            goal = source + target - goal
    return move


@micropython.viper
def _count_left(left: ptr8, pegs: ptr8, goals: ptr8, disks: int) -> object:
    for index in range(int(COUNT_BYTES)):
        left[index] = 0
    for disk in range(disks):
        if pegs[disk] != goals[disk]:
            left[disk >> 3] = left[disk >> 3] | 1 << (disk & 7)


@micropython.viper
def _place(pegs: ptr8, origin: ptr8, left: ptr8, disks: int, goal: int) -> object:
    """Put each disk where it is, on the way from `origin`, with `left` moves to go."""
    pile = NO_PEG  # once a disk has moved, all smaller ones start from one peg
    while disks > 0:
        disks -= 1
        peg = origin[disks] if pile == NO_PEG else pile
        if peg != goal:
            third = 3 - peg - goal
            if left[disks >> 3] >> (disks & 7) & 1:
                goal = third
            else:
                peg = goal
                pile = third
        pegs[disks] = peg


class Solver:
    """A puzzle on its way from `origin` to a full tower on `target`. Only __init__ allocates."""

    def __init__(self) -> None:
        self.disks = 0
        self.target = 0
        self.origin = bytearray(MAX_DISKS)
        self.pegs = bytearray(MAX_DISKS + 1)
        self.total = bytearray(COUNT_BYTES)
        self.goals = bytearray(MAX_DISKS + 1)
        self._left = bytearray(COUNT_BYTES)
        self._made = bytearray(COUNT_BYTES)
        self.start_here(0)

    def start(self, position: bytearray, disks: int, target: int) -> None:
        self.disks = disks
        copy_bytes(self.pegs, position, disks)
        self.start_here(target)

    def start_tower(self, disks: int, source: int, target: int) -> None:
        self.disks = disks
        for disk in range(disks):
            self.pegs[disk] = source
        self.start_here(target)

    def start_here(self, target: int) -> None:
        """Make the present position move 0."""
        self.target = target
        copy_bytes(self.origin, self.pegs, self.disks)
        _plan(self.pegs, self.goals, self.disks, target)
        _count_left(self.total, self.pegs, self.goals, self.disks)

    def peek(self) -> int:
        """The best next move, or NO_MOVE when solved."""
        return next_move(self.pegs, self.goals, 0, False)

    def step(self) -> int:
        """Make the best next move and return it."""
        return next_move(self.pegs, self.goals, 0, True)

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
        _place(self.pegs, self.origin, self._left, self.disks, self.target)
        _plan(self.pegs, self.goals, self.disks, self.target)
        return True

    def left(self) -> bytearray:
        """The count of moves to go. The next call on this solver may overwrite it."""
        _count_left(self._left, self.pegs, self.goals, self.disks)
        return self._left

    def made(self) -> bytearray:
        """The count of moves since the origin. The next call on this solver may overwrite it."""
        subtract(self._made, self.total, self.left())
        return self._made
