"""The reference solver and its puzzles, as scripts name them."""

import re
from collections.abc import Iterator

from hanoi.errors import InputError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, PEGS, Move, Task


def task_of(disks: int | None, source: str, target: str, position: str | None) -> Task:
    """A tower of `disks` on `source`, or else `position`, that is to go to `target`."""
    source, target = source.upper(), target.upper()
    if source not in set(PEGS) or target not in set(PEGS):
        raise InputError("A peg is A, B or C. Change source or target.")
    if position is None:
        if not (isinstance(disks, int) and 1 <= disks <= MAX_DISKS):
            raise InputError(f"disks must be a whole number from 1 to {MAX_DISKS}, not {disks!r}.")
        if source == target:
            raise InputError(f"The tower would start and end on {source}. Change source or target.")
        return Task(source * disks, target)
    if not re.fullmatch(f"[ABC]{{1,{MAX_DISKS}}}", position.upper()):
        raise InputError(
            f"A position is A, B or C for each of 1 to {MAX_DISKS} disks, smallest first, like CCA."
        )
    if disks not in (None, len(position)):
        raise InputError(f"The position needs one letter for each of the {disks} disks.")
    return Task(position.upper(), target)


def solve(
    disks: int | None = None,
    source: str = "A",
    target: str = "C",
    *,
    position: str | None = None,
    start: int = 0,
) -> Iterator[Move]:
    """The shortest solution, from a tower on `source` or from `position`, less its first `start`
    moves. Skipping those takes no time."""
    route = reference.gather(task_of(disks, source, target, position))
    if not 0 <= start <= reference.length(route):
        raise InputError(f"start must be from 0 to {reference.length(route):,}.")
    return reference.moves_of(reference.split(route, start)[1])
