"""The firmware as the files that a board holds."""

import subprocess
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import mpy_cross

import hanoi_firmware
from hanoi.errors import HanoiError

PACKAGE_FOLDER = "lib/hanoi_firmware"
MAIN_FILE = "main.py"
SOURCE = Path(hanoi_firmware.__file__).parent
_TYPES_ONLY = "hardware.py"


@cache
def compiled(source: Path = SOURCE) -> dict[str, bytes]:
    """Each module as .mpy, by its path on the board.

    The board's own viper compiler has bugs and takes seconds, so it never gets the source.
    """
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "module.mpy")
        for module in sorted(source.rglob("*.py")):
            name = module.relative_to(source).as_posix()
            if name == _TYPES_ONLY:
                continue
            command = [mpy_cross.mpy_cross, "-march=armv6m", "-s", name, "-o", output, module]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode:
                raise HanoiError(f"The firmware does not compile:\n{result.stderr.strip()}")
            files[f"{PACKAGE_FOLDER}/{name.removesuffix('.py')}.mpy"] = output.read_bytes()
    return files


def main_script() -> bytes:
    """firmware/main.py, which the wheel carries under a name that clashes with nothing."""
    spec = find_spec("hanoi_main")
    assert spec is not None
    return Path(str(spec.origin)).read_bytes().replace(b"\r\n", b"\n")
