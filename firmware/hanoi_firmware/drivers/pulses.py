"""Servo pulses. The pins stay low until a width is set."""

from time import sleep_ms

from machine import PWM, Pin
from micropython import const

_PULSES_PER_S = const(50)


class Pulses:
    def __init__(self) -> None:
        self.widths_us = [0, 0, 0]
        self._outputs: list[tuple[Pin, PWM]] = []

    def open(self, pins: list[int]) -> None:
        for number in pins:
            pin = Pin(number, Pin.OUT, value=0)
            self._outputs.append((pin, PWM(pin, freq=_PULSES_PER_S, duty_ns=0)))

    def set_width(self, servo: int, width_us: int) -> None:
        self._outputs[servo][1].duty_ns(width_us * 1000)
        self.widths_us[servo] = width_us

    def close(self) -> None:
        """Stopping the pulse generator during a pulse would leave its pin high. So first ask for no
        more pulses, and wait for the last one to end."""
        if not self._outputs:
            return
        for _, pwm in self._outputs:
            pwm.duty_ns(0)
        sleep_ms(1000 // _PULSES_PER_S + 5)
        for pin, pwm in self._outputs:
            pwm.deinit()
            pin.init(Pin.OUT, value=0)
        self._outputs = []
