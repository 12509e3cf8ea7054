"""Gives back the memory of code that was imported for a while.

MicroPython keeps a module until nothing refers to it. Importing makes two references: one in
`sys.modules` and one in the package. Once both are deleted, the garbage collector frees the module,
or as much of it as no living object needs. The next import reads it from flash again.

What start-up has imported is kept, except a module that sets `__start_up_only__`. Such a module
must be imported only inside functions, or the importer's globals would keep it alive.
"""

import gc
import sys

from micropython import const

_PACKAGE = "hanoi_firmware"
_HEADROOM_BYTES = const(8000)


class Unloader:
    def __init__(self) -> None:
        self._kept: list[str] = []
        self._modules = 0  # how many modules were loaded when memory was last checked

    def keep_loaded(self) -> None:
        modules = sys.modules.items()
        self._kept = [name for name, unit in modules if not hasattr(unit, "__start_up_only__")]
        self.unload()

    def unload_if_crowded(self) -> None:
        if len(sys.modules) > self._modules and gc.mem_free() < _HEADROOM_BYTES:
            gc.collect()
            if gc.mem_free() < _HEADROOM_BYTES:
                self.unload()
        self._modules = len(sys.modules)

    def unload(self) -> None:
        for name in list(sys.modules):
            package, _, unit = name.partition(".")
            if package == _PACKAGE and name not in self._kept:
                del sys.modules[name]
                if hasattr(sys.modules[package], unit):  # a failed import leaves no attribute
                    delattr(sys.modules[package], unit)
