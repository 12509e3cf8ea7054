"""The operations on a board's files that installing needs. Paths have no leading slash.

`Repl`, in repl.py, provides them for a real or emulated board, and `VirtualFileSystem` for a
virtual board.
"""

from hashlib import sha256
from typing import NamedTuple, Protocol

from hanoi.simulators.virtual import VirtualBoard


class File(NamedTuple):
    size_bytes: int
    sha256: str

    @classmethod
    def of(cls, data: bytes) -> "File":
        return cls(len(data), sha256(data).hexdigest())


class Space(NamedTuple):
    block_bytes: int
    free_blocks: int


class FileSystem(Protocol):
    """The files of a board whose program has been stopped."""

    def names(self, folder: str = "") -> list[str]:
        """The files and folders directly inside a folder."""
        ...

    def survey(self, paths: list[str]) -> dict[str, File]:
        """The size and checksum of each file at these paths, or in these folders at any depth."""
        ...

    def space(self) -> Space: ...

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""
        ...

    def write(self, path: str, data: bytes) -> None:
        """Write a file, and make any folders that its path needs."""
        ...

    def rename(self, path: str, new_path: str) -> None:
        """Move a file or a folder, making folders as needed. A file at `new_path` is replaced in
        one step, so a power cut leaves either the old one or the new."""
        ...

    def remove(self, paths: list[str]) -> None:
        """Delete these files in order, and any folders that they leave empty."""
        ...

    def restart(self) -> None:
        """Run the board's main.py."""
        ...


def is_within(path: str, file_or_folder: str) -> bool:
    return f"{path}/".startswith(f"{file_or_folder}/")


class VirtualFileSystem:
    def __init__(self, board: VirtualBoard) -> None:
        self._files = board.flash_files
        self.restart = board.power_cycle

    def names(self, folder: str = "") -> list[str]:
        prefix = f"{folder}/" if folder else ""
        inside = [path.removeprefix(prefix) for path in self._files if path.startswith(prefix)]
        return sorted({path.split("/")[0] for path in inside})

    def survey(self, paths: list[str]) -> dict[str, File]:
        return {
            name: File.of(data)
            for name, data in self._files.items()
            if any(is_within(name, path) for path in paths)
        }

    def space(self) -> Space:
        return Space(4096, 2**20)  # it never fills

    def read(self, path: str) -> bytes | None:
        return self._files.get(path)

    def write(self, path: str, data: bytes) -> None:
        self._files[path] = data

    def rename(self, path: str, new_path: str) -> None:
        for name in [name for name in self._files if is_within(name, path)]:
            self._files[new_path + name.removeprefix(path)] = self._files.pop(name)

    def remove(self, paths: list[str]) -> None:
        for path in paths:
            del self._files[path]
