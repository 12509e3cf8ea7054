"""Judges the frames that were captured on one LED wire: their bytes, and the timing of their bits.

The board sends the picture that it already shows, followed by one byte that identifies the wire.
The check of the journal shows that the driver is given the right bytes. This check shows that they
reach the pin.
"""

from dataclasses import dataclass, field
from statistics import fmean
from zlib import crc32

from hanoi.protocol.capture import DecodedFrame, Trace
from hanoi.verify.pins.faults import FIRMWARE_AT_FAULT, PinFault, PinUses

# For a 0 and for a 1: how long the pin may be high, and then low. WS2812B, WS2812B-V5 and SK6812
# all accept these.
_LIMITS_NS = {0: ((250, 380), (750, 1000)), 1: ((650, 750), (580, 600))}
_LONGEST_ZERO_NS = 500
_LATCH_US = 280
_SHORTEST_BYTE_US = 9.8
# A pin with LEDs attached rises and falls at different speeds. So the chip may measure every pulse
# as longer or shorter than it is, by up to this much. That error is called the skew.
_MOST_SKEW_NS = 60


@dataclass
class WireCapture:
    pin: int
    idles_low: bool
    frames: dict[int, DecodedFrame] = field(default_factory=dict)  # at this pin and those beside it
    timing: Trace | None = None


def judge_wire(wire: WireCapture, lengths: list[int], uses: PinUses) -> PinFault | None:
    """`lengths` has the bytes that each wire's LEDs take."""
    pin, index = wire.pin, uses.led_pins.index(wire.pin)
    frame, name = wire.frames[pin], uses.name(pin)
    expected = f"a frame of {lengths[index]:,} bytes"
    for other, heard in wire.frames.items():
        if other != pin and heard.data and crc32(heard.data) == heard.sent_crc:
            return uses.short_between(pin, other)
    if not wire.idles_low:
        return uses.stuck(pin, True, "a low between frames")
    if not frame.data:
        return uses.stuck(pin, False, expected)
    if wire.timing and (problem := _timing_problem(wire.timing)):
        reason = f"the bits on {name} have a timing that the LEDs may misread"
        return PinFault(pin, reason, *problem, uses.where_to_look(pin))
    data, mark = frame.data[:-1], frame.data[-1]
    for other_index, other in enumerate(uses.led_pins):
        if other != pin and (mark, len(data)) == (_mark_of(other_index), lengths[other_index]):
            reason = f"{name} carries the frame that is meant for {uses.name(other)}"
            return PinFault(pin, reason, "its own frame", "another", FIRMWARE_AT_FAULT, False)
    if len(data) != lengths[index]:
        reason = f"the frame on {name} is too {'short' if len(data) < lengths[index] else 'long'}"
        return PinFault(pin, reason, expected, f"{len(data):,}", uses.where_to_look(pin))
    if crc32(frame.data) != frame.sent_crc or mark != _mark_of(index):
        reason = f"the bytes on {name} are not those that the firmware drew"
        return PinFault(pin, reason, "the picture's bytes", "others", uses.where_to_look(pin))
    needed_us = round(len(data) * _SHORTEST_BYTE_US + _LATCH_US)
    if frame.busy_us < needed_us:
        reason = f"a frame on {name} could start before the LEDs have taken the last one"
        wait = f"a wait of {needed_us:,} µs"
        return PinFault(pin, reason, wait, f"{frame.busy_us:,} µs", FIRMWARE_AT_FAULT, False)
    return None


def _mark_of(index: int) -> int:
    return 2 * index + 2


def _timing_problem(trace: Trace) -> tuple[str, str] | None:
    """The expected and the measured timing, if the bits are out of their limits. It is None if a
    single measuring error, of up to _MOST_SKEW_NS, would bring all of them within the limits.
    """
    cycles_ns = [(high_s * 1e9, low_s * 1e9) for high_s, low_s in trace.cycles_s()]
    step_ns = 1e9 / trace.rate_hz
    least_skew_ns, most_skew_ns = -_MOST_SKEW_NS, _MOST_SKEW_NS
    for bit, (high_limits, low_limits) in _LIMITS_NS.items():
        cycles = [cycle for cycle in cycles_ns if (cycle[0] > _LONGEST_ZERO_NS) == bit]
        if not cycles:
            continue
        high_ns, low_ns = (fmean(times) for times in zip(*cycles, strict=True))
        # The driver's clock jitters by one step, and so does the sampling.
        least = max(high_ns - high_limits[1], low_limits[0] - low_ns) - 2 * step_ns
        most = min(high_ns - high_limits[0], low_limits[1] - low_ns) + 2 * step_ns
        least_skew_ns, most_skew_ns = max(least_skew_ns, least), min(most_skew_ns, most)
        if least_skew_ns > most_skew_ns:
            limits = "high for {} to {} ns and low for {} to {}".format(*high_limits, *low_limits)
            return f"a {bit} to be {limits}", f"{high_ns:,.0f} and {low_ns:,.0f} ns"
    return None
