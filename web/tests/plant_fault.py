"""Makes the solver of the board on a port go wrong at move 2,048, and restarts it."""

import sys
import tempfile
from pathlib import Path

from hanoi.board.repl import Repl
from hanoi.image.manifest import path_of
from hanoi.transports.serial_link import SerialLink
from support.chip import planted

line = "        pegs[disk] = target\n"
fault = f"{line}        if disk == 11:\n            move ^= 1\n"
with tempfile.TemporaryDirectory() as folder:
    files = planted(Path(folder), "core/solver.py", line, fault)
with SerialLink(sys.argv[1]) as link:
    board_files = Repl(link)
    board_files.write(path_of("core/solver"), files[path_of("core/solver")])
    board_files.restart()
