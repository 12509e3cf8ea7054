"""Writes each event as a line that starts with `*`, and hands it to each of its readers: the serial
port's outbox, and the self-test's journal if one is recording.

It runs in the loop, so it builds the line byte by byte, without allocating.
"""

from micropython import const

from ..core.counts import COUNT_BYTES, copy_bytes, divide_by_ten
from ..core.events import MOVED, PRESSED, REFUSED, SOLVED, TOOK_BACK, WON
from ..core.moves import disk_of, source_of, target_of
from .checksum import append_crc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..core.events import Events

    class Reader(Protocol):
        def wants_event(self) -> bool: ...

        def put_event(self, line: bytearray, length: int) -> None: ...


_LONGEST_LINE = const(64)
_DIGITS = b"0123456789abcdef"
_WORDS = {
    MOVED: b"* move",
    TOOK_BACK: b"* back",
    SOLVED: b"* solved",
    WON: b"* won",
    PRESSED: b"* press",
    REFUSED: b"* refused",
}


class Announcer:
    def __init__(self, events: "Events") -> None:
        self.readers: list[Reader] = []
        self._events = events
        self._line = bytearray(_LONGEST_LINE)
        self._length = 0
        self._count = bytearray(COUNT_BYTES)
        self._zero = bytearray(COUNT_BYTES)
        self._digits = bytearray(20)
        events.listeners.append(self)

    def on_event(self, kind: int, value: int) -> None:
        self._length = 0
        for reader in self.readers:
            if kind in _WORDS and reader.wants_event():
                if not self._length:
                    self._put_line(kind, value)
                reader.put_event(self._line, self._length)

    def _put_line(self, kind: int, value: int) -> None:
        self._put_all(_WORDS[kind])
        if kind == MOVED or kind == TOOK_BACK:
            self._put_move(value)
        elif kind == PRESSED or kind == REFUSED:
            self._put_all(b" ")
            self._put_peg(value)
        self._put_checksum()

    def _put(self, byte: int) -> None:
        self._line[self._length] = byte
        self._length += 1

    def _put_all(self, data: bytes) -> None:
        for byte in data:
            self._put(byte)

    def _put_peg(self, peg: int) -> None:
        self._put(b"ABC"[peg])

    def _put_move(self, move: int) -> None:
        copy_bytes(self._count, self._events.count, COUNT_BYTES)
        self._put_count()
        self._count[0] = disk_of(move) + 1
        self._put_count()
        self._put_all(b":")
        self._put_peg(source_of(move))
        self._put_all(b"->")
        self._put_peg(target_of(move))

    def _put_count(self) -> None:
        """Write a space and then `_count` in decimal. Afterwards `_count` is zero."""
        self._put_all(b" ")
        length = 0
        while length == 0 or self._count != self._zero:
            self._digits[length] = divide_by_ten(self._count)
            length += 1
        while length:
            length -= 1
            self._put(_DIGITS[self._digits[length]])

    def _put_checksum(self) -> None:
        append_crc(self._line, 0, self._length)
        for index in range(4):
            self._digits[index] = self._line[self._length + 3 - index]
        self._put_all(b" ~")
        for index in range(4):
            self._put(_DIGITS[self._digits[index] >> 4])
            self._put(_DIGITS[self._digits[index] & 15])
        self._put_all(b"\r\n")
