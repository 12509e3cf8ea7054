"""The four Pico models: each one's chip, and where in flash MicroPython keeps its files."""

from typing import NamedTuple

RP2040_FAMILY = 0xE48BFF56
RP2350_ARM_FAMILY = 0xE48BFF59
CHIPS = {RP2040_FAMILY: "RP2040", RP2350_ARM_FAMILY: "RP2350"}
SECTOR_BYTES = 4096
# A Pico uses these itself: for its power supply and its own LED, or on a W for the radio.
INNER_PINS = (23, 24, 25, 29)


class Model(NamedTuple):
    title: str
    # The board's name in MicroPython's download files. It is empty for other makers' boards.
    micropython_name: str
    family: int
    has_radio: bool
    files_address: int
    files_sectors: int

    @property
    def is_pico(self) -> bool:
        return bool(self.micropython_name)


MODELS = {
    "pico": Model("Pico", "RPI_PICO", RP2040_FAMILY, False, 0x100A0000, 352),
    "pico_w": Model("Pico W", "RPI_PICO_W", RP2040_FAMILY, True, 0x1012C000, 212),
    "pico2": Model("Pico 2", "RPI_PICO2", RP2350_ARM_FAMILY, False, 0x10100000, 768),
    "pico2_w": Model("Pico 2 W", "RPI_PICO2_W", RP2350_ARM_FAMILY, True, 0x10180000, 640),
}


def model_running(machine: str) -> Model | None:
    """The Pico that MicroPython names, as in "Raspberry Pi Pico W with RP2040", if it is one."""
    name = machine.partition(" with ")[0].replace(" ", "")
    picos = {"RaspberryPi" + model.title.replace(" ", ""): model for model in MODELS.values()}
    return picos.get(name)
