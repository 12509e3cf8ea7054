from pathlib import Path

import pytest

from hanoi.board.repl import Repl
from hanoi.image import firmware
from hanoi.operations.connect import emulate
from support import tour
from support.arm import calibration


@pytest.mark.parametrize("leg", tour.LEGS, ids=lambda leg: leg.__name__)
def test_no_branch_of_the_loop_allocates_on_the_chip(leg):
    files = firmware.compiled() | {
        "tour.mpy": firmware.to_mpy("tour.py", Path(tour.__file__).read_bytes())
    }
    repl = Repl(emulate(files, real_time=False))
    repl.run(
        "import gc\n"
        "gc.threshold(32_000)\n"
        "import tour\n"
        "from hanoi_firmware.drivers.pico import Pico\n"
        "board = Pico()\n"
        "board.open(tour.with_defaults({'servos': {'kind': 'arm'}}))"
    )
    printed = repl.run(f"tour.{leg.__name__}(board, {calibration()!r})\nprint('done')")
    assert printed.strip() == "done"
