"""Lets CPython import the firmware, by supplying MicroPython's `micropython` module and viper's
pointer casts. Import this before any part of hanoi_firmware that uses them.

Unlike the chip, a pointer here has bounds checks, and the heap is never really locked.
"""

import builtins
import sys
from types import ModuleType
from typing import Any


def _unchanged(value: Any) -> Any:
    return value


def _words(buffer: bytearray) -> memoryview:
    return memoryview(buffer).cast("I")


_micropython = ModuleType("micropython")
vars(_micropython).update(
    const=_unchanged, viper=_unchanged, heap_lock=lambda: None, heap_unlock=lambda: 0
)
sys.modules.setdefault("micropython", _micropython)
_builtins: Any = vars(builtins)
_builtins.update(ptr8=_unchanged, ptr16=_unchanged, ptr32=_words, uint=_unchanged)
