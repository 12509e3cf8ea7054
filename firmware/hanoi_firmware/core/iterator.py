"""The solver as a Python iterator, for the owner's own programs: `for move in moves_of(puzzle)`."""

# Viper accepts an array for a pointer argument, which the type checker would reject.
# pyright: reportArgumentType=false

from array import array

import micropython
from micropython import const

from . import RefusalError
from .counts import from_count, to_count
from .moves import NO_MOVE, PEG_NAMES, pack_move
from .solver import Solver, make_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .puzzle import Puzzle

_BATCH_MOVES = const(128)


class Move:
    """Like the computer's `hanoi.Move`: disk 1 is the smallest, and a peg is "A", "B" or "C"."""

    def __init__(self, disk: int, source: str, target: str) -> None:
        self.disk = disk
        self.source = source
        self.target = target

    def __iter__(self) -> "Iterator[int | str]":
        return iter((self.disk, self.source, self.target))

    def __getitem__(self, index: int) -> int | str:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Move, tuple)) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"{self.disk}:{self.source}->{self.target}"


def moves_of(puzzle: "Puzzle", start: int = 0) -> "Iterator[Move]":
    """Iterate over the shortest solution, skipping its first `start` moves. Skipping is instant.

    This call makes one Move for each disk and each pair of pegs that the rules allow it to move
    between, about 350 bytes a disk. The iterator hands out those same objects again and again, and
    so allocates nothing.
    """
    solver = Solver()
    puzzle.load(solver)
    if not 0 <= start <= from_count(solver.total):
        raise RefusalError(f"start must be from 0 to {from_count(solver.total)}")
    solver.seek(to_count(start))
    objects: list = [None] * (solver.disks << 4)  # indexed by the move as a small integer
    for source in range(3):
        for target in range(3):
            step = pack_move(0, source, target)
            if source != target and puzzle.rules.allows(step):
                for disk in range(solver.disks):
                    objects[disk << 4 | step] = Move(disk + 1, PEG_NAMES[source], PEG_NAMES[target])
    return _hand_out(solver.pegs, solver.goals, array("H", [0] * _BATCH_MOVES), objects)


@micropython.native
def _hand_out(
    pegs: bytearray, goals: bytearray, batch: "array[int]", objects: list[Move]
) -> "Iterator[Move]":
    """A call into viper takes longer than a move does, so the moves are worked out in batches."""
    while make_moves(pegs, goals, 0, batch, _BATCH_MOVES) != NO_MOVE:
        for move in batch:
            yield objects[move]
    for move in batch:
        if not move:
            break
        yield objects[move]
