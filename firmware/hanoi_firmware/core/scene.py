"""What is to be seen: the stacks, one disk in the air, and one effect. Modes write it."""

from micropython import const

from .fractions import WHOLE
from .moves import NO_MOVE

# A disk's path has three legs of equal length: up, across and down.
LIFTED = const(256)
ARRIVED = const(512)
LANDED = const(768)

NO_EFFECT = const(0)
CELEBRATION = const(1)
REFUSAL = const(2)  # value: the peg
HINT = const(3)  # value: the move
SCORE = const(4)  # value: target peg << 9 | the fraction of the moves that were needed
MENU = const(5)
ATTENTION = const(6)
WIRING_TEST = const(7)  # value: peg << 24 | colour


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
        self.changed = True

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
