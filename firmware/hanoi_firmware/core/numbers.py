"""Arithmetic that never leaves MicroPython's small integers.

A count of moves needs 64 bits, so it is eight bytes, least significant first.
A move is one integer, `disk << 4 | source << 2 | target`, with disks and pegs counted from 0.
A fraction runs from 0 to WHOLE.
"""

import micropython
from micropython import const

COUNT_BYTES = const(8)
MAX_DISKS = const(64)
NO_MOVE = const(-1)
WHOLE = const(256)
TICKS_MASK = const(0x3FFFFFFF)  # the board's tick counters wrap at 2**30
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


def ease(fraction: int) -> int:
    """Start and stop gently. The peak speed is 1.5 times the mean."""
    return fraction * fraction * (3 * WHOLE - 2 * fraction) >> 16


@micropython.viper
def subtract(result: ptr8, minuend: ptr8, subtrahend: ptr8) -> bool:
    """Subtract two counts; False if the difference is negative."""
    borrow = 0
    for index in range(COUNT_BYTES):
        difference = minuend[index] - subtrahend[index] - borrow
        result[index] = difference & 255
        borrow = difference >> 8 & 1
    return borrow == 0


@micropython.viper
def store_small(count: ptr8, value: int) -> object:
    for index in range(COUNT_BYTES):
        count[index] = value & 255
        value >>= 8


@micropython.viper
def divide_by_ten(count: ptr8) -> int:
    """Divide a count in place and return the remainder."""
    remainder = 0
    index = COUNT_BYTES - 1
    while index >= 0:
        part = remainder << 8 | count[index]
        quotient = part * 6554 >> 16  # exact below 16,389
        count[index] = quotient
        remainder = part - quotient * 10
        index -= 1
    return remainder


@micropython.viper
def copy_bytes(destination: ptr8, source: ptr8, count: int) -> object:
    for index in range(count):
        destination[index] = source[index]
