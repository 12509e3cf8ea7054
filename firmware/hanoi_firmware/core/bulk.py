"""The solver at full speed, for the stream of moves that `hanoi verify` checks.

Under the classic rules, the nine smallest disks go from one peg to another as a whole pile between
any two moves of larger disks. One move of a larger disk and the 511 moves of the pile make a *run*.
The pile's moves are worked out once for each pair of pegs, and from then on they are copied. Under
other rules every move is worked out.
"""
# Viper code must annotate any Python value as `object`, which the type checker would reject.
# pyright: reportArgumentType=false

from array import array
from struct import pack_into

import micropython
from micropython import const

from .moves import NO_PEG
from .rules.classic import CLASSIC
from .solver import Solver, make_moves

_SMALL_DISKS = const(9)
_PILE = const(_SMALL_DISKS - 1)  # while runs are copied, this disk stands for all the small ones
RUN_MOVES = const(1 << _SMALL_DISKS)
_RUN_FORMAT = f"{RUN_MOVES // 2}s"  # pack_into is the fastest copy that allocates nothing
_runs = [b""] * 16  # by source << 2 | target
_BATCH_MOVES = const(64)
_batch = array("H", [0] * _BATCH_MOVES)
# The most moves to work out one by one in a call, so that the next frame is not delayed.
_MOST_WORKED_OUT = const(1024)


@micropython.viper
def _write_moves(pegs: object, goals: object, octets: ptr8, offset: int, count: int) -> int:
    moves = ptr16(_batch)
    written = 0
    while written < count:
        wanted = count - written if count - written < _BATCH_MOVES else _BATCH_MOVES
        make_moves(pegs, goals, 0, _batch, wanted)
        for index in range(wanted):
            move = moves[index] & 15
            if move == 0:
                return written
            at = offset + (written >> 1)
            octets[at] = octets[at] | move if written & 1 else move << 4
            written += 1
    return written


@micropython.viper
def _fill(peg_bytes: object, goal_bytes: object, buffer: object, offset: int, limit: int) -> int:
    pegs, goals, octets = ptr8(peg_bytes), ptr8(goal_bytes), ptr8(buffer)
    lead = 0  # how many moves the small disks make before a larger disk moves
    disk = 0
    while disk < _SMALL_DISKS and goals[disk] != int(NO_PEG):
        if pegs[disk] != goals[disk]:
            lead |= 1 << disk
        disk += 1
    if lead > 0 or limit < RUN_MOVES or disk < _SMALL_DISKS:
        count = lead if lead > 0 and lead < limit else limit
        return int(_write_moves(peg_bytes, goal_bytes, buffer, offset, count))

    # With the small disks as one pile, a larger disk and the pile move by turns.
    count = 2 * (limit >> _SMALL_DISKS)
    count = count if count < _BATCH_MOVES else _BATCH_MOVES
    make_moves(peg_bytes, goal_bytes, _PILE, _batch, count)
    moves = ptr16(_batch)
    copy, run_format, runs = pack_into, _RUN_FORMAT, _runs
    made = 0
    index = 0
    while index < count and moves[index] != 0:
        at = offset + (made >> 1)
        copy(run_format, buffer, at, runs[moves[index + 1] & 15])
        octets[at] = (moves[index] & 15) << 4 | octets[at] & 15
        made += RUN_MOVES
        index += 2
    for disk in range(_PILE):
        pegs[disk] = pegs[_PILE]
        goals[disk] = pegs[_PILE]
    return made


class BulkSolver(Solver):
    @micropython.native
    def fill(self, buffer: bytearray, offset: int, limit: int) -> int:
        """Make up to `limit` moves, write their pegs two to a byte, and return how many.

        Under the classic rules, a call makes either whole runs of RUN_MOVES moves, or single moves
        up to the start of the next run.
        """
        if self.rules is not CLASSIC:
            return _write_moves(self.pegs, self.goals, buffer, offset, min(limit, _MOST_WORKED_OUT))
        return _fill(self.pegs, self.goals, buffer, offset, limit)


def _record_runs() -> None:
    solver, run = Solver(), bytearray(RUN_MOVES // 2)
    for source, target in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)):
        position = bytearray([source] * _SMALL_DISKS + [3 - source - target])
        solver.start(position, _SMALL_DISKS + 1, target, CLASSIC)
        _write_moves(solver.pegs, solver.goals, run, 0, RUN_MOVES)
        _runs[source << 2 | target] = bytes(run)


_record_runs()
