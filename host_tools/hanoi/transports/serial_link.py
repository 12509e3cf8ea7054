"""A real serial port, or any pyserial URL."""

import errno
import time

import serial

from hanoi.errors import LinkError
from hanoi.transports.link import Link

_POLL_S = 0.001


class SerialLink(Link):
    def __init__(self, port: str) -> None:
        self._name = port
        try:
            self._port = serial.serial_for_url(
                port, baudrate=115200, timeout=0, write_timeout=2, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise LinkError(_why_not(port, error)) from error

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except OSError as error:
            raise self._lost(error) from error

    def read(self, wait_s: float) -> bytes:
        # Polling is the one way to return early that works for every platform and URL.
        deadline_s = self.now_s() + wait_s
        try:
            while not (data := self._port.read(65536)) and self.now_s() < deadline_s:
                time.sleep(_POLL_S)
        except OSError as error:
            raise self._lost(error) from error
        return data

    def now_s(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        self._port.close()

    def _lost(self, error: OSError) -> LinkError:
        return LinkError(f"Lost the link to {self._name} ({error}). Check the cable and try again.")


def _why_not(port: str, error: Exception) -> str:
    code = getattr(error, "errno", None)
    # On Windows pyserial gives no errno, only the text of the original exception.
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError" in str(error)):
        return f"{port} is busy. Close Thonny, mpremote or any terminal that has it open."
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"No permission to open {port}. On Linux, run `sudo usermod -aG dialout $USER` and "
            "log in again, or install the udev rule from the project's hardware folder."
        )
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"There is no port {port}. Plug the board in, or leave out --port to search for it."
    return f"Cannot open {port} as a serial port ({error}). Check the name."
