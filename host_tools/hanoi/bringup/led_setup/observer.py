"""The person who looks at the LEDs: lighting some for them, and asking what they see."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

# Puts a question, and returns one of the choices. With no choices, it returns what was typed.
Ask = Callable[[str, Sequence[str]], str]
Leds = dict[str, Any]  # keys of the config's [leds]
T = TypeVar("T")

MOST_IN_A_LINE = 300  # the config's limit on a tower's height, and on a run of unused LEDs
_START_AGAIN = "None of these: start again"
_NOTHING_LIT = "Nothing is lit"


class StartAgain(Exception):
    """The answers so far do not describe what the person sees."""


class NothingLit(Exception):
    """The LEDs are on other pins, or have no power."""


@dataclass
class Observer:
    # Takes a list of byte offsets for each pin. It turns on those bytes of the pin's LED data and
    # turns off all others. Each byte is one colour channel of one LED.
    show: Callable[[Mapping[int, Collection[int]]], None]
    ask: Ask
    say: Callable[[str], None]
    # What has been found out so far.
    pins: list[int] = field(default_factory=list)
    order: str = ""

    def light(self, pin: int, leds: Iterable[int]) -> None:
        """Light these LEDs in green. They are counted from 0 along the wire."""
        self.show({pin: self.bytes_of(leds, "G")})

    def bytes_of(self, leds: Iterable[int], channels: str) -> list[int]:
        order = self.order
        return [led * len(order) + order.index(channel) for led in leds for channel in channels]

    def choose(self, question: str, choices: Mapping[str, T], may_be_dark: bool = False) -> T:
        """The value of the chosen text. The person can also choose to start again."""
        answer = self.ask(question, [*choices, *[_NOTHING_LIT] * may_be_dark, _START_AGAIN])
        if answer not in choices:
            raise NothingLit if answer == _NOTHING_LIT else StartAgain
        return choices[answer]

    def numbers(self, question: str, limits: list[tuple[int, int]]) -> list[int]:
        """One number for each pair of limits. Any text around the numbers is ignored."""
        while True:
            numbers = [int(digits[:9]) for digits in re.findall(r"-?\d+", self.ask(question, []))]
            if len(numbers) == len(limits) and all(
                low <= number <= high for number, (low, high) in zip(numbers, limits, strict=True)
            ):
                return numbers
            wanted = (f"a whole number from {low} to {high}" for low, high in limits)
            self.say(f"Give {', then '.join(wanted)}.")
