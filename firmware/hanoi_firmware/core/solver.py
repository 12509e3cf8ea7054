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

_NO_PEG = const(3)  # the goal one past the largest disk, which ends every search
_ONE = bytearray(b"\1\0\0\0\0\0\0\0")

# Between two moves of large disks, the small ones go from one peg to another as a pile. For each
# pair of pegs the solver records that run once, after a slot for the large disk's move, and in
# bulk it copies the run.
_SMALL_DISKS = const(7)
_RUN_MOVES = const(1 << _SMALL_DISKS)
_RUN_WORDS = const(_RUN_MOVES // 8)
_RUNS = bytearray(16 * _RUN_MOVES // 2)


@micropython.viper
def _plan(pegs: ptr8, goals: ptr8, disks: int, goal: int) -> object:
    goals[disks] = _NO_PEG
    while disks > 0:
        disks -= 1
        goals[disks] = goal
        if pegs[disks] != goal:
            goal = 3 - pegs[disks] - goal


@micropython.viper
def _next_move(pegs: ptr8, goals: ptr8, make: bool) -> int:
    disk = 0
    while pegs[disk] == goals[disk]:
        disk += 1
    source = pegs[disk]
    target = goals[disk]
    if target == _NO_PEG:
        return -1
    move = disk << 4 | source << 2 | target
    if make:
        pegs[disk] = target
        # The smaller disks are piled on the third peg, so their goals alternate.
        goal = target
        while disk > 0:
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
    pile = _NO_PEG  # once a disk has moved, all smaller ones start from one peg
    while disks > 0:
        disks -= 1
        peg = origin[disks] if pile == _NO_PEG else pile
        if peg != goal:
            third = 3 - peg - goal
            if left[disks >> 3] >> (disks & 7) & 1:
                goal = third
            else:
                peg = goal
                pile = third
        pegs[disks] = peg


@micropython.viper
def _fill(pegs: ptr8, goals: ptr8, octets: ptr8, offset: int, limit: int) -> int:
    words = ptr32(octets)
    runs = ptr32(_RUNS)
    next_move = _next_move
    first = offset * 2  # positions in the buffer count half bytes
    end = first + limit
    at = first
    while at < end:
        move = int(next_move(pegs, goals, True))
        if move < 0:
            break
        if move >> 4 >= _SMALL_DISKS and at & 7 == 0 and end - at >= _RUN_MOVES:
            goal = goals[_SMALL_DISKS - 1]
            run = (pegs[0] << 2 | goal) * _RUN_WORDS
            for word in range(_RUN_WORDS):
                words[(at >> 3) + word] = runs[run + word]
            for disk in range(_SMALL_DISKS):
                pegs[disk] = goal
                goals[disk] = goal
            octets[at >> 1] = (move & 15) << 4 | octets[at >> 1] & 15
            at += _RUN_MOVES
        else:
            if at & 1:
                octets[at >> 1] = octets[at >> 1] | move & 15
            else:
                octets[at >> 1] = (move & 15) << 4
            at += 1
    return at - first


def _record_runs() -> None:
    goals = bytearray(_SMALL_DISKS + 2)
    for source, target in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
        pegs = bytearray([source] * _SMALL_DISKS + [3 - source - target, 0])
        _plan(pegs, goals, _SMALL_DISKS + 1, target)
        # In two halves, each too short for _fill to look it up in the table being written.
        for half in range(2):
            offset = ((source << 2 | target) * 2 + half) * _RUN_MOVES // 4
            _fill(pegs, goals, _RUNS, offset, _RUN_MOVES // 2)


_record_runs()


class Solver:
    """A puzzle on its way from `origin` to a full tower on `target`. Only __init__ allocates."""

    def __init__(self) -> None:
        self.disks = 0
        self.target = 0
        self.origin = bytearray(MAX_DISKS)
        self.pegs = bytearray(MAX_DISKS + 1)
        self.total = bytearray(COUNT_BYTES)
        self._goals = bytearray(MAX_DISKS + 1)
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
        _plan(self.pegs, self._goals, self.disks, target)
        _count_left(self.total, self.pegs, self._goals, self.disks)

    def peek(self) -> int:
        """The best next move, or NO_MOVE when solved."""
        return _next_move(self.pegs, self._goals, False)

    def step(self) -> int:
        """Make the best next move and return it."""
        return _next_move(self.pegs, self._goals, True)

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
        _plan(self.pegs, self._goals, self.disks, self.target)
        return True

    def left(self) -> bytearray:
        """The count of moves to go. The next call on this solver may overwrite it."""
        _count_left(self._left, self.pegs, self._goals, self.disks)
        return self._left

    def made(self) -> bytearray:
        """The count of moves since the origin. The next call on this solver may overwrite it."""
        subtract(self._made, self.total, self.left())
        return self._made

    def fill(self, buffer: bytearray, offset: int, limit: int) -> int:
        """Make up to `limit` moves, write their pegs two to a byte, and return how many.

        `offset` is a multiple of four. The call stops early before a large disk's first move,
        so that the next call can write whole words.
        """
        lead = self.left()[0] & _RUN_MOVES - 1
        return _fill(self.pegs, self._goals, buffer, offset, lead if 0 < lead < limit else limit)
