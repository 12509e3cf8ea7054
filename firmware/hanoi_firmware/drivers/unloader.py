"""Gives back the memory of code that was imported for a while.

MicroPython keeps a module until nothing refers to it. Importing makes two references: one in
`sys.modules` and one in the package. Once both are deleted, the garbage collector frees the module,
or as much of it as no living object needs. The next import reads it from flash again.

What start-up has imported is kept, except a module that sets `__start_up_only__`. Such a module
must be imported only inside functions, or the importer's globals would keep it alive.
"""

import sys

_PACKAGE = "hanoi_firmware"


class Unloader:
    def __init__(self) -> None:
        self._kept: list[str] = []

    def keep_loaded(self) -> None:
        modules = sys.modules.items()
        self._kept = [name for name, unit in modules if not hasattr(unit, "__start_up_only__")]
        self.unload()

    def unload(self) -> None:
        for name in list(sys.modules):
            package, _, unit = name.partition(".")
            if package == _PACKAGE and name not in self._kept:
                del sys.modules[name]
                if hasattr(sys.modules[package], unit):  # it is not, if its import failed
                    delattr(sys.modules[package], unit)
