"""A move is one small integer, `disk << 4 | source << 2 | target`. Disks and pegs count from 0."""

from micropython import const

MAX_DISKS = const(64)
NO_MOVE = const(-1)
NO_PEG = const(3)
PEG_NAMES = "ABC"


def pack_move(disk: int, source: int, target: int) -> int:
    return disk << 4 | source << 2 | target


def disk_of(move: int) -> int:
    return move >> 4


def source_of(move: int) -> int:
    return move >> 2 & 3


def target_of(move: int) -> int:
    return move & 3


def reverse_of(move: int) -> int:
    return pack_move(disk_of(move), target_of(move), source_of(move))


def move_text(move: int) -> str:
    """Like `1:A->C`. This allocates."""
    if move == NO_MOVE:
        return "none"
    return f"{disk_of(move) + 1}:{PEG_NAMES[source_of(move)]}->{PEG_NAMES[target_of(move)]}"


def position_text(pegs: bytearray, disks: int) -> str:
    """Each disk's peg, smallest disk first, like `CCA`. This allocates."""
    return "".join([PEG_NAMES[peg] for peg in pegs[:disks]])
