"""Decides which unit each module goes in. A unit is one file on the board, and is loaded whole."""

from collections import Counter

from hanoi.image.linker.modules import Module

# The units that are loaded at start-up, if the config needs them. Each unit holds the modules
# listed for it, and any modules that they import which are not in an earlier unit. Only the first
# three units are needed to draw the first frame.
UNITS = {
    "__init__": [""],
    "runtime": ["runtime"],
    "device": ["device", "core.puzzle"],  # a clock's first frame needs core.puzzle
    "serial": ["drivers.port", "protocol.channel", "parts", "commands.session", "selftest"],
    "cues": ["core.gestures", "lights.overlay", "modes.attract"],
    "messages": ["lights.messages"],
    "sound": ["sound", "drivers.buzzer"],
    "rtc": ["timekeeping.timekeeper", "drivers.clock_bus"],
    "servos": ["motion.servos"],
    "arm": ["motion.arm"],
}


def place(modules: dict[str, Module]) -> dict[str, str]:
    """The unit of each module, in the order in which the modules run.

    A module that UNITS leaves out is loaded on demand. If just one other module imports it, it goes
    in the importer's unit. Otherwise it is a unit of its own, so that loading it loads nothing
    else.
    """
    units: dict[str, str] = {}
    own_units: set[str] = set()

    def add(name: str, unit: str, importers: tuple[str, ...] = ()) -> None:
        if name in own_units:
            unit = name.replace(".", "_")
        # As in Python, a module's package runs before the module, and may itself import it.
        if name:
            add(name.rpartition(".")[0], unit, importers)
        if name not in units and name not in importers:
            for other in _imported_by(modules[name], modules):
                add(other, unit, (*importers, name))
            units[name] = unit

    for unit, names in UNITS.items():
        for name in names:
            add(name, unit)
    rest = [module for name, module in modules.items() if name not in units]
    importers = Counter(name for module in rest for name in _imported_by(module, modules))
    late = {name for module in modules.values() for name in module.late_imports}
    for module in rest:
        is_plain_package = module.path.endswith("__init__") and not importers[module.name]
        if module.name in late or (importers[module.name] != 1 and not is_plain_package):
            own_units.add(module.name)
    for name in [*sorted(own_units), *modules]:
        add(name, name.replace(".", "_"))
    for name, unit in units.items():
        if unit in UNITS and "__start_up_only__" in modules[name].defined:
            raise ValueError(f"{name} is for start-up only, so import it inside a function")
    return units


def _imported_by(module: Module, modules: dict[str, Module]) -> list[str]:
    """`from a import b` needs the module a, unless b is a `const`, and a.b if that is a module."""
    named = [
        name
        for source, imported in module.imports.values()
        if imported not in modules[source].constants
        for name in (source, f"{source}.{imported}".strip("."))
    ]
    return [name for name in dict.fromkeys(named) if name in modules]
