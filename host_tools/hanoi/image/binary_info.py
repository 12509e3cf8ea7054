"""What a program built with the Pico SDK says about itself: its "binary info".

A header near the start of flash points to a list of pointers. Each leads to a record, which
begins with a type and a tag that names who defined it.
"""

import struct
from typing import NamedTuple

from hanoi.image.uf2 import PAGE_BYTES, Flash

FLASH_START = 0x10000000

_HEADER_MARK = struct.pack("<I", 0x7188EBF2)
_HEADER_END = 0xE71AA390
_HEADER_WITHIN_BYTES = 4096
_MOST_RECORDS = 4096
_LONGEST_TEXT = 100
_TEXT_RECORD, _BLOCK_DEVICE_RECORD = 6, 7
_PROGRAM_ID, _VERSION_ID, _BOARD_ID = 0x02031C86, 0x11A9BC3A, 0xB63CFFBB


class BinaryInfo(NamedTuple):
    program: str
    version: str
    board: str  # the SDK's name for it, such as "pico_w"
    block_devices: dict[str, range]  # each one's addresses, by name


def read(flash: Flash) -> BinaryInfo:
    """A field is left empty if the program has no record for it."""
    texts, block_devices = {}, {}
    for record in _records(flash):
        kind, _, first, second, third = struct.unpack("<HHIII", _bytes_at(flash, record, 16))
        if kind == _TEXT_RECORD:
            texts[first] = _text_at(flash, second)
        elif kind == _BLOCK_DEVICE_RECORD:
            block_devices[_text_at(flash, first)] = range(second, second + third)
    program, version, board = (texts.get(id_, "") for id_ in (_PROGRAM_ID, _VERSION_ID, _BOARD_ID))
    return BinaryInfo(program, version, board, block_devices)


def _records(flash: Flash) -> tuple[int, ...]:
    offset = _bytes_at(flash, FLASH_START, _HEADER_WITHIN_BYTES).find(_HEADER_MARK)
    _, start, end, _, last = struct.unpack("<5I", _bytes_at(flash, FLASH_START + offset, 20))
    count = (end - start) // 4
    if offset < 0 or last != _HEADER_END or not 0 <= count <= _MOST_RECORDS:
        return ()
    return struct.unpack(f"<{count}I", _bytes_at(flash, start, 4 * count))


def _text_at(flash: Flash, address: int) -> str:
    return _bytes_at(flash, address, _LONGEST_TEXT).partition(b"\0")[0].decode(errors="replace")


def _bytes_at(flash: Flash, address: int, count: int) -> bytes:
    """Read flash. An address that the UF2 does not write reads as zero."""
    skipped = address % PAGE_BYTES
    starts = range(address - skipped, address + count, PAGE_BYTES)
    data = b"".join(flash.pages.get(start, bytes(PAGE_BYTES)) for start in starts)
    return data[skipped : skipped + count]
