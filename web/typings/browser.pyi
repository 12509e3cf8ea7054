"""What web/src/python/worker.ts gives to Python."""

from collections.abc import Awaitable

from pyodide.ffi import JsBuffer

def serial_write(data: bytes) -> None: ...
def serial_read(wait_s: float) -> Awaitable[JsBuffer | None]:
    """Empty after the wait, and None while no port is open."""

def serial_opens(wait_s: float) -> Awaitable[bool]:
    """Whether a port is open by the end of the wait."""

def ask_page(name: str, arguments_json: str) -> Awaitable[object]:
    """Call one of `Helpers`, in web/src/python/api.ts."""
