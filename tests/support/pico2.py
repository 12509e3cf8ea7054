"""An emulated Pico 2, which runs in Node: see tests/pico2."""

import json
import subprocess
from pathlib import Path

from hanoi.image import uf2
from hanoi.image.binary_info import FLASH_START
from hanoi.simulators.link import SimulatedLink, button_pins

SERVER = Path(__file__).parent.parent / "pico2/serve.js"


class Pico2(SimulatedLink):
    """`wires` has the bytes of every frame on each LED pin, and `widths_ns` every pulse's width."""

    def __init__(self, image, led_pins, high_pins, shorts=()):
        flash = bytearray(b"\xff" * 4 * 2**20)
        for address, page in uf2.decode(image.read_bytes()).pages.items():
            flash[address - FLASH_START : address - FLASH_START + len(page)] = page
        image.with_suffix(".bin").write_bytes(flash)
        command = [
            "node",
            SERVER,
            image.with_suffix(".bin"),
            json.dumps(shorts),
            *map(str, led_pins),
        ]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.wires = {pin: [] for pin in led_pins}
        self.widths_ns = set()
        self._levels = dict.fromkeys(high_pins, True)  # rp2350js has no pull-ups
        self._unsent = b""
        self._now_s = 0

    def write(self, data):
        self._unsent += data

    def read(self, wait_s):
        return self._run(wait_s)

    def now_s(self):
        return self._now_s

    def hold_buttons(self, wired, pressed):
        self._levels = {pin: button not in pressed for button, pin in button_pins(wired).items()}

    def power_cycle(self):
        self._run(0, power_cycle=True)

    def close(self):
        self._node.communicate(timeout=10)

    def _run(self, wait_s, **more):
        request = {"levels": self._levels, "send": self._unsent.hex(), "wait_ns": wait_s * 1e9}
        self._unsent = b""
        self._node.stdin.write(json.dumps(request | more).encode() + b"\n")
        self._node.stdin.flush()
        answer = json.loads(self._node.stdout.readline())
        self._now_s = answer["now_ns"] / 1e9
        for frame in answer["frames"]:
            self.wires[frame["pin"]].append(bytes.fromhex(frame["bytes"]))
            self.widths_ns.update(frame["widths_ns"])
        return bytes.fromhex(answer["received"])
