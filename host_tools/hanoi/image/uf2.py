"""Reads and writes UF2, the file format that a Pico's boot ROM copies into flash."""

import struct
from typing import NamedTuple

from hanoi.image.boards import SECTOR_BYTES

PAGE_BYTES = 256
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ABSOLUTE_FAMILY = 0xE48BFF57


class Flash(NamedTuple):
    """What a UF2 writes to flash, as 256-byte pages by address.

    An RP2350's UF2 starts with one special block, which works round that chip's erratum E10. It is
    kept unchanged in `preamble`.
    """

    family: int
    pages: dict[int, bytes]
    preamble: bytes = b""


def decode(data: bytes) -> Flash:
    """Raises ValueError, saying what is wrong."""
    if not data or len(data) % _BLOCK.size:
        raise ValueError("it is not a whole UF2 file")
    blocks = list(_BLOCK.iter_unpack(data))
    preamble = b""
    if len(blocks) > 1 and blocks[0][7] == _ABSOLUTE_FAMILY:
        preamble, blocks = data[: _BLOCK.size], blocks[1:]
    pages = {}
    for start, second, _, address, size, _, total, _, payload, end in blocks:
        if (start, second, end) != _MAGIC or size != PAGE_BYTES:
            raise ValueError("it is not a UF2 file for a Pico")
        if total != len(blocks):
            raise ValueError("it is cut short, or is several files joined")
        pages[address] = payload[:PAGE_BYTES]
    return Flash(blocks[0][7], pages, preamble)


def encode(flash: Flash) -> bytes:
    """The blocks are numbered as one sequence, because the ROM reboots after the last number.

    Each sector is padded to its full size, because the RP2040's ROM works out which sector to erase
    from a block's number (erratum E14).
    """
    sectors = sorted({address - address % SECTOR_BYTES for address in flash.pages})
    addresses = [at for start in sectors for at in range(start, start + SECTOR_BYTES, PAGE_BYTES)]
    blocks = [
        _BLOCK.pack(
            *_MAGIC[:2],
            *(_HAS_FAMILY, address, PAGE_BYTES, number, len(addresses), flash.family),
            flash.pages.get(address, b"\xff" * PAGE_BYTES),
            _MAGIC[2],
        )
        for number, address in enumerate(addresses)
    ]
    return flash.preamble + b"".join(blocks)
