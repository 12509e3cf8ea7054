"""Blocking calls from Python to the page: questions, and the serial port.

While such a call waits, the browser suspends Python, so the web worker that runs Python can still
receive messages.
"""

import json
import time

import browser
from pyodide.ffi import run_sync

from hanoi.errors import LinkError
from hanoi.protocol.link import Link

_RESET_S = 3  # faulty firmware restarts three times before it stays up in its safe state
_REAPPEAR_S = 15


def ask(name: str, *arguments: object) -> object:
    return run_sync(browser.ask_page(name, json.dumps(arguments)))


class WebSerialLink(Link):
    """A link to the board on the serial port that the page has open."""

    def write(self, data: bytes) -> None:
        browser.serial_write(data)

    def read(self, wait_s: float) -> bytes:
        if (data := run_sync(browser.serial_read(wait_s))) is None:
            raise _unplugged()
        return data.to_bytes()

    def now_s(self) -> float:
        return time.monotonic()

    def reconnect(self) -> None:
        """Wait for the page, which opens the port again whenever the board reappears."""
        time.sleep(_RESET_S)
        if not run_sync(browser.serial_opens(_REAPPEAR_S)):
            raise _unplugged()


def _unplugged() -> LinkError:
    return LinkError("The board was unplugged, or has reset itself. Plug it in, and try again.")
