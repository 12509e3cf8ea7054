"""Links and compiles the firmware into the files that go on a board."""

import subprocess
import tempfile
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import mpy_cross

import hanoi_firmware
from hanoi.errors import HanoiError
from hanoi.image import linker
from hanoi.image.manifest import LIBRARY_FILE, MAIN_FILE, MANIFEST_FILE, Manifest, path_of

SOURCE = Path(hanoi_firmware.__file__).parent
_TYPES_ONLY = "hardware.py"
_LIBRARY = b"""
from hanoi_firmware.library import Board, HanoiError, InputError, RefusedError, connect, solve
"""
_UNSTAMPED = b'BUILD = "source"'


def bundle() -> dict[str, bytes]:
    """Every file that an installation copies to the board, except the config."""
    return {**compiled(), MAIN_FILE: main_script()}


@cache
def compiled(source: Path = SOURCE) -> dict[str, bytes]:
    """The compiled firmware, by path on the board: an .mpy file for each group of modules that the
    linker has joined, the file that `import hanoi` finds, and a manifest that lists them.

    The board is never given the source, because its own compiler for viper (MicroPython's
    machine-code functions) has bugs and is slow.
    """
    modules = sources(source)
    build = sha256(repr(modules).encode()).hexdigest()[:12]
    modules["__init__"] = modules["__init__"].replace(_UNSTAMPED, f'BUILD = "{build}"'.encode())
    units = linker.link(modules)
    files = {path_of(name): to_mpy(f"{name}.py", text.encode()) for name, text in units.items()}
    files[LIBRARY_FILE] = to_mpy("hanoi.py", _LIBRARY)
    return files | {MANIFEST_FILE: Manifest.of(build, main_script(), list(units)).encode()}


def sources(source: Path = SOURCE) -> dict[str, bytes]:
    """Each module that runs on a board, by a path such as "core/solver"."""
    modules = {
        path.relative_to(source).as_posix().removesuffix(".py"): _read(path)
        for path in source.rglob("*.py")
        if path != source / _TYPES_ONLY
    }
    return dict(sorted(modules.items()))


def main_script() -> bytes:
    """The text of firmware/main.py. In the installed package it is the module `hanoi_main`."""
    spec = find_spec("hanoi_main")
    assert spec is not None
    return _read(Path(str(spec.origin)))


def _read(path: Path) -> bytes:
    return path.read_bytes().replace(b"\r\n", b"\n")


def to_mpy(name: str, text: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(text)
        # -O3 leaves out the line numbers: they would take 4 kB of RAM, and not match the source.
        command = [mpy_cross.mpy_cross, "-march=armv6m", "-O3", "-s", name, "-o", output, source]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise HanoiError(f"The firmware's {name} does not compile:\n{result.stderr.strip()}")
        return output.read_bytes()
