"""Reads a board's journal: its record of events, pictures, pulses and notes.

docs/protocol.md has the format.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from hanoi.errors import (
    GapError,
    JournalLostError,
    JournalOverflowError,
    LinkError,
    RefusedError,
    Run,
)
from hanoi.protocol.events import Event
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.framing import Block, Decoder, Line
from hanoi.puzzle.moves import Task
from hanoi.puzzle.rules import BOARD_RULES

_HEAD = struct.Struct("<cH")
_MOMENT = struct.Struct("<III?B")
_TABLE = struct.Struct("<B?Q")
_FULL_BLOCK_BYTES = 4000
_MOST_REHEARSAL_BLOCKS = 200  # far more than any script takes, even on a busy board
_LETTERS = b"ABC".ljust(256, b"?")


class Moment(NamedTuple):
    """When something happened on the board, and where the disks then stood."""

    # The board's clock at the previous frame and at this frame. It wraps round at 2**30.
    before_ms: int
    now_ms: int
    move_ms: int
    by_command: bool  # a serial command caused it, not the passing of time or a button
    position: str


class SetUp(NamedTuple):
    """Another puzzle or position came on view, with no move to get there."""

    moment: Moment
    mode: str
    covered: bool  # the puzzle is hidden by the menu, sleep, the wiring test or a call for help
    task: Task
    made: int  # how many of the task's moves have been made


class Announced(NamedTuple):
    """An event line, as it went to the serial port."""

    moment: Moment
    text: str  # empty unless it is one line, with the right checksum


class Frame(NamedTuple):
    """The bytes that were sent to the LEDs. It is `resting` if no disk or effect is moving."""

    wires: list[bytes]
    resting: bool
    brightness: int
    palette: str
    progress: int | None  # how far a disk has flown, if one is in the air and there is no effect


class Tick(NamedTuple):
    """The board's clock, for the pulses or the note that come next."""

    now_ms: int


class Note(NamedTuple):
    """The buzzer sounds in this frame."""

    pitch_hz: int


class Pulses(NamedTuple):
    swing_us: int
    lift_us: int
    grip_us: int


Entry = SetUp | Announced | Frame | Tick | Note | Pulses


def is_a_move(entry: Entry) -> bool:
    return isinstance(entry, Announced) and Event.read(entry.text).move is not None


class JournalReader:
    """Fetches the journal and parses it. The board keeps each byte until the host asks for a later
    byte, so a block that is lost can be fetched again.
    """

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._offset = 0
        self._unparsed = b""
        # The parts of a frame that come before its last entry
        self._wires: list[bytes] = []
        self._progress: int | None = None

    def read_live(self) -> Iterator[Entry]:
        """What is new in the journal of the real outputs."""
        while True:
            block = self._fetch(f"journal {self._offset}", block_comes_later=False)
            yield from self._whole_entries()
            if len(block.payload) < _FULL_BLOCK_BYTES:
                return

    def read_rehearsal(self, arguments: str) -> Iterator[Entry]:
        """Start a rehearsal, which is a scripted run that the board makes for verification without
        changing its real outputs. Yield all of the rehearsal's journal.
        """
        command = f"rehearsal start {arguments}"
        for _ in range(_MOST_REHEARSAL_BLOCKS):
            block = self._fetch(command, block_comes_later=True)
            yield from self._whole_entries()
            if 0 < block.number <= self._offset:
                return
            command = f"rehearsal next {self._offset}"
        raise LinkError("The board's rehearsal never ends.", Run("flash"))

    def _fetch(self, command: str, block_comes_later: bool) -> Block:
        try:
            block = self._exchange.fetch(command, block_comes_later)
        except RefusedError as refusal:
            if block_comes_later:
                raise  # Only a rehearsal was lost, and the caller can run it again.
            raise _gap(refusal.reason) from refusal
        self._offset += len(block.payload)
        self._unparsed += block.payload
        return block

    def _whole_entries(self) -> Iterator[Entry]:
        while len(self._unparsed) >= _HEAD.size:
            kind, length = _HEAD.unpack_from(self._unparsed)
            end = _HEAD.size + length
            if len(self._unparsed) < end:
                return
            body, self._unparsed = self._unparsed[_HEAD.size : end], self._unparsed[end:]
            if kind == b"W":
                self._wires.append(body)
            elif kind in b"RM":
                wires, self._wires = self._wires, []
                progress, self._progress = self._progress, None
                yield Frame(wires, kind == b"R", body[0], body[1:].decode(), progress)
            elif kind == b"F":
                self._progress = int.from_bytes(body, "little")
            elif kind == b"C":
                yield Tick(int.from_bytes(body, "little"))
            elif kind == b"N":
                yield Note(int.from_bytes(body, "little"))
            elif kind == b"S":
                yield Pulses(*struct.unpack("<HHH", body))
            else:
                yield _timed_entry(kind, body)


def _timed_entry(kind: bytes, body: bytes) -> SetUp | Announced:
    before_ms, now_ms, move_ms, by_command, disks = _MOMENT.unpack_from(body)
    pegs, body = body[_MOMENT.size :][:disks], body[_MOMENT.size + disks :]
    moment = Moment(before_ms, now_ms, move_ms, by_command, _letters(pegs))
    if kind == b"E":
        lines = [line.text for line in Decoder().feed(body) if isinstance(line, Line)]
        is_event = len(lines) == 1 and lines[0].startswith("* ")
        return Announced(moment, lines[0][2:] if is_event else "")
    rules_and_target, covered, made = _TABLE.unpack_from(body)
    origin, mode = body[_TABLE.size :][:disks], body[_TABLE.size + disks :].decode()
    rules, target = divmod(rules_and_target, 4)
    task = Task(_letters(origin), _letters(bytes([target])), BOARD_RULES[rules])
    return SetUp(moment, mode, covered, task, made)


def _letters(pegs: bytes) -> str:
    return pegs.translate(_LETTERS).decode()


def _gap(reason: str) -> GapError:
    if "overflowed" in reason:
        return JournalOverflowError(
            "The board did more than could be fetched in time, so some of it went unseen.",
            Run("send pace 100", "To slow it down, {}. Then try again."),
        )
    return JournalLostError(f"The board restarted or lost its record: {reason}.", Run("doctor"))
