"""A description of the picture: the stacks, one disk in the air, one effect, and a game's marks.

The modes change it, and lights/ draws it, so the modes need know nothing about pixels. An *effect*
is an animation that is drawn over the towers for a while, such as a hint.
"""

from micropython import const

from .counts import COUNT_BYTES
from .fractions import WHOLE
from .moves import NO_MOVE

# A disk's path has three legs: up, across and down. These are `Scene.progress` at the end of each.
LIFTED = const(256)
ARRIVED = const(512)
LANDED = const(768)

NO_GOAL = const(-1)
NO_COUNTER = const(-1)

# The effects. "value" is what `Scene.effect_value` holds for that effect.
NO_EFFECT = const(0)
INVITATION = const(1)
YOUR_TURN = const(2)
HELD = const(3)  # value: a bit for each peg that would take the disk
TOO_BIG = const(4)  # value: the peg whose top disk is in the way
NOTHING_THERE = const(5)  # value: the peg
HINT = const(6)  # value: the move
WRONG_PEG = const(7)
MENU = const(8)  # value: bit 0 if fewer disks are on offer, bit 1 if more are
CELEBRATION = const(9)
WIN = const(10)  # value: the fraction of the moves that were needed
PERFECT_WIN = const(11)
CLIMB = const(12)
MOVE_NUMBER = const(13)  # `Scene.count` is the number of the move
YEARS_LEFT = const(14)  # `Scene.count` is the number of years
ATTENTION = const(15)
WIRING_TEST = const(16)  # value: peg << 24 | colour
FORBIDDEN = const(17)  # value: the forbidden peg << 3 | a bit for each allowed peg
# The value is the rules' number << 16. It also has bit `source << 2 | target` set for each pair of
# pegs that the rules allow a move between.
RULES = const(18)


class Scene:
    def __init__(self, pegs: bytearray) -> None:
        self.pegs = pegs
        self.disks = 0
        self.move = NO_MOVE
        self.progress = 0
        self.leg_ms = 0
        self.effect = NO_EFFECT
        self.effect_value = 0
        self.effect_age_ms = 0
        self.effect_ms = 0
        self.cues = 0  # changes whenever an effect starts
        self.goal = NO_GOAL
        self.moves = NO_COUNTER
        self.best = 0  # the fewest moves that anyone has taken, or 0
        self.count = bytearray(COUNT_BYTES)  # in a game, the fewest moves possible
        self.changed = True
        self.stacks_changed = True
        self._from = 0
        self._to = 0
        self._flown_ms = 0

    def show(self, disks: int, move: int = NO_MOVE, progress: int = 0) -> None:
        """Show the stacks as they are now, with the disk of `move` at a point of its path."""
        self.disks = disks
        self.move = move
        self.stacks_changed = True
        self.place(progress)

    def place(self, progress: int) -> None:
        self.progress = self._to = progress
        self.changed = True

    def fly(self, to_progress: int, leg_ms: int) -> None:
        self._from = self.progress
        self._to = to_progress
        self._flown_ms = 0
        self.leg_ms = max(leg_ms, 1)

    def is_plain(self) -> bool:
        """Whether every disk is at rest, with no effect or words over it."""
        return self.move == NO_MOVE and self.effect == NO_EFFECT

    def disks_below(self, disk: int, peg: int) -> int:
        count = 0
        for larger in range(disk + 1, self.disks):
            if self.pegs[larger] == peg:
                count += 1
        return count

    def start_effect(self, effect: int, value: int = 0, duration_ms: int = 0) -> None:
        self.effect = effect
        self.effect_value = value
        self.effect_age_ms = 0
        self.effect_ms = duration_ms
        self.cues = self.cues + 1 & 255
        self.changed = True

    def prolong(self, duration_ms: int) -> None:
        """Make the effect last at least this long. The drawing code calls this when it needs more
        time, for example to show all of a message."""
        self.effect_ms = max(self.effect_ms, duration_ms)

    def mark(self, goal: int, moves: int, best: int) -> None:
        """Set what a game adds to the picture: the peg that has the goal's flag, the number of
        moves made, and the best score."""
        self.best = best
        if goal != self.goal or moves != self.moves:
            self.goal, self.moves = goal, moves
            self.changed = self.stacks_changed = True

    def clear(self) -> None:
        """Remove the effect, the goal's flag and the counter, when the LEDs change to another
        puzzle."""
        self.start_effect(NO_EFFECT)
        self.mark(NO_GOAL, NO_COUNTER, 0)

    def advance(self, elapsed_ms: int) -> None:
        if self.progress != self._to:
            self._flown_ms += elapsed_ms
            self.progress = min(self._to, self._from + self._flown_ms * WHOLE // self.leg_ms)
            self.changed = True
            if self.progress == LANDED:
                self.show(self.disks)
        if self.effect:
            self.effect_age_ms += elapsed_ms
            self.changed = True
            if self.effect_age_ms >= self.effect_ms:
                self.effect = NO_EFFECT
