"""The firmware's own Device under CPython, with drivers made of plain objects."""

import json
import platform
import time
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from hanoi import shim  # noqa: F401

# isort: split
from hanoi.simulators.ds3231 import Ds3231
from hanoi.simulators.link import BUTTONS, SimulatedLink, button_pins
from hanoi_firmware import CONFIG_FILE, STATE_FOLDER, TICKS_MASK
from hanoi_firmware.defaults import with_defaults
from hanoi_firmware.device import FRAMES_PER_S, Device
from hanoi_firmware.hardware import Files

_SERVE_S = 0.0002  # the simulated time for each call of `device.serve` that does some work
_HOST_BUFFER_BYTES = 4096


@dataclass
class Strips:
    wires: list[bytes] = field(default_factory=list)
    on_frame: Callable[[list[bytes]], None] | None = None

    def ready(self) -> bool:
        return True

    def send(self, wires: list[bytearray]) -> None:
        self.wires = [bytes(wire) for wire in wires]
        if self.on_frame:
            self.on_frame(self.wires)


@dataclass
class Buttons:
    closed: int = 0

    def read(self) -> int:
        return self.closed


@dataclass
class Pulses:
    widths_us: list[int] = field(default_factory=lambda: [0, 0, 0])

    def set_width(self, servo: int, width_us: int) -> None:
        self.widths_us[servo] = width_us


@dataclass
class Buzzer:
    pitch_hz: int = 0
    volume: int = 100

    def set_volume(self, percent: int) -> None:
        self.volume = percent

    def set_pitch(self, pitch_hz: int) -> None:
        self.pitch_hz = pitch_hz


@dataclass
class Port:
    incoming: bytearray = field(default_factory=bytearray)
    outgoing: bytearray = field(default_factory=bytearray)

    def read_byte(self) -> int:
        return self.incoming.pop(0) if self.incoming else -1

    def write(self, data: bytearray, start: int, end: int) -> int:
        end = min(end, start + _HOST_BUFFER_BYTES - len(self.outgoing))
        self.outgoing += data[start:end]
        return end

    def write_with_crc(self, data: bytearray, end: int) -> int:
        data[end : end + 4] = zlib.crc32(data[:end]).to_bytes(4, "little")
        return self.write(data, 0, end + 4)


@dataclass
class StateFolder:
    flash_files: dict[str, bytes]

    def names(self) -> list[str]:
        return [
            path.split("/")[1] for path in self.flash_files if path.startswith(f"{STATE_FOLDER}/")
        ]

    def read(self, name: str) -> bytes:
        if name not in self.names():
            raise FileNotFoundError(name)
        return self.flash_files[f"{STATE_FOLDER}/{name}"]

    def write(self, name: str, data: bytes) -> None:
        self.flash_files[f"{STATE_FOLDER}/{name}"] = data

    def rename(self, name: str, new_name: str) -> None:
        self.write(new_name, self.flash_files.pop(f"{STATE_FOLDER}/{name}"))


class Meter:
    """CPython has no heap or cycle figures to give, so they are 0."""

    platform: str = f"cpython-{platform.python_version()}"
    cpu_hz: int = 0

    def __init__(self, now_s: Callable[[], float]) -> None:
        self._now_s, self._started_s = now_s, now_s()

    def uptime_ms(self) -> int:
        return int(self._now_s() * 1000) - int(self._started_s * 1000) & TICKS_MASK

    def watchdog_ms(self) -> None:
        return None

    def serial_number(self) -> str:
        return "virtual"

    def now_us(self) -> int:
        return time.perf_counter_ns() // 1000 & TICKS_MASK

    def heap_used_bytes(self) -> int:
        return 0

    def heap_free_bytes(self) -> int:
        return 0


class Unloader:
    """Unloads no modules, since CPython has memory to spare and all virtual boards share them."""

    def keep_loaded(self) -> None:
        pass

    def unload_if_crowded(self) -> None:
        pass

    def unload(self) -> None:
        pass


class VirtualBoard(SimulatedLink):
    """The firmware runs only during `read` and `run_unread`. Without `real_time`, time is
    simulated, so waits return at once.
    """

    def __init__(
        self, config_json: bytes, real_time: bool = True, files: Files | None = None
    ) -> None:
        self.flash_files = {CONFIG_FILE: config_json}
        self.files = files or StateFolder(self.flash_files)
        self.strips = Strips()
        self.buttons = Buttons()
        self.unloader = Unloader()
        self._real_time = real_time
        self._simulated_s = 0.0
        self.clock_module = Ds3231(self.now_s, time.time())
        self.power_cycle()

    def power_cycle(self) -> None:
        self.meter = Meter(self.now_s)
        self.pulses = Pulses()
        self.buzzer = Buzzer()
        self.port = Port()
        self._next_frame_s = self.now_s()
        settings = with_defaults(json.loads(self.flash_files[CONFIG_FILE]))
        self.device = Device(settings, self, self._ticks_ms())

    def open_buzzer(self, pin: int) -> Buzzer:
        return self.buzzer

    def open_analyser(self) -> None:
        """Does nothing, because a virtual board has no pins to capture."""

    def close_analyser(self) -> None:
        pass

    def open_clock_bus(self, sda_pin: int, scl_pin: int) -> Ds3231:
        return self.clock_module

    def hold_buttons(self, wired: Mapping[str, Any], pressed: set[str]) -> None:
        present = pressed & button_pins(wired).keys()
        self.buttons.closed = sum(1 << BUTTONS.index(button) for button in present)

    def write(self, data: bytes) -> None:
        self.port.incoming += data

    def read(self, wait_s: float) -> bytes:
        deadline_s = self.now_s() + wait_s
        while True:
            busy = self._turn()
            if not busy and (self.port.outgoing or self.now_s() >= deadline_s):
                break
            if not busy:
                self._idle_until(min(self._next_frame_s, deadline_s))
        data = bytes(self.port.outgoing)
        self.port.outgoing.clear()
        return data

    def run_unread(self, duration_s: float) -> None:
        """Let time pass with a host that does not read."""
        deadline_s = self.now_s() + duration_s
        while self.now_s() < deadline_s:
            if not self._turn():
                self._idle_until(min(self._next_frame_s, deadline_s))

    def now_s(self) -> float:
        return time.monotonic() if self._real_time else self._simulated_s

    def _turn(self) -> bool:
        if self.now_s() >= self._next_frame_s:
            self._next_frame_s = max(self._next_frame_s + 1 / FRAMES_PER_S, self.now_s())
            self.device.frame(self._ticks_ms())
        busy = self.device.serve()
        self._simulated_s += _SERVE_S * busy
        return busy

    def _idle_until(self, time_s: float) -> None:
        if self._real_time:
            time.sleep(max(time_s - self.now_s(), 0))
        self._simulated_s = max(self._simulated_s, time_s)

    def _ticks_ms(self) -> int:
        return int(self.now_s() * 1000) & TICKS_MASK
