import shutil
from pathlib import Path

import pytest

from hanoi.board.connect import emulate
from hanoi.image import firmware
from hanoi.install.repl import Repl
from support import tour
from support.arm import calibration

START = """
from .drivers.pico import Pico
__all__ = ["start"]
def start(leg, calibration):
    board = Pico()
    board.open(with_defaults({"servos": {"kind": "arm"}}))
    LEGS[leg](board, calibration)
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The firmware with the tour as one more module, so that they are linked together."""
    source = shutil.copytree(firmware.SOURCE, tmp_path_factory.mktemp("tour") / "firmware")
    script = Path(tour.__file__).read_text().replace("from hanoi_firmware.", "from .")
    (source / "tour.py").write_text(script + START)
    return firmware.compiled(source)


@pytest.mark.parametrize("leg", tour.LEGS, ids=lambda leg: leg.__name__)
def test_no_branch_of_the_loop_allocates_on_the_chip(files, leg):
    repl = Repl(emulate(files, real_time=False))
    repl.run("import gc\ngc.threshold(32_000)\nfrom hanoi_firmware import tour")
    printed = repl.run(f"tour.start({tour.LEGS.index(leg)}, {calibration()!r})\nprint('done')")
    assert printed.strip() == "done"
