"""The state folder. It has a folder to itself so that its wear moves round the flash alone."""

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
        # littlefs commits at close. After a failed write, a `with` would commit what there is.
        file = open(f"{_FOLDER}/{name}", "wb")  # noqa: SIM115
        file.write(data)
        file.close()

    def rename(self, name: str, new_name: str) -> None:
        os.rename(f"{_FOLDER}/{name}", f"{_FOLDER}/{new_name}")
