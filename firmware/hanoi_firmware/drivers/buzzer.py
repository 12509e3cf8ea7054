"""A square wave for a passive piezo. Between notes the pin is low."""

from machine import PWM, Pin
from micropython import const

_HALF = const(32768)


class Buzzer:
    def __init__(self, number: int) -> None:
        self.pitch_hz = 0
        self._pin = Pin(number, Pin.OUT, value=0)
        self._pwm = PWM(self._pin, freq=1000, duty_u16=0)
        self._duty = _HALF

    def set_volume(self, percent: int) -> None:
        """Shorter pulses are quieter. Their length goes with the square of `percent`, so that equal
        steps of it sound about equal."""
        self._duty = _HALF * percent * percent // 10_000

    def set_pitch(self, pitch_hz: int) -> None:
        self.pitch_hz = pitch_hz
        if pitch_hz:
            self._pwm.freq(pitch_hz)
        self._pwm.duty_u16(self._duty if pitch_hz else 0)

    def close(self) -> None:
        """The pin is made a plain low output first, since stopping the pulse generator could leave
        it high."""
        self._pin.init(Pin.OUT, value=0)
        self._pwm.deinit()
