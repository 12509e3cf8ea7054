"""The level on each pin, as the chip's own inputs read it.

A real chip reads back what it drives, which is how `hanoi verify` watches the outputs. rp2040py
leaves that out. Short circuits are modelled here too, so that tests can make them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from rp2040py.gpio_pin import FUNCTION_PIO0, GPIOPinState

_LOW, _HIGH = GPIOPinState.LOW, GPIOPinState.HIGH
_PIO0_PAGE = 0x50200  # rp2040py's key for the first PIO block
_PIO_CONTROL = 0
_READING_MACHINE = 3  # the only state machine of the firmware that reads pins


class Pads:
    def __init__(self, chip: Any) -> None:
        self._pins, self._pio = chip.gpio, chip.pio[0]
        self._ours = set(range(len(chip.gpio)))
        self._stop_listening: dict[int, Callable[[], None]] = {}
        self._choose_pins()
        chip.peripherals[_PIO0_PAGE] = _WatchedPio(self._pio, self._choose_pins)

    def hand_over(self, *numbers: int) -> None:
        """Leave these pins to the model of a part that is wired to them and sets their levels."""
        self._ours -= set(numbers)
        self._choose_pins()

    def short_to_ground(self, number: int) -> None:
        self.hand_over(number)
        self._pins[number].set_input_value(False)

    def short_together(self, first: int, second: int, high_wins: bool = False) -> None:
        """Short two pins together. If one drives high and the other low, a real chip could read
        either level. `high_wins` says which level this model reads.
        """
        self.hand_over(first, second)
        pins = [self._pins[first], self._pins[second]]
        for pin in pins:
            pin.add_listener(partial(_settle, pins, high_wins))
        _settle(pins, high_wins)

    def _choose_pins(self) -> None:
        """Decide which pins have their output fed back to their input.

        Doing this for every edge of the LED data would slow the emulator by a third. So pins that
        PIO drives are fed back only while the state machine that reads pins is running.
        """
        is_watching = self._pio.machines[_READING_MACHINE].enabled
        for number, pin in enumerate(self._pins):
            is_wanted = number in self._ours and (
                is_watching or pin.function_select != FUNCTION_PIO0
            )
            if is_wanted and number not in self._stop_listening:
                read_back = partial(_read_back, pin)
                self._stop_listening[number] = pin.add_listener(read_back)
                read_back(pin.value, GPIOPinState.INPUT)
            elif not is_wanted and number in self._stop_listening:
                self._stop_listening.pop(number)()


class _WatchedPio:
    """Stands in front of a PIO block on the bus, and reports when a state machine starts or stops."""

    def __init__(self, pio: Any, on_control: Callable[[], None]) -> None:
        self._pio, self._on_control = pio, on_control

    def write_uint32_atomic(self, offset: int, value: int, atomic_type: int) -> None:
        self._pio.write_uint32_atomic(offset, value, atomic_type)
        if offset == _PIO_CONTROL:
            self._on_control()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pio, name)


def _read_back(pin: Any, new: GPIOPinState, old: GPIOPinState) -> None:
    if new in (_LOW, _HIGH):
        pin.set_input_value(new == _HIGH)
    elif old in (_LOW, _HIGH):
        pin.release_input()


def _settle(pins: list[Any], high_wins: bool, *_: object) -> None:
    states = {pin.value for pin in pins}
    if _LOW in states and _HIGH in states:
        level = high_wins
    else:
        level = _LOW not in states and bool(states & {_HIGH, GPIOPinState.INPUT_PULL_UP})
    for pin in pins:
        pin.set_input_value(level)
