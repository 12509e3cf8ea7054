"""A link carries bytes to and from a board: a serial port, or a simulated board itself."""

from abc import ABC, abstractmethod
from typing import Self


class Link(ABC):
    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def read(self, wait_s: float) -> bytes:
        """Whatever has arrived, as soon as there is any; empty after `wait_s`."""

    @abstractmethod
    def now_s(self) -> float:
        """The clock for all waits and timeouts. A simulated board has its own, which may run faster
        or slower than real time."""

    def reconnect(self) -> None:  # noqa: B027 (most links outlast that)
        """Find the board again after it has reset itself, which drops a real USB connection."""

    def close(self) -> None:  # noqa: B027 (most links hold nothing)
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
