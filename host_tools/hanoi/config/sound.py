"""[sound]: the buzzer."""

from hanoi.config.section import Pin, Section, key


class SoundSection(Section):
    pin: Pin | None = key("sound", "pin", "a passive piezo buzzer", examples=[15])
    games_only: bool = key("sound", "games_only", "true keeps a show or a clock silent")
    volume: int = key("sound", "volume", "10 to 100", ge=10, le=100)


def pwm_slice(pin: int) -> int:
    """The number of the chip's PWM generator, or "slice", that drives this pin. Pins on one slice
    share a frequency."""
    return pin >> 1 & 7
