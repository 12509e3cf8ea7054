"""Rewrites a module's code for its unit, whose modules all share one namespace.

Each global gets its final name, and each `const` is replaced by its value.
"""

import ast
import copy
from typing import Any

from hanoi.image.linker.modules import Module, Symbol, bound_in, find


class Renamer(ast.NodeTransformer):
    """Renames globals as `names` says, and records the globals that it meets. So a first pass with
    empty `names` finds out which globals are used where.
    """

    def __init__(
        self, modules: dict[str, Module], units: dict[str, str], names: dict[Symbol, str]
    ) -> None:
        self.used: set[Symbol] = set()
        self.hidden: set[Symbol] = set()  # used where a local variable has the same name
        # Names that the firmware does not define: built-ins, outside imports and assembler words.
        self.foreign_names: set[str] = set()
        self._modules, self._units, self._names = modules, units, names
        self._module = ""
        self._locals: set[str] = set()
        self._class_names: set[str] = set()

    def rewrite(self, module: Module, node: Any) -> Any:
        self._module = module.name
        return self.visit(node)

    def path_to(self, module: str) -> str:
        """What follows the dot in `from .unit import`."""
        return self._units[module].removesuffix("__init__")

    def visit_Name(self, node: ast.Name) -> ast.expr:
        symbol = self._global(node.id)
        return self._refer_to(symbol, node.ctx) if symbol else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = self._global(node.value.id) if isinstance(node.value, ast.Name) else None
        if owner and not owner.name and (symbol := find(self._modules, owner.module, node.attr)):
            return self._refer_to(symbol, node.ctx)
        return self.generic_visit(node)

    def visit_Global(self, node: ast.Global) -> ast.AST:
        return ast.Global([self._final(Symbol(self._module, name)) for name in node.names])

    def visit_Import(self, node: ast.Import) -> ast.AST:
        self.foreign_names |= bound_in([node])
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | list[ast.stmt]:
        """An import of the firmware's own code gets here only if it is inside a function."""
        if not node.level:
            self.foreign_names |= bound_in([node])
            return node
        source = self._modules[self._module].imported_by(node)
        return [self._import_late(source, alias) for alias in node.names]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._visit_heading(node)
        self.visit(node.args)
        names = bound_in([node.args, *node.body])
        node.body = self._visit_inside(node.body, self._locals | names, set())
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self._visit_heading(node)
        node.bases = [self.visit(base) for base in node.bases]
        node.body = self._visit_inside(node.body, self._locals, bound_in(node.body))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self.visit(node.args)
        [node.body] = self._visit_inside([node.body], self._locals | bound_in([node.args]), set())
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return node  # an annotation is either ignored or one of viper's types

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        """Keep `a, b = c, d` free of brackets. `unparse` would add them, and MicroPython would then
        allocate a tuple."""
        self.generic_visit(node)
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
            node.value = ast.Name(ast.unparse(node.value)[1:-1])
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.target, node.value = self.visit(node.target), node.value and self.visit(node.value)
        return node

    def _import_late(self, source: str, alias: ast.alias) -> ast.stmt:
        symbol, local = find(self._modules, source, alias.name), alias.asname or alias.name
        if not (symbol and symbol.name):
            raise ValueError(f"{self._module} imports {alias.name}, which {source} does not define")
        if symbol.name in self._modules[symbol.module].constants:
            value = self._refer_to(symbol, ast.Load())
            return ast.Assign([ast.Name(local, ast.Store())], value, lineno=0)
        names = [ast.alias(self._final(symbol), local)]
        return ast.ImportFrom(self.path_to(symbol.module), names, level=1)

    def _visit_comprehension(self, node: Any) -> ast.AST:
        first = node.generators[0]  # Python evaluates its iterable in the enclosing scope
        items, first.iter, outer = self.visit(first.iter), None, self._locals
        self._locals = outer | bound_in([loop.target for loop in node.generators])
        self.generic_visit(node)
        first.iter, self._locals = items, outer
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension

    def _visit_heading(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        node.decorator_list = [self.visit(decorator) for decorator in node.decorator_list]
        if symbol := self._global(node.name):
            node.name = self._final(symbol)

    def _visit_inside(self, body: list[Any], names: set[str], class_names: set[str]) -> list[Any]:
        outer = self._locals, self._class_names
        self._locals, self._class_names = names, class_names
        visited = [self.visit(node) for node in body]
        body = [node for item in visited for node in (item if isinstance(item, list) else [item])]
        self._locals, self._class_names = outer
        return body

    def _global(self, name: str) -> Symbol | None:
        if name in self._locals or name in self._class_names:
            return None
        if not (symbol := find(self._modules, self._module, name)):
            self.foreign_names.add(name)
        return symbol

    def _refer_to(self, symbol: Symbol, context: ast.expr_context) -> ast.expr:
        if not symbol.name:
            raise ValueError(f"{self._module} uses the module {symbol.module} as a value")
        if value := self._modules[symbol.module].constants.get(symbol.name):
            owner = self._modules[symbol.module]
            return Renamer(self._modules, self._units, self._names).rewrite(
                owner, copy.deepcopy(value)
            )
        if symbol.name in self._locals | self._class_names:
            self.hidden.add(symbol)
        self.used.add(symbol)
        return ast.Name(self._final(symbol), context)

    def _final(self, symbol: Symbol) -> str:
        return self._names.get(symbol, symbol.name)
