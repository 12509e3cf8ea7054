"""The chip tests run what the linker writes. These hold its rules, and reach every name in it."""

import ast
import builtins
import importlib
import symtable
import sys
from itertools import starmap
from unittest.mock import patch

import pytest

from hanoi.image import firmware, linker, micropython
from hanoi.image.linker.modules import Module
from hanoi.image.linker.names import Names


@pytest.fixture
def linked(tmp_path, monkeypatch):
    """Links modules and imports the unit `main`."""

    def link(**modules):
        monkeypatch.setattr(linker.units, "UNITS", {"__init__": [""], "main": ["main"]})
        modules["main"] += "\n__all__ = ['run']"
        sources = {"__init__": b""} | {name: text.encode() for name, text in modules.items()}
        (tmp_path / "sample").mkdir()
        for unit, text in linker.link(sources).items():
            (tmp_path / f"sample/{unit}.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("sample.main")

    yield link
    for name in [name for name in sys.modules if name.partition(".")[0] == "sample"]:
        del sys.modules[name]


def test_modules_that_share_a_name_keep_their_own_meanings(linked):
    main = linked(
        one="size = 1\ndef get(): return size\ndef max(): return 'mine'",
        two="size = 2\ndef grow():\n global size\n size += 10\n return [size for size in [size]]",
        main="from . import one\nfrom .two import grow as more\n"
        "class Box:\n size = 3\n twice = size * 2\n def read(self, size=4): return size\n"
        "def run(get=5): return one.get(), more(), Box.twice, Box().read(), get, one.max(), max(6, 7)",
    )
    assert main.run() == (1, [12], 6, 4, 5, "mine", 7)


def test_constants_become_their_values(linked):
    main = linked(
        one="LOW = const(-1)\nHIGH = const(LOW + 4)",
        main="from .one import HIGH, LOW\ndef run(): return HIGH * 2, LOW ** 2, f'{{{HIGH:0{HIGH}x}}}'",
    )
    assert main.run() == (6, 1, "{003}")
    assert not hasattr(main, "HIGH")


def test_an_import_inside_a_function_stays_late(linked):
    main = linked(
        shared="size = 1",
        late="from .shared import size as base\nsize = base + 1\nTEN = const(10)",
        main="from .shared import size\ndef run():\n from .late import TEN, size\n return size * TEN",
    )
    assert "sample.late" not in sys.modules
    assert main.run() == 20


def test_a_package_may_import_modules_that_need_each_other(linked):
    main = linked(
        **{
            "modes/__init__": "from . import show",
            "modes/names": "NAMES = []",
            "modes/show": "from .names import NAMES\nNAMES.append('show')",
        },
        main="from .modes.names import NAMES\ndef run(): return NAMES",
    )
    assert main.run() == ["show"]


def test_private_members_are_shortened_without_meeting(linked):
    main = linked(
        base="class Base:\n _limit = 9\n def __init__(self): self._first, self._seen = 1, 5\n"
        " def total(self): return self._first + self._extra() + self._limit\n"
        " def _extra(self): return 0",
        main="from .base import Base\nclass Child(Base):\n"
        " def __init__(self, amount, step=0):\n  super().__init__()\n  self._second = amount + step\n"
        " def _extra(self): return (lambda times: self._second * times)(10)\n"
        "def run(): return Child(1, step=1).total(), Child(0)._seen, set(vars(Child(0)))",
    )
    total, seen, members = main.run()
    assert (total, seen, len(members), members & {"_first", "_second"}) == (30, 5, 3, set())


def test_no_shortened_member_is_also_one_of_micropythons():
    """Such a name would be shortened on MicroPython's own objects too. Rename the firmware's."""
    modules = {module.name: module for module in starmap(Module, firmware.sources().items())}
    shortened = Names(modules, linker.units.place(modules)).public_members
    program = b"".join(page for _, page in sorted(micropython.choose(None)[1].pages.items()))
    assert len(shortened) > 100
    assert {name for name in shortened if f"\0{name}\0".encode() in program} == set()


def test_a_module_that_two_late_units_share_is_loaded_alone():
    sources = {
        "__init__": "def a():\n from .one import x\ndef b():\n from .two import x",
        "one": "from .shared import y\nfrom .only import z\nx = y + z",
        "two": "from .shared import y\nx = y",
        "shared": "y = 1",
        "only": "z = 1",
    }
    with patch.object(linker.units, "UNITS", {"__init__": [""]}):
        units = linker.link({path: text.encode() for path, text in sources.items()})
    assert set(units) == {"__init__", "one", "two", "shared"}


def test_every_name_in_the_linked_firmware_is_defined():
    def globals_of(scope):
        if scope.get_name() not in assembly:
            yield from (name.get_name() for name in scope.get_symbols() if name.is_global())
            for inner in scope.get_children():
                if inner.get_type() in ("function", "class"):
                    yield from globals_of(inner)

    for unit, text in linker.link(firmware.sources()).items():
        tree = ast.parse(text)
        assembly = {
            node.name
            for node in tree.body
            if "asm_" in "".join(map(ast.unparse, getattr(node, "decorator_list", [])))
        }
        for node in ast.walk(tree):  # MicroPython evaluates no annotation
            for field in {"annotation", "returns"} & set(node._fields):
                setattr(node, field, getattr(node, field) and ast.Constant(0))
        module = symtable.symtable(ast.unparse(tree), unit, "exec")
        names = module.get_symbols()
        defined = {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
        known = defined | set(vars(builtins)) | {"ptr8", "ptr16", "ptr32", "uint"}
        assert set(globals_of(module)) <= known, unit
