"""The solver in bulk, for the verified stream.

Between two moves of large disks, the small ones go from one peg to another as a pile. For each pair
of pegs that run is recorded once, move by move, after a slot for the large disk's move. From then
on it is copied.
"""
# Viper calls every Python value `object`.
# pyright: reportArgumentType=false

from struct import pack_into

import micropython
from micropython import const

from .solver import NO_PEG, Solver, next_move

_SMALL_DISKS = const(9)
_PILE = const(_SMALL_DISKS - 1)  # while runs are copied, this disk stands for all the small ones
RUN_MOVES = const(1 << _SMALL_DISKS)
_RUN_FORMAT = f"{RUN_MOVES // 2}s"  # packing is the fastest copy that allocates nothing
_runs = [b""] * 16  # by source << 2 | target


@micropython.viper
def _write_moves(pegs: ptr8, goals: ptr8, octets: ptr8, offset: int, count: int) -> int:
    step = next_move
    made = 0
    while made < count:
        move = int(step(pegs, goals, 0, True))
        if move < 0:
            break
        at = offset + (made >> 1)
        octets[at] = octets[at] | move & 15 if made & 1 else (move & 15) << 4
        made += 1
    return made


@micropython.viper
def _fill(peg_bytes: object, goal_bytes: object, buffer: object, offset: int, limit: int) -> int:
    pegs, goals, octets = ptr8(peg_bytes), ptr8(goal_bytes), ptr8(buffer)
    lead = 0  # the moves before a large disk's turn
    disk = 0
    while disk < _SMALL_DISKS and goals[disk] != int(NO_PEG):
        if pegs[disk] != goals[disk]:
            lead |= 1 << disk
        disk += 1
    if lead > 0 or limit < RUN_MOVES or disk < _SMALL_DISKS:
        count = lead if lead > 0 and lead < limit else limit
        return int(_write_moves(peg_bytes, goal_bytes, buffer, offset, count))

    step, copy = next_move, pack_into
    run_format, runs = _RUN_FORMAT, _runs
    made = 0
    while made + RUN_MOVES <= limit:
        move = int(step(peg_bytes, goal_bytes, _PILE, True))
        if move < 0:
            break
        at = offset + (made >> 1)
        copy(run_format, buffer, at, runs[pegs[_PILE] << 2 | goals[_PILE]])
        octets[at] = (move & 15) << 4 | octets[at] & 15
        pegs[_PILE] = goals[_PILE]
        made += RUN_MOVES
    for disk in range(_PILE):
        pegs[disk] = pegs[_PILE]
        goals[disk] = pegs[_PILE]
    return made


class BulkSolver(Solver):
    def fill(self, buffer: bytearray, offset: int, limit: int) -> int:
        """Make up to `limit` moves, write their pegs two to a byte, and return how many.

        They are either whole runs, or single moves that stop where the next run begins.
        """
        return _fill(self.pegs, self.goals, buffer, offset, limit)


def _record_runs() -> None:
    solver, run = Solver(), bytearray(RUN_MOVES // 2)
    for source, target in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
        position = bytearray([source] * _SMALL_DISKS + [3 - source - target])
        solver.start(position, _SMALL_DISKS + 1, target)
        _write_moves(solver.pegs, solver.goals, run, 0, RUN_MOVES)
        _runs[source << 2 | target] = bytes(run)


_record_runs()
