"""A UF2 running on an emulated RP2040. The chip runs only during calls of `read`."""

import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hanoi.errors import HanoiError
from hanoi.simulators.ds3231 import Ds3231
from hanoi.simulators.link import SimulatedLink, button_pins

try:
    from rp2040py.boards import BoardSpec
    from rp2040py.device.base_device import BaseDevice, ResetCause

    from hanoi.simulators.rp2040.bus import FLASH_START
    from hanoi.simulators.rp2040.i2c import ClockWires
    from hanoi.simulators.rp2040.pads import Pads
    from hanoi.simulators.rp2040.runner import Runner
    from hanoi.simulators.rp2040.usb import UsbHost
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
        self.usb = UsbHost(self.chip, self._device.cdc)
        self.pads = Pads(self.chip)
        self.clock_module = Ds3231(self.now_s, time.time())
        self._real_time = real_time
        self._wall_s = time.monotonic()
        self._runner = Runner(self.chip)

    def power_cycle(self) -> None:
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self.usb.forget_data()

    def wire_clock_module(self, sda_pin: int, scl_pin: int) -> ClockWires:
        self.pads.hand_over(sda_pin, scl_pin)
        return ClockWires(self.chip, sda_pin, scl_pin, self.clock_module)

    def wire_servo_supply(self, power_pin: int) -> None:
        """Hold `power_pin` high, as its voltage divider does when the servos have power."""
        self.chip.gpio[power_pin].set_input_value(True)

    def hold_buttons(self, wired: Mapping[str, Any], pressed: set[str]) -> None:
        high_when_pressed = {"stop": True, "staff": False}
        for button, pin in button_pins(wired).items():
            high = high_when_pressed.get(button, wired["pressed"] == "high")
            self.chip.gpio[pin].set_input_value(high == (button in pressed))

    def write(self, data: bytes) -> None:
        self.usb.send(data)

    def read(self, wait_s: float) -> bytes:
        deadline_s = self.now_s() + wait_s
        while not self.usb.received and self.now_s() < deadline_s:
            self._run_slice()
        data = bytes(self.usb.received)
        self.usb.received.clear()
        return data

    def now_s(self) -> float:
        return self.chip.clock.nanos / 1e9

    def _run_slice(self) -> None:
        self._runner.run_for(_SLICE_S * 1e9)
        if self._real_time:
            # The chip may catch up on up to 50 ms, so that sleeps which overrun do not slow it
            # down.
            self._wall_s = max(self._wall_s + _SLICE_S, time.monotonic() - 0.05)
            time.sleep(max(self._wall_s - time.monotonic(), 0))
