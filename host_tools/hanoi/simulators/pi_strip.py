"""Shows a virtual board's frames on a real strip wired to a Raspberry Pi computer."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from hanoi.errors import HanoiError

_INSTALL = (
    "--pi-gpio needs a Raspberry Pi computer and this tool's extra: "
    "pip install '.[pi]' in the project's folder."
)


class PiStrip:
    """A strip that is driven by the NeoPixel library.

    The frames are already dimmed to stay within max_ma, and are in the strip's colour order. So the
    library is given full brightness and plain RGB(W) order, which make it send the bytes unchanged.
    """

    def __init__(self, pin: Any, count: int, order: str) -> None:
        self._stride = len(order)
        self._has_failed = False
        with self._explaining_failure():
            self._pixels = _library("neopixel").NeoPixel(
                pin,
                count,
                bpp=self._stride,
                pixel_order="RGBW"[: self._stride],
                brightness=1.0,
                auto_write=False,
            )

    def show(self, wires: list[bytes]) -> None:
        channels = [wires[0][first :: self._stride] for first in range(self._stride)]
        self._pixels[:] = list(zip(*channels, strict=True))
        with self._explaining_failure():
            self._pixels.show()

    def close(self) -> None:
        """Leaves the strip dark."""
        # After a failed start, `deinit` would make Adafruit's Blinka library use a bad pointer.
        if not self._has_failed:
            with self._explaining_failure():
                self._pixels.deinit()

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError) as error:
            self._has_failed = True
            raise HanoiError(
                f"Cannot drive the strip: {error}\nUp to the Pi 4, that takes root, and GPIO 10, 12, "
                "18 or 21. On a Pi 5 it takes access to /dev/pio0 and /dev/gpiochip0."
            ) from error


def pin_named(gpio: int) -> Any:
    try:
        return getattr(_library("board"), f"D{gpio}")
    except AttributeError as error:
        raise HanoiError(f"This computer has no GPIO {gpio}. On a Raspberry Pi, use 18.") from error


def _library(name: str) -> Any:
    try:
        return import_module(name)
    # Blinka raises RuntimeError when the library for this model's pins or LEDs is missing.
    except (ImportError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise HanoiError(f"{_INSTALL} ({cause})") from error
