"""The classic rules: a disk may go from any peg to any other.

If disk d is not on its goal, moving it and putting the smaller disks back on it takes 2**d moves.
So the disks that are not on their goals are the 1 bits of the number of moves left.
"""

import micropython

from ..counts import COUNT_BYTES
from ..moves import MAX_DISKS, NO_PEG
from . import Rules


class _Classic(Rules):
    most_disks = MAX_DISKS

    def tower_moves(self, disks: int) -> int:
        return (1 << disks) - 1

    @micropython.viper
    def count_left(self, left: ptr8, pegs: ptr8, goals: ptr8, disks: int) -> object:
        for index in range(int(COUNT_BYTES)):
            left[index] = 0
        for disk in range(disks):
            if pegs[disk] != goals[disk]:
                left[disk >> 3] = left[disk >> 3] | 1 << (disk & 7)

    @micropython.viper
    def place(self, pegs: ptr8, left: ptr8, disks: int, target: int) -> object:
        pile = int(NO_PEG)  # once a disk has moved, all smaller ones start from this one peg
        while disks > 0:
            disks -= 1
            peg = pegs[disks] if pile == int(NO_PEG) else pile
            if peg != target:
                third = 3 - peg - target
                if left[disks >> 3] >> (disks & 7) & 1:
                    target = third
                else:
                    peg = target
                    pile = third
            pegs[disks] = peg


CLASSIC = _Classic("classic", "AB AC BA BC CA CB", "CCA")
