"""Rules 3 and 4: sorts a whole list into moves and remarks, in one pass and constant memory."""

import io
import re
import struct
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from hanoi.marking import pictures, text
from hanoi.marking import vocabulary as known
from hanoi.marking.notation import Notation, one_of
from hanoi.marking.reading.lines import LineReader, Mention
from hanoi.marking.text import Line, UnclearError

# A move: its line, its disk's label ("" if none), its source ("" if none) and its target.
Entry = tuple[int, str, str, str]
_SPOOLED = struct.Struct("<QBBBB")  # the same as numbers, and then its group
_PEG_CODES = ("", "A", "B", "C")
_CALL = re.compile(r"\w\(")
_BATCH = 4096
_MOST_LABELS = 255
_MOST_GROUPS = 7
_MOST_REMARKS = 30
_MOST_IDLE_CHARACTERS = 1 << 18


@dataclass
class Group:
    """Lines that are worded alike. Group 0 is the plain moves; the others may not be moves."""

    line: int
    text: str
    first: Mention
    count: int = 0
    is_heading: bool = False


class Listing:
    """The moves are kept in `spool`, since they may have to be played more than once."""

    def __init__(self, chunks: Iterable[str], notation: Notation, spool: IO[bytes]) -> None:
        self.notation = notation
        self.count = 0
        self.groups: list[Group] = [Group(0, "", Mention("", "", ""))]
        self.crash: Line | None = None
        self.unread_move: Line | None = None  # it tells of moving a disk, but not between pegs
        self.titles: list[Line] = []  # remarks before the first move
        self._remarks: deque[Line] = deque(maxlen=_MOST_REMARKS)
        self.other_lines = 0
        self._last_line = 0
        self._idle_characters = 0
        self._labels = {"": 0}
        self._spool = spool
        self._line_reader = LineReader(notation)
        chunks = self._until_idle(chunks)
        self._unread = self._read(
            pictures.erase_throughout(chunks) if notation.has_pictures else chunks
        )

    def read_on(self, most_moves: int) -> bool:
        """Take in more of the list. False if that was the last of it."""
        self._spool.seek(0, io.SEEK_END)
        while batch := list(islice(self._unread, min(most_moves - self.count, _BATCH))):
            self._spool.write(b"".join(batch))
            self.count += len(batch)
        self.groups[0].count = self.count - sum(group.count for group in self.groups[1:])
        if not self.count:
            raise UnclearError("No line fits the pattern and the pegs. Check --pattern and --pegs.")
        return self.count == most_moves

    def moves(self, left_out: Collection[int] = ()) -> Iterator[Entry]:
        """The moves read so far, but for some groups."""
        labels = list(self._labels)
        for offset in range(0, self.count * _SPOOLED.size, _BATCH * _SPOOLED.size):
            self._spool.seek(offset)
            batch = self._spool.read(_BATCH * _SPOOLED.size)
            for line, label, source, target, group in _SPOOLED.iter_unpack(batch):
                if group not in left_out:
                    yield line, labels[label], _PEG_CODES[source], _PEG_CODES[target]

    def count_without(self, left_out: Collection[int]) -> int:
        return self.count - sum(self.groups[group].count for group in left_out)

    def labels(self, left_out: Collection[int]) -> list[str]:
        """The disks' names, in the order in which they first appear."""
        labels = (label for _, label, _, _ in self.moves(left_out)) if left_out else self._labels
        return list(filter(None, dict.fromkeys(labels)))

    @property
    def ends_in_crash(self) -> bool:
        return self.crash is not None and self.crash.number >= self._last_line

    @property
    def summaries(self) -> list[Line]:
        """Remarks after the last move."""
        return [line for line in self._remarks if line.number >= self._last_line]

    def _until_idle(self, chunks: Iterable[str]) -> Iterator[str]:
        for chunk in chunks:
            self._idle_characters += len(chunk)  # each move sets it back to 0
            yield chunk
            if self._idle_characters >= _MOST_IDLE_CHARACTERS:
                raise UnclearError(
                    f"After line {self._last_line:,} come over {_MOST_IDLE_CHARACTERS:,} "
                    "characters with no move. Does the program end?"
                )

    def _read(self, chunks: Iterable[str]) -> Iterator[bytes]:
        pegs = self.notation.pegs
        code_of = {"": 0} | {name: _PEG_CODES.index(peg) for name, peg in pegs.peg_of.items()}
        plain_move = self.notation.wordings[0].line(one_of(pegs.names)).fullmatch
        number = 0
        for number, line in text.lines(chunks, self.notation.line_end):
            if match := plain_move(line):
                found = [(*match.group("disk", "source", "target"), 0)]
            else:
                found = self._read_other(number, line)
            for disk, source, target, group in found:
                self._last_line, self._idle_characters = number, 0
                try:
                    codes = code_of[source.lower()], code_of[target.lower()]
                except KeyError:  # a regular expression takes İ for i, but `lower` does not
                    raise UnclearError(f"the pegs are {pegs}. Fix it.", number, line) from None
                yield _SPOOLED.pack(number, self._label_code(disk), *codes, group)
        last = self._remarks[-1] if self._remarks else None
        if last and last.number == number and self._line_reader.is_cut_short(last):
            raise last.unclear("the list ends in the middle of a move. Check that it is all there.")

    def _read_other(self, number: int, line: str) -> list[tuple[str, str, str, int]]:
        """The disk, source, target and group of each move in a line that is not a plain one."""
        if not text.TOKENS.search(line):
            return []
        if not self.crash and known.CRASH.search(line):
            self.crash = Line.of(number, line, text.TOKENS)
        if self.crash and _CALL.search(line) and self.crash.number < number:
            return []  # a traceback quotes the program
        if known.PROGRAM.search(line):
            raise UnclearError(
                "this is part of a program. Check only what it prints.", number, line
            )
        moves = []
        for found in self._line_reader.read(number, line):
            if isinstance(found, Mention):
                moves.append((*found[:3], self._group(found, number, line)))
            else:
                self._keep_remark(found, is_title=not (self._last_line or moves))
        self.other_lines += not moves
        return moves

    def _keep_remark(self, line: Line, is_title: bool) -> None:
        if not is_title:
            self._remarks.append(line)
        elif len(self.titles) < _MOST_REMARKS:
            self.titles.append(line)
        words = set(line.tokens)
        tells_of_a_move = words & known.MOVING and words & known.DISK
        is_heading = words <= known.COLUMN_NAMES or known.HEADING.search(line.text)
        if tells_of_a_move and not (self.crash or is_heading):
            self.unread_move = self.unread_move or line

    def _group(self, mention: Mention, number: int, line: str) -> int:
        kinds = [(group.first.kind, group.first.is_whole) for group in self.groups]
        if (kind := (mention.kind, mention.is_whole)) not in kinds:
            if len(kinds) == _MOST_GROUPS:
                raise UnclearError(
                    "the moves are worded in too many ways. Write them alike.", number, line
                )
            kinds.append(kind)
            self.groups.append(Group(number, line, mention))
        group = self.groups[kinds.index(kind)]
        group.count += 1
        group.is_heading |= mention.is_heading
        return kinds.index(kind)

    def _label_code(self, label: str) -> int:
        """A list with more labels than codes has gone wrong long before they run out."""
        if (code := self._labels.get(label)) is not None:
            return code
        label = label.lower()[:20]
        label = str(int(label)) if label.isdecimal() else label
        if len(self._labels) < _MOST_LABELS:
            self._labels.setdefault(label, len(self._labels))
        return self._labels.get(label, _MOST_LABELS - 1)
