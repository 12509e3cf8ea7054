"""Lets CPython import the firmware, by supplying MicroPython's `micropython` module and viper's
pointer casts. Import this before any part of hanoi_firmware that uses them.

Unlike the chip, a pointer here has bounds checks, and the heap is never really locked.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any


def _unchanged(value: Any) -> Any:
    return value


def _bytes(buffer: Any) -> Any:
    """On the chip, a pointer can read a string's bytes too."""
    return buffer.encode() if isinstance(buffer, str) else buffer


def _words(buffer: bytearray) -> memoryview:
    return memoryview(buffer).cast("I")


class FirmwareLoader(SourceFileLoader):
    """Loads a firmware module with stand-ins for viper's casts, such as `ptr8`. On the chip these
    are built in. Here they are given only to the firmware's modules.
    """

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(ptr8=_bytes, ptr16=_unchanged, ptr32=_words, uint=_unchanged)
        super().exec_module(module)


class _FirmwareFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith("hanoi_firmware.") else None
        if spec and spec.origin:
            spec.loader = FirmwareLoader(name, spec.origin)
        return spec


_micropython = ModuleType("micropython")
vars(_micropython).update(
    const=_unchanged,
    native=_unchanged,
    viper=_unchanged,
    heap_lock=lambda: None,
    heap_unlock=lambda: 0,
)
sys.modules.setdefault("micropython", _micropython)
sys.meta_path.insert(0, _FirmwareFinder())
