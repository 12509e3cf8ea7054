"""Judging a move list from any program."""

import struct
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from hanoi.errors import InputError
from hanoi.movelist.reader import NO_LABEL, Reader
from hanoi.movelist.tokens import UnreadableError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, PEGS
from hanoi.puzzle.rules import IllegalMoveError, Towers
from hanoi.views.words import counted

_SPOOLED = struct.Struct("<QhBB")
_BATCH = 4096


@dataclass(frozen=True)
class Given:
    disks: int | None = None
    source: str | None = None
    target: str | None = None
    position: str | None = None
    goal: str | None = None
    pegs: list[str] | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Report:
    kind: str  # shortest, illegal, unfinished or wasteful
    message: str
    moves: int
    position: str  # at the end, or before the illegal move
    line: int | None
    peg_names: list[str]
    assumed: list[str]

    @property
    def ok(self) -> bool:
        return self.kind == "shortest"


@dataclass(frozen=True)
class _Outcome:
    position: str
    made: int
    largest_moved: int
    illegal: tuple[int, str, str, str] | None  # line, source, target, reason


class _Spool:
    """The moves in a temporary file. The puzzle's size is known only at the end of the list,
    so they may have to be played twice."""

    def __init__(self, file: IO[bytes], reader: Reader) -> None:
        self._file = file
        for line, label, source, target in reader.moves():
            file.write(_SPOOLED.pack(line, label, ord(source), ord(target)))
        self.count = file.tell() // _SPOOLED.size

    def __iter__(self) -> Iterator[tuple[int, int, str, str]]:
        self._file.seek(0)
        while data := self._file.read(_BATCH * _SPOOLED.size):
            for line, label, source, target in _SPOOLED.iter_unpack(data):
                yield line, label, chr(source), chr(target)


def check_list(text: IO[str], given: Given) -> Report:
    sizes = {len(position) for position in (given.position, given.goal) if position}
    if len(sizes | ({given.disks} if given.disks else set())) > 1:
        raise InputError("--disks, --position and --goal disagree about the number of disks.")
    if (given.source and given.position) or (given.target and given.goal):
        raise InputError("Give --from or --position, and --to or --goal; not both of a pair.")
    reader = Reader(text, given.pattern, given.pegs)
    name_of = dict(zip(PEGS, reader.peg_names, strict=True))
    assumed = [] if given.pattern else [f"a move reads '{reader.notation}'"]
    if not given.pegs:
        assumed.append(f"the pegs are {', '.join(reader.peg_names)}")
    with tempfile.TemporaryFile() as file:
        moves = _Spool(file, reader)
        label_of = _numbering(reader, assumed)
        source = reader.peg_named(given.source) if given.source else _likely_source(moves)
        disks = given.disks or max(sizes, default=0)
        stated = disks or reader.stated_disks
        outcome = _play(moves, given.position or source * (stated or MAX_DISKS), label_of)
        size = stated or _likely_disks(outcome, moves.count)
        start = given.position or source * size
        if not stated and (outcome.illegal or outcome.largest_moved > size):
            outcome = _play(moves, start, label_of)
    position = outcome.position[:size]
    target = reader.peg_named(given.target) if given.target else _likely_target(start, position)
    goal = given.goal or target * size
    if start == goal:
        raise InputError("The start and the goal are the same. Change --from or --to.")
    assumed += [] if disks else [counted(size, "disk")]
    assumed += [] if given.source or given.position else [f"they start on {name_of[source]}"]
    assumed += [] if given.target or given.goal else [f"they must end on {name_of[target]}"]
    assumed += [f"line {record.line:,} is not a move" for record in reader.skipped[:5]]
    kind, message = _verdict(outcome, start, goal, name_of)
    if kind == "shortest":
        _check_stated_counts(reader, moves.count, size)
    line = outcome.illegal[0] if outcome.illegal else None
    return Report(kind, message, moves.count, position, line, reader.peg_names, assumed)


def _verdict(outcome: _Outcome, start: str, goal: str, name_of: dict[str, str]) -> tuple[str, str]:
    if outcome.illegal:
        line, source, target, reason = outcome.illegal
        move = f"Move {outcome.made + 1:,} ({name_of[source]} to {name_of[target]})"
        return "illegal", f"{move}, on line {line:,}, is illegal: {reason}. The towers before it:"
    made = counted(outcome.made, "legal move")
    if left := reference.length(reference.between(outcome.position[: len(goal)], goal)):
        return "unfinished", f"Unfinished: after {made}, it needs at least {left:,} more."
    shortest = reference.length(reference.between(start, goal))
    if wasted := outcome.made - shortest:
        return "wasteful", f"Solved in {made}, but {shortest:,} would do: it wastes {wasted:,}."
    return "shortest", f"Right: the shortest solution for {counted(len(goal), 'disk')}, in {made}."


def _play(moves: _Spool, position: str, label_of: Callable[[int], int]) -> _Outcome:
    towers = Towers(position)
    largest = 0
    for made, (line, label, source, target) in enumerate(moves):
        try:
            disk = towers.move(source, target)
            if label != NO_LABEL and label != label_of(disk):
                towers.move(target, source)
                raise IllegalMoveError(
                    f"it names disk {label}, but disk {label_of(disk)} is on top"
                )
        except IllegalMoveError as illegal:
            return _Outcome(towers.position(), made, largest, (line, source, target, str(illegal)))
        largest = max(largest, disk)
    return _Outcome(towers.position(), moves.count, largest, None)


def _numbering(reader: Reader, assumed: list[str]) -> Callable[[int], int]:
    """The list's label for each disk. The smallest disk is the one that moves most."""
    labels = reader.labels
    smallest = labels.most_common(1)[0][0] if labels.total() >= 3 else min(*labels, 1, 1)
    if smallest == 0:
        assumed.append("disk 0 is the smallest")
        return lambda disk: disk - 1
    if 1 < smallest == max(labels) and smallest - 1 in labels:
        assumed.append(f"disk {smallest} is the smallest")
        return lambda disk: smallest + 1 - disk
    return lambda disk: disk


def _likely_source(moves: _Spool) -> str:
    """Where the first move starts, unless the second shows that the first is the mistake."""
    first, *others = islice(moves, 2)
    second_is_from_a = bool(others) and others[0][2] == PEGS[0]
    return PEGS[0] if second_is_from_a and PEGS[0] not in first[2:] else first[2]


def _likely_disks(outcome: _Outcome, count: int) -> int:
    """From a game that was played with more disks than it could need."""
    moved = outcome.position[: outcome.largest_moved]
    if not outcome.illegal and len(set(moved)) == 1:
        return len(moved)
    if count & (count + 1) == 0 or outcome.illegal:
        return max(count.bit_length(), 1 if count & (count + 1) == 0 else len(moved))
    return len(moved)


def _likely_target(start: str, end: str) -> str:
    """Where the largest disk went; failing that, the usual place."""
    return end[-1] if end[-1] != start[-1] else PEGS[0] if start[-1] == PEGS[2] else PEGS[2]


def _check_stated_counts(reader: Reader, moves: int, disks: int) -> None:
    for record in reader.stated_counts:
        if int("".join(filter(str.isdigit, record.text))) not in (moves, disks):
            raise UnreadableError(
                record,
                f"this is neither the {moves:,} moves nor the {disks} disks. Fix or remove it.",
            )
