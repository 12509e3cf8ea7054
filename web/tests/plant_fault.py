"""Makes the solver of the board on a port go wrong at move 2,048, and restarts it."""

import sys
import tempfile
from pathlib import Path

from hanoi.image.firmware import compiled
from hanoi.install.repl import Repl
from hanoi.protocol.serial_link import SerialLink
from support.chip import wrong_at_move_2048

with tempfile.TemporaryDirectory() as folder:
    files = wrong_at_move_2048(Path(folder))
with SerialLink(sys.argv[1]) as link:
    board_files = Repl(link)
    for path, data in files.items() - compiled().items():
        board_files.write(path, data)
    board_files.restart()
