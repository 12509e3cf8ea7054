"""Plays one reading of a list, on the puzzle that was set.

What was not set is worked out as "What it assumes" says, and after a crash by rule 6.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hanoi.marking.judging.disks import Numbering, called, numbering_of
from hanoi.marking.reading.listing import Entry, Listing
from hanoi.marking.report import Given, Step
from hanoi.marking.text import UnclearError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, PEGS, third_peg
from hanoi.puzzle.rules import IllegalMoveError, Towers

_OPENING_MOVES = 64


class Outcome(NamedTuple):
    position: str
    made: int
    largest_moved: int
    illegal: Step | None = None
    reason: str = ""


@dataclass(frozen=True)
class Game:
    listing: Listing
    left_out: Collection[int]  # the groups of lines that this reading does not take for moves
    numbering: Numbering
    start: str
    goal: str
    outcome: Outcome

    @property
    def count(self) -> int:
        return self.listing.count_without(self.left_out)

    @cached_property
    def route(self) -> reference.Route:
        return reference.between(self.start, self.goal)

    @property
    def shortest(self) -> int:
        return reference.length(self.route)

    @property
    def is_right(self) -> bool:
        is_solved = not self.outcome.illegal and self.outcome.position == self.goal
        return is_solved and self.outcome.made == self.shortest

    def moves(self) -> Iterator[Entry]:
        return _moves(self.listing, self.left_out, self.start)

    def steps(self) -> Iterator[Step]:
        """The legal moves."""
        return islice(_steps(self.moves(), self.start), self.outcome.made)

    def name(self, peg: str) -> str:
        return self.listing.notation.pegs.name(peg)


def game_of(listing: Listing, left_out: Collection[int], given: Given) -> Game:
    pegs, disks = listing.notation.pegs, given.known_disks
    if (given.position or given.goal) and pegs.order == "unknown":
        raise UnclearError("A position needs to know which pegs are A, B and C. Give --pegs.")
    source, target = pegs.ends(given.source, given.target)
    source = source or _likely_source(listing, left_out, target)
    start = given.position or source * (disks or MAX_DISKS)

    numbering = _numbering(listing, left_out, start, disks)
    outcome = play(_moves(listing, left_out, start), start, numbering)
    if not disks:
        disks = _likely_disks(outcome, listing.count_without(left_out))
        if listing.ends_in_crash and pegs.order != "unknown":
            # Where it stopped says nothing of its goal. A tower on the spare peg is half-way.
            target = target or _usual_target(source)
            disks += source != target and outcome.position.startswith(
                third_peg(source, target) * disks
            )
        start = start[:disks]
        if outcome.illegal or outcome.largest_moved > len(start):
            outcome = play(_moves(listing, left_out, start), start, numbering)
        outcome = outcome._replace(position=outcome.position[: len(start)])

    goal = given.goal or (target or _likely_target(start, outcome.position)) * len(start)
    if start == goal:
        raise UnclearError("The disks would start where they must end. Give both --from and --to.")
    return Game(listing, left_out, numbering, start, goal, outcome)


def play(moves: Iterable[Entry], start: str, numbering: Numbering | None = None) -> Outcome:
    """Up to the first illegal move. Without a numbering, the disks' labels are not checked."""
    towers, numbering = Towers(start), numbering or Numbering({})
    made = largest = 0
    for line, label, source, target in moves:
        disk = towers.top_disk(source)
        try:
            if disk and numbering.disk_of.get(label, disk) != disk:
                raise IllegalMoveError(
                    f"it names {called(label)}, but {numbering.name(disk)} is on top"
                )
            towers.move(source, target)
        except IllegalMoveError as broken:
            illegal = Step(line, disk, source, target)
            return Outcome(towers.position(), made, largest, illegal, str(broken))
        made += 1
        if disk > largest:
            largest = disk
    return Outcome(towers.position(), made, largest)


def _moves(listing: Listing, left_out: Collection[int], start: str) -> Iterator[Entry]:
    """A move that names only its disk and destination starts wherever that disk last went."""
    whereabouts = {str(disk): peg for disk, peg in enumerate(start, 1)}
    for line, label, source, target in listing.moves(left_out):
        yield line, label, source or whereabouts.get(label, start[0]), target
        whereabouts[label] = target


def _steps(moves: Iterable[Entry], start: str) -> Iterator[Step]:
    towers = Towers(start)
    for line, _, source, target in moves:
        try:
            yield Step(line, towers.move(source, target), source, target)
        except IllegalMoveError:
            return


def _numbering(
    listing: Listing, left_out: Collection[int], start: str, disks: int | None
) -> Numbering:
    labels = listing.labels(left_out)
    numbers_fit = all(label.isdecimal() and int(label) <= max(len(start), 9) for label in labels)
    if len(set(start)) > 1 and len(labels) != len(start) and not numbers_fit:
        raise UnclearError(f"With --position, the list must number its disks from 1 to {disks}.")
    opening = list(islice(_moves(listing, left_out, start), _OPENING_MOVES))
    moved = zip(opening, _steps(opening, start), strict=False)
    return numbering_of(labels, [(move[1], step.disk) for move, step in moved], disks)


def _likely_source(listing: Listing, left_out: Collection[int], target: str | None) -> str:
    """Where the first move starts, unless it seems that the first move is itself the mistake."""
    opening = list(islice(listing.moves(left_out), 4))
    sources = [source for _, _, source, _ in opening]
    if not sources[0]:  # only destinations are named, and the first two moves leave the source
        return min(set(PEGS) - {destination for *_, destination in opening[:2]})
    is_doubtful = sources[0] == target or (all(sources) and play(opening, sources[0] * 4).illegal)
    return PEGS[0] if is_doubtful and listing.notation.pegs.order != "unknown" else sources[0]


def _likely_disks(outcome: Outcome, count: int) -> int:
    """From a game that was played with more disks than it could need."""
    moved = outcome.position[: outcome.largest_moved]
    if not outcome.illegal and len(set(moved)) == 1:
        return len(moved)
    if count & (count + 1) == 0:  # as long as a shortest solution
        return count.bit_length()
    return max(count.bit_length(), len(moved)) if outcome.illegal else len(moved)


def _likely_target(start: str, end: str) -> str:
    """Where the largest disk went, if it moved."""
    return end[-1] if end[-1] != start[-1] else _usual_target(start[-1])


def _usual_target(source: str) -> str:
    return PEGS[0] if source == PEGS[2] else PEGS[2]
