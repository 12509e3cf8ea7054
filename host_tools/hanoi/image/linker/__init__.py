"""Joins the firmware's hundred small modules into a few large ones, for the board.

For each file that it loads, MicroPython searches the flash four times and compares each name in it
with every name that it knows, and it keeps a table of those names in RAM. Joined, the firmware
starts three times as fast. The modules of a unit share one namespace, so a name that would clash
gets a number, and each `const` is replaced by its value.
"""

import ast
from itertools import chain, count, starmap

from hanoi.image.linker.modules import Module, Symbol
from hanoi.image.linker.renamer import Renamer

# A unit holds these modules, and those they import that no earlier unit holds. It is loaded whole,
# so the first frame needs only the first three. Any other module becomes a unit of its own.
UNITS = {
    "__init__": [""],
    "runtime": ["runtime"],
    "device": ["device"],
    "serial": ["drivers.port", "protocol.channel", "parts", "commands.session", "selftest"],
    "cues": ["core.gestures", "lights.overlay", "modes.attract"],
    "messages": ["lights.messages"],
    "sound": ["sound", "drivers.buzzer"],
    "rtc": ["timekeeping.timekeeper", "drivers.clock_bus"],
    "servos": ["motion.servos"],
    "arm": ["motion.arm"],
}


def link(sources: dict[str, bytes]) -> dict[str, str]:
    """The source of each unit, from that of each module by its path, such as "core/solver"."""
    program = Program(sources)
    return {unit: program.source_of(unit) for unit in dict.fromkeys(program.units.values())}


class Program:
    def __init__(self, sources: dict[str, bytes]) -> None:
        modules = [Module(path, text) for path, text in sorted(sources.items())]
        self.modules = {module.name: module for module in modules}
        self.units: dict[str, str] = {}  # each module's, in the order that they run
        for unit, names in UNITS.items():
            for name in names:
                self._place(name, unit)
        for name in self.modules:
            self._place(name, name.replace(".", "_"))
        self.names: dict[Symbol, str] = {}
        self._choose_names(sources)

    def find(self, module: str, name: str) -> Symbol | None:
        """Where a module's global name is defined; None if that is outside the firmware."""
        owner = self.modules[module]
        if name in owner.defined or name in owner.constants:
            return Symbol(module, name)
        if name not in owner.imports:
            return None
        submodule = ".".join(owner.imports[name]).strip(".")
        if submodule in self.modules:
            return Symbol(submodule, "")
        return self.find(*owner.imports[name])

    def source_of(self, unit: str) -> str:
        renamer = Renamer(self)
        lines: list[str] = []
        for name in (name for name, its_unit in self.units.items() if its_unit == unit):
            module = self.modules[name]
            lines.append(f"\n# {module.path}.py")
            for node in module.body:
                text = ast.unparse(renamer.rewrite(module, node))
                if not (isinstance(node, ast.Import | ast.ImportFrom) and text in lines):
                    lines.append(text)
        wanted: dict[str, list[str]] = {}
        for symbol in sorted(renamer.used):
            if self.units[symbol.module] != unit:
                wanted.setdefault(self.path_to(symbol.module), []).append(self.names[symbol])
        heading = [f"from .{path} import {', '.join(names)}" for path, names in wanted.items()]
        return "\n".join(heading + lines) + "\n"

    def path_to(self, module: str) -> str:
        return self.units[module].removesuffix("__init__")

    def _place(self, name: str, unit: str, importers: tuple[str, ...] = ()) -> None:
        if name:  # as in Python, its package runs first, and may import it
            self._place(name.rpartition(".")[0], unit, importers)
        if name in self.units or name in importers:
            return
        needed = []
        for module, imported in self.modules[name].imports.values():
            needed += [module, f"{module}.{imported}".strip(".")]
        for other in needed:
            if other in self.modules:
                self._place(other, unit, (*importers, name))
        self.units[name] = unit

    def _choose_names(self, sources: dict[str, bytes]) -> None:
        """A definition keeps its name, unless that is another's or a local variable would hide it."""
        survey = Renamer(self)
        for module in starmap(Module, sources.items()):  # copies, since rewriting changes them
            for node in module.body:
                survey.rewrite(module, node)
        taken = survey.foreign_names
        for module in self.units:
            for name in sorted(self.modules[module].defined):
                symbol = Symbol(module, name)
                choices = chain([name], (f"{name}_{number}" for number in count(2)))
                free = (choice for choice in choices if choice not in taken)
                if symbol in survey.hidden:
                    free = (choice for choice in free if choice != name)
                self.names[symbol] = next(free)
                taken.add(self.names[symbol])
