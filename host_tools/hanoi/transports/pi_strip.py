"""Shows a virtual board's frames on a real strip wired to a Raspberry Pi computer."""

from importlib import import_module
from typing import Any

from hanoi.errors import HanoiError


class PiStrip:
    def __init__(self, pin: Any, count: int, order: str) -> None:
        self._order = order
        # The frames are already dimmed and within max_ma, so the library must not scale them.
        self._pixels = _library("neopixel").NeoPixel(
            pin, count, bpp=len(order), pixel_order=order, brightness=1.0, auto_write=False
        )

    def show(self, wires: list[bytes]) -> None:
        wire, stride = wires[0], len(self._order)
        channels = [wire[self._order.index(name) :: stride] for name in "RGBW"[:stride]]
        self._pixels[:] = list(zip(*channels, strict=True))
        try:
            self._pixels.show()
        except RuntimeError as error:
            raise HanoiError(f"Cannot drive the strip: {error}. It may need root.") from error

    def close(self) -> None:
        """Leaves the strip dark."""
        self._pixels.deinit()


def pin_named(gpio: int) -> Any:
    try:
        return getattr(_library("board"), f"D{gpio}")
    except AttributeError as error:
        raise HanoiError(f"This computer has no GPIO {gpio}. On a Raspberry Pi, use 18.") from error


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except (ImportError, NotImplementedError) as error:
        raise HanoiError(
            "--pi-gpio needs a Raspberry Pi computer and this tool's extra: "
            "pip install '.[pi]' in the project's folder."
        ) from error
