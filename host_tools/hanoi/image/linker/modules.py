"""A firmware module as the linker sees it: what it imports, what it defines, and its code."""

import ast
from collections.abc import Iterable
from typing import NamedTuple


class Symbol(NamedTuple):
    module: str  # such as "core.solver"; empty for the package
    name: str  # empty for the module itself


class Module:
    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self.name = path.replace("/", ".").removesuffix("__init__").rstrip(".")
        self.body: list[ast.stmt] = []
        # The module's top-level imports from other firmware modules.
        self.imports: dict[str, Symbol] = {}
        self.constants: dict[str, ast.expr] = {}
        self.exported: set[str] = set()  # `__all__`: names that code outside the firmware uses
        for node in _parse(text, path).body:
            match node:
                case ast.ImportFrom(level=level) if level:
                    for alias in node.names:
                        symbol = Symbol(self.imported_by(node), alias.name)
                        self.imports[alias.asname or alias.name] = symbol
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                    self.constants[name] = value
                case ast.Assign([ast.Name("__all__")], names):
                    self.exported = set(ast.literal_eval(names))
                case _:
                    self.body.append(node)
        self.defined = bound_in(
            node for node in self.body if not isinstance(node, ast.Import | ast.ImportFrom)
        )
        self.global_names = self.defined | self.imports.keys() | self.constants.keys()
        self.nodes = [node for statement in self.body for node in ast.walk(statement)]
        self.late_imports = {  # the modules that its functions import
            self.imported_by(node)
            for node in self.nodes
            if isinstance(node, ast.ImportFrom) and node.level
        }

    def has_code(self) -> bool:
        """False if it holds only constants and docstrings, which leave nothing on the board."""
        is_inert = [
            isinstance(node, ast.Import | ast.ImportFrom)
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            for node in self.body
        ]
        return bool(self.exported) or not all(is_inert)

    def imported_by(self, node: ast.ImportFrom) -> str:
        """The name of the module that a relative import reads from."""
        return ".".join(self.path.split("/")[: -node.level] + [node.module or ""]).strip(".")


def find(modules: dict[str, Module], module: str, name: str) -> Symbol | None:
    """Where a module's global name is defined; None if that is outside the firmware."""
    owner = modules[module]
    if name in owner.defined or name in owner.constants:
        return Symbol(module, name)
    if name not in owner.imports:
        return None
    submodule = ".".join(owner.imports[name]).strip(".")
    if submodule in modules:
        return Symbol(submodule, "")
    return find(modules, *owner.imports[name])


def _parse(text: bytes, path: str) -> ast.Module:
    """Parse a module, and leave out the parts that only the type checker reads."""
    return _ForTheBoard().visit(ast.parse(text, f"{path}.py"))


def bound_in(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these statements or arguments bind in their own scope."""
    names: set[str] = set()
    declared_global: set[str] = set()
    unseen = list(nodes)
    while unseen:
        match node := unseen.pop():
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
                continue
            case ast.Lambda() | ast.comprehension():
                continue
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.alias(name, other_name):
                names.add(other_name or name)
            case ast.Global(global_names):
                declared_global.update(global_names)
        unseen += ast.iter_child_nodes(node)
    return names - declared_global


class _ForTheBoard(ast.NodeTransformer):
    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if _is_the_flag(node.test) else node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if _is_the_flag(node.targets[0]) else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Turn an f-string into a call of `format`, as MicroPython itself would. Otherwise Python
        3.12 and later would write it out with nested quotes, which MicroPython cannot read."""
        template, values = _template(node)
        method = ast.Attribute(ast.Constant(template), "format", ast.Load())
        return ast.Call(method, [self.visit(value) for value in values], [])


def _is_the_flag(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "TYPE_CHECKING"


def _template(text: ast.JoinedStr) -> tuple[str, list[ast.expr]]:
    template, values = "", []
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            spec, inner = _template(part.format_spec) if part.format_spec else ("", [])  # pyright: ignore[reportArgumentType]
            template += "{" + conversion + (spec and ":" + spec) + "}"
            values += [part.value, *inner]
        else:
            template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
    return template, values
