"""Runs the chip tests on every MicroPython UF2 in a folder, for `make test-releases UF2S=FOLDER`."""

import os
import subprocess
import sys
from pathlib import Path

from hanoi.errors import HanoiError
from hanoi.image import micropython
from hanoi.image.boards import RP2040_FAMILY, RP2350_ARM_FAMILY

# The tests for each chip, and the variable that names their MicroPython
SUITES = {
    RP2040_FAMILY: ("tests/chip", "HANOI_MICROPYTHON"),
    RP2350_ARM_FAMILY: ("tests/pico2", "HANOI_MICROPYTHON_PICO2"),
}


def outcome(path: Path) -> str:
    try:
        flash, _ = micropython.read(path)
    except HanoiError as error:
        return f"not run: {error}"
    tests, variable = SUITES[flash.family]
    command = [sys.executable, "-m", "pytest", "-q", tests]
    run = subprocess.run(command, env=os.environ | {variable: str(path.resolve())}, check=False)
    return "FAILED" if run.returncode else "passed"


def main(folder: str) -> int:
    paths = sorted(Path(folder).glob("*.[uU][fF]2")) if folder else []
    if not paths:
        sys.exit("Name a folder that holds MicroPython's UF2 files: make test-releases UF2S=FOLDER")
    outcomes = {path.name: outcome(path) for path in paths}
    for name, result in outcomes.items():
        print(f"{name:<40}{result}")
    return int(set(outcomes.values()) != {"passed"})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
