"""Judges a trace of a servo's pin or the buzzer's against what the driver was set to."""

from statistics import fmean

from hanoi.protocol.capture import PwmTrace
from hanoi.verify.pins.faults import PinFault, PinUses

_SERVO_PERIOD_US = 20_000
_WIDTH_TOLERANCE_US = 8  # two samples
_RATE_TOLERANCE = 0.03
_DUTY_TOLERANCE = 0.3  # as a share of the expected duty cycle
_SHORTEST_NOTE_PULSE_S = 40e-6


def is_too_faint(seen: PwmTrace, uses: PinUses) -> bool:
    """Whether this is a note too quiet to judge. Its pulses are so short that the piezo buzzer
    never charges to a voltage that the pin reads as high.
    """
    is_note = seen.pin == uses.buzzer_pin and seen.highest > 0
    return is_note and uses.buzzer_duty / seen.highest < _SHORTEST_NOTE_PULSE_S


def judge_pwm(seen: PwmTrace, uses: PinUses) -> PinFault | None:
    pin, levels, is_buzzer = seen.pin, seen.trace.levels, seen.pin == uses.buzzer_pin
    name, advice = uses.name(pin), uses.where_to_look(pin)
    expected = "a low" if not seen.highest else "a tone" if is_buzzer else "pulses"
    if "0" not in levels or (seen.highest and "1" not in levels):
        return uses.stuck(pin, "1" in levels, expected)
    if not seen.highest:
        if "1" not in levels:
            return None
        reason = "is stuck on" if is_buzzer else "gets pulses while it should be limp"
        return PinFault(pin, f"{name} {reason}", expected, "pulses", advice)
    problem = _tone_problem(seen, uses.buzzer_duty) if is_buzzer else _pulse_problem(seen)
    what = "tone" if is_buzzer else "pulses"
    return PinFault(pin, f"{name} gets the wrong {what}", *problem, advice) if problem else None


def _tone_problem(seen: PwmTrace, right_duty: float) -> tuple[str, str] | None:
    if seen.lowest != seen.highest:
        return None  # the note changed, and a period that spans the change has any length
    expected = f"{seen.lowest:,} Hz, high for {right_duty:.0%} of the time"
    if not (cycles_s := seen.trace.cycles_s()):
        return expected, "a much slower one"
    high_s, low_s = (fmean(times) for times in zip(*cycles_s, strict=True))
    pitch_hz, duty = 1 / (high_s + low_s), high_s / (high_s + low_s)
    if (
        abs(pitch_hz / seen.lowest - 1) > _RATE_TOLERANCE
        or abs(duty / right_duty - 1) > _DUTY_TOLERANCE
    ):
        return expected, f"{pitch_hz:,.0f} Hz, high for {duty:.0%}"
    return None


def _pulse_problem(seen: PwmTrace) -> tuple[str, str] | None:
    widths = f"{seen.lowest}" + f" to {seen.highest}" * (seen.highest != seen.lowest)
    expected = f"{widths} µs every 20 ms"
    if not (cycles_s := seen.trace.cycles_s()):
        return expected, "pulses much further apart"
    for high_s, low_s in cycles_s:
        width_us, period_us = high_s * 1e6, (high_s + low_s) * 1e6
        error_us = max(seen.lowest - width_us, width_us - seen.highest)
        if (
            error_us > _WIDTH_TOLERANCE_US
            or abs(period_us / _SERVO_PERIOD_US - 1) > _RATE_TOLERANCE
        ):
            return expected, f"{width_us:.0f} µs every {period_us / 1000:.1f} ms"
    return None
