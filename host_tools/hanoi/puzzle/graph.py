"""The graph of all positions, joined by legal moves, laid out as a Sierpinski triangle."""

from collections.abc import Iterator
from itertools import product

from hanoi.puzzle.moves import CLASSIC, PEGS, third_peg
from hanoi.puzzle.rules import RULES

_CORNERS = {"A": 0 + 1j, "B": 0.5 + 0j, "C": 1 + 1j}


def positions(disks: int) -> Iterator[str]:
    return map("".join, product(PEGS, repeat=disks))


def edges(disks: int, rules: str = CLASSIC) -> Iterator[tuple[str, str]]:
    """Each pair of positions that a legal move joins, in one direction or both.

    A disk can move when all smaller ones are on the third peg, wherever the larger ones are.
    """
    pairs = sorted({(min(step), max(step)) for step in RULES[rules].steps})
    for smaller, (one, other) in product(range(disks), pairs):
        pile = third_peg(one, other) * smaller
        for larger in positions(disks - smaller - 1):
            yield pile + one + larger, pile + other + larger


def place(position: str) -> tuple[float, float]:
    """Where to draw a position, as x and y from 0 to 1. The tower on A is near (0, 1), the
    tower on B near (0.5, 0), and the tower on C near (1, 1).

    The graph is three smaller triangles, one for each peg that the largest disk can be on. Each is
    mirrored, so that two of them touch at just the positions in which that disk can move.
    """
    corners = dict(_CORNERS)
    point = sum(corners.values()) * 2 / 3
    for index in reversed(range(len(position))):
        peg = position[index]
        point += corners[peg] * 2**index
        one, other = PEGS.replace(peg, "")
        corners[one], corners[other] = corners[other], corners[one]
    point /= 2 ** len(position) + 1
    return point.real, point.imag
