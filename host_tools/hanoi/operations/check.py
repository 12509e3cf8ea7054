"""Judging a move list from any program."""

import io
import struct
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from hanoi.errors import InputError
from hanoi.movelist.reader import NO_LABEL, Reader
from hanoi.puzzle import reference
from hanoi.puzzle.moves import MAX_DISKS, PEGS
from hanoi.puzzle.rules import IllegalMoveError, Towers
from hanoi.views.words import counted

_SPOOLED = struct.Struct("<QhBB")
_BATCH = 4096
_FIRST_LOOK_MOVES = 1 << 16
MOST_MOVES = 1 << 24
_Entry = tuple[int, int, str, str]  # line, label, source, target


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
        self.count = 0
        self._file = file
        self._moves = reader.moves()

    def read_on(self, most_moves: int) -> bool:
        """Take in more of the list. False if that was the last of it."""
        self._file.seek(0, io.SEEK_END)
        for line, label, source, target in islice(self._moves, most_moves - self.count):
            self._file.write(_SPOOLED.pack(line, label, ord(source), ord(target)))
        self.count = self._file.tell() // _SPOOLED.size
        return self.count == most_moves

    def __iter__(self) -> Iterator[_Entry]:
        self._file.seek(0)
        while data := self._file.read(_BATCH * _SPOOLED.size):
            for line, label, source, target in _SPOOLED.iter_unpack(data):
                yield line, label, chr(source), chr(target)


def check_list(text: IO[str], given: Given) -> Report:
    sizes = {len(position) for position in (given.position, given.goal) if position}
    if len(sizes | ({given.disks} if given.disks else set())) > 1:
        raise InputError("--disks, --position and --goal disagree about the number of disks.")
    reader = Reader(text, given.pattern, given.pegs)
    if (given.position or given.goal) and not reader.order_is_known:
        raise InputError("A position needs to know which pegs are A, B and C. Give --pegs.")
    name_of = dict(zip(PEGS, reader.peg_names, strict=True))
    assumed = [] if given.pattern else [f"a move reads '{reader.notation}'"]
    if not given.pegs:
        assumed.append(f"the pegs are {', '.join(reader.peg_names)}")
    with tempfile.TemporaryFile() as file:
        moves = _Spool(file, reader)
        more = moves.read_on(_FIRST_LOOK_MOVES)
        label_of = _numbering(reader, assumed)
        source = (
            reader.peg_named(given.source)
            if given.source
            else _likely_source(moves, reader, given, label_of)
        )
        disks = given.disks or max(sizes, default=0)
        trial = given.position or source * (disks or MAX_DISKS)
        outcome = _play(moves, trial, label_of)
        # A runaway program has usually gone wrong by now, and need not be heard out.
        if more and not outcome.illegal:
            if moves.read_on(MOST_MOVES + 1):
                raise InputError(f"The list has over {MOST_MOVES:,} moves. Does its program end?")
            outcome = _play(moves, trial, label_of)
        size = disks or _likely_disks(outcome, moves.count)
        start = given.position or source * size
        if not disks and (outcome.illegal or outcome.largest_moved > size):
            outcome = _play(moves, start, label_of)
    position = outcome.position[:size]
    target = reader.peg_named(given.target) if given.target else _likely_target(start, position)
    goal = given.goal or target * size
    if start == goal:
        raise InputError("The disks would start where they must end. Give both --from and --to.")
    assumed += [] if disks else [counted(size, "disk")]
    assumed += [] if given.source or given.position else [f"they start on {name_of[source]}"]
    assumed += [] if given.target or given.goal else [f"they must end on {name_of[target]}"]
    assumed += [f"line {record.line:,} is not a move" for record in reader.skipped[:5]]
    kind, message = _verdict(outcome, start, goal, name_of)
    if kind == "shortest":
        reader.cross_check(
            moves.count, None if disks else size, None if given.target or given.goal else target
        )
        if reader.has_disks and not given.position and min(label_of(1), label_of(size)) > 1:
            raise InputError(
                f"The list's disk numbers do not fit {counted(size, 'disk')}. Check them."
            )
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


def _play(moves: Iterable[_Entry], position: str, label_of: Callable[[int], int]) -> _Outcome:
    towers = Towers(position)
    largest, made = 0, -1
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
    return _Outcome(towers.position(), made + 1, largest, None)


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


def _likely_source(
    moves: _Spool, reader: Reader, given: Given, label_of: Callable[[int], int]
) -> str:
    """Where the first move starts, unless it seems that the first move is itself the mistake."""
    opening = list(islice(moves, 4))
    first = opening[0][2]
    is_target = given.target and reader.peg_named(given.target) == first
    doubtful = is_target or _play(opening, first * MAX_DISKS, label_of).illegal
    return PEGS[0] if doubtful and reader.order_is_known else first


def _likely_disks(outcome: _Outcome, count: int) -> int:
    """From a game that was played with more disks than it could need."""
    moved = outcome.position[: outcome.largest_moved]
    if not outcome.illegal and len(set(moved)) == 1:
        return len(moved)
    if count & (count + 1) == 0:  # as long as a shortest solution
        return count.bit_length()
    return max(count.bit_length(), len(moved)) if outcome.illegal else len(moved)


def _likely_target(start: str, end: str) -> str:
    """Where the largest disk went; failing that, the usual place."""
    return end[-1] if end[-1] != start[-1] else PEGS[0] if start[-1] == PEGS[2] else PEGS[2]
