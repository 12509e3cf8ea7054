"""Finding MicroPython itself: a file that the user names, the cache, or the official download."""

import http.client
import os
import urllib.request
from pathlib import Path

from platformdirs import user_cache_path

from hanoi.errors import HanoiError, InputError
from hanoi.files import write_whole
from hanoi.image import uf2
from hanoi.image.boards import MODELS, Model

VERSION = "1.25.0"
DOWNLOADS = "https://micropython.org/resources/firmware"
_RELEASE_DATE = "20250415"
_LARGEST_BYTES = 16_000_000


def obtain(model: Model, given: Path | None = None) -> Path:
    if chosen := given or os.environ.get("HANOI_MICROPYTHON"):
        return Path(chosen)
    cache = user_cache_path("hanoi", appauthor=False)
    official = cache / f"{model.micropython_name}-{_RELEASE_DATE}-v{VERSION}.uf2"
    built = cache / f"{model.micropython_name}-v{VERSION}-debian.uf2"
    for cached in official, built:
        if cached.exists():
            return cached
    url = f"{DOWNLOADS}/{official.name}"
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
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
    program = b"".join(page for _, page in sorted(flash.pages.items()))
    has_radio = b"CYW43" in program
    for model in MODELS.values():
        fits = (model.family, model.has_radio) == (flash.family, has_radio)
        if fits and b"MicroPython" in program and max(flash.pages) < model.files_address:
            return flash, model
    raise InputError(
        f"{path} is not plain MicroPython for a Pico's ARM cores. "
        "Get that from https://micropython.org/download/."
    )


def read_for(model: Model, given: Path | None = None) -> uf2.Flash:
    path = obtain(model, given)
    flash, its_model = read(path)
    if its_model != model:
        raise InputError(
            f"{path} is MicroPython for a {its_model.title}, not a {model.title}. "
            "Change --board, or the file."
        )
    return flash
