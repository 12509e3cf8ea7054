"""The rule checker: one disk at a time, from the top, and never onto a smaller one."""

from functools import lru_cache

from hanoi.puzzle.moves import PEGS, PEGS_OF

_SMALL_DISKS = 10
_SMALL = (1 << _SMALL_DISKS) - 1


class IllegalMoveError(Exception):
    """The text says which rule the move breaks."""


class Towers:
    """Each peg is a bit mask with disk 1 in bit 0, so its top disk is its lowest set bit."""

    def __init__(self, position: str) -> None:
        self.disks = len(position)
        self._masks = dict.fromkeys(PEGS, 0)
        for index, peg in enumerate(position):
            self._masks[peg] |= 1 << index

    def position(self) -> str:
        masks = self._masks.items()
        return "".join(peg for i in range(self.disks) for peg, mask in masks if mask >> i & 1)

    def top_disk(self, peg: str) -> int:
        """0 for an empty peg."""
        return (self._masks[peg] & -self._masks[peg]).bit_length()

    def move(self, source: str, target: str) -> int:
        """Make a move and return its disk, or raise IllegalMoveError and change nothing."""
        masks = self._masks
        lifted = masks[source] & -masks[source]
        if not lifted:
            raise IllegalMoveError("it takes from an empty peg")
        if source == target:
            raise IllegalMoveError("it starts and ends on the same peg")
        if masks[target] & lifted - 1:
            raise IllegalMoveError(
                f"it puts disk {lifted.bit_length()} on the smaller disk {self.top_disk(target)}"
            )
        masks[source] ^= lifted
        masks[target] |= lifted
        return lifted.bit_length()

    def move_all(self, digits: str) -> None:
        """Make a run of moves, given as hex digits."""
        masks = self._masks
        after = _after_small_moves(tuple(mask & _SMALL for mask in masks.values()), digits)
        if after is None:
            for digit in digits:
                self.move(*PEGS_OF[digit])
        else:
            for peg, small in zip(PEGS, after, strict=True):
                masks[peg] = masks[peg] & ~_SMALL | small


@lru_cache(maxsize=256)
def _after_small_moves(masks: tuple[int, ...], digits: str) -> tuple[int, ...] | None:
    """Play a run with the small disks alone; None if it needs a large one, or is illegal.

    Any disk is a legal base for a smaller one, so the outcome cannot depend on the large disks.
    The same moves from the same place need therefore be played only once.
    """
    towers = Towers("")
    towers._masks = dict(zip(PEGS, masks, strict=True))
    try:
        for digit in digits:
            towers.move(*PEGS_OF[digit])
    except IllegalMoveError:
        return None
    return tuple(towers._masks.values())
