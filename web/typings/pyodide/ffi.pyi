"""The little of Pyodide's interface that the page uses."""

from collections.abc import Awaitable
from typing import TypeVar

_Value = TypeVar("_Value")

class JsBuffer:
    def to_bytes(self) -> bytes: ...

def run_sync(promise: Awaitable[_Value]) -> _Value: ...
