"""What the firmware needs of a board. Both the Pico's drivers and the virtual board provide this.

Only the type checker reads this file. No method may allocate or wait, unless it says so.
"""

from collections.abc import Sequence
from typing import Protocol


class Strips(Protocol):
    @property
    def wires(self) -> Sequence[bytes | bytearray]:
        """The bytes that were last sent on each LED pin."""
        ...

    def ready(self) -> bool:
        """Whether the LEDs have received and shown the last frame, so that its buffers may be
        reused."""
        ...

    def send(self, wires: list[bytearray]) -> None:
        """Start sending one buffer on each LED pin."""


class Buttons(Protocol):
    def read(self) -> int:
        """The inputs, not debounced. Bits 0 to 2: the button of peg A, B or C is down. Bit 3: the
        stop button is down. Bit 4: the staff key is turned. Bit 5: the servos' supply is off.
        Bit 6: nothing is wired to the pin that senses that supply."""
        ...


class Pulses(Protocol):
    widths_us: list[int]  # what each of three servos was last set to

    def set_width(self, servo: int, width_us: int) -> None:
        """Repeat this pulse at 50 Hz. Zero releases the servo."""


class Buzzer(Protocol):
    pitch_hz: int  # what it was last set to

    def set_volume(self, percent: int) -> None:
        """Set the volume of the notes that are played from now on."""

    def set_pitch(self, pitch_hz: int) -> None:
        """Sound this note until the next call. Zero is silence."""


class Port(Protocol):
    def read_byte(self) -> int:
        """The next byte from the host, or -1."""
        ...

    def write(self, data: bytearray, start: int, end: int) -> int:
        """Send data[start:end] for as long as the host takes it. Returns where that stopped."""
        ...

    def write_with_crc(self, data: bytearray, end: int) -> int:
        """Put the CRC-32 of data[:end] in the next four bytes, and `write` them all."""
        ...


class Files(Protocol):
    """The folder that holds the saved state. Any method may allocate, wait or raise OSError."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes: ...

    def write(self, name: str, data: bytes) -> None:
        """Replace a file. A power cut leaves the old content, the new, or a new file empty."""

    def rename(self, name: str, new_name: str) -> None: ...


class ClockBus(Protocol):
    """The wires to a DS3231. Unlike the other parts it waits, for 2 ms at most. Each method returns
    "" if it worked, "missing" if nothing answered, or "stuck" if a wire is held low."""

    def read_registers(self, into: bytearray) -> str:
        """Fill `into` with the registers, starting from register 0."""
        ...

    def write_registers(self, first: int, data: bytes) -> str: ...


class Meter(Protocol):
    platform: str
    cpu_hz: int

    def now_us(self) -> int:
        """A counter that wraps at 2**30."""
        ...

    def uptime_ms(self) -> int:
        """Since the firmware started, by the chip's own timer. It wraps at 2**30."""
        ...

    def watchdog_ms(self) -> int | None:
        """The watchdog's timeout; 0 if it is off, and None if the board has none. This
        allocates."""
        ...

    def serial_number(self) -> str:
        """This allocates."""
        ...

    def heap_used_bytes(self) -> int: ...

    def heap_free_bytes(self) -> int: ...


class Unloader(Protocol):
    """Frees code that was loaded by an import inside a function. These methods allocate."""

    def keep_loaded(self) -> None:
        """Never unload the modules that are loaded now."""

    def unload_if_crowded(self) -> None:
        """Call `unload` if code has just been loaded, and has left little memory free."""

    def unload(self) -> None:
        """Unload all the modules that are not kept. An object that was made from one goes on
        working, and keeps its own code in memory."""


class Analyser(Protocol):
    """Reads a pin in the background, and changes nothing on it. The caller keeps a buffer alive
    until it calls `stop`. These methods allocate."""

    def sample(self, number: int, rate_hz: int, edges_first: int, into: memoryview) -> None:
        """Wait for `edges_first` rising edges on pin `number`. Then fill `into` with samples of the
        pin's level, one bit each, lowest bit first."""

    def decode(self, number: int, into: memoryview) -> None:
        """Read the next frame's bytes as an LED would."""

    def bytes_captured(self) -> int: ...

    def stop(self) -> None: ...


class Outputs(Protocol):
    @property
    def strips(self) -> Strips: ...
    @property
    def pulses(self) -> Pulses: ...
    @property
    def buzzer(self) -> Buzzer | None: ...


class Hardware(Outputs, Protocol):
    @property
    def buttons(self) -> Buttons: ...
    @property
    def port(self) -> Port: ...
    @property
    def files(self) -> Files: ...
    @property
    def meter(self) -> Meter: ...
    @property
    def unloader(self) -> Unloader: ...

    def open_buzzer(self, pin: int) -> Buzzer:
        """Called once at most, before the loop starts, so it may allocate."""
        ...

    def open_analyser(self) -> Analyser | None:
        """None if the board has no real pins. This allocates."""
        ...

    def close_analyser(self) -> None: ...

    def open_clock_bus(self, sda_pin: int, scl_pin: int) -> ClockBus:
        """Called once at most, before the loop starts, so it may allocate."""
        ...
