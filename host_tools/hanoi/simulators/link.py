"""What a simulated board offers beyond a real one: its buttons, its power and its clock module."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from hanoi.protocol.link import Link
from hanoi.simulators.ds3231 import Ds3231

BUTTONS = ("a", "b", "c", "stop", "staff")


class SimulatedLink(Link):
    """A board whose buttons and power a program can reach."""

    # It starts with this computer's time. The board uses it only if the config has clock.rtc_pins.
    clock_module: Ds3231

    @abstractmethod
    def hold_buttons(self, wired: Mapping[str, Any], pressed: set[str]) -> None:
        """Press these of BUTTONS, and release the rest. `wired` is the config's [buttons]."""

    @abstractmethod
    def power_cycle(self) -> None: ...


def button_pins(wired: Mapping[str, Any]) -> dict[str, int]:
    """The pin of each of BUTTONS that a config has."""
    pins = [*(wired["pins"] or [None] * 3), wired["stop_pin"], wired["staff_pin"]]
    return {button: pin for button, pin in zip(BUTTONS, pins, strict=True) if pin is not None}
