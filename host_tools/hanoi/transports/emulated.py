"""A UF2 running on an emulated RP2040. The chip runs while it is being read."""

import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hanoi.errors import HanoiError
from hanoi.transports.ds3231 import Ds3231
from hanoi.transports.link import SimulatedLink, button_pins

try:
    from rp2040py.boards import BoardSpec
    from rp2040py.device.base_device import BaseDevice, ResetCause

    from hanoi.transports.rp2040.bus import FLASH_START
    from hanoi.transports.rp2040.i2c import ClockWires
    from hanoi.transports.rp2040.runner import Runner
except ImportError as error:
    raise HanoiError(
        "--port emulated needs the emulator. Install this tool with its extra: "
        "pip install '.[emulator]' in the project's folder."
    ) from error

_SLICE_S = 0.001


class EmulatedBoard(SimulatedLink):
    """With `real_time` the chip is held back when it would outrun the wall clock."""

    def __init__(self, image: bytes, real_time: bool = True) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "image.uf2")
            path.write_bytes(image)
            self._device = BaseDevice(board=BoardSpec(image=path))
        self.chip = self._device.mcu
        self.chip.core.pc = FLASH_START
        self.usb = self._device.cdc
        self.usb.on_serial_data = self._receive
        self.clock_module = Ds3231(self.now_s, time.time())
        self._real_time = real_time
        self._wall_s = time.monotonic()
        self._from_chip = bytearray()
        self._to_chip = bytearray()
        self._chip_wants_bytes = 0
        self._runner = Runner(self.chip)
        self._hold_empty_reads()

    def power_cycle(self) -> None:
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self._from_chip.clear()
        self._to_chip.clear()

    def wire_clock_module(self, sda_pin: int, scl_pin: int) -> ClockWires:
        return ClockWires(self.chip, sda_pin, scl_pin, self.clock_module)

    def hold_buttons(self, wired: Mapping[str, Any], pressed: set[str]) -> None:
        high_when_pressed = {"stop": True, "staff": False}
        for button, pin in button_pins(wired).items():
            high = high_when_pressed.get(button, wired["pressed"] == "high")
            self.chip.gpio[pin].set_input_value(high == (button in pressed))

    def write(self, data: bytes) -> None:
        self._to_chip += data
        self._deliver()

    def read(self, wait_s: float) -> bytes:
        deadline_s = self.now_s() + wait_s
        while not self._from_chip and self.now_s() < deadline_s:
            self._run_slice()
        data = bytes(self._from_chip)
        self._from_chip.clear()
        return data

    def now_s(self) -> float:
        return self.chip.clock.nanos / 1e9

    def _run_slice(self) -> None:
        self._runner.run_for(_SLICE_S * 1e9)
        if self._real_time:
            # A short lag is made up, so that sleeps which overshoot do not slow the chip.
            self._wall_s = max(self._wall_s + _SLICE_S, time.monotonic() - 0.05)
            time.sleep(max(self._wall_s - time.monotonic(), 0))

    def _receive(self, data: bytes | bytearray) -> None:
        self._from_chip += data

    def _hold_empty_reads(self) -> None:
        """The emulator's host answers every read at once, even with nothing, and so floods the
        chip with interrupts. A real host stays silent until it has data."""
        controller = self.chip.usb_ctrl
        answer_at_once, reset = controller.on_endpoint_read, controller.on_reset

        def on_read(endpoint: int, size: int) -> None:
            if endpoint == self.usb._out_endpoint:
                self._chip_wants_bytes = size
                self._deliver()
            elif answer_at_once:
                answer_at_once(endpoint, size)

        def on_reset() -> None:
            self._chip_wants_bytes = 0
            if reset:
                reset()

        controller.on_endpoint_read, controller.on_reset = on_read, on_reset

    def _deliver(self) -> None:
        if self._chip_wants_bytes and self._to_chip:
            packet = self._to_chip[: self._chip_wants_bytes]
            del self._to_chip[: len(packet)]
            self._chip_wants_bytes = 0
            self.chip.usb_ctrl.endpoint_read_done(self.usb._out_endpoint, packet)
