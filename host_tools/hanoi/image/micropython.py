"""Finding MicroPython itself: a file that the user names, the cache, or the official download."""

import http.client
import os
import re
import ssl
import urllib.request
from pathlib import Path

from platformdirs import user_cache_path

from hanoi.errors import HanoiError, InputError
from hanoi.files import write_whole
from hanoi.image import binary_info, uf2
from hanoi.image.boards import CHIPS, MODELS, SECTOR_BYTES, Model
from hanoi_firmware import OLDEST_MICROPYTHON

# The release to download. Do not go below 1.26.1: until then, MicroPython could hang while writing
# to a computer that had fallen asleep.
VERSION = "1.28.0"
DOWNLOADS = "https://micropython.org/resources/firmware"
_RELEASE_DATE = "20260406"
_LARGEST_BYTES = 16_000_000
_FLASH_END = binary_info.FLASH_START + 32 * 2**20
_FEWEST_SECTORS = 160
# MicroPython contains this text only if it presents its files as a USB drive, as a few boards do.
_USB_DRIVE_MARK = b"Board MSC"


def obtain(model: Model, given: Path | None = None) -> Path:
    if chosen := given or os.environ.get("HANOI_MICROPYTHON"):
        return Path(chosen)
    cache = user_cache_path("hanoi", appauthor=False)
    official = cache / f"{model.micropython_name}-{_RELEASE_DATE}-v{VERSION}.uf2"
    built = cache.glob(f"{model.micropython_name}-v*-debian.uf2")  # by scripts/build-micropython
    for cached in official, *built:
        if cached.exists():
            return cached
    import truststore

    url = f"{DOWNLOADS}/{official.name}"
    try:
        # The system's root certificates: python.org's Python for macOS has none of its own.
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(url, timeout=30, context=trust) as response:
            data = response.read(_LARGEST_BYTES)
        uf2.decode(data)
        cache.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise HanoiError(
            f"Cannot download {url} ({error}). Fetch it some other way, and name the file in "
            "HANOI_MICROPYTHON or with --micropython."
        ) from error
    write_whole(official, data)
    return official


def read(path: Path) -> tuple[uf2.Flash, Model]:
    """A MicroPython UF2, and the board that it is for."""
    try:
        with path.open("rb") as file:
            flash = uf2.decode(file.read(_LARGEST_BYTES))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise InputError(f"Cannot use {path}: {error}. Download MicroPython again.") from error
    info = binary_info.read(flash)
    if problem := _why_it_cannot_run_the_firmware(flash, info):
        raise InputError(f"{path} {problem}. Get another from https://micropython.org/download/.")
    place = info.block_devices["MicroPython"]
    board = MODELS.get(info.board) or Model(f"{info.board} board", "", flash.family, False, 0, 0)
    return flash, board._replace(
        files_address=place.start, files_sectors=len(place) // SECTOR_BYTES
    )


def choose(wanted: Model | None, given: Path | None = None) -> tuple[Path, uf2.Flash, Model]:
    """Find and read MicroPython for the `wanted` board. If that is None, a file that the user has
    named may be for any board, and without such a file the plain Pico's is used."""
    path = obtain(wanted or MODELS["pico"], given)
    flash, model = read(path)
    if wanted and model.title != wanted.title:
        raise InputError(
            f"{path} is MicroPython for a {model.title}, not a {wanted.title}. "
            "Change --board, or the file."
        )
    return path, flash, model


def check_takes_files(path: Path, flash: uf2.Flash, model: Model) -> None:
    """Refuse a MicroPython UF2 to which the firmware's file system cannot be added."""
    program = b"".join(page for _, page in sorted(flash.pages.items()))
    if max(flash.pages) >= model.files_address:
        problem = "already holds files"
    elif _USB_DRIVE_MARK in program:
        problem = "keeps its files on a USB drive, in a format that an image cannot hold"
    elif model.files_sectors < _FEWEST_SECTORS:
        problem = f"leaves only {model.files_sectors * SECTOR_BYTES // 1024} kB for files"
    else:
        return
    raise InputError(f"{path} {problem}. Copy it to the board as it is, then run `hanoi flash`.")


def _why_it_cannot_run_the_firmware(flash: uf2.Flash, info: binary_info.BinaryInfo) -> str | None:
    place = info.block_devices.get("MicroPython")
    if flash.family not in CHIPS:
        return "is not for an RP2040, or for an RP2350's ARM cores"
    if not place:
        return "is not MicroPython"
    if (
        place.start % SECTOR_BYTES
        or not binary_info.FLASH_START < place.start < place.stop <= _FLASH_END
    ):
        return "is damaged: its files would lie outside the flash"
    if not (numbers := re.match(r"v?(\d+)\.(\d+)", info.version)):
        return f"gives its version as {info.version!r}, which is no release of MicroPython"
    if not OLDEST_MICROPYTHON <= (int(numbers[1]), int(numbers[2])) < (2, 0):
        return f"is MicroPython {numbers[1]}.{numbers[2]}; the firmware needs 1.23 or a later 1.x"
    return None
