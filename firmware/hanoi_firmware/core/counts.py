"""A count of moves needs 64 bits, far more than MicroPython's small integers hold.

So a "count" is kept as eight bytes, least significant first, and worked on in place.
"""

import micropython
from micropython import const

COUNT_BYTES = const(8)


def to_count(number: int) -> bytearray:
    """An integer as a count. This allocates, so the loop must not call it."""
    return bytearray(number.to_bytes(COUNT_BYTES, "little"))


def from_count(count: bytearray) -> int:
    """A count as an integer. This allocates, so the loop must not call it."""
    return int.from_bytes(count, "little")


@micropython.viper
def subtract(result: ptr8, minuend: ptr8, subtrahend: ptr8) -> bool:
    """Subtract two counts; False if the difference is negative."""
    borrow = 0
    for index in range(COUNT_BYTES):
        difference = minuend[index] - subtrahend[index] - borrow
        result[index] = difference & 255
        borrow = difference >> 8 & 1
    return borrow == 0


def store_small(count: bytearray, value: int) -> None:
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
        quotient = part * 6554 >> 16  # divides by ten, exactly for any part below 16,389
        count[index] = quotient
        remainder = part - quotient * 10
        index -= 1
    return remainder


@micropython.viper
def copy_bytes(destination: ptr8, source: ptr8, count: int) -> object:
    for index in range(count):
        destination[index] = source[index]


@micropython.viper
def to_small(count: ptr8) -> int:
    """The count as a small integer, or 2**22 if it is more than that."""
    value = 0
    index = COUNT_BYTES - 1
    while index >= 0 and value < 1 << 22:
        value = value << 8 | count[index]
        index -= 1
    return value if value < 1 << 22 else 1 << 22
