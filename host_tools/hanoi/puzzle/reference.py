"""The reference solver: plain recursion, with a way to skip whole calls.

A route is a short list of legs, each one move or the transfer of a whole pile of small disks.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from hanoi.puzzle.moves import DIGIT_OF, Move, Task, third_peg

_RUN_DISKS = 10


class Transfer(NamedTuple):
    """The shortest way to take the `disks` smallest disks from one peg to another."""

    disks: int
    source: str
    target: str

    def parts(self) -> "tuple[Transfer, Move, Transfer]":
        """The recursion itself: clear the way, move the largest disk, put the rest back on it."""
        spare = third_peg(self.source, self.target)
        return (
            Transfer(self.disks - 1, self.source, spare),
            Move(self.disks, self.source, self.target),
            Transfer(self.disks - 1, spare, self.target),
        )


Route = list[Move | Transfer]


def gather(task: Task) -> Route:
    """The shortest route from any position to a full tower."""
    if not task.position:
        return []
    smaller, peg = task.position[:-1], task.position[-1]
    if peg == task.target:
        return gather(Task(smaller, task.target))
    spare = third_peg(peg, task.target)
    return [
        *gather(Task(smaller, spare)),
        Move(len(task.position), peg, task.target),
        Transfer(len(smaller), spare, task.target),
    ]


def between(start: str, goal: str) -> Route:
    """The shortest route between any two positions of the same disks."""
    if start == goal:
        return []
    if start[-1] == goal[-1]:
        return between(start[:-1], goal[:-1])
    disk, source, target = len(start), start[-1], goal[-1]
    spare = third_peg(source, target)
    directly = [
        *gather(Task(start[:-1], spare)),
        Move(disk, source, target),
        *_backwards(gather(Task(goal[:-1], spare))),
    ]
    # Moving the largest disk twice can save more among the smaller ones than it costs.
    by_the_spare = [
        *gather(Task(start[:-1], target)),
        Move(disk, source, spare),
        Transfer(disk - 1, target, source),
        Move(disk, spare, target),
        *_backwards(gather(Task(goal[:-1], source))),
    ]
    return min(directly, by_the_spare, key=length)


def length(route: Route) -> int:
    return sum(1 if isinstance(leg, Move) else 2**leg.disks - 1 for leg in route)


def split(route: Route, moves: int) -> tuple[Route, Route]:
    """The first `moves` moves of a route, and the rest. Only one call at each depth is opened."""
    for index, leg in enumerate(route):
        if moves == 0:
            return route[:index], route[index:]
        if isinstance(leg, Transfer) and moves < length([leg]):
            before, after = split([*leg.parts()], moves)
            return route[:index] + before, after + route[index + 1 :]
        moves -= length([leg])
    return route, []


def position_after(position: str, route: Route) -> str:
    pegs = list(position)
    for leg in route:
        if isinstance(leg, Move):
            pegs[leg.disk - 1] = leg.target
        else:
            pegs[: leg.disks] = leg.target * leg.disks
    return "".join(pegs)


def moves_of(route: Route) -> Iterator[Move]:
    for leg in _opened(route, 0):
        if isinstance(leg, Move):
            yield leg


def runs_of(route: Route) -> Iterator[str]:
    """The moves as hex digits, a thousand or so at a time."""
    return filter(None, map(_digits, _opened(route, _RUN_DISKS)))


def _opened(route: Route, most_disks: int) -> Iterator[Move | Transfer]:
    for leg in route:
        if isinstance(leg, Transfer) and leg.disks > most_disks:
            yield from _opened([*leg.parts()], most_disks)
        else:
            yield leg


def _digits(leg: Move | Transfer) -> str:
    return DIGIT_OF[leg.source, leg.target] if isinstance(leg, Move) else _transfer_digits(leg)


@cache
def _transfer_digits(transfer: Transfer) -> str:
    return "".join(map(_digits, transfer.parts())) if transfer.disks else ""


def _backwards(route: Route) -> Route:
    return [leg._replace(source=leg.target, target=leg.source) for leg in reversed(route)]
