"""Finding Picos without opening anything else."""

import os
import string
from pathlib import Path
from typing import NamedTuple

from serial.tools import list_ports

from hanoi.errors import LinkError

_MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}


class BootDrive(NamedTuple):
    """A Pico in BOOTSEL mode."""

    path: Path
    chip: str


def micropython_ports() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == _MICROPYTHON_USB_ID)


def boot_drives() -> list[BootDrive]:
    drives = []
    for path in _mount_points():
        try:
            about = (path / "INFO_UF2.TXT").read_text(errors="replace").splitlines()
        except OSError:
            continue
        drives += [
            BootDrive(path, chip) for id_, chip in _CHIPS.items() if f"Board-ID: {id_}" in about
        ]
    return drives


def only_pico(found: list[str]) -> str:
    if len(found) > 1:
        listing = "".join(f"\n  {name}" for name in found)
        raise LinkError(f"There are several Picos. Choose one with --port:{listing}")
    if found:
        return found[0]
    if boot_drives():
        raise LinkError("The Pico is in BOOTSEL mode and has no firmware yet. Run `hanoi flash`.")
    raise LinkError(
        "No Pico found. Plug it in with a cable that carries data; for a new board, hold BOOTSEL "
        "as you do, and run `hanoi flash`. To try without a board, add --port virtual."
    )


def _mount_points() -> list[Path]:
    if os.name == "nt":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    folders = ("Volumes", "media", "media/*", "run/media/*", "mnt")
    return [path for folder in folders for path in Path("/").glob(f"{folder}/RP[I2]*")]
