"""Captures what really leaves each output pin, for the host to judge. It judges nothing itself.

The LEDs are sent the picture that they already show, a few more times. The servos and the buzzer
are only watched: while they are off, while they are on, and when they are off again.
docs/protocol.md has the format of the records.
"""

from binascii import crc32
from struct import pack_into

from micropython import const

from .. import TICKS_MASK
from ..core import RefusalError
from ..defaults import SERVO_COUNTS
from ..protocol.jobs import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ..hardware import Analyser
    from ..parts import Parts
    from ..protocol.jobs import Jobs

_HEAD_BYTES = const(12)
_RECORD_BYTES = const(4200)  # room for records, besides one as long as a frame
_TAIL_BYTES = const(4)  # room for what is sent after each wire's picture
_BYTE_US = const(11)  # a little more than an LED byte takes
_SHORT_WAIT_US = const(1500)  # a longer wait lets the loop run meanwhile
_TIMING_BYTES = const(512)
_PWM_ON_HZ = const(250_000)
_PWM_OFF_HZ = const(25_000)
_BUZZER = const(-1)  # in place of a servo's number


class Capture(Job):
    """The job that captures the pins. Its work is one generator, which yields to let the main loop
    run. After yielding True it resumes at the next frame, and after False as soon as the loop is
    free."""

    name = "capture"
    _analyser: "Analyser"

    def __init__(self, parts: "Parts", jobs: "Jobs") -> None:
        self.is_complete = False  # whether each pin has been captured at least once
        self._settings, self._hardware = parts.settings, parts.hardware
        lengths = [len(wire) + _TAIL_BYTES for wire in parts.hardware.strips.wires]
        record_bytes = _RECORD_BYTES + max(lengths)
        room = jobs.borrow(self.name, record_bytes + sum(lengths))
        self._records, self._copies = room[:record_bytes], room[record_bytes:]
        self._end = 0
        self._dropped = 0  # how many bytes came before _records[0]
        self._is_all_read = False
        self._is_sending = self._waits_for_a_frame = False
        self._output = 0  # the servo or the buzzer that is being watched
        # The lowest and highest pulse width or pitch that this output was set to while it was
        # watched.
        self._lowest = self._highest = 0
        self._steps: Iterator[bool] | None = self._capture_all()

    def open(self) -> bool:
        """False if the board has no pins to capture."""
        analyser = self._hardware.open_analyser()
        if analyser:
            self._analyser = analyser
        return bool(analyser)

    def unread(self, offset: int) -> memoryview:
        """The captured bytes from `offset` on. The host already has the earlier bytes, so those may
        be overwritten."""
        start = offset - self._dropped
        if not 0 <= start <= self._end:
            raise RefusalError("the capture does not hold that part")
        self._is_all_read = start == self._end
        return self._records[start : self._end]

    def frame_ends(self) -> None:
        self._waits_for_a_frame = False
        setting = self._setting(self._output)
        self._lowest = min(self._lowest, setting)
        self._highest = max(self._highest, setting)

    def has_work(self) -> bool:
        return self._steps is not None and not self._waits_for_a_frame

    def take_turn(self) -> None:
        try:
            self._waits_for_a_frame = next(self._steps)  # pyright: ignore[reportArgumentType]
        except StopIteration:
            self._steps = None
        except (OSError, ValueError) as error:
            self._steps = self._report(repr(error).encode())

    def close(self) -> None:
        self._hardware.close_analyser()
        while self._is_sending and not self._hardware.strips.ready():
            pass  # DMA is still reading this job's copy of the picture

    def _capture_all(self) -> "Iterator[bool]":
        self._is_sending = True
        for index in range(len(self._hardware.strips.wires)):
            yield from self._capture_wire(index, self._settings["leds"]["pins"][index])
        # A strip may be longer than the config says. Send zeros after the picture, so that the
        # first extra LED is left dark.
        yield from self._wait_for_room(0)
        yield from self._send_again(is_marked=False)
        self._is_sending = False
        pins = self._pwm_pins()
        wanted = [(output, is_on) for output in pins for is_on in (False, True)]
        while wanted:
            for output, is_on in wanted[:]:
                if bool(self._setting(output)) == is_on:
                    self._output = output
                    yield from self._capture_pwm(pins[output])
                    if bool(self._lowest) == bool(self._highest) == is_on:
                        wanted.remove((output, is_on))
                        if is_on and (output, False) not in wanted:
                            wanted.append((output, False))  # to see that it stops again
            self.is_complete = len({output for output, _ in wanted}) == len(wanted)
            yield True
        self.is_complete = True

    def _capture_wire(self, index: int, pin: int) -> "Iterator[bool]":
        """Capture three things on an LED pin: its level between frames, the bytes of a frame, and
        the timing of the frame's last bits."""
        analyser, length = self._analyser, len(self._hardware.strips.wires[index])
        samples = yield from self._wait_for_room(4)
        analyser.sample(pin, 1_000_000, 0, samples)
        yield from self._wait_us(100)
        self._add_samples(b"L", pin, samples, 0, 0)

        # Also read any neighbouring pin that a button, servo or buzzer uses, in case it is shorted
        # to this pin.
        buttons = self._settings["buttons"]
        others = buttons["pins"] + [buttons["stop_pin"], buttons["staff_pin"]]
        others += self._pwm_pins().values()
        for listened in [pin] + [other for other in others if other in (pin - 1, pin + 1)]:
            analyser.decode(listened, (yield from self._wait_for_room(length + _TAIL_BYTES)))
            wires, busy_us = yield from self._send_again()
            self._add(b"B", listened, analyser.bytes_captured(), crc32(wires[index]), busy_us)

        rate_hz = self._hardware.meter.cpu_hz
        analyser.sample(pin, rate_hz, 8 * length, (yield from self._wait_for_room(_TIMING_BYTES)))
        yield from self._send_again()
        self._add(b"T", pin, analyser.bytes_captured(), rate_hz, 0)

    def _send_again(
        self, is_marked: bool = True
    ) -> "Generator[bool, None, tuple[list[memoryview], int]]":
        """Send the last picture. Returns what was sent, and how long the driver was then busy.

        With `is_marked`, one extra byte follows the picture. It passes through all the LEDs, and so
        lights none. It differs from wire to wire and is never zero, so that a dead or swapped wire
        shows up even when the picture is dark.
        """
        strips, meter = self._hardware.strips, self._hardware.meter
        picture, wires, room = strips.wires, [], self._copies
        for index in range(len(picture)):
            length, tail = len(picture[index]), bytes([2 * index + 2] if is_marked else _TAIL_BYTES)
            wire, room = room[: length + len(tail)], room[length + _TAIL_BYTES :]
            wire[:length], wire[length:] = picture[index], tail
            wires.append(wire)
        began_us, busy_us = meter.now_us(), 0
        strips.send(wires)
        strips.wires = picture  # pyright: ignore[reportAttributeAccessIssue]
        sending_us = max([len(wire) for wire in wires]) * _BYTE_US + 400
        while True:
            is_ready = strips.ready()
            waited_us = meter.now_us() - began_us & TICKS_MASK
            busy_us = busy_us or (waited_us if is_ready else 0)
            if busy_us and waited_us > sending_us:
                return wires, busy_us
            if waited_us > _SHORT_WAIT_US:
                yield False

    def _capture_pwm(self, pin: int) -> "Iterator[bool]":
        period_us, duration_ms = (8000, 16) if self._output == _BUZZER else (21_000, 44)
        rate_hz = _PWM_ON_HZ if self._setting(self._output) else _PWM_OFF_HZ
        samples = yield from self._wait_for_room(rate_hz // 1000 * duration_ms // 32 * 4)
        self._lowest = self._highest = self._setting(self._output)
        is_as_planned = bool(self._highest) == (rate_hz == _PWM_ON_HZ)
        yield from self._wait_us(period_us)  # a new setting takes effect when a period ends
        self._analyser.sample(pin, rate_hz, 0, samples)
        yield from self._wait_us(duration_ms * 1000)
        self.frame_ends()  # a command may have changed the setting since the last frame
        if is_as_planned and bool(self._lowest) == bool(self._highest):
            self._add_samples(b"P", pin, samples, rate_hz, self._lowest << 16 | self._highest)

    def _report(self, failure: bytes) -> "Iterator[bool]":
        room = yield from self._wait_for_room(len(failure))
        room[:] = failure
        self._add(b"X", 0, len(failure), 0, 0)

    def _pwm_pins(self) -> dict[int, int]:
        """The pin of each servo, by the servo's number, and that of the buzzer."""
        servos, buzzer_pin = self._settings["servos"], self._settings["sound"]["pin"]
        pins = dict(enumerate(servos["pins"][: SERVO_COUNTS[servos["kind"]]]))
        if buzzer_pin is not None:
            pins[_BUZZER] = buzzer_pin
        return pins

    def _setting(self, output: int) -> int:
        buzzer, widths_us = self._hardware.buzzer, self._hardware.pulses.widths_us
        return buzzer.pitch_hz if buzzer and output == _BUZZER else widths_us[output]

    def _wait_for_room(self, size: int) -> "Generator[bool, None, memoryview]":
        """The place for the next record's data. While the LEDs are being captured, it also waits
        until their wires are free."""
        while self._end + _HEAD_BYTES + size + 3 > len(self._records):
            if self._is_all_read:
                self._dropped, self._end = self._dropped + self._end, 0
            else:
                yield True
        while self._is_sending and not self._hardware.strips.ready():
            yield False
        return self._records[self._end + _HEAD_BYTES :][:size]

    def _wait_us(self, duration_us: int) -> "Iterator[bool]":
        meter = self._hardware.meter
        began_us = meter.now_us()
        while meter.now_us() - began_us & TICKS_MASK < duration_us:
            if duration_us > _SHORT_WAIT_US:
                yield True

    def _add_samples(
        self, kind: bytes, pin: int, samples: memoryview, first: int, second: int
    ) -> None:
        """Add a record of these samples. Sampling started without waiting for an edge, so if the
        buffer is not full, the fault is in the PIO or DMA and not at the pin."""
        if self._analyser.bytes_captured() != len(samples):
            raise OSError("PIO or DMA did not run")
        self._add(kind, pin, len(samples), first, second)

    def _add(self, kind: bytes, pin: int, length: int, first: int, second: int) -> None:
        """Complete a record whose data is in place. Its length is rounded up to four bytes, because
        DMA needs the next record to be aligned."""
        self._analyser.stop()
        pack_into("<BBHII", self._records, self._end, kind[0], pin, length, first, second)
        self._end += _HEAD_BYTES + (length + 3) // 4 * 4
        self._is_all_read = False
