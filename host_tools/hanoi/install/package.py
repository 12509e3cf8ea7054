"""The firmware as a package that `mpremote mip install` takes."""

import json
from pathlib import Path

from hanoi.config.schema import Config
from hanoi.files import write_generated
from hanoi.image.build import board_files
from hanoi_firmware import VERSION


def write_package(folder: Path, config: Config) -> None:
    """Write the package's files. package.json leaves out main.py and the config, because mip would
    replace the board's own without asking."""
    on_board = board_files(config.for_board())
    files = {path.removeprefix("lib/"): data for path, data in on_board.items()}
    urls = [[name, name] for name in files if name not in on_board]
    files["package.json"] = json.dumps({"version": VERSION, "urls": urls}, indent=1).encode()
    write_generated(folder, files)
