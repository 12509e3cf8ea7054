"""Shortest solutions with four pegs. There are usually many, and this finds one of them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from os.path import commonprefix

from hanoi.errors import InputError
from hanoi.puzzle.moves import Move

_PEGS = "ABCD"
MOST_SEARCHED_DISKS = 8


def shortest(start: str, goal: str) -> list[Move]:
    """The moves between two positions.

    A formula is known only from tower to tower. Other positions need a search, so they raise
    InputError if more than MOST_SEARCHED_DISKS disks have to move.
    """
    # The largest disks need not move if they are already in place.
    disks = len(start) - len(commonprefix([start[::-1], goal[::-1]]))
    start, goal = start[:disks], goal[:disks]
    if len(set(start)) == len(set(goal)) == 1:
        spares = [peg for peg in _PEGS if peg not in (start[0], goal[0])]
        return list(_frame_stewart(range(1, disks + 1), start[0], goal[0], spares))
    if disks > MOST_SEARCHED_DISKS:
        raise InputError(
            f"With four pegs and more than {MOST_SEARCHED_DISKS} disks, the shortest way is known "
            "only from one full tower to another. Use fewer disks, or start and end with a tower."
        )
    moves, nearer = [], _search_from(goal)
    while start != goal:
        disk = next(disk for disk in range(disks) if start[disk] != nearer[start][disk])
        moves.append(Move(disk + 1, start[disk], nearer[start][disk]))
        start = nearer[start]
    return moves


def _frame_stewart(disks: range, source: str, target: str, spares: list[str]) -> Iterator[Move]:
    """Park the smallest disks on a spare peg, move the rest without that peg, and put the parked
    disks back on top. Bousch proved in 2014 that no solution is shorter."""
    if len(disks) == 1:
        yield Move(disks[0], source, target)
    elif disks:
        parking, *others = spares
        parked = _best_split(len(disks))[1] if others else len(disks) - 1
        yield from _frame_stewart(disks[:parked], source, parking, [*others, target])
        yield from _frame_stewart(disks[parked:], source, target, others)
        yield from _frame_stewart(disks[:parked], parking, target, [*others, source])


@cache
def _best_split(disks: int) -> tuple[int, int]:
    """The fewest moves for a tower on four pegs, and how many disks to park to achieve that."""
    choices = ((2 * _best_split(k)[0] + 2 ** (disks - k) - 1, k) for k in range(disks))
    return min(choices, default=(0, 0))


@lru_cache(maxsize=4)
def _search_from(goal: str) -> dict[str, str]:
    """For every position, a neighbour that is one move nearer to the goal."""
    nearer, queue = {goal: goal}, [goal]
    for position in queue:
        tops = {peg: (position + peg).index(peg) for peg in _PEGS}
        for disk in tops.values():
            for target in _PEGS:
                if disk < tops[target]:
                    neighbour = position[:disk] + target + position[disk + 1 :]
                    if neighbour not in nearer:
                        nearer[neighbour] = position
                        queue.append(neighbour)
    return nearer
