"""The four Picos, and where MicroPython keeps its files on each."""

from typing import NamedTuple

RP2040_FAMILY = 0xE48BFF56
RP2350_ARM_FAMILY = 0xE48BFF59
SECTOR_BYTES = 4096


class Model(NamedTuple):
    title: str
    micropython_name: str
    family: int
    has_radio: bool
    files_address: int
    files_sectors: int


MODELS = {
    "pico": Model("Pico", "RPI_PICO", RP2040_FAMILY, False, 0x100A0000, 352),
    "pico_w": Model("Pico W", "RPI_PICO_W", RP2040_FAMILY, True, 0x1012C000, 212),
    "pico2": Model("Pico 2", "RPI_PICO2", RP2350_ARM_FAMILY, False, 0x10100000, 768),
    "pico2_w": Model("Pico 2 W", "RPI_PICO2_W", RP2350_ARM_FAMILY, True, 0x10180000, 640),
}
