"""The one interface to every kind of board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Self

from hanoi.transports.ds3231 import Ds3231

BUTTONS = ("a", "b", "c", "stop", "staff")


class Link(ABC):
    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self, wait_s: float) -> bytes:
        """Whatever has arrived, as soon as there is any; empty after `wait_s`."""

    @abstractmethod
    def now_s(self) -> float:
        """The time by which waits are measured. A simulated board has its own."""

    def reconnect(self) -> None:  # noqa: B027 (most links outlast that)
        """Find the board again after it has reset itself, which drops a real USB connection."""

    def close(self) -> None:  # noqa: B027 (most links hold nothing)
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class SimulatedLink(Link):
    """A board whose buttons and power a program can reach."""

    clock_module: Ds3231  # it has this computer's time; the board uses it if the config says so

    @abstractmethod
    def hold_buttons(self, wired: Mapping[str, Any], pressed: set[str]) -> None:
        """Press these of BUTTONS, and release the rest. `wired` is the config's [buttons]."""

    @abstractmethod
    def power_cycle(self) -> None: ...


def button_pins(wired: Mapping[str, Any]) -> dict[str, int]:
    """The pin of each of BUTTONS that a config has."""
    pins = [*(wired["pins"] or [None] * 3), wired["stop_pin"], wired["staff_pin"]]
    return {button: pin for button, pin in zip(BUTTONS, pins, strict=True) if pin is not None}
