"""Four ways to find the same shortest solution of the classic puzzle.

Each is a short program in programs/, which `hanoi code` prints and `hanoi solve --method` runs.
"""

import inspect
from collections.abc import Iterator
from itertools import islice, starmap
from typing import NamedTuple

from hanoi.errors import Change, InputError
from hanoi.lesson.programs import (
    adjacent_rules,
    binary,
    cyclic,
    cyclic_rules,
    recursive,
    six_step,
)
from hanoi.puzzle.moves import CLASSIC, Move, third_peg

METHODS = {"recursive": recursive, "binary": binary, "cyclic": cyclic, "six-step": six_step}
_RECURSIONS = {"cyclic": cyclic_rules, "adjacent": adjacent_rules}
_MOST_SKIPPED = 10_000_000


def check_method(method: str, rules: str) -> None:
    """Only recursion works under other rules than the classic ones."""
    if rules != CLASSIC and method != "recursive":
        raise InputError(
            f"The {method} method is a way to solve the classic puzzle. Under the {rules} rules, "
            "use the recursive method."
        )


def program_text(method: str, rules: str = CLASSIC) -> str:
    check_method(method, rules)
    if rules != CLASSIC and rules not in _RECURSIONS:
        raise InputError(f"There is no program for {rules}.", Change("rules"))
    return inspect.getsource(_RECURSIONS.get(rules) or METHODS[method])


def moves_by(method: str, disks: int, source: str, target: str, start: int = 0) -> Iterator[Move]:
    """Run a method's program, and leave out its first `start` moves."""
    puzzle = disks, source, target, third_peg(source, target)
    if method == "binary":
        return (Move(*binary.find(number, *puzzle)) for number in range(start + 1, 2**disks))
    if start > _MOST_SKIPPED:
        raise InputError(
            f"{method} makes every move before --start, so that can be {_MOST_SKIPPED:,} at most. "
            "Use --method recursive or binary."
        )
    return starmap(Move, islice(METHODS[method].solve(*puzzle), start, None))


class Halving(NamedTuple):
    """One step of the search in `halvings`: the move is move `number` of this smaller puzzle."""

    disks: int
    source: str
    target: str
    number: int


def halvings(disks: int, source: str, target: str, number: int) -> Iterator[Halving]:
    """Find a move by its number. The largest disk moves at the middle; if the move is not there,
    it is in the first half or the second, and each half is a puzzle with one disk fewer."""
    while True:
        yield Halving(disks, source, target, number)
        middle = 2 ** (disks - 1)
        if number == middle:
            return
        if number < middle:
            target = third_peg(source, target)
        else:
            source = third_peg(source, target)
            number -= middle
        disks -= 1


def circuit(disk: int, disks: int, source: str, target: str) -> str:
    """The order in which a disk visits the pegs. The largest disk goes straight to the target. Each
    other disk goes round the pegs in the opposite direction to the next larger disk.
    """
    spare = third_peg(source, target)
    return source + target + spare if (disks - disk) % 2 == 0 else source + spare + target
