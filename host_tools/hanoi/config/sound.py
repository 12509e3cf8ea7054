"""[sound]: the buzzer."""

from hanoi.config.section import Pin, Section, key


class SoundSection(Section):
    pin: Pin | None = key("sound", "pin", "a passive piezo buzzer", examples=[15])


def pwm_slice(pin: int) -> int:
    """The pins of one slice of the chip's pulse generator share a frequency."""
    return pin >> 1 & 7
