"""The rules of each puzzle, and `Towers`, which checks moves against them.

Every puzzle moves one disk at a time, from the top of a peg, and never onto a smaller disk. They
differ in their pegs, and in which peg a disk may go to from which. The rest of the program passes
rules around by name. To add a puzzle with three pegs, add it to RULES: the reference solver works
from its `steps` alone.
"""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from hanoi.errors import Change, InputError
from hanoi.puzzle.moves import CLASSIC, PEGS, PEGS_OF


class Rules(NamedTuple):
    name: str
    pegs: str  # unless a user says otherwise, the tower goes from the first to the last
    steps: frozenset[tuple[str, str]]  # each source and target that a move may have
    summary: str  # completes the sentence "A disk may go ..."

    def allows(self, source: str, target: str) -> bool:
        return (source, target) in self.steps

    @property
    def peg_list(self) -> str:
        """Like "A, B or C"."""
        return f"{', '.join(self.pegs[:-1])} or {self.pegs[-1]}"


def _steps(pairs: str) -> frozenset[tuple[str, str]]:
    return frozenset((source, target) for source, target in pairs.split())


RULES = {
    rules.name: rules
    for rules in (
        Rules(CLASSIC, PEGS, frozenset(permutations(PEGS, 2)), "from any peg to any other"),
        Rules("cyclic", PEGS, _steps("AB BC CA"), "only from A to B, from B to C, or from C to A"),
        Rules("adjacent", PEGS, _steps("AB BA BC CB"), "only between A and B, or between B and C"),
        Rules("four-pegs", "ABCD", frozenset(permutations("ABCD", 2)), "to any of four pegs"),
    )
}
BOARD_RULES = tuple(name for name, rules in RULES.items() if rules.pegs == PEGS)


def rules_named(name: str) -> Rules:
    """The rules that a user has named, or an InputError that lists the names."""
    if not isinstance(name, str) or name.lower() not in RULES:
        raise InputError(f"The rules are one of {', '.join(RULES)}, not {name!r}.", field="rules")
    return RULES[name.lower()]


def board_rules_named(name: str) -> Rules:
    """Like `rules_named`, for rules that a board is to follow."""
    rules = rules_named(name)
    if rules.name not in BOARD_RULES:
        raise InputError(
            f"The board has three towers, so the {rules.name} rules work only on the computer.",
            Change("rules", sentence=f"Set {{}} to one of {', '.join(BOARD_RULES)}."),
        )
    return rules


class IllegalMoveError(Exception):
    """The text says which rule the move breaks."""


class ForbiddenStepError(IllegalMoveError):
    """The rules allow no disk, of any size, to go from the move's source peg to its target peg."""


class Towers:
    """The disks on their pegs. It makes legal moves, and refuses the others with a reason.

    Each peg is a bit mask with disk 1 in bit 0, so its top disk is its lowest set bit.
    """

    def __init__(self, position: str, rules: str = CLASSIC) -> None:
        self.disks = len(position)
        self.rules = RULES[rules]
        self._steps = self.rules.steps
        self._masks = dict.fromkeys(self.rules.pegs, 0)
        for index, peg in enumerate(position):
            self._masks[peg] |= 1 << index

    def position(self) -> str:
        masks = self._masks.items()
        return "".join(peg for i in range(self.disks) for peg, mask in masks if mask >> i & 1)

    def top_disk(self, peg: str) -> int:
        """The number of the disk on top of a peg, or 0 if the peg is empty."""
        return (self._masks[peg] & -self._masks[peg]).bit_length()

    def move(self, source: str, target: str) -> int:
        """Make a move and return its disk, or raise IllegalMoveError and change nothing."""
        masks = self._masks
        lifted = masks[source] & -masks[source]
        if not lifted:
            raise IllegalMoveError("it takes from an empty peg")
        if (source, target) not in self._steps:
            if source == target:
                raise IllegalMoveError("it starts and ends on the same peg")
            raise ForbiddenStepError(
                f"under the {self.rules.name} rules a disk may go {self.rules.summary}"
            )
        if masks[target] & lifted - 1:
            raise IllegalMoveError(
                f"it puts disk {lifted.bit_length()} on the smaller disk {self.top_disk(target)}"
            )
        masks[source] ^= lifted
        masks[target] |= lifted
        return lifted.bit_length()

    def move_all(self, digits: str, small_disks: int = 10) -> None:
        """Make a run of moves, given as hex digits.

        A run that moves only the `small_disks` smallest disks is very quick if it has been made
        before, with those disks on the same pegs.
        """
        masks, small = self._masks, (1 << small_disks) - 1
        before = tuple(mask & small for mask in masks.values())
        after = _after_small_moves(before, digits, self.rules.name)
        if after is None:
            for digit in digits:
                self.move(*PEGS_OF[digit])
        else:
            for peg, mask in zip(self.rules.pegs, after, strict=True):
                masks[peg] = masks[peg] & ~small | mask


@lru_cache(maxsize=256)
def _after_small_moves(masks: tuple[int, ...], digits: str, rules: str) -> tuple[int, ...] | None:
    """The pegs' bit masks after a run of moves is made with only the small disks present. Returns
    None if the run needs a large disk, or is illegal.

    A small disk may be put on any large one, so the outcome cannot depend on where the large disks
    are. That is why it can be cached.
    """
    towers = Towers("", rules)
    towers._masks = dict(zip(towers.rules.pegs, masks, strict=True))
    try:
        for digit in digits:
            towers.move(*PEGS_OF[digit])
    except IllegalMoveError:
        return None
    return tuple(towers._masks.values())
