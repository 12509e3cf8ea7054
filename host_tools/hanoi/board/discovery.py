"""Finding the Picos that are plugged in, by their USB ids and drives. No port is opened here.

A Pico that is plugged in with its BOOTSEL button held is a USB drive, and not a serial port.
"""

import os
import string
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from serial.tools import list_ports

from hanoi.errors import LinkError
from hanoi.files import quoted

IN_BOOTSEL_MODE = "The Pico is in BOOTSEL mode and has no firmware yet. Run `hanoi flash`."

_MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by the drive's label, or its Board-ID line
_ABOUT_FILE = "INFO_UF2.TXT"
_ROOT = Path("/")
_MOUNT_FOLDERS = ("Volumes", "media", "media/*", "run/media/*", "mnt", "mnt/chromeos/removable")


class BootDrive(NamedTuple):
    """A Pico in BOOTSEL mode."""

    path: Path
    chip: str


def micropython_ports() -> list[str]:
    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == _MICROPYTHON_USB_ID)


def picos() -> list[str]:
    """The port of each Pico that runs MicroPython, and the drive of each that is in BOOTSEL mode."""
    return micropython_ports() + [str(drive.path) for drive in boot_drives()]


def serial_numbers() -> dict[str, str]:
    """Each USB port's serial number. A number that two ports share is left out."""
    numbers = {port.device: port.serial_number for port in list_ports.comports()}
    uses = Counter(numbers.values())
    return {port: number for port, number in numbers.items() if number and uses[number] == 1}


def real_port(port: str) -> str:
    """One spelling for a port that has several, such as /dev/serial/by-id/… or "com3"."""
    if os.name == "nt" and port.upper().startswith("COM"):
        return port.upper()
    return os.path.realpath(port) if os.path.islink(port) else port


def other_usb_ports() -> dict[str, str]:
    """The USB serial ports that are not Picos, each with a description. One could be a 3D printer,
    so they are only ever suggested to the user."""
    return {
        port.device: f"{port.description}, USB id {port.vid:04x}:{port.pid:04x}"
        for port in sorted(list_ports.comports())
        if port.vid is not None and (port.vid, port.pid) != _MICROPYTHON_USB_ID
    }


def suggest_ports(ports: dict[str, str]) -> str:
    listing = "".join(f"\n  --port {quoted(name)}   ({about})" for name, about in ports.items())
    return f"If one of these is another maker's RP2040 or RP2350 board, name it:{listing}"


def boot_drive_at(place: Path | str) -> BootDrive | None:
    """None unless this folder is the drive of a Pico in BOOTSEL mode."""
    # On Windows a bare "E:" means that drive's current folder.
    path = Path(f"{place}/" if str(place).endswith(":") else place)
    try:
        about = (path / _ABOUT_FILE).read_text(errors="replace").splitlines()
    except (OSError, ValueError):
        return None
    chips = [chip for board_id, chip in _CHIPS.items() if f"Board-ID: {board_id}" in about]
    return BootDrive(path, chips[0]) if chips else None


def boot_drives() -> list[BootDrive]:
    drives = filter(None, map(boot_drive_at, _mount_points()))
    return list({drive.path.resolve(): drive for drive in drives}.values())


def only_pico(found: list[str]) -> str:
    """The one item of `found`. With none or several, raises an error that says what to do."""
    if len(found) > 1:
        listing = "".join(f"\n  {quoted(name)}" for name in found)
        raise LinkError(f"There are several Picos. Choose with --port:{listing}")
    if found:
        return found[0]
    raise why_no_pico()


def why_no_pico() -> LinkError:
    if boot_drives():
        return LinkError(IN_BOOTSEL_MODE)
    if unmounted := _boot_devices():
        device = quoted(unmounted[0])
        return LinkError(
            f"A Pico is in BOOTSEL mode as {device}, but its drive was not found. Mount it with "
            f"`udisksctl mount -b {device}`, and run `hanoi flash`. If it is mounted, name its "
            "folder with --port."
        )
    others = other_usb_ports()
    return LinkError(
        "No Pico found. Plug it in with a cable that carries data; for a new board, hold BOOTSEL "
        "as you do, and run `hanoi flash`. To try without a board, add --port virtual."
        + (f"\n{suggest_ports(others)}" if others else "")
    )


def _mount_points() -> list[Path]:
    if os.name == "nt":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    usual = [path for folder in _MOUNT_FOLDERS for path in sorted(_ROOT.glob(f"{folder}/*"))]
    return [_ROOT / "mnt", *usual, *_fat_mounts()]


def _fat_mounts() -> list[Path]:
    """On Linux, every folder where a FAT drive is mounted, however unusual the place."""
    table = _ROOT / "proc/mounts"
    rows = map(bytes.split, table.read_bytes().splitlines()) if table.exists() else []
    return [Path(os.fsdecode(row[1]).replace("\\040", " ")) for row in rows if row[2] == b"vfat"]


def _boot_devices() -> list[Path]:
    """On Linux, the device of each BOOTSEL drive, even if it is not mounted."""
    links = [_ROOT / "dev/disk/by-label" / label for label in _CHIPS]
    return [link.resolve() for link in links if link.exists()]
