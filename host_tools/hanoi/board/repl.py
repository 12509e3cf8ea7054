"""A board's files, reached through MicroPython's raw REPL with mpremote."""

import ast
import math
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from hanoi.errors import LinkError
from hanoi.transports.link import Link
from hanoi.transports.virtual import VirtualBoard

_SILENCE_S = 20
_CHUNK_BYTES = 3072
_OLDEST_MICROPYTHON = (1, 23)
_MPY_FORMAT = (6, 3)
_ARM_ARCHITECTURES = range(4, 9)  # armv6m and all that run its code

_HASH_FILES = """
import binascii, hashlib, os
def walk(path):
    try:
        is_folder = os.stat(path)[0] & 0x4000
    except OSError:
        return
    if is_folder:
        for name in os.listdir(path):
            walk(path + '/' + name)
        return
    digest = hashlib.sha256()
    with open(path, 'rb') as file:
        while part := file.read(1024):
            digest.update(part)
    print(repr((path, binascii.hexlify(digest.digest()).decode())), end=',')
for path in %r:
    walk(path)
"""


class FileSystem(Protocol):
    """The files of a board whose program has been stopped."""

    def hashes(self, paths: list[str]) -> dict[str, str]:
        """The SHA-256 of each file at or under these paths."""
        ...

    def exists(self, path: str) -> bool: ...

    def write(self, path: str, data: bytes) -> None: ...

    def rename(self, path: str, new_path: str) -> None: ...

    def remove(self, path: str) -> None: ...

    def restart(self) -> None: ...


class Runtime(NamedTuple):
    """Which MicroPython a board has."""

    platform: str
    version: tuple[int, ...]
    mpy: int

    def problem(self) -> str | None:
        name = "MicroPython " + ".".join(map(str, self.version))
        reinstall = "Hold BOOTSEL while you plug it in, and run `hanoi flash`."
        if self.platform != "rp2":
            return f"This is not a Pico: it runs {name} for {self.platform}. Check --port."
        if self.version < _OLDEST_MICROPYTHON:
            return f"The board has {name}; the firmware needs 1.23 or later. {reinstall}"
        if self.mpy >> 10 & 15 not in _ARM_ARCHITECTURES:
            return f"The board runs {name} on its RISC-V cores, not its ARM cores. {reinstall}"
        if (self.mpy & 255, self.mpy >> 8 & 3) != _MPY_FORMAT:
            return f"The board's {name} cannot load this firmware's .mpy files. {reinstall}"
        return None


class _LinkAsSerial:
    """As much of pyserial as mpremote uses, so that it works over any Link."""

    def __init__(self, link: Link) -> None:
        self.give_up_s = math.inf
        self.write = link.write
        self._link = link
        self._buffer = bytearray()

    def inWaiting(self) -> int:
        if not self._buffer:
            self._buffer += self._link.read(0)
        return len(self._buffer)

    def read(self, count: int) -> bytes:
        while len(self._buffer) < count:
            if not (data := self._link.read(_SILENCE_S)):
                break
            self._buffer += data
        if len(self._buffer) < count or self._link.now_s() > self.give_up_s:
            raise TransportError("it does not answer")
        data = bytes(self._buffer[:count])
        del self._buffer[:count]
        return data


class Repl:
    """Stops whatever the board is running."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._folders: set[str] = set()
        serial = _LinkAsSerial(link)
        self._transport = SerialTransport("loop://")
        vars(self._transport).update(serial=serial, is_pty=True)  # is_pty: our reads block
        serial.give_up_s = link.now_s() + _SILENCE_S
        try:
            self._transport.enter_raw_repl()
        except TransportError as error:
            raise LinkError(
                "MicroPython does not answer on this port. If it is a Pico, hold BOOTSEL while "
                "you plug it in, and run `hanoi flash`."
            ) from error
        serial.give_up_s = math.inf

    def run(self, code: str) -> str:
        return self._call(self._transport.exec, code).decode(errors="replace")

    def runtime(self) -> Runtime:
        facts = "sys.platform, sys.implementation.version[:3], getattr(sys.implementation,'_mpy',0)"
        return Runtime(*ast.literal_eval(self.run(f"import sys\nprint(({facts}))")))

    def hashes(self, paths: list[str]) -> dict[str, str]:
        return dict(ast.literal_eval(f"[{self.run(_HASH_FILES % (paths,))}]"))

    def exists(self, path: str) -> bool:
        return self._call(self._transport.fs_exists, path)

    def read(self, path: str) -> bytes:
        return bytes(self._call(self._transport.fs_readfile, path))

    def write(self, path: str, data: bytes) -> None:
        names = path.split("/")
        for folder in ("/".join(names[:depth]) for depth in range(1, len(names))):
            if folder not in self._folders and not self.exists(folder):
                self._call(self._transport.fs_mkdir, folder)
            self._folders.add(folder)
        # mpremote's own copy escapes binary data to three times its length.
        self.run(f"from binascii import a2b_base64\nf = open({path!r}, 'wb')")
        for start in range(0, len(data), _CHUNK_BYTES):
            self.run(f"f.write(a2b_base64({b64encode(data[start : start + _CHUNK_BYTES])!r}))")
        self.run("f.close()")

    def rename(self, path: str, new_path: str) -> None:
        self.run(f"import os\nos.rename({path!r}, {new_path!r})")

    def remove(self, path: str) -> None:
        self._call(self._transport.fs_rmfile, path)

    def restart(self) -> None:
        """A soft reset from the ordinary prompt, which runs main.py and keeps USB connected."""
        self._transport.exit_raw_repl()
        self._link.write(b"\x04")
        seen = b""
        while b"soft reboot" not in seen:
            if not (data := self._link.read(_SILENCE_S)):
                raise LinkError("The board does not restart. Unplug it and plug it in again.")
            seen += data

    def _call(self, method: Callable[..., Any], *arguments: object) -> Any:
        try:
            return method(*arguments)
        except (TransportError, OSError) as error:
            cause = str(error).strip()
            if isinstance(error, TransportExecError):
                cause = cause.splitlines()[-1]
            raise LinkError(
                f"MicroPython on the board failed: {cause}. If its flash is full, delete some "
                "files; then plug it in again and repeat the command."
            ) from error


class VirtualFileSystem:
    def __init__(self, board: VirtualBoard) -> None:
        self._files = board.flash_files
        self.restart = board.power_cycle

    def hashes(self, paths: list[str]) -> dict[str, str]:
        return {
            name: sha256(data).hexdigest()
            for name, data in self._files.items()
            if any(f"{name}/".startswith(f"{path}/") for path in paths)
        }

    def exists(self, path: str) -> bool:
        return path in self._files

    def write(self, path: str, data: bytes) -> None:
        self._files[path] = data

    def rename(self, path: str, new_path: str) -> None:
        self._files[new_path] = self._files.pop(path)

    def remove(self, path: str) -> None:
        del self._files[path]
