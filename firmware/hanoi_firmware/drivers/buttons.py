"""Three buttons to ground. Pull-ups, because an RP2350's inputs stick with pull-downs."""

from machine import Pin


class Buttons:
    def __init__(self, pins: list[int]) -> None:
        self._a, self._b, self._c = (Pin(number, Pin.IN, Pin.PULL_UP) for number in pins)

    def read(self) -> int:
        return (self._a.value() | self._b.value() << 1 | self._c.value() << 2) ^ 7
