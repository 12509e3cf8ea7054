"""Writing the user's files."""

import shutil
from pathlib import Path

from hanoi.errors import InputError


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a failure leaves its old content as it was."""
    real = path.resolve()
    partial = real.with_name(f".{real.name}.partial")
    try:
        partial.write_bytes(data)
        if real.exists():
            shutil.copymode(real, partial)
        partial.replace(real)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
