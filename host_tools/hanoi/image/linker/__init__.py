"""Joins the firmware's hundred small modules into a few large ones, called units, for the board.

For each file that it loads, MicroPython searches the flash four times, and compares each name in
the file with every name that it already knows. Joined, the firmware starts three times as fast.

modules.py reads each module. units.py decides which unit it goes in. names.py gives its definitions
the short names that they have on the board, and renamer.py rewrites its code to use them.
"""

import ast
import pickle
import re
from collections import Counter
from keyword import iskeyword

from hanoi.image.linker.modules import Module, Symbol
from hanoi.image.linker.names import Names
from hanoi.image.linker.renamer import Renamer
from hanoi.image.linker.units import place

# Where the firmware contains this string, the linker substitutes a table that maps each function's
# shortened name to its original name.
_FUNCTION_NAMES = repr("the linker puts the functions' names here")
_ONE_BYTE_NAMES = 125


def link(sources: dict[str, bytes]) -> dict[str, str]:
    """Link the firmware. `sources` has each module's text by its path, such as "core/solver".
    Returns each unit's text by its name.
    """
    modules = _parse(sources)
    units = place(modules)
    # The first pass, which only collects names, works on a copy, because rewriting changes a
    # module. Pickling is the quickest way to make a deep copy.
    survey = pickle.loads(pickle.dumps(modules))
    names = Names(modules, units)
    for module in survey.values():
        renamer = Renamer(survey, units, {})
        for node in module.body:
            renamer.rewrite(module, node)
        names.note_uses(units[module.name], renamer)
    final_names = names.choose()

    wanted = [unit for name, unit in units.items() if not name or modules[name].has_code()]
    texts = {unit: _source_of(unit, modules, units, final_names) for unit in dict.fromkeys(wanted)}
    table = repr(names.function_table())
    return {unit: text.replace(_FUNCTION_NAMES, table) for unit, text in texts.items()}


def _parse(sources: dict[str, bytes]) -> dict[str, Module]:
    modules = [Module(path, text) for path, text in sorted(sources.items())]
    return {module.name: module for module in modules}


def _source_of(
    unit: str, modules: dict[str, Module], units: dict[str, str], names: dict[Symbol, str]
) -> str:
    renamer = Renamer(modules, units, names)
    lines: list[str] = []
    for module in (modules[name] for name, its_unit in units.items() if its_unit == unit):
        lines.append(f"\n# {module.path}.py")
        for node in module.body:
            text = ast.unparse(renamer.rewrite(module, node))
            if not (isinstance(node, ast.Import | ast.ImportFrom) and text in lines):
                lines.append(text)
    wanted: dict[str, list[str]] = {}
    for symbol in sorted(renamer.used):
        if units[symbol.module] != unit:
            wanted.setdefault(renamer.path_to(symbol.module), []).append(names[symbol])
    heading = [f"from .{path} import {', '.join(names)}" for path, names in wanted.items()]
    text = "\n".join(heading + lines) + "\n"
    return _commonest_names_first(text) + text


def _commonest_names_first(text: str) -> str:
    """A line that never runs, and mentions the names that the unit uses most.

    Bytecode numbers a unit's names in the order in which they first appear. The first 128 take one
    byte at each use, and the rest take two.
    """
    uses = Counter(re.findall(r"(?<=\.)[A-Za-z_]\w*|\b[A-Za-z]{1,2}\b(?=[(.\[])", text))
    if len(uses) <= _ONE_BYTE_NAMES:
        return ""
    names = [name for name, _ in uses.most_common(_ONE_BYTE_NAMES) if not iskeyword(name)]
    return f"if not __name__: __name__.{'.'.join(names)}\n"
