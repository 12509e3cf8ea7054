"""The firmware as a package that `mpremote mip install` takes."""

import json
from pathlib import Path

from hanoi.config.schema import Config
from hanoi.errors import InputError
from hanoi.files import write_whole
from hanoi.image.build import board_files
from hanoi_firmware import VERSION


def write_package(folder: Path, config: Config) -> None:
    """package.json lists only the library: mip would replace a main.py without asking."""
    is_ours = (folder / "package.json").exists() and (folder / "hanoi_firmware").is_dir()
    if folder.exists() and any(folder.iterdir()) and not is_ours:
        raise InputError(f"{folder} holds other files, which might be replaced. Name a new folder.")
    urls = []
    for path, data in board_files(config.for_board()).items():
        name = path.removeprefix("lib/")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)
        if name != path:
            urls.append([name, name])
    manifest = json.dumps({"version": VERSION, "urls": urls}, indent=1)
    write_whole(folder / "package.json", manifest.encode())
