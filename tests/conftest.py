import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from hanoi import shim  # noqa: F401
from hanoi.errors import HanoiError
from hanoi.image import micropython
from hanoi.image.boards import MODELS

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")


def pytest_addoption(parser):
    parser.addoption("--port", help="run tests/test_any_board.py on this real, flashed Pico")


def pytest_configure(config):
    """Finds MicroPython once, before any worker starts. Without it the run fails; none is skipped."""
    try:
        path = micropython.obtain(MODELS["pico"])
    except HanoiError:
        script = Path(__file__).parent.parent / "scripts/build-micropython"
        path = subprocess.run(
            [script], stdout=subprocess.PIPE, text=True, check=True
        ).stdout.strip()
    os.environ["HANOI_MICROPYTHON"] = str(Path(path).resolve())


def pytest_collection_modifyitems(items):
    """The slow chip tests go first, so that the workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "chip")
