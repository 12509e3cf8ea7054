"""A board at MicroPython's prompt: which MicroPython it has, how it boots, and its files."""

import ast
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any, NamedTuple

from hanoi.errors import INSTALL_MICROPYTHON, LinkError, Problem
from hanoi.install import console
from hanoi.install.console import Console, ScriptError, last_traceback
from hanoi.install.file_system import File, Space
from hanoi.protocol.link import Link
from hanoi_firmware import OLDEST_MICROPYTHON

BOOT_FILE = "boot.py"

_CHUNK_BYTES = 3072
_MPY_FORMAT = (6, 3)
_ARM_ARCHITECTURES = range(4, 9)  # MicroPython's numbers for armv6m and later ARM cores

# The next two scripts run on the board. The watchdog timer keeps running after its program has
# stopped, and would reset the board in the middle of a copy, so the first script turns it off. It
# also clears the register in which the firmware counts its crashes, so a new copy starts at zero.
_STOP_WATCHDOG = """
import machine, os, sys
if sys.platform == 'rp2':
    watchdog = 0x400D8000 if 'RP2350' in os.uname().machine else 0x40058000
    machine.mem32[watchdog] &= 0x3FFFFFFF
    machine.mem32[watchdog + 12] = 0
"""
_HELPERS = """
import binascii, hashlib, os, sys
os.chdir('/')
def kind(path):
    try:
        return 'folder' if os.stat(path)[0] & 0x4000 else 'file'
    except OSError:
        return None
def survey(path):
    if kind(path) == 'folder':
        for name in os.listdir(path):
            survey(path + '/' + name)
    elif kind(path):
        digest, size = hashlib.sha256(), 0
        with open(path, 'rb') as file:
            while part := file.read(1024):
                digest.update(part)
                size += len(part)
        print(repr((path, size, binascii.hexlify(digest.digest()).decode())), end=',')
def show(path):
    with open(path, 'rb') as file:
        while part := file.read(768):
            print(binascii.b2a_base64(part).decode(), end='')
def folders(path):
    names = path.split('/')
    return ['/'.join(names[:depth]) for depth in range(1, len(names))]
def with_folders(path):
    for folder in folders(path):
        if not kind(folder):
            os.mkdir(folder)
    return path
def remove(path):
    os.remove(path)
    for folder in reversed(folders(path)):
        if not os.listdir(folder):
            os.rmdir(folder)
"""


class Runtime(NamedTuple):
    """Which MicroPython a board has."""

    platform: str
    version: tuple[int, ...]
    mpy: int  # sys.implementation._mpy: which compiled files it can load
    machine: str = ""  # such as "Raspberry Pi Pico W with RP2040"

    def problem(self) -> Problem | None:
        name = "MicroPython " + ".".join(map(str, self.version))
        if self.platform != "rp2":
            return Problem(
                f"This is not a Pico: it runs {name} for {self.platform}. Choose another port."
            )
        if self.version < OLDEST_MICROPYTHON:
            return Problem(
                f"The board has {name}; the firmware needs 1.23 or later.", INSTALL_MICROPYTHON
            )
        if self.mpy >> 10 & 15 not in _ARM_ARCHITECTURES:
            return Problem(
                f"The board runs {name} on its RISC-V cores, not its ARM cores.",
                INSTALL_MICROPYTHON,
            )
        if (self.mpy & 255, self.mpy >> 8 & 3) != _MPY_FORMAT:
            return Problem(
                f"The board's {name} cannot load this firmware's .mpy files.", INSTALL_MICROPYTHON
            )
        return None


class Repl:
    """The FileSystem of a real or emulated board. The constructor stops the board's program.

    `boot_problem` says why the board's boot.py keeps main.py from starting, if it does.
    """

    def __init__(self, link: Link) -> None:
        self.console = Console(link)
        self.run, self.restart = self.console.run, self.console.restart
        self.console.interrupt()
        # The stopped program may have left too little memory to run this script.
        with suppress(ScriptError):
            self.run(_STOP_WATCHDOG)
        self.boot_problem = self._boot()
        self.run(_STOP_WATCHDOG + _HELPERS)  # boot.py may have started the watchdog again

    def runtime(self) -> Runtime:
        mpy = "getattr(sys.implementation, '_mpy', 0)"
        facts = f"sys.platform, sys.implementation.version[:3], {mpy}, os.uname().machine"
        return Runtime(*self._value_of(facts))

    def names(self, folder: str = "") -> list[str]:
        return self._value_of(f"os.listdir({'/' + folder!r})")

    def survey(self, paths: list[str]) -> dict[str, File]:
        rows = ast.literal_eval(f"[{self._do(f'for path in {paths!r}: survey(path)')}]")
        return {path: File(*facts) for path, *facts in rows}

    def space(self) -> Space:
        block_bytes, _, _, free_blocks, *_ = self._value_of("os.statvfs('/')")
        return Space(block_bytes, free_blocks)

    def read(self, path: str) -> bytes | None:
        if self._value_of(f"kind({path!r})") != "file":
            return None
        return b64decode(self._do(f"show({path!r})"))

    def write(self, path: str, data: bytes) -> None:
        self._do(f"f = open(with_folders({path!r}), 'wb')")
        for start in range(0, len(data), _CHUNK_BYTES):
            chunk = b64encode(data[start : start + _CHUNK_BYTES])
            self._do(f"f.write(binascii.a2b_base64({chunk!r}))")
        self._do("f.close()")

    def rename(self, path: str, new_path: str) -> None:
        self._do(f"os.rename({path!r}, with_folders({new_path!r}))")

    def remove(self, paths: list[str]) -> None:
        self._do(f"for path in {paths!r}: remove(path)")

    def _boot(self) -> str | None:
        """Reset MicroPython, and say what is wrong with boot.py, if anything."""
        printed, ended = self.console.reset()
        traceback = last_traceback(printed)
        if not traceback or BOOT_FILE not in traceback:
            return None
        if not ended:
            return (
                f"The board's {BOOT_FILE} had not ended after {console.BOOT_TIMEOUT_S} seconds, "
                f"and the firmware starts only when it has. It was here:\n{traceback}"
            )
        try:
            # boot.py may have caught that error and only printed it. If so, it now runs to its end.
            self.run(f"execfile('/{BOOT_FILE}')")
        except ScriptError:
            return f"The board's {BOOT_FILE} fails, so the firmware never starts:\n{traceback}"
        return None

    def _value_of(self, expression: str) -> Any:
        return ast.literal_eval(self._do(f"print(repr(({expression})))").strip())

    def _do(self, code: str) -> str:
        try:
            return self.run(code)
        except ScriptError as error:
            raise LinkError(
                f"{error} If its flash is full, delete some files; then plug it in again and "
                "repeat the command."
            ) from error
