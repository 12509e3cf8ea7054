"""New names for a user's files that are in the firmware's way, such as main.backup1.py."""

import re
from pathlib import PurePosixPath

from hanoi.install.file_system import FileSystem

_BACKUP = re.compile(r"(?P<stem>.+)\.backup(?P<number>\d{1,9})(?P<suffix>\.\w+)?")


def free_name(board_files: FileSystem, path: str) -> str:
    """An unused name for this file, with a higher number than any earlier one has."""
    place = PurePosixPath(path)
    taken = [found for name in board_files.names(path.rpartition("/")[0]) if (found := parse(name))]
    last = max((number for original, number in taken if original == place.name), default=0)
    return str(place.with_name(f"{place.stem}.backup{last + 1}{place.suffix}"))


def parse(path: str) -> tuple[str, int] | None:
    """The original path and the number in such a name, or None if this is not such a name."""
    match = _BACKUP.fullmatch(path)
    return match and (match["stem"] + (match["suffix"] or ""), int(match["number"]))


def within(path: str) -> str:
    """If a file is inside a folder that was set aside, that folder. Otherwise the file itself."""
    folders = map(str, reversed(PurePosixPath(path).parents))
    return next((folder for folder in folders if parse(folder)), path)
