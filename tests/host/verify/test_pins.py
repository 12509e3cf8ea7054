"""Signals as a real board would give them, which the emulator's perfect edges do not."""

import random
from zlib import crc32

import pytest

from hanoi.protocol.capture import DecodedFrame, PwmTrace, Trace
from hanoi.verify.pins.faults import PinUses
from hanoi.verify.pins.leds import WireCapture, judge_wire
from hanoi.verify.pins.pwm import is_too_faint, judge_pwm
from support.boards import virtual


def uses(**sections):
    return PinUses(virtual(**sections).exchange.config())


def sampled(cycles_s, rate_hz, phase):
    """The trace of a pin that is high and then low for each pair of times."""
    levels, end = "", phase
    for level, duration_s in ((it, cycle[it == "0"]) for cycle in cycles_s for it in "10"):
        end += duration_s * rate_hz
        levels += level * (int(end) - len(levels))
    return Trace(levels, rate_hz)


def led_fault(pins, pio_hz, cpu_hz, skew_ns, pick):
    """PIO's divider is fractional, so each edge falls on a whole cycle of the processor."""
    cycles_s, at = [], pick.random()
    for bit in "1" + "00000010":
        edges = [
            at,
            at + (8 if bit == "1" else 4) * cpu_hz / pio_hz,
            at := at + 15 * cpu_hz / pio_hz,
        ]
        rise, fall, end = (int(edge) / cpu_hz for edge in edges)
        cycles_s.append((fall - rise + skew_ns / 1e9, end - fall - skew_ns / 1e9))
    data = bytes(48) + b"\2"
    frames = {2: DecodedFrame(2, data, crc32(data), 900)}
    timing = sampled(cycles_s, cpu_hz, pick.random())
    return judge_wire(WireCapture(2, True, frames, timing), [48] * 3, pins)


@pytest.mark.parametrize("cpu_hz", [125_000_000, 133_000_000, 150_000_000, 200_000_000])
def test_a_loaded_pin_passes_and_a_wrong_rate_does_not(cpu_hz):
    pick, pins = random.Random(cpu_hz), uses()
    for skew_ns in range(-60, 61):
        assert led_fault(pins, 11_900_000, cpu_hz, skew_ns, pick) is None
        for pio_hz in 4_000_000, 10_500_000, 13_000_000:
            assert "timing" in led_fault(pins, pio_hz, cpu_hz, skew_ns, pick).reason


def test_a_piezo_may_blur_its_edges():
    pins = uses(sound={"pin": 15})
    for pitch_hz in 262, 1047, 3136:
        for skew_s in -20e-6, 0, 20e-6:
            cycles_s = [(0.5 / pitch_hz + skew_s, 0.5 / pitch_hz - skew_s)] * 4
            trace = sampled(cycles_s, 250_000, 0.5)
            assert judge_pwm(PwmTrace(15, trace, pitch_hz, pitch_hz), pins) is None
            assert judge_pwm(PwmTrace(15, trace, pitch_hz * 2, pitch_hz * 2), pins)


def test_a_quiet_note_that_never_reads_high_is_not_judged():
    note = PwmTrace(15, Trace("0" * 4000, 250_000), 2093, 2093)
    assert is_too_faint(note, uses(sound={"pin": 15, "volume": 20}))
    assert not is_too_faint(note, uses(sound={"pin": 15}))
