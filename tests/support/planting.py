"""Plants one fault in the firmware's source, and asks `verify` and `flash` about it on the chip.

from support.planting import Fault, outcomes

outcomes(Fault("drivers/waveform.py", "11_900_000", "4_000_000"))
# {"verify": Outcome(status=1, stage="pins", text="Wrong: ..."), "flash": ...}
"""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hanoi import shim  # noqa: F401

# isort: split
from hanoi.errors import HanoiError
from hanoi.image import firmware
from hanoi.install.stopped_board import install
from hanoi.verify import wording
from support.chip import chip, planted
from support.installing import QUIET


class Fault(NamedTuple):
    """`old` must occur once in `file`, a path below hanoi_firmware. With no file, nothing changes."""

    file: str = ""
    old: str = ""
    new: str = ""
    config: dict = {}
    commands: tuple[str, ...] = ()  # sent before `verify`, such as "pause"
    wiring: Callable | None = None  # given the link's `pads`, to make a short


class Outcome(NamedTuple):
    status: int  # as the command's exit status: 0 right, 1 wrong, 2 no verdict
    stage: str
    text: str


def outcomes(fault, checks=("verify", "flash")):
    """Each check runs on a board of its own. "live" is `verify --live --count 4`."""
    with tempfile.TemporaryDirectory() as folder:
        files = planted(Path(folder), *fault[:3]) if fault.file else firmware.compiled()
    return {check: _outcome(fault, files, check) for check in checks}


def _outcome(fault, files, check):
    board = chip(files, **fault.config)
    if fault.wiring:
        fault.wiring(board.link.pads)
    try:
        if check == "flash":
            verdict = install(board.link, firmware.bundle() | files, None, QUIET).verdict
        else:
            board.hello()
            for command in fault.commands:
                board.send(command)
            verdict = board.verify(10) if check == "verify" else board.verify_live(4)
    except HanoiError as error:
        return Outcome(2, "", str(error))
    if verdict.wrong:
        return Outcome(1, verdict.wrong.stage, wording.failure(verdict.wrong))
    return Outcome(0, "", wording.what_was_checked(verdict))
