"""A quick stand-in for a Pico with MicroPython, for testing what is done to its files.

It speaks the raw REPL, and runs the code that it is sent under CPython, on real littlefs. The
firmware's main.py starts a virtual board. tests/chip/test_flashing.py has the real thing.
"""

import builtins
import errno
import re
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

from littlefs import LittleFSError, UserContext

from hanoi.errors import LinkError
from hanoi.image import build
from hanoi.image.boards import MODELS, SECTOR_BYTES
from hanoi.protocol.framing import seal
from hanoi.protocol.link import Link
from hanoi.simulators.virtual import StateFolder, VirtualBoard

BANNER = b"raw REPL; CTRL-B to exit\r\n>"
WINDOW_BYTES = 128


class Hang(Exception):
    """What `time.sleep` raises here: a script that sleeps never ends."""


class Pin:
    OUT = 1

    def __init__(self, number, mode, value):
        self.number = number


def traceback(name, error):
    lines = "Traceback (most recent call last):", f'  File "{name}", line 1, in <module>', error
    return "".join(f"{line}\r\n" for line in lines).encode()


class UsedPico(Link):
    def __init__(self, files=None, machine="Raspberry Pi Pico with RP2040", sectors=352):
        self.machine = machine
        self.scripts_until_unplugged = None
        self.fault_at_start = None
        self.firmware = None
        self.wires = {}  # what was last sent to the LEDs from the prompt, by pin
        self._model = MODELS["pico"]._replace(files_sectors=sectors)
        self._flash = UserContext(sectors * SECTOR_BYTES)
        self.system = build.mount(self._flash, self._model)
        build.fill(self.system, files or {})
        self._time_s = 0.0
        self.reconnect()

    @property
    def files(self):
        tree = self.system.walk("/")
        paths = [f"{root}/{name}".lstrip("/") for root, _, names in tree for name in names]
        return {path: self._content(path) for path in paths}

    def reconnect(self):
        # A copy, as Python closes the files that a cut left open, whenever it collects them.
        self._flash = UserContext(buffer=bytearray(self._flash.buffer))
        self.system = build.mount(self._flash, self._model)
        self.scripts_until_unplugged = self.firmware = self._pasted = self._hung_in = None
        self._is_raw = self._is_gone = False
        self._output = self._line = b""
        self._globals = self._fresh_globals()

    def now_s(self):
        return self._time_s

    def read(self, wait_s):
        if self._is_gone:
            raise LinkError("Lost the link. Check the cable.")
        if self.firmware and not self._output:
            before_s = self.firmware.now_s()
            data = self.firmware.read(wait_s)
            self._time_s += self.firmware.now_s() - before_s + 1e-6
            return re.sub(rb"(ok [ -}]*build=source[ -}]*) ~\w{8}\r?\n", self._stamped, data)
        data, self._output = self._output, b""
        self._time_s += 0 if data else wait_s + 1e-6
        return data

    def write(self, data):
        if self.firmware and not data.startswith(b"\3"):
            self.firmware.write(data)
        elif self._pasted is not None and data != b"\4":
            assert len(data) <= WINDOW_BYTES
            self._pasted += data
            self._output += b"\1" * (len(data) == WINDOW_BYTES)
        elif data == b"\5A\1" and self._is_raw:
            self._pasted = b""
            self._output += b"R\1" + WINDOW_BYTES.to_bytes(2, "little") + b"\1"
        else:
            for key in data:
                self._press(bytes([key]))

    def _stamped(self, line):
        return seal(line[1].decode().replace("build=source", f"build={self._build}"))

    def _press(self, key):
        if key == b"\3":
            self.firmware = None
            if self._hung_in:
                self._output += traceback(self._hung_in, "KeyboardInterrupt: ")
                self._output += BANNER * self._is_raw
                self._hung_in = None
        elif self._hung_in:
            return
        elif key in b"\1\2":
            self._is_raw = key == b"\1"
            self._output += BANNER if self._is_raw else b">>> "
        elif key == b"\4" and self._pasted is not None:
            code, self._pasted = self._pasted, None
            self._spend_a_script()
            self._output += b"\4"
            error = self._run(code, "<stdin>")
            self._output += b"\4" + error + b"\4>"
        elif key == b"\4":
            self._soft_reset()
        elif not self._is_raw:
            self._output += key

    def _spend_a_script(self):
        if self.scripts_until_unplugged is not None:
            self.scripts_until_unplugged -= 1
            if self.scripts_until_unplugged < 0:
                raise LinkError("Unplugged.")

    def _soft_reset(self):
        self._output += b"MPY: soft reboot\r\n"
        self._globals = self._fresh_globals()
        error = self._run(self._content("boot.py") or b"", "boot.py")
        self._output += error
        if self._is_raw:
            self._output += BANNER * (not self._hung_in)
        elif not (error or self._hung_in):
            main = self._content("main.py") or b""
            if b"import hanoi_firmware" in main:
                self._start_firmware()
            else:
                error = self._run(main, "main.py")
                self._output += error

    def _start_firmware(self):
        stamps = [self._content(f"{folder}/hanoi_firmware/__init__.mpy") for folder in self._path]
        stamp = re.search(rb"[0-9a-f]{12}", next(filter(None, stamps), b""))
        if not stamp:
            self._output += traceback("main.py", "ValueError: incompatible .mpy file")
        elif self.fault_at_start:
            build.fill(self.system, {"hanoi_state/faults.txt": self.fault_at_start.encode()})
            self.firmware = SimpleNamespace(write=self._drop_usb)
        else:
            self._build = stamp[0].decode()
            # It starts from the saved record, but what it saves is not written back.
            files = self.files
            self.firmware = VirtualBoard(files.get("hanoi.json", b"{}"), False, StateFolder(files))
            self.firmware.meter.platform = "micropython-1.25.0"

    def _drop_usb(self, _):
        self._is_gone = True

    def _run(self, code, name):
        try:
            exec(code, self._globals)
        except Hang:
            self._hung_in = name
        except Exception as error:
            return traceback(name, f"{type(error).__name__}: {error}")
        return b""

    def _content(self, path):
        with suppress(OSError, LittleFSError), self.system.open(path, "rb") as file:
            return file.read()
        return None

    def _fresh_globals(self):
        def show(text, end="\r\n"):
            self._output += f"{text}{end}".encode()

        def sleep(_):
            raise Hang

        def bitstream(pin, encoding, times_ns, data):
            self.wires[pin.number] = bytes(data)

        def stat(path):
            try:
                return (0x4000 if self.system.stat(path).type == 2 else 0x8000,)
            except LittleFSError as error:
                raise OSError(errno.ENOENT, path) from error

        system, sectors = self.system, self._model.files_sectors
        self._path = ["", "/lib"]
        implementation = SimpleNamespace(version=(1, 25, 0, ""), _mpy=4870)
        modules = {
            "sys": SimpleNamespace(platform="rp2", implementation=implementation, path=self._path),
            "machine": SimpleNamespace(mem32=Counter(), Pin=Pin, bitstream=bitstream),
            "time": SimpleNamespace(sleep=sleep, sleep_ms=lambda _: None),
            "os": SimpleNamespace(
                **{name: getattr(system, name) for name in ("listdir", "mkdir", "rename")},
                remove=system.remove,
                rmdir=system.remove,
                stat=stat,
                chdir=lambda _: None,
                uname=lambda: SimpleNamespace(machine=self.machine),
                statvfs=lambda _: (SECTOR_BYTES, 0, sectors, sectors - system.used_block_count),
            ),
        }
        names = vars(builtins) | {
            "__import__": lambda name, *_: modules.get(name) or __import__(name),
            "execfile": lambda path: exec(self._content(path), self._globals),
            "open": system.open,
            "print": show,
        }
        return {"__builtins__": names}
