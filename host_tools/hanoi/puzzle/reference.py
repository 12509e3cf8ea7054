"""The reference solver, against which boards and move lists are judged.

It answers with a route: a short list of legs, each of which is one move or the transfer of a whole
pile of small disks. A transfer stands for a recursive call that has not been made yet. So a route
of 2^64 moves can be measured, or cut at any move, without going through its moves.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from hanoi.puzzle import four_pegs
from hanoi.puzzle.moves import CLASSIC, DIGIT_OF, MAX_DISKS, PEGS, Move, Task, third_peg
from hanoi.puzzle.rules import RULES

_LONGEST_RUN = 1500


class Transfer(NamedTuple):
    """The shortest way to take the `disks` smallest disks from one of three pegs to another."""

    disks: int
    source: str
    target: str
    rules: str = CLASSIC

    def halves(self) -> "tuple[Transfer, Transfer]":
        """Under the classic rules, the calls before and after the largest disk's move."""
        first, second = (part for part in self.parts() if isinstance(part, Transfer))
        return first, second

    def parts(self) -> "Route":
        """One level of the recursion: this transfer as moves of its largest disk and transfers of
        the smaller disks. Before each step of the largest disk, the smaller disks move out of its
        way to the third peg. After its last step they are put back on top of it.
        """
        disks, source, target, rules = self
        parts: Route = []
        pile = source
        for here, there in pairwise(_paths(source, target, rules)[0]):
            spare = third_peg(here, there)
            parts += Transfer(disks - 1, pile, spare, rules), Move(disks, here, there)
            pile = spare
        return [*parts, Transfer(disks - 1, pile, target, rules)]


Leg = Move | Transfer
Route = list[Leg]


def gather(task: Task) -> Route:
    """The shortest route from any position to a full tower."""
    return between(task.position, task.target * len(task.position), task.rules)


def between(start: str, goal: str, rules: str = CLASSIC) -> Route:
    """The shortest route between any two positions of the same disks.

    With four pegs and many disks it can raise InputError; see `four_pegs.shortest`.
    """
    if RULES[rules].pegs != PEGS:
        return list(four_pegs.shortest(start, goal))
    return list(_shortest(start, goal, rules)[1])


def length(route: Route) -> int:
    """The number of moves in a route."""
    return sum(1 if isinstance(leg, Move) else _transfer_length(leg) for leg in route)


def tower_moves(disks: int, rules: str = CLASSIC) -> int:
    """The fewest moves that take a tower from the first peg to the last."""
    pegs = RULES[rules].pegs
    return length(between(pegs[0] * disks, pegs[-1] * disks, rules))


def first_move(route: Route) -> Move | None:
    return next(moves_of(route), None)


def split(route: Route, moves: int) -> tuple[Route, Route]:
    """The first `moves` moves of a route, and the rest."""
    for index, leg in enumerate(route):
        if moves == 0:
            return route[:index], route[index:]
        if isinstance(leg, Transfer) and moves < _transfer_length(leg):
            before, after = split(leg.parts(), moves)
            return route[:index] + before, after + route[index + 1 :]
        moves -= length([leg])
    return route, []


def position_after(position: str, route: Route, moves: int | None = None) -> str:
    """Where the disks are after the first `moves` moves of a route, or after all of it."""
    pegs = list(position)
    for leg in route if moves is None else split(route, moves)[0]:
        if isinstance(leg, Move):
            pegs[leg.disk - 1] = leg.target
        else:
            pegs[: leg.disks] = leg.target * leg.disks
    return "".join(pegs)


def moves_of(route: Route) -> Iterator[Move]:
    return chain.from_iterable(map(moves_in, short_legs(route)))


def runs_of(route: Route) -> Iterator[str]:
    """The moves as hex digits, up to a thousand or so at a time."""
    return filter(None, map(_digits, short_legs(route)))


def short_legs(route: Route) -> Iterator[Leg]:
    """The same route, with each long transfer broken up into its parts.

    However long the route is, it has only a few different short legs, so work on them can be cached.
    """
    for leg in route:
        if isinstance(leg, Transfer) and leg.disks > run_disks(leg.rules):
            yield from short_legs(leg.parts())
        else:
            yield leg


@cache
def moves_in(leg: Leg) -> tuple[Move, ...]:
    """The moves of one of the `short_legs`."""
    if isinstance(leg, Move):
        return (leg,)
    return sum(map(moves_in, leg.parts()), ()) if leg.disks else ()


@cache
def run_disks(rules: str) -> int:
    """The most disks that a short leg transfers."""
    return most_disks(rules, _LONGEST_RUN)


@cache
def most_disks(rules: str, most_moves: int = 2**64 - 1) -> int:
    """The tallest tower that can go between any two of three pegs in `most_moves`. The default is
    the most that the board can count."""
    for disks in range(1, MAX_DISKS + 1):
        pairs = RULES[CLASSIC].steps
        if any(_transfer_length(Transfer(disks, *pair, rules)) > most_moves for pair in pairs):
            return disks - 1
    return MAX_DISKS


@lru_cache(maxsize=2048)
def _shortest(start: str, goal: str, rules: str) -> tuple[int, tuple[Leg, ...]]:
    """The length and the legs of the shortest route on three pegs."""
    if start == goal:
        return 0, ()
    if start[-1] == goal[-1]:
        return _shortest(start[:-1], goal[:-1], rules)
    if len(set(start)) == len(set(goal)) == 1:
        transfer = Transfer(len(start), start[0], goal[0], rules)
        return _transfer_length(transfer), (transfer,)
    # The largest disk may go directly or by way of the third peg. The second way costs it an extra
    # move, but can save many moves of the smaller disks, so both are tried.
    routes = (_along(path, start, goal, rules) for path in _paths(start[-1], goal[-1], rules))
    return min(routes, key=lambda route: route[0])


def _along(path: str, start: str, goal: str, rules: str) -> tuple[int, tuple[Leg, ...]]:
    """Like `_shortest`, if the largest disk is to visit the pegs of `path`."""
    total, legs, smaller = 0, (), start[:-1]
    for here, there in pairwise(path):
        piled = third_peg(here, there) * len(smaller)
        moves, clearing = _shortest(smaller, piled, rules)
        total, legs = total + moves + 1, (*legs, *clearing, Move(len(start), here, there))
        smaller = piled
    moves, ending = _shortest(smaller, goal[:-1], rules)
    return total + moves, (*legs, *ending)


@cache
def _paths(source: str, target: str, rules: str) -> list[str]:
    """The ways in which the rules let one disk get from a peg to another, the shorter first."""
    paths = source + target, source + third_peg(source, target) + target
    return [path for path in paths if RULES[rules].steps.issuperset(pairwise(path))]


@cache
def _transfer_length(transfer: Transfer) -> int:
    return length(transfer.parts()) if transfer.disks else 0


@cache
def _digits(leg: Leg) -> str:
    return "".join(DIGIT_OF[move.source, move.target] for move in moves_in(leg))
