"""A UF2 running on an emulated RP2040. The chip runs while it is being read."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from hanoi.errors import HanoiError
from hanoi.transports.link import Link

try:
    from rp2040py.boards import BoardSpec
    from rp2040py.device.base_device import BaseDevice, ResetCause
    from rp2040py.execute_batch import execute_batch
    from rp2040py.peripherals._pio import NEVER_DUE
except ImportError as error:
    raise HanoiError(
        "--port emulated needs the emulator. Install this tool with its extra: "
        "pip install '.[emulator]' in the project's folder."
    ) from error

_FLASH_START = 0x10000000
_SLICE_S = 0.001
_CYCLE_NS = 8


class EmulatedBoard(Link):
    """With `real_time` the chip is held back when it would outrun the wall clock."""

    def __init__(self, image: bytes, real_time: bool = True) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "image.uf2")
            path.write_bytes(image)
            self._device = BaseDevice(board=BoardSpec(image=path))
        self.chip = self._device.mcu
        self.chip.core.pc = _FLASH_START
        self.usb = self._device.cdc
        self.usb.on_serial_data = self._receive
        self._real_time = real_time
        self._wall_s = time.monotonic()
        self._from_chip = bytearray()
        self._to_chip = bytearray()
        self._chip_wants_bytes = 0
        self._slice_end = self.chip.clock.create_alarm(self._device.simulator.stop)
        for channel in self.chip.dma.channels:
            channel.start = self._then_leave_batch(channel.start)
        self._hold_empty_reads()

    def power_cycle(self) -> None:
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self._from_chip.clear()
        self._to_chip.clear()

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
        simulator, clock = self._device.simulator, self.chip.clock
        end_ns = clock.nanos + _SLICE_S * 1e9
        self._slice_end.schedule(_SLICE_S * 1e9)
        while clock.nanos < end_ns - 1:
            self._run_while_pio_is_busy(end_ns)
            simulator.stopped = clock.nanos >= end_ns - 1
            execute_batch(simulator, 1)
        if self._real_time:
            # A short lag is made up, so that sleeps which overshoot do not slow the chip.
            self._wall_s = max(self._wall_s + _SLICE_S, time.monotonic() - 0.05)
            time.sleep(max(self._wall_s - time.monotonic(), 0))

    def _run_while_pio_is_busy(self, end_ns: float) -> None:
        """The emulator's own loop skips to the next timer when the processor sleeps, which would
        freeze PIO in the middle of a frame. The real PIO runs on."""
        core, clock, pio = self.chip.core, self.chip.clock, self.chip.pio[0]
        clock.tick(0)  # lets DMA that has just started hand over its first bytes
        while not pio.stopped and pio.next_due_fp != NEVER_DUE and clock.nanos < end_ns:
            if core.waiting:
                cycles = max(pio.next_due_fp - pio.cycle_fp + 255 >> 8, 1)
            else:
                cycles = core.execute_instruction()
            clock.tick(cycles * _CYCLE_NS)
            pio.advance(cycles)

    def _then_leave_batch(self, action: Callable[[], None]) -> Callable[[], None]:
        def act_and_leave() -> None:
            action()
            self._device.simulator.stopped = True

        return act_and_leave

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
