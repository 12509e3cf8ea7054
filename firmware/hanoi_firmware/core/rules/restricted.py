"""Counting for rules that forbid some steps, so that a disk may need two moves to reach its goal.

Give each disk a *cost*: the number of moves from its own next move until it stands on its goal with
all the smaller disks on top. A disk that is on its goal costs nothing. The moves left are then the
sum of the costs, in the way that a number is the sum of its digits' values. A cost depends only on
the disk, its peg and its goal, so all of them are worked out when the rules are loaded.
"""
# Viper code must annotate any Python value as `object`, which the type checker would reject.
# pyright: reportArgumentType=false

import struct

import micropython
from micropython import const

from ...defaults import MENU_DISKS
from ..counts import COUNT_BYTES
from ..moves import MAX_DISKS, NO_PEG
from . import SMALLER_GOALS, Rules

# A "journey" is a disk's peg and its goal, packed as `peg << 2 | goal`. These are the six journeys
# between different pegs. Each disk has a cost, of eight bytes, for each of them.
_JOURNEYS = (1, 2, 4, 6, 8, 9)
_BYTES_A_DISK = const(48)
_OFFSETS = bytes((0, 0, 8, 0, 16, 0, 24, 0, 32, 40))  # where each journey's count starts
_A_TO_C = const(2)


class RestrictedRules(Rules):
    def __init__(self, name: str, steps: str, next_targets: str) -> None:
        super().__init__(name, steps, next_targets)
        self._tower_moves = [0]
        rows = []
        # Both lists are indexed by `peg << 2 | goal`. `lengths` has the fewest moves for the tower
        # of the disks so far, and `costs` is for the next larger disk.
        lengths, costs = [0] * 16, [0] * 16
        # A journey of two moves ends with a journey of one, so those are worked out first.
        terms = [self._terms(each) for each in sorted(_JOURNEYS, key=self.allows, reverse=True)]
        while len(rows) < MAX_DISKS:
            taller = [0] * 16
            for journey, onward, clearing, following in terms:
                costs[journey] = 1 + lengths[following] + costs[onward]
                taller[journey] = lengths[clearing] + costs[journey]
            lengths = taller
            if max(lengths) >> 8 * COUNT_BYTES:
                break
            rows.append(struct.pack("<6Q", *[costs[journey] for journey in _JOURNEYS]))
            if len(rows) <= MENU_DISKS:
                self._tower_moves.append(lengths[_A_TO_C])
        self.most_disks = len(rows)
        self._costs = b"".join(rows)

    def _terms(self, journey: int) -> tuple[int, int, int, int]:
        """The four journeys from which this journey's cost is worked out. They are the journey
        itself, what remains of it after the disk's first move, the smaller disks' journey to clear
        the way for that move, and their journey after it."""
        routes = self.routes
        onward = routes[journey] << 2 | journey & 3
        pile, next_pile = routes[SMALLER_GOALS + journey], routes[SMALLER_GOALS + onward]
        return journey, onward, journey & 12 | pile, pile << 2 | next_pile

    def tower_moves(self, disks: int) -> int:
        return self._tower_moves[disks]

    @micropython.viper
    def count_left(self, left: ptr8, pegs: ptr8, goals: ptr8, disks: int) -> object:
        costs, offsets = ptr8(self._costs), ptr8(_OFFSETS)
        total = 0
        for index in range(int(COUNT_BYTES)):
            for disk in range(disks):
                if pegs[disk] != goals[disk]:
                    offset = offsets[pegs[disk] << 2 | goals[disk]]
                    total += costs[disk * _BYTES_A_DISK + offset + index]
            left[index] = total & 255
            total >>= 8

    @micropython.viper
    def place(self, pegs: ptr8, left: ptr8, disks: int, target: int) -> object:
        costs, offsets, routes = ptr8(self._costs), ptr8(_OFFSETS), ptr8(self.routes)
        pile = int(NO_PEG)  # once a disk has moved, all smaller ones start from this one peg
        while disks > 0:
            disks -= 1
            peg = pegs[disks] if pile == int(NO_PEG) else pile
            # The disk moves on until its cost is no more than the moves that are left.
            while peg != target:
                at = disks * _BYTES_A_DISK + offsets[peg << 2 | target]
                index = int(COUNT_BYTES) - 1
                while index > 0 and left[index] == costs[at + index]:
                    index -= 1
                if left[index] >= costs[at + index]:
                    borrow = 0
                    for index in range(int(COUNT_BYTES)):
                        difference = left[index] - costs[at + index] - borrow
                        left[index] = difference & 255
                        borrow = difference >> 8 & 1
                    break
                pile = routes[SMALLER_GOALS + (peg << 2 | target)]
                peg = routes[peg << 2 | target]
            pegs[disks] = peg
            target = routes[SMALLER_GOALS + (peg << 2 | target)]
