"""A Pico's drivers together, opened from the config and closed in a safe order."""

import gc
import sys
from time import ticks_diff, ticks_ms, ticks_us

import machine

from .. import TICKS_MASK
from ..defaults import SERVO_COUNTS
from . import watchdog
from .buttons import Buttons
from .files import Files
from .pulses import Pulses
from .strips import Strips
from .ticker import Ticker
from .unloader import Unloader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Settings
    from .analyser import Analyser
    from .buzzer import Buzzer
    from .clock_bus import ClockBus
    from .port import Port

_blinkers: list[machine.Timer] = []  # a timer that nothing refers to is collected


class Meter:
    def __init__(self) -> None:
        version = ".".join([str(part) for part in sys.implementation.version[:3]])
        self.platform = f"micropython-{version}"
        self.cpu_hz: int = machine.freq()
        self._started_ms = ticks_ms()

    def serial_number(self) -> str:
        return machine.unique_id().hex()

    def uptime_ms(self) -> int:
        return ticks_diff(ticks_ms(), self._started_ms) & TICKS_MASK

    def watchdog_ms(self) -> int:
        return watchdog.timeout_ms()

    def now_us(self) -> int:
        return ticks_us()  # pyright: ignore[reportReturnType]

    def heap_used_bytes(self) -> int:
        return gc.mem_alloc()

    def heap_free_bytes(self) -> int:
        gc.collect()
        return gc.mem_free()


class Pico:
    buttons: Buttons

    def __init__(self) -> None:
        self.strips = Strips()
        self.pulses = Pulses()
        self.files = Files()
        self.meter = Meter()
        self.unloader = Unloader()
        self.buzzer = None
        self._analyser = None
        self._ticker = None

    def open(self, settings: "Settings") -> None:
        from ..lights.layouts import wire_count

        leds, servos = settings["leds"], settings["servos"]
        self.buttons = Buttons(settings)
        self.strips.open(leds["pins"][: wire_count(leds["layout"])])
        self.pulses.open(servos["pins"][: SERVO_COUNTS[servos["kind"]]])

    @property
    def port(self) -> "Port":
        """The serial port. Its code is imported only here, so that it does not delay the first
        frame."""
        from .port import Port

        return Port()

    def open_buzzer(self, pin: int) -> "Buzzer":
        from .buzzer import Buzzer

        self.buzzer = Buzzer(pin)
        return self.buzzer

    def open_clock_bus(self, sda_pin: int, scl_pin: int) -> "ClockBus":
        from .clock_bus import ClockBus

        return ClockBus(sda_pin, scl_pin)

    def open_analyser(self) -> "Analyser":
        from .analyser import Analyser

        self._analyser = Analyser()
        return self._analyser

    def close_analyser(self) -> None:
        if self._analyser:
            self._analyser.close()
            self._analyser = None

    def start_ticker(self, ticks_per_s: int) -> Ticker:
        self._ticker = Ticker(ticks_per_s)
        return self._ticker

    def close(self) -> None:
        self.close_analyser()
        if self.buzzer:
            self.buzzer.close()
        self.pulses.close()
        self.strips.close()
        if self._ticker:
            self._ticker.close()


def blink_forever() -> None:
    try:
        led = machine.Pin("LED", machine.Pin.OUT)
    except ValueError:
        return  # this board has no LED of its own, and a guessed pin might drive something else
    _blinkers.append(machine.Timer(-1, period=250, callback=lambda _: led.toggle()))
