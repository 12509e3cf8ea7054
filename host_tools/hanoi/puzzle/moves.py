"""Pegs, moves and positions. A position is one peg letter per disk, smallest first."""

from typing import NamedTuple

PEGS = "ABC"
MAX_DISKS = 64
YEAR_S = 31_556_952

# In bulk a move is one hex digit, 4 * source + target, as on the wire.
DIGIT_OF = {(s, t): f"{4 * PEGS.index(s) + PEGS.index(t):x}" for s in PEGS for t in PEGS}
PEGS_OF = {digit: pegs for pegs, digit in DIGIT_OF.items()}
_THIRD = {(s, t): u for s in PEGS for t in PEGS for u in PEGS if len({s, t, u}) == 3}


class Move(NamedTuple):
    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.disk}:{self.source}->{self.target}"


class Task(NamedTuple):
    """Bring every disk from a position to one peg."""

    position: str
    target: str


def third_peg(one: str, other: str) -> str:
    return _THIRD[one, other]


def stacks_of(position: str) -> dict[str, list[int]]:
    """The disks on each peg, bottom to top."""
    return {peg: [d for d in range(len(position), 0, -1) if position[d - 1] == peg] for peg in PEGS}
