"""The files in which the board saves its progress and its faults.

They have a folder to themselves. The file system spreads wear by moving a much-written folder
about the flash, and this way nothing else has to move with them.
"""

import os

from .. import STATE_FOLDER

_FOLDER = "/" + STATE_FOLDER  # a program that imports hanoi may have changed the current folder


class Files:
    def names(self) -> list[str]:
        return os.listdir(_FOLDER) if STATE_FOLDER in os.listdir("/") else []

    def read(self, name: str) -> bytes:
        with open(f"{_FOLDER}/{name}", "rb") as file:
            return file.read()

    def write(self, name: str, data: bytes) -> None:
        if STATE_FOLDER not in os.listdir("/"):
            os.mkdir(_FOLDER)
        # The file system replaces the old content only when the file is closed. A `with` would
        # close it after a failed write too, and so replace a good file with a partial one.
        file = open(f"{_FOLDER}/{name}", "wb")  # noqa: SIM115
        file.write(data)
        file.close()

    def rename(self, name: str, new_name: str) -> None:
        os.rename(f"{_FOLDER}/{name}", f"{_FOLDER}/{new_name}")
