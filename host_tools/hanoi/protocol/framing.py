"""Finds the text lines and binary blocks in the bytes that come from a board.

Whatever fails its checksum is dropped. Damaged data then looks just like lost data, so the code
that uses this needs to handle only loss.
"""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

_MAGIC = b"\xf5\xc3"
_HEADER = struct.Struct("<2scBHHQ")
_LONGEST = 4000
_LINE_START = re.compile(rb"(?:ok|error|\*|#) ")
_LINE_END = re.compile(rb" ~([0-9a-f]{8})\r?\n")


class Line(NamedTuple):
    text: str


class Block(NamedTuple):
    kind: bytes
    sequence: int
    tag: int
    length: int
    number: int
    payload: bytes

    def digits(self) -> str:
        """A move block's moves, one hex digit each."""
        return self.payload.hex()[: self.length]


def seal(text: str) -> bytes:
    return f"{text} ~{crc32(text.encode()):08x}\n".encode()


class Decoder:
    def __init__(self) -> None:
        self._buffer = b""

    def feed(self, data: bytes) -> Iterator[Line | Block]:
        self._buffer += data
        while (start := self._buffer.find(_MAGIC)) >= 0:
            text, self._buffer = self._buffer[:start], self._buffer[start:]
            yield from _lines(text)
            if len(self._buffer) < _HEADER.size:
                return
            _, kind, sequence, tag, length, number = _HEADER.unpack_from(self._buffer)
            end = _HEADER.size + ((length + 1) // 2 if kind == b"M" else length)
            if length <= _LONGEST and len(self._buffer) < end + 4:
                return
            body, checksum = self._buffer[:end], self._buffer[end : end + 4]
            if crc32(body).to_bytes(4, "little") == checksum:
                self._buffer = self._buffer[end + 4 :]
                yield Block(kind, sequence, tag, length, number, body[_HEADER.size :])
            else:
                self._buffer = self._buffer[len(_MAGIC) :]
        text, line_end, rest = self._buffer.rpartition(b"\n")
        self._buffer = rest[-_LONGEST:]
        yield from _lines(text + line_end)


def _lines(text: bytes) -> Iterator[Line]:
    """The lines whose checksums are right. A line can start anywhere, because the end of the one
    before it may have been lost."""
    after_last = 0
    for end in _LINE_END.finditer(text):
        for start in _LINE_START.finditer(text, after_last, end.start()):
            line = text[start.start() : end.start()]
            if crc32(line) == int(end[1], 16):
                yield Line(line.decode(errors="replace"))
                break
        after_last = end.end()
