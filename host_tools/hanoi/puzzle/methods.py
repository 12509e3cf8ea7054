"""Four ways to find the same shortest solution, written to be read."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from hanoi.puzzle.moves import Move, third_peg
from hanoi.puzzle.rules import Towers


def recursive(disks: int, source: str, target: str) -> Iterator[Move]:
    """Move the smaller disks aside, move the largest, and put them on it."""
    if disks == 0:
        return
    spare = third_peg(source, target)
    yield from recursive(disks - 1, source, spare)
    yield Move(disks, source, target)
    yield from recursive(disks - 1, spare, target)


class Halving(NamedTuple):
    """The search for a move has narrowed to move `number` of this smaller puzzle."""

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


def binary(disks: int, source: str, target: str, first: int = 1) -> Iterator[Move]:
    """Work out each move from its number alone."""
    for number in range(first, 2**disks):
        *_, found = halvings(disks, source, target, number)
        yield Move(found.disks, found.source, found.target)


def circuit(disk: int, disks: int, source: str, target: str) -> str:
    """The order in which a disk visits the pegs. The largest goes straight to the target,
    and each of the others circles against the one below it."""
    spare = third_peg(source, target)
    return source + target + spare if (disks - disk) % 2 == 0 else source + spare + target


def cyclic(disks: int, source: str, target: str) -> Iterator[Move]:
    """Move disk 1 on round its circle, then make the only other legal move."""
    towers = Towers(source * disks)
    first, second, third = circuit(1, disks, source, target)
    circle = (first, second), (second, third), (third, first)
    for here, there in cycle(circle):
        yield _legal_move(towers, here, there)
        others = here, third_peg(here, there)
        if not any(map(towers.top_disk, others)):
            return
        yield _legal_move(towers, *others)


def six_step(disks: int, source: str, target: str) -> Iterator[Move]:
    """Go round six pairs of pegs, making each one's legal move."""
    towers = Towers(source * disks)
    a, b, c = source, third_peg(source, target), target
    opening = [(a, c)]
    if disks % 2 == 0:
        a, b = b, a
        opening = [(b, a), (b, c), (a, c)]
    for pair in opening:
        yield _legal_move(towers, *pair)
    while towers.top_disk(a) or towers.top_disk(b):
        for pair in (a, b), (c, b), (c, a), (b, a), (b, c), (a, c):
            yield _legal_move(towers, *pair)


def _legal_move(towers: Towers, one: str, other: str) -> Move:
    """Between two pegs there is just one legal move: the smaller top disk goes across."""
    if not towers.top_disk(one) or 0 < towers.top_disk(other) < towers.top_disk(one):
        one, other = other, one
    return Move(towers.move(one, other), one, other)


METHODS = {"recursive": recursive, "binary": binary, "cyclic": cyclic, "six-step": six_step}
REPLAYING_METHODS = ("cyclic", "six-step")  # these reach a late move only by making all before it


def resumed(method: str, disks: int, source: str, target: str, made: int) -> Iterator[Move]:
    """A method's moves, after the first `made` of them."""
    if method in REPLAYING_METHODS or not made:
        yield from islice(METHODS[method](disks, source, target), made, None)
    elif method == "binary":
        yield from binary(disks, source, target, first=made + 1)
    else:  # finish each call that is under way, from the innermost
        for call in reversed(list(halvings(disks, source, target, made))):
            middle = 2 ** (call.disks - 1)
            if call.number < middle:
                yield Move(call.disks, call.source, call.target)
            if call.number <= middle:
                spare = third_peg(call.source, call.target)
                yield from recursive(call.disks - 1, spare, call.target)
