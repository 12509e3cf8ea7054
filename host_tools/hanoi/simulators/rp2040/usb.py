"""The computer at the other end of the chip's USB cable.

rp2040py still sets up the USB serial port. But its model of the computer takes every packet at
once, never sleeps, and floods the chip with empty packets. So `UsbHost` carries the data instead.

A computer that is awake also starts a USB frame every millisecond. The Pico's USB code needs the
interrupt that this raises, because it delays any packet that is ready in the last 200 µs of a frame
until the next frame starts.
"""

from collections import deque
from typing import Any

from rp2040py.peripherals import usb as registers

BYTES_PER_S = 1_000_000
HOST_DELAY_S = 0.001  # from a program's write to its packet on the cable

_FRAME_NS = 1_000_000
_SUSPEND_AFTER_NS = 3 * _FRAME_NS
_DATA_ENDPOINT = 2  # MicroPython's serial port, in both directions
_TO_HOST_CONTROL = registers.EP0_IN_BUFFER_CONTROL + 8 * _DATA_ENDPOINT

# Let the chip clear the "suspended" status bit by writing a 1 to it, like the other status bits.
registers.SIE_WRITECLEAR_MASK |= registers.SIE_SUSPENDED


class UsbHost:
    def __init__(self, chip: Any, serial_port: Any) -> None:
        self.received = bytearray()
        self._chip, self._clock, self._controller = chip, chip.clock, chip.usb_ctrl
        self._reading = True
        self._frames = 0
        self._asleep = False
        self._unsent: deque[tuple[float, bytes]] = deque()
        self._chip_wants_bytes = 0
        self._cable_free_ns = 0.0
        self._take_alarm = chip.clock.create_alarm(self._take_packet)
        self._give_alarm = chip.clock.create_alarm(self._give_packet)
        self._suspend_alarm = chip.clock.create_alarm(lambda: self._signal(registers.SIE_SUSPENDED))
        self._frame_alarm = chip.clock.create_alarm(self._start_frame)
        self._frame_alarm.schedule(_FRAME_NS)
        serial_port.on_serial_data = self.received.extend
        self._stand_in()

    def send(self, data: bytes) -> None:
        if data:
            self._unsent.append((self._clock.nanos + HOST_DELAY_S * 1e9, data))
            self._give_packet()

    def forget_data(self) -> None:
        self.received.clear()
        self._unsent.clear()

    def stop_reading(self) -> None:
        """As when a program holds the port open and the system's buffer has filled."""
        self._reading = False

    def sleep(self) -> None:
        """Suspend the computer with the port still open. To the chip, an unplugged cable looks the
        same.
        """
        self.stop_reading()
        self._asleep = True
        self._suspend_alarm.schedule(_SUSPEND_AFTER_NS)

    def wake(self) -> None:
        if self._asleep:
            self._suspend_alarm.cancel()
            self._signal(registers.SIE_RESUME)
        self._asleep, self._reading = False, True
        self._take_packet()
        self._give_packet()

    def _stand_in(self) -> None:
        controller = self._controller
        self._complete_transfer = controller.dpram_updated
        answer_at_once, reset = controller.on_endpoint_read, controller.on_reset
        read_register = controller.read_uint32

        def on_buffer_control(offset: int, value: int) -> None:
            if offset == _TO_HOST_CONTROL:
                self._take_alarm.schedule(max(self._cable_free_ns - self._clock.nanos, 0))
            else:
                self._complete_transfer(offset, value)

        def on_room_for_packet(endpoint: int, size: int) -> None:
            if endpoint == _DATA_ENDPOINT:
                self._chip_wants_bytes = size
                self._give_packet()
            else:
                answer_at_once(endpoint, size)

        def on_reset() -> None:
            self._chip_wants_bytes = 0
            self._take_alarm.cancel()
            reset()

        def on_read(offset: int) -> int:
            if offset != registers.SOF_RD:
                return read_register(offset)
            # Reading the frame number clears the start-of-frame interrupt.
            controller._int_raw &= ~registers.INTR_DEV_SOF
            controller.check_interrupts()
            return self._frame_number()

        controller.dpram_updated, controller.read_uint32 = on_buffer_control, on_read
        controller.on_endpoint_read, controller.on_reset = on_room_for_packet, on_reset

    def _start_frame(self) -> None:
        self._frame_alarm.schedule(_FRAME_NS)
        if not self._asleep:
            self._frames += 1
            self._controller._int_raw |= registers.INTR_DEV_SOF
            self._controller.check_interrupts()

    def _frame_number(self) -> int:
        return self._frames & 0x7FF

    def _take_packet(self) -> None:
        control = self._chip.usb_dpram[_TO_HOST_CONTROL : _TO_HOST_CONTROL + 4]
        control = int.from_bytes(control, "little")
        if self._reading and control & registers.USB_BUF_CTRL_AVAILABLE:
            size = control & registers.USB_BUF_CTRL_LEN_MASK
            self._cable_free_ns = self._clock.nanos + size * 1e9 / BYTES_PER_S
            self._complete_transfer(_TO_HOST_CONTROL, control)

    def _give_packet(self) -> None:
        if not (self._chip_wants_bytes and self._unsent) or self._asleep:
            return
        packet = b""
        while self._unsent and len(packet) < self._chip_wants_bytes:
            due_ns, data = self._unsent[0]
            if due_ns > self._clock.nanos:
                break
            room = self._chip_wants_bytes - len(packet)
            packet += data[:room]
            self._unsent.popleft()
            if data[room:]:
                self._unsent.appendleft((due_ns, data[room:]))
        if packet:
            self._chip_wants_bytes = 0
            self._controller.endpoint_read_done(_DATA_ENDPOINT, packet)
        else:
            self._give_alarm.schedule(self._unsent[0][0] - self._clock.nanos + 1)

    def _signal(self, status_bit: int) -> None:
        self._controller._sie_status |= status_bit
        self._controller._sie_status_updated()
