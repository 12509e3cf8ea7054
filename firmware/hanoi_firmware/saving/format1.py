"""Converts a saved record of the old format 1 into the sections of the present format.
docs/saved-format.md has both layouts."""

import struct

from micropython import const

_SETTINGS = "<BBIBBB6sq"
_SHOW_AT = const(23)
_CLOCK_AT = const(57)
_BODY_BYTES = const(91)
# Format 1 saved the show and the clock each as a table of this size, then `move_ms`, then the time
# already waited.
_TABLE_BYTES = const(26)
_MODES = ("show", "play", "clock")
_CLOCK = const(2)
# The end of the new servo section for each of format 1's arm states: no arm, at rest, and
# interrupted.
_ARM_ENDINGS = (b"", b"\0", b"\2")


def sections_of(body: bytes) -> dict[bytes, bytes]:
    """The sections for the body of a format 1 record. The number of disks in the last game is
    dropped, because that was only one player's choice."""
    if len(body) != _BODY_BYTES:
        raise ValueError("has the wrong length")
    fields = struct.unpack(_SETTINGS, body[:_SHOW_AT])
    mode, disks, move_ms, home, _, arm, widths, since_s = fields
    show, clock = body[_SHOW_AT:_CLOCK_AT], body[_CLOCK_AT:]
    real = b"\1" if arm else b"\0"
    sections = {
        b"D": f"{_MODES[mode]} {_MODES[home]}".encode(),
        b"M": widths + _ARM_ENDINGS[arm],
        b"S": struct.pack("<BI", disks, move_ms) + show[_TABLE_BYTES:] + real + show[:_TABLE_BYTES],
    }
    made, waited = clock[_TABLE_BYTES - 8 : _TABLE_BYTES], clock[-4:]
    if home == _CLOCK or any(made + waited):
        timing = struct.pack("<q", since_s) + clock[_TABLE_BYTES:]
        sections[b"C"] = timing + b"\0" + clock[:_TABLE_BYTES]
    return sections
