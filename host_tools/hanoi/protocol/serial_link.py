"""A real serial port, or any pyserial URL."""

import errno
import os
import time
from contextlib import suppress

import serial

from hanoi.errors import LinkError, Run
from hanoi.protocol.link import Link

BUSY_NOTICE = b"This simulated board is busy with another program.\r\n"

_POLL_S = 0.001
_RESET_S = 3  # firmware that keeps crashing restarts three times and then stops; wait for that
_REAPPEAR_S = 15
# Windows drops whatever overflows its receive buffer, and pyserial asks for only 4 kB. A stream
# of moves has several blocks of that size on their way at once.
_WINDOWS_RECEIVE_BYTES = 128 * 1024
_PSEUDO_TERMINALS = ("/dev/pts/", "/dev/ttys")  # on Linux and on macOS


class SerialLink(Link):
    def __init__(self, port: str) -> None:
        self._name = port
        self._port = _open(port)

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except OSError as error:
            raise self._lost(error) from error

    def read(self, wait_s: float) -> bytes:
        # Polling is the only way to return as soon as data arrives that works for every platform
        # and kind of URL.
        deadline_s = self.now_s() + wait_s
        try:
            while not (data := self._read_what_is_there()) and self.now_s() < deadline_s:
                time.sleep(_POLL_S)
        except OSError as error:
            raise self._lost(error) from error
        if data.startswith(BUSY_NOTICE):
            raise LinkError(f"{self._name} is busy. Close the other program that is using it.")
        return data

    def now_s(self) -> float:
        return time.monotonic()

    def reconnect(self) -> None:
        self.close()
        time.sleep(_RESET_S)
        deadline_s = self.now_s() + _REAPPEAR_S
        while True:
            try:
                self._port = _open(self._name)
                return
            except LinkError:
                if self.now_s() > deadline_s:
                    raise
                time.sleep(0.5)

    def close(self) -> None:
        _set_exclusive(self._port, False)
        self._port.close()

    def _read_what_is_there(self) -> bytes:
        if _is_rfc2217(self._name):  # with no timeout, its read gives one byte at a time
            waiting = self._port.in_waiting  # pyright: ignore[reportAttributeAccessIssue]
            return b"".join([self._port.read(1) for _ in range(waiting or 1)])
        return self._port.read(65536)

    def _lost(self, error: OSError) -> LinkError:
        return LinkError(
            f"Lost the link to {self._name} ({error}). The board was unplugged, or has reset itself.",
            Run("doctor", "If it was not unplugged, {}."),
        )


def _open(port: str) -> serial.SerialBase:
    write_timeout_s = None if _is_rfc2217(port) else 2  # pyserial's RFC 2217 ports refuse a timeout
    try:
        # A terminal keeps its settings after it is closed. Without `inter_byte_timeout`, pyserial
        # sets VMIN to 0. An empty read then returns no bytes, which Chromium takes for unplugging.
        opened = serial.serial_for_url(
            port,
            baudrate=115200,
            timeout=0,
            write_timeout=write_timeout_s,
            inter_byte_timeout=0,
            exclusive=True,
        )
    # pyserial raises all of these for a URL that it cannot parse.
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise LinkError(_why_not(port, error)) from error
    if set_buffer_size := getattr(opened, "set_buffer_size", None):  # only Windows has it
        set_buffer_size(rx_size=_WINDOWS_RECEIVE_BYTES, tx_size=4096)
    _set_exclusive(opened, True)
    return opened


def _set_exclusive(port: serial.SerialBase, exclusive: bool) -> None:
    """Have Linux or macOS refuse to open the port for anyone else, as Windows always does.

    pyserial's own `exclusive` is only an advisory lock, which Chromium does not look at.
    """
    if (descriptor := getattr(port, "fd", None)) is None:
        return
    import fcntl
    import termios

    with suppress(OSError):  # the board may have been unplugged
        # A pseudo-terminal is not locked, since it would stay locked if this program were killed.
        # Browsers do not offer pseudo-terminals anyway.
        if not os.ttyname(descriptor).startswith(_PSEUDO_TERMINALS):
            fcntl.ioctl(descriptor, termios.TIOCEXCL if exclusive else termios.TIOCNXCL)


def _is_rfc2217(port: str) -> bool:
    return port.lower().startswith("rfc2217://")


def _why_not(port: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives no errno, only the text of the original exception.
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in str(error)):
        return f"{port} is busy. Close the web page, Thonny or terminal that has it open."
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"No permission to open {port}. On Linux, run `sudo usermod -aG dialout $USER` and "
            "log in again, or install the udev rule from the project's hardware folder."
        )
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"There is no port {port}. Plug the board in, or leave out --port to search for it."
    return f"Cannot open {port} as a serial port ({error}). Check the name."
