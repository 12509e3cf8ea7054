"""Reads what a board has captured at its own pins. docs/protocol.md has the format."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

from hanoi.protocol.exchange import Exchange

_HEAD = struct.Struct("<cBHII")


class Trace(NamedTuple):
    """A pin's level at regular moments, as a string of 0s and 1s."""

    levels: str
    rate_hz: int

    @classmethod
    def unpack(cls, data: bytes, rate_hz: int) -> "Trace":
        return cls("".join(f"{byte:08b}"[::-1] for byte in data), rate_hz)

    def cycles_s(self) -> list[tuple[float, float]]:
        """How long the pin was high and then low, from each rising edge to the next."""
        found = re.findall("(?<=0)(1+)(0+)(?=1)", self.levels)
        return [(len(high) / self.rate_hz, len(low) / self.rate_hz) for high, low in found]


class IdleLevel(NamedTuple):
    """The level of an LED pin between two frames. All records until the next IdleLevel are about
    the same LED wire.
    """

    pin: int
    is_low: bool


class DecodedFrame(NamedTuple):
    """What an LED on `pin` would have received while a frame was sent on the wire."""

    pin: int
    data: bytes
    sent_crc: int  # of the bytes that the driver was given
    # The longest time, from the start of the frame, until the driver was ready for the next frame.
    busy_us: int


class BitTiming(NamedTuple):
    """The last bits of a frame. The trace is empty if the frame never got that far."""

    pin: int
    trace: Trace


class PwmTrace(NamedTuple):
    """A servo's or the buzzer's pin, with the range of what the driver was set to meanwhile:
    microseconds for a servo, hertz for the buzzer, and 0 for off."""

    pin: int
    trace: Trace
    lowest: int
    highest: int


class CaptureFailure(NamedTuple):
    reason: str


Record = IdleLevel | DecodedFrame | BitTiming | PwmTrace | CaptureFailure


class CaptureReader:
    def __init__(self, exchange: Exchange) -> None:
        self.is_complete = False  # whether each pin has been captured at least once
        self._exchange = exchange
        self._offset = 0
        self._unparsed = b""

    def read(self) -> Iterator[Record]:
        """Fetch one more block from the board, and yield the records that are now complete."""
        block = self._exchange.fetch(f"capture {self._offset}")
        self._offset += len(block.payload)
        self.is_complete = self.is_complete or 0 < block.number <= self._offset
        self._unparsed += block.payload
        while len(self._unparsed) >= _HEAD.size:
            kind, pin, length, first, second = _HEAD.unpack_from(self._unparsed)
            end = _HEAD.size + (length + 3) // 4 * 4  # padded to whole words
            if len(self._unparsed) < end:
                return
            data, self._unparsed = self._unparsed[_HEAD.size :][:length], self._unparsed[end:]
            yield _record(kind, pin, data, first, second)


def _record(kind: bytes, pin: int, data: bytes, first: int, second: int) -> Record:
    match kind:
        case b"L":
            return IdleLevel(pin, not any(data))
        case b"B":
            return DecodedFrame(pin, data, first, second)
        case b"T":
            return BitTiming(pin, Trace.unpack(data, first))
        case b"P":
            return PwmTrace(pin, Trace.unpack(data, first), second >> 16, second & 0xFFFF)
        case _:
            return CaptureFailure(data.decode(errors="replace"))
