import shutil
from pathlib import Path

import pytest

from hanoi.board.connect import emulate
from hanoi.image import firmware
from hanoi.install.repl import Repl
from support import tour
from support.arm import calibration


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The firmware with the tour as one more module, so that they are linked together."""
    source = shutil.copytree(firmware.SOURCE, tmp_path_factory.mktemp("tour") / "firmware")
    script = Path(tour.__file__).read_text().replace("from hanoi_firmware.", "from .")
    (source / "tour.py").write_text(script)
    return firmware.compiled(source)


@pytest.mark.parametrize("leg", tour.LEGS, ids=lambda leg: leg.__name__)
def test_no_branch_of_the_loop_allocates_on_the_chip(files, leg):
    repl = Repl(emulate(files, real_time=False))
    repl.run(
        "import gc\n"
        "gc.threshold(32_000)\n"
        "from hanoi_firmware import tour\n"
        "from hanoi_firmware.runtime import Pico\n"
        "board = Pico()\n"
        "board.open(tour.with_defaults({'servos': {'kind': 'arm'}}))"
    )
    printed = repl.run(
        f"tour.LEGS[{tour.LEGS.index(leg)}](board, {calibration()!r})\nprint('done')"
    )
    assert printed.strip() == "done"
