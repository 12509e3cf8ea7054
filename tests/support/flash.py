"""Real littlefs on a flash chip that counts its erases and can lose power."""

from collections import Counter

from littlefs import UserContext

from hanoi.image import build
from hanoi.image.boards import MODELS, SECTOR_BYTES
from hanoi_firmware import STATE_FOLDER


class Flash(UserContext):
    def __init__(self, buffer):
        super().__init__(buffer=buffer)
        self.erases = Counter()
        self.log = None  # a list, to collect each (address, new bytes)

    def prog(self, cfg, block, off, data):
        if self.log is not None:
            self.log.append((block * SECTOR_BYTES + off, bytes(data)))
        return super().prog(cfg, block, off, data)

    def erase(self, cfg, block):
        self.erases[block] += 1
        if self.log is not None:
            self.log.append((block * SECTOR_BYTES, b"\xff" * SECTOR_BYTES))
        return super().erase(cfg, block)


class LittleFiles:
    """The same calls as the firmware's Files driver makes."""

    def __init__(self, buffer=None, model=MODELS["pico"]):
        self.flash = Flash(buffer or bytearray(b"\xff" * model.files_sectors * SECTOR_BYTES))
        self.system = build.mount(self.flash, model)
        if buffer is None:
            build.fill(self.system, build.board_files(b"{}"))

    def names(self):
        return self.system.listdir(STATE_FOLDER) if STATE_FOLDER in self.system.listdir() else []

    def read(self, name):
        with self.system.open(f"{STATE_FOLDER}/{name}", "rb") as file:
            return file.read()

    def write(self, name, data):
        if STATE_FOLDER not in self.system.listdir():
            self.system.mkdir(STATE_FOLDER)
        with self.system.open(f"{STATE_FOLDER}/{name}", "wb") as file:
            file.write(data)

    def rename(self, name, new_name):
        self.system.rename(f"{STATE_FOLDER}/{name}", f"{STATE_FOLDER}/{new_name}")
