"""The saved record's bytes. docs/saved-format.md is the specification.

A record is a set of sections, each under one letter. Each section is packed by the part of the
firmware whose state it holds.
"""

import struct
from binascii import crc32

from micropython import const

_MAGIC = b"HNOI"
_FORMAT = const(2)
_HEAD = "<4sBI"
_HEAD_BYTES = const(9)


class Record:
    """Raises ValueError, with what is wrong, unless `data` is a whole record that can be read."""

    def __init__(self, data: bytes) -> None:
        if data[:4] != _MAGIC or data[-4:] != struct.pack("<I", crc32(data[:-4])):
            raise ValueError("fails its checksum")
        _, its_format, self.sequence = struct.unpack(_HEAD, data[:_HEAD_BYTES])
        self.body = data[_HEAD_BYTES:-4]
        if its_format == 1:
            from .format1 import sections_of

            self.sections = sections_of(self.body)
        elif its_format == _FORMAT:
            self.sections = _unpack_body(self.body)
        else:
            raise ValueError(f"has format {its_format}, which needs newer firmware")


def pack_body(sections: dict[bytes, bytes]) -> bytes:
    used = sorted([letter for letter in sections if sections[letter]])
    return b"".join([letter + bytes([len(sections[letter])]) + sections[letter] for letter in used])


def seal(body: bytes, sequence: int) -> bytes:
    data = struct.pack(_HEAD, _MAGIC, _FORMAT, sequence) + body
    return data + struct.pack("<I", crc32(data))


def _unpack_body(body: bytes) -> dict[bytes, bytes]:
    sections = {}
    while body:
        end = 2 + body[1]
        sections[body[:1]] = body[2:end]
        body = body[end:]
    return sections
