"""Which of a board's files to rename, delete and copy, in an order that is safe to interrupt."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from hanoi.errors import InputError, LinkError, Run
from hanoi.image.manifest import (
    FIRST_RELEASE,
    LIBRARY_FILE,
    MAIN_FILE,
    MANIFEST_FILE,
    PACKAGE_FOLDER,
    Manifest,
)
from hanoi.install import set_aside
from hanoi.install.file_system import File, FileSystem, Space, is_within

PARTIAL_FILE = "hanoi.partial"  # a file is written under this name, and then renamed
# MicroPython would import any of these in place of the package in lib/.
SHADOWING_PACKAGES = ("hanoi_firmware", "hanoi_firmware.py", "hanoi_firmware.mpy")
LIBRARY_PLACES = ("lib/hanoi", "lib/hanoi.py", LIBRARY_FILE)

# What the board's file system, littlefs, needs beyond the files' own bytes.
_BLOCKS_A_FOLDER = 2
_LINK_BYTES_A_BLOCK = 16
_WORKING_BLOCKS = 8  # for saved progress, and for folders whose lists outgrow a block


@dataclass(frozen=True)
class Inventory:
    """The files that a board has at the firmware's paths. `ours` are those that this tool wrote,
    and `theirs` are the user's own.
    """

    ours: dict[str, File]
    theirs: dict[str, File]

    @classmethod
    def take(cls, board_files: FileSystem, files: dict[str, bytes]) -> "Inventory":
        """`files` are the firmware files of this version of the tool."""
        present = board_files.survey([MAIN_FILE, PACKAGE_FOLDER, PARTIAL_FILE, *LIBRARY_PLACES])
        installed = Manifest.decode(board_files.read(MANIFEST_FILE)) or FIRST_RELEASE
        paths = {PARTIAL_FILE} | installed.paths() | FIRST_RELEASE.paths()
        paths |= {path for path, data in files.items() if present.get(path) == File.of(data)}
        # main.py is recognised by its checksum, so that an edited one counts as the user's.
        our_mains = installed.main_sha256, FIRST_RELEASE.main_sha256
        if MAIN_FILE in present and present[MAIN_FILE].sha256 in our_mains:
            paths.add(MAIN_FILE)
        return cls(
            {path: file for path, file in present.items() if path in paths},
            {path: file for path, file in present.items() if path not in paths},
        )


@dataclass(frozen=True)
class Plan:
    manifest: Manifest
    ours: dict[str, File]
    set_aside: dict[str, str]  # each path's new name
    to_delete: list[str]
    # The files to write, in this order. Each file of `first` and `last` is replaced atomically. An
    # interruption can leave a module half written, but main.py has been deleted by then, so the
    # damaged module never runs.
    first: dict[str, bytes]
    modules: dict[str, bytes]
    last: dict[str, bytes]

    @classmethod
    def make(
        cls,
        board_files: FileSystem,
        files: dict[str, bytes],
        data_files: dict[str, bytes],
        also_in_the_way: list[str],
    ) -> "Plan":
        """`files` are the firmware's. `data_files`, such as the config, are written after them."""
        manifest = Manifest.decode(files[MANIFEST_FILE])
        assert manifest is not None
        found = Inventory.take(board_files, files)
        changed = {
            path: data for path, data in files.items() if found.ours.get(path) != File.of(data)
        }
        in_the_way = [
            *_in_the_way(found.theirs, files),
            *(name for name in board_files.names() if name in SHADOWING_PACKAGES),
            *also_in_the_way,
        ]
        first = {path: data for path, data in changed.items() if path == MANIFEST_FILE}
        return cls(
            manifest,
            found.ours,
            set_aside={path: set_aside.free_name(board_files, path) for path in in_the_way},
            to_delete=[path for path in found.ours if path == MAIN_FILE or path not in files],
            first=first,
            modules={path: data for path, data in changed.items() if path.endswith(".mpy")},
            last=data_files | {MAIN_FILE: files[MAIN_FILE]},
        )

    def check_room(self, space: Space) -> None:
        """Raise InputError if the files might not fit. This slightly overestimates their size."""

        def blocks(data: bytes) -> int:
            return math.ceil(len(data) / (space.block_bytes - _LINK_BYTES_A_BLOCK))

        new = [path for path in self.modules if path not in self.ours]
        growth = sum(blocks(self.modules[path]) for path in new)
        for path in self.modules.keys() - new:
            growth += max(blocks(self.modules[path]) - _blocks_held(self.ours[path], space), 0)
        growth -= sum(_blocks_held(self.ours[path], space) for path in self.to_delete)
        growth += sum(map(blocks, (self.first | self.last).values()))
        growth += _BLOCKS_A_FOLDER * len(_folders_of(new) - _folders_of(list(self.ours)))
        # A file's old blocks are freed only when its new ones are complete.
        needed = growth + max(map(blocks, self.modules.values()), default=0) + _WORKING_BLOCKS
        if needed > space.free_blocks:
            needed_kb, free_kb = (
                n * space.block_bytes // 1024 for n in (needed, space.free_blocks)
            )
            raise InputError(
                f"Nothing was changed, as the board is too full: this needs {needed_kb} kB, and "
                f"{free_kb} kB is free. Move {needed_kb - free_kb} kB of files off it with Thonny "
                "or mpremote, and try again."
            )

    def carry_out(self, board_files: FileSystem, say: Callable[[str], None]) -> None:
        # main.py is deleted first and written last, so a half-updated firmware never runs.
        # The manifest lists the modules that are ours. It is replaced after the old ones are
        # deleted and before the new ones are copied, so it always lists all that are there.
        for path, backup in self.set_aside.items():
            board_files.rename(path, backup)
            say(f"Kept the board's own {path} as {backup}")
        board_files.remove(self.to_delete)
        replace_files(board_files, self.first)
        total = len(self.manifest.paths() - {MANIFEST_FILE})
        say(f"Copying {len(self.modules)} of {total} firmware files")
        _copy(board_files, self.modules)
        replace_files(board_files, self.last)


def _in_the_way(theirs: dict[str, File], files: dict[str, bytes]) -> list[str]:
    """The user's files that ours would overwrite, or that would be imported in their place."""
    stems = [path.removesuffix(".mpy") for path in files if path.endswith(".mpy")]
    places = dict.fromkeys([MAIN_FILE, *files, *stems, *(f"{stem}.py" for stem in stems)])
    return [place for place in places if any(is_within(path, place) for path in theirs)]


def _blocks_held(file: File, space: Space) -> int:
    """The blocks that a file occupies. littlefs stores a small file inside its folder's entry."""
    is_inline = file.size_bytes <= space.block_bytes // 8
    return 0 if is_inline else math.ceil(file.size_bytes / space.block_bytes)


def _folders_of(paths: list[str]) -> set[PurePosixPath]:
    return {folder for path in paths for folder in PurePosixPath(path).parents[:-1]}


def replace_files(board_files: FileSystem, files: dict[str, bytes]) -> None:
    """Write each file so that an interruption leaves either the old content or the new."""
    for path, data in files.items():
        _copy(board_files, {PARTIAL_FILE: data})
        board_files.rename(PARTIAL_FILE, path)


def _copy(board_files: FileSystem, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        board_files.write(path, data)
    found = board_files.survey(list(files))
    for path, data in files.items():
        if found.get(path) != File.of(data):
            raise LinkError(f"The board's copy of {path} is damaged.", Run("flash", "{} again."))
