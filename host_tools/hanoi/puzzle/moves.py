"""Pegs, moves and positions. A position is one peg letter per disk, smallest first."""

import re
from typing import NamedTuple, Self

PEGS = "ABC"
CLASSIC = "classic"  # the name of the usual rules; rules.py has the others
MAX_DISKS = 64
YEAR_S = 31_556_952

# In long runs a move is one hex digit, 4 * source + target, which is how the board sends it.
DIGIT_OF = {(s, t): f"{4 * PEGS.index(s) + PEGS.index(t):x}" for s in PEGS for t in PEGS}
PEGS_OF = {digit: pegs for pegs, digit in DIGIT_OF.items()}
_THIRD = {(s, t): u for s in PEGS for t in PEGS for u in PEGS if len({s, t, u}) == 3}


class Move(NamedTuple):
    disk: int
    source: str
    target: str

    @classmethod
    def read(cls, text: str) -> Self:
        """From `1:A->C`, which is disk 1, the smallest, going from peg A to peg C."""
        disk, source, target = re.split(":|->", text)
        return cls(int(disk), source, target)

    def __str__(self) -> str:
        return f"{self.disk}:{self.source}->{self.target}"


class Task(NamedTuple):
    """Bring every disk from a position to one peg, under the rules of this name."""

    position: str
    target: str
    rules: str = CLASSIC


def third_peg(one: str, other: str) -> str:
    return _THIRD[one, other]


def stacks_of(position: str, pegs: str = PEGS) -> dict[str, list[int]]:
    """The disks on each peg, bottom to top."""
    return {peg: [d for d in range(len(position), 0, -1) if position[d - 1] == peg] for peg in pegs}


def read_count(text: str) -> int:
    """A number of moves as people write it: 49, 100,000, 0b110001, 2^63 or 2**63-50."""
    plain = re.sub(r"[\s_]|,(?=\d{3}\b)", "", text.lower())
    count = -1
    if power := re.fullmatch(r"(\d{1,2})(?:\^|\*\*)(\d{1,2})([+-]\d{1,20})?", plain):
        count = int(power[1]) ** int(power[2]) + int(power[3] or 0)
    elif re.fullmatch(r"\d{1,30}|0b[01]{1,64}", plain):
        count = int(plain, 2 if "b" in plain else 10)
    if not 0 <= count <= 2**MAX_DISKS:
        raise ValueError(f"{text[:40]!r} is not a number from 0 to 2^64. Try 49, or 2^63-50.")
    return count


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
