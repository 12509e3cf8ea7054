"""Writes the firmware's source as it is linked for a board, which is what a fault's lines count."""

import sys
from pathlib import Path

from hanoi.image import firmware, linker

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for unit, text in linker.link(firmware.sources()).items():
    (folder / f"{unit}.py").write_text(text)
