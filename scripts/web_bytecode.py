"""Adds bytecode to the page's archives. Compiling would otherwise take most of its start-up.

This runs in Pyodide, through web/bytecode.ts, since bytecode belongs to one version of Python.
It imports all that the page does, so an import that a browser cannot load fails the build.
"""

import importlib
import importlib.util
import marshal
import pkgutil
import sys
import zipfile
from pathlib import Path

ARCHIVES = Path("/archives")
_UNCHECKED = (1).to_bytes(4, "little")  # PEP 552: use it without a look at the source
# Learn shows the lesson's source, and hanoi/shim.py finds the firmware by its source files.
_KEEP_SOURCE = ("hanoi.lesson.", "hanoi_firmware")


def import_everything() -> set[str]:
    for name in ("project", "wheels"):
        with zipfile.ZipFile(ARCHIVES / f"{name}.zip") as archive:
            archive.extractall()
    importlib.invalidate_caches()
    for module in pkgutil.iter_modules(["hanoi_web"]):
        importlib.import_module(f"hanoi_web.{module.name}")
    return set(sys.modules)


def bytecode(source: bytes, path: str) -> bytes:
    code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + importlib.util.source_hash(source) + code


def rewrite(name: str, imported: set[str]) -> None:
    with zipfile.ZipFile(ARCHIVES / f"{name}.zip") as archive:
        files = {path: archive.read(path) for path in archive.namelist()}
    for path in [path for path in files if path.endswith(".py")]:
        module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        # The firmware loads its parts as it needs them, so they are not all imported yet.
        if module not in imported and not module.startswith("hanoi_firmware"):
            continue
        if module.startswith(_KEEP_SOURCE):
            files[importlib.util.cache_from_source(path)] = bytecode(files[path], path)
        else:
            files[f"{path}c"] = bytecode(files.pop(path), path)
    with zipfile.ZipFile(ARCHIVES / f"{name}.zip", "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)


def main() -> None:
    imported = import_everything()
    for name in ("stdlib", "project", "wheels"):
        rewrite(name, imported)


main()
