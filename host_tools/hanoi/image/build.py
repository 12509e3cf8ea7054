"""Builds one UF2 that holds both MicroPython and a file system with the firmware in it."""

from pathlib import PurePosixPath

from littlefs import LittleFS, UserContext

from hanoi.image import firmware, uf2
from hanoi.image.boards import SECTOR_BYTES, Model
from hanoi_firmware import CONFIG_FILE


def board_files(config_json: bytes) -> dict[str, bytes]:
    return firmware.bundle() | {CONFIG_FILE: config_json}


def mount(context: UserContext, model: Model) -> LittleFS:
    """A littlefs file system with the same sizes as MicroPython's. A blank one is formatted."""
    return LittleFS(
        context,
        block_size=SECTOR_BYTES,
        block_count=model.files_sectors,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        block_cycles=100,
        disk_version=0x00020000,  # the version of littlefs's format that every MicroPython reads
    )


def fill(file_system: LittleFS, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        for folder in reversed(PurePosixPath(name).parents[:-1]):
            file_system.makedirs(str(folder), exist_ok=True)
        with file_system.open(name, "wb") as file:
            file.write(content)


def combine(micropython: uf2.Flash, model: Model, files: dict[str, bytes]) -> bytes:
    """The UF2. It writes the empty sectors too, or littlefs could mistake what an older file system
    left in them for its own data."""
    context = UserContext(model.files_sectors * SECTOR_BYTES)
    fill(mount(context, model), files)
    pages = dict(micropython.pages)
    for offset in range(0, len(context.buffer), uf2.PAGE_BYTES):
        pages[model.files_address + offset] = bytes(
            context.buffer[offset : offset + uf2.PAGE_BYTES]
        )
    return uf2.encode(micropython._replace(pages=pages))
