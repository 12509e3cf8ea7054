"""The emulated Pico, with probes on its pins."""

import shutil

from rp2040py.external.ws2812 import Ws2812
from rp2040py.gpio_pin import GPIOPinState

from hanoi.board.client import Board
from hanoi.board.connect import emulate
from hanoi.image import build, firmware
from hanoi_firmware.lights.packer import CHANNEL_MA, DARK_LED_MA
from support.boards import config


def chip(files=None, **sections):
    """A board that has just been switched on."""
    settings = config(**sections)
    all_files = build.board_files(settings.for_board()) | (files or {})
    link = emulate(all_files, real_time=False)
    release_buttons(link)
    if settings.servos.power_pin is not None:
        link.wire_servo_supply(settings.servos.power_pin)
    return Board(link)


def release_buttons(link):
    for pin in 10, 11, 12:
        link.chip.gpio[pin].set_input_value(True)


def planted(folder, module, old, new):
    """The firmware's files, compiled with one change."""
    source = shutil.copytree(firmware.SOURCE, folder / "planted")
    text = (source / module).read_text()
    assert text.count(old) == 1
    (source / module).write_text(text.replace(old, new))
    return firmware.compiled(source)


def wrong_at_move_2048(folder):
    line = "        moves[index] = move\n"
    fault = "        if disk == 11:\n            moves[index] = move ^ 1\n"
    return planted(folder, "core/solver.py", line, line + fault)


def console(link, duration_s):
    """What the board prints in this time."""
    text, deadline_s = b"", link.now_s() + duration_s
    while link.now_s() < deadline_s:
        text += link.read(deadline_s - link.now_s())
    return text


def wait_for(link, text, patience_s):
    seen, deadline_s = b"", link.now_s() + patience_s
    while text not in seen:
        assert link.now_s() < deadline_s, seen
        seen += link.read(0.05)
    return seen


class Leds:
    """Frames as LEDs would take them from the wires. A gap of 10 µs ends a frame here, so a torn
    frame shows up as a short one."""

    def __init__(self, link, pins=(2, 3, 4)):
        self.times_s = []
        self._wires = [[] for _ in pins]
        self._link = link
        for pin, wire in zip(pins, self._wires, strict=True):
            Ws2812(pin, on_pixels=self._recorder(wire), latch_nanos=10_000).attach(link.chip)

    def _recorder(self, wire):
        def record(pixels):
            wire.append(pixels)
            if wire is self._wires[0]:
                self.times_s.append(self._link.now_s())

        return record

    @property
    def frames(self):
        return list(zip(*self._wires, strict=False))


def milliamps(frame):
    return sum(DARK_LED_MA + sum(pixel) * CHANNEL_MA / 255 for wire in frame for pixel in wire)


class Pulses:
    """Each high pulse on a pin, as its start in seconds and its width in microseconds."""

    def __init__(self, link, pin):
        self.seen = []
        self.high_since_s = None
        self._link = link
        link.chip.gpio[pin].add_listener(self._on_edge)

    def _on_edge(self, new, old):
        now_s = self._link.now_s()
        if new == GPIOPinState.HIGH:
            self.high_since_s = now_s
        elif self.high_since_s is not None:
            if now_s > self.high_since_s:
                self.seen.append((self.high_since_s, (now_s - self.high_since_s) * 1e6))
            self.high_since_s = None
