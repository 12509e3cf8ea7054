"""Chooses the names that the firmware's definitions have on the board.

MicroPython keeps every distinct name that it has ever loaded in a table in RAM, and never frees
any. With the source's names that table takes 29 kB. So most definitions get names of one or two
letters, and the same short names are reused in scopes where they cannot clash.

These keep their names: classes; names like `__this__`; what a module lists in `__all__`, and the
members that such a module mentions; and public members of one word, such as `read`, because
MicroPython's own objects may have a member of the same name.
"""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, count, product
from keyword import iskeyword
from string import ascii_letters

from hanoi.image.linker.modules import Module, Symbol, find
from hanoi.image.linker.renamer import Renamer

_ASSEMBLER_ARGUMENTS = {"r0", "r1", "r2", "r3"}


class Names:
    """Chooses the short names. The constructor renames the members of classes, in place. For
    globals, call `note_uses` for each module and then `choose`, which also renames arguments.
    """

    def __init__(self, modules: dict[str, Module], units: dict[str, str]) -> None:
        self._modules, self._units = modules, units
        nodes = [node for module in modules.values() for node in module.nodes]
        in_source = {value for node in nodes for value in vars(node).values() if type(value) is str}
        self._short_names = [name for name in _all_short_names() if name not in in_source]
        self._argument_names = [self._short_names.pop() for _ in range(40)]
        self._taken: dict[Hashable, set[str]] = defaultdict(set)  # by scope
        self._users: dict[Symbol, set[str]] = defaultdict(set)  # the units that use each global
        self._hidden: set[Symbol] = set()
        self._foreign: set[str] = set()
        self._functions: list[str] = []
        self.public_members: set[str] = set()  # those that have been shortened
        self._shorten_private_members(nodes)
        self._shorten_public_members()
        self._keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}

    def note_uses(self, unit: str, survey: Renamer) -> None:
        for symbol in survey.used:
            self._users[symbol].add(unit)
        self._hidden |= survey.hidden
        self._foreign |= survey.foreign_names

    def choose(self) -> dict[Symbol, str]:
        """The final name of each global."""
        chosen: dict[Symbol, str] = {}
        kept = set(self._foreign)
        for module in (self._modules[name] for name in self._units):
            unit = self._units[module.name]
            kinds = {getattr(node, "name", None): type(node) for node in module.body}
            for name in sorted(module.defined):
                symbol = Symbol(module.name, name)
                if (
                    kinds.get(name) is ast.ClassDef
                    or name in module.exported
                    or name.endswith("__")
                ):
                    chosen[symbol] = self._nearest_free_name(symbol, kept)
                    kept.add(chosen[symbol])
                else:
                    scopes = [("globals", user) for user in {unit} | self._users[symbol]]
                    is_function = kinds.get(name) is ast.FunctionDef
                    chosen[symbol] = self._shorten(name, scopes, {unit} if is_function else set())
            # An exported function keeps its arguments' names, since users may pass them by keyword.
            if not module.exported:
                self._shorten_arguments(module)
        return chosen

    def function_table(self) -> tuple[str, ...]:
        """The table that gives a traceback its functions' original names.

        An entry such as "device.ab=_draw" says that `ab` in the unit `device` was `_draw`. Each
        entry has a space before and after it. The table is split into many short strings, because a
        fragmented heap may have no gap for one long string.
        """
        starts = range(0, len(self._functions), 20)
        return tuple(f" {' '.join(self._functions[start : start + 20])} " for start in starts)

    def _nearest_free_name(self, symbol: Symbol, taken: set[str]) -> str:
        """The symbol's own name, or that name with a number added if the name is already taken or a
        local variable would hide it.
        """
        numbered = (f"{symbol.name}_{number}" for number in count(2))
        choices = chain([] if symbol in self._hidden else [symbol.name], numbered)
        return next(choice for choice in choices if choice not in taken)

    def _shorten(self, name: str, scopes: Sequence[Hashable], function_units: set[str]) -> str:
        """The first short name that is free in all these scopes. Each function in a unit gets a
        different name, because a traceback identifies a function only by its unit and its name.
        """
        taken = [self._taken[scope] for scope in [*scopes, *function_units]]
        short = next(n for n in self._short_names if not any(n in names for names in taken))
        for names in taken:
            names.add(short)
        self._functions += [f"{unit}.{short}={name}" for unit in sorted(function_units)]
        return short

    def _shorten_private_members(self, nodes: list[ast.AST]) -> None:
        """A class shares its members with its base classes, so each family is renamed together.
        A name is left alone if it is ever reached in another way than `self._name`."""
        left_alone = {
            name
            for node in nodes
            if type(node) in (ast.ClassDef, ast.Attribute, ast.Constant) and not _is_member(node)
            for name in _reached_by_name(node)
        }
        uses: dict[tuple[Symbol, str], list[tuple[ast.AST, str]]] = defaultdict(list)
        for module in self._modules.values():
            for kind in (node for node in module.body if isinstance(node, ast.ClassDef)):
                family, unit = self._family_of(module, kind), self._units[module.name]
                for node in kind.body:
                    if isinstance(node, ast.FunctionDef):
                        uses[family, node.name].append((node, unit))
                for node in ast.walk(kind):
                    if isinstance(node, ast.Attribute) and _is_member(node):
                        uses[family, node.attr].append((node, unit))
        for (family, name), places in uses.items():
            if name.startswith("_") and not name.startswith("__") and name not in left_alone:
                units = {unit for node, unit in places if isinstance(node, ast.FunctionDef)}
                short = self._shorten(name, [family], units)
                self._taken["members"].add(short)
                for node, _ in places:
                    setattr(node, "attr" if isinstance(node, ast.Attribute) else "name", short)

    def _shorten_public_members(self) -> None:
        """The type of an object is not known here, so a name is changed everywhere or nowhere."""
        uses: dict[str, list[tuple[ast.AST, str]]] = defaultdict(list)
        defined: dict[str, set[str]] = {}  # with the units in which it is a method
        left_alone: set[str] = set()
        for module in self._modules.values():
            left_alone |= module.global_names  # as in `watchdog.note_crash()`
            for node in module.nodes:
                if isinstance(node, ast.Constant) or module.exported:
                    left_alone.update(_names_in(node))
                elif isinstance(node, ast.Attribute):
                    uses[node.attr].append((node, "attr"))
                    if _is_member(node) and isinstance(node.ctx, ast.Store):
                        defined.setdefault(node.attr, set())
                for member in node.body if isinstance(node, ast.ClassDef) else []:
                    if isinstance(member, ast.FunctionDef):
                        uses[member.name].append((member, "name"))
                        defined.setdefault(member.name, set()).add(self._units[module.name])
                    else:
                        for name in (n for n in ast.walk(member) if isinstance(n, ast.Name)):
                            uses[name.id].append((name, "id"))
                            if isinstance(name.ctx, ast.Store):
                                defined.setdefault(name.id, set())
        for name, units in defined.items():
            if "_" in name and not name.startswith("_") and name not in left_alone:
                self.public_members.add(name)
                short = self._shorten(name, ["members"], units)
                for node, field in uses[name]:
                    setattr(node, field, short)

    def _family_of(self, module: Module, kind: ast.ClassDef) -> Symbol:
        """The topmost firmware class that this class inherits from, or else the class itself. A
        firmware class may have only one base.
        """
        if len(kind.bases) > 1:
            raise ValueError(f"{module.path}.py: {kind.name} has more than one base class")
        base = find(self._modules, module.name, ast.unparse(kind.bases[0])) if kind.bases else None
        if not base:
            return Symbol(module.name, kind.name)
        owner = self._modules[base.module]
        classes = {node.name: node for node in owner.body if isinstance(node, ast.ClassDef)}
        return self._family_of(owner, classes[base.name])

    def _shorten_arguments(self, module: Module) -> None:
        """Within one function and those nested in it, the same name gets the same short name."""
        members = [n for kind in module.body if isinstance(kind, ast.ClassDef) for n in kind.body]
        left_alone = self._keywords | self._foreign | _ASSEMBLER_ARGUMENTS | module.global_names
        for function in (n for n in module.body + members if isinstance(n, ast.FunctionDef)):
            nodes = list(ast.walk(function))
            bound_otherwise = {name for node in nodes[1:] for name in _bound_by_statement(node)}
            arguments = dict.fromkeys(node.arg for node in nodes if isinstance(node, ast.arg))
            long = [name for name in arguments if name not in left_alone | bound_otherwise]
            short = dict(zip(long, self._argument_names, strict=False))
            for node in nodes:
                if isinstance(node, ast.arg):
                    node.arg = short.get(node.arg, node.arg)
                elif isinstance(node, ast.Name):
                    node.id = short.get(node.id, node.id)


def _all_short_names() -> Iterator[str]:
    pairs = map("".join, product(ascii_letters, repeat=2))
    return (name for name in chain(ascii_letters, pairs) if not iskeyword(name))


def _walk(body: list[ast.stmt]) -> Iterator[ast.AST]:
    return chain.from_iterable(map(ast.walk, body))


def _is_member(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"


def _names_in(node: ast.AST) -> list[str]:
    """Every name and string that this node itself holds."""
    return [value for _, value in vars(node).items() if isinstance(value, str)]


def _reached_by_name(node: ast.AST) -> list[str]:
    """The members that this node may mean: `other._name`, "_name" or a class's variable."""
    if isinstance(node, ast.ClassDef):
        variables = [line for line in node.body if not isinstance(line, ast.FunctionDef)]
        return [name for inner in _walk(variables) for name in _names_in(inner)]
    return _names_in(node)


def _bound_by_statement(node: ast.AST) -> list[str]:
    """The names that this node binds without a Name node, which renaming would miss."""
    if isinstance(node, ast.Nonlocal):
        return node.names
    binds = ast.alias, ast.ExceptHandler, ast.FunctionDef, ast.ClassDef
    return _names_in(node) if isinstance(node, binds) else []
