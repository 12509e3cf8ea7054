"""The reference solver as Python scripts call it, with their arguments checked."""

import re
from collections.abc import Iterator

from hanoi.errors import InputError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import CLASSIC, MAX_DISKS, Move, Task
from hanoi.puzzle.rules import rules_named


def task_of(
    disks: int | None, source: str, target: str | None, position: str | None, rules: str = CLASSIC
) -> Task:
    """A tower of `disks` on `source`, or else `position`, that is to go to `target`. With no
    target it goes to the last peg."""
    chosen = rules_named(rules)
    source, target = source.upper(), (chosen.pegs[-1] if target is None else target).upper()
    if not {source, target} <= set(chosen.pegs):
        raise InputError(f"A peg is {chosen.peg_list}. Change source or target.")
    if position is None:
        if not (isinstance(disks, int) and 1 <= disks <= MAX_DISKS):
            raise InputError(f"disks must be a whole number from 1 to {MAX_DISKS}, not {disks!r}.")
        if source == target:
            raise InputError(f"The tower would start and end on {source}. Change source or target.")
        return Task(source * disks, target, chosen.name)
    if not re.fullmatch(f"[{chosen.pegs}]{{1,{MAX_DISKS}}}", position.upper()):
        raise InputError(
            f"A position is {chosen.peg_list} for each of 1 to {MAX_DISKS} disks, smallest first, "
            "like CCA."
        )
    if disks not in (None, len(position)):
        raise InputError(f"The position needs one letter for each of the {disks} disks.")
    return Task(position.upper(), target, chosen.name)


def pegs_of_move(source: str, target: str, rules: str = CLASSIC) -> tuple[str, str]:
    """The two pegs of a move, in capitals."""
    chosen = rules_named(rules)
    for peg in source, target:
        if not (isinstance(peg, str) and peg.upper() in set(chosen.pegs)):
            raise InputError(f"A peg is {chosen.peg_list}, not {peg!r}.")
    return source.upper(), target.upper()


def solve(
    disks: int | None = None,
    source: str = "A",
    target: str | None = None,
    *,
    position: str | None = None,
    start: int = 0,
    rules: str = CLASSIC,
) -> Iterator[Move]:
    """The shortest solution, from a tower on `source` or from `position`, less its first `start`
    moves. Skipping those takes no time. The default `target` is C, or D with four pegs."""
    route = reference.gather(task_of(disks, source, target, position, rules))
    if not 0 <= start <= reference.length(route):
        raise InputError(f"start must be from 0 to {reference.length(route):,}.")
    return reference.moves_of(reference.split(route, start)[1])
