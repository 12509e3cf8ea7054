"""The saved record's bytes. docs/saved-format.md is the specification."""

import struct
from binascii import crc32

from micropython import const

from ..core.moves import MAX_DISKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.director import Director
    from ..core.show import Show

NO_ARM = const(0)
ARM_AT_REST = const(1)
ARM_UNSURE = const(2)

_MAGIC = b"HNOI"
_VERSION = const(1)
_HEAD = "<4sBI"
_SETTINGS = "<BBIBBBHHHq"
_PROGRESS = "<BB16s8sII"
_HEAD_BYTES = const(9)
_SETTINGS_BYTES = const(23)
_PROGRESS_BYTES = const(34)


class Progress:
    """How far one show has come."""

    def __init__(self, data: bytes) -> None:
        fields = struct.unpack(_PROGRESS, data)
        self.disks, self.target, origin, made, self.move_ms, self.waited_ms = fields
        if not (1 <= self.disks <= MAX_DISKS and self.target < 3 and self.move_ms):
            raise ValueError("has impossible values")
        self.origin = bytearray([origin[n >> 2] >> 2 * (n & 3) & 3 for n in range(self.disks)])
        self.made = bytearray(made)


class Record:
    """Raises ValueError, with what is wrong, unless `data` is a whole record of this version."""

    def __init__(self, data: bytes) -> None:
        if data[:4] != _MAGIC or data[-4:] != struct.pack("<I", crc32(data[:-4])):
            raise ValueError("fails its checksum")
        show_at = _HEAD_BYTES + _SETTINGS_BYTES
        clock_at = show_at + _PROGRESS_BYTES
        if data[4] != _VERSION or len(data) != clock_at + _PROGRESS_BYTES + 4:
            raise ValueError(f"has format {data[4]}, which needs newer firmware")
        self.sequence: int = struct.unpack(_HEAD, data[:_HEAD_BYTES])[2]
        self.body = data[_HEAD_BYTES:-4]
        fields = struct.unpack(_SETTINGS, data[_HEAD_BYTES:show_at])
        self.config_mode, self.config_disks, self.config_move_ms = fields[:3]
        self.home, self.game_disks, self.arm = fields[3:6]
        self.widths_us = fields[6:9]
        self.clock_since_s = fields[9]
        self.show = Progress(data[show_at:clock_at])
        self.clock = Progress(data[clock_at:-4])


def pack_body(config: list[int], director: "Director", widths_us: list[int]) -> bytes:
    """`config` is the config's mode, disks and move_ms."""
    arm = director.arm
    arm_state = NO_ARM if not arm else ARM_AT_REST if arm.at_rest() else ARM_UNSURE
    fields = config + [director.home, director.game.disks, arm_state]
    fields += (widths_us + [0, 0, 0])[:3] + [director.clock_since_s]
    settings = struct.pack(_SETTINGS, *fields)
    return settings + _pack_progress(director.show) + _pack_progress(director.clock)


def seal(body: bytes, sequence: int) -> bytes:
    data = struct.pack(_HEAD, _MAGIC, _VERSION, sequence) + body
    return data + struct.pack("<I", crc32(data))


def _pack_progress(show: "Show") -> bytes:
    solver = show.table.solver
    origin = bytearray(MAX_DISKS // 4)
    for disk in range(solver.disks):
        origin[disk >> 2] |= solver.origin[disk] << 2 * (disk & 3)
    fields = (solver.disks, solver.target, bytes(origin), bytes(solver.made()))
    return struct.pack(_PROGRESS, *fields, show.move_ms, show.waited_ms)
