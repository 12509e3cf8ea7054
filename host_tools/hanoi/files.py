"""Writing the user's files, and naming them in messages."""

import os
import re
import shlex
import shutil
from hashlib import sha256
from pathlib import Path

from hanoi.errors import InputError

_RECORD_FILE = ".hanoi-written"


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a failure leaves its old content as it was."""
    real = path.resolve()
    partial = real.with_name(f".{real.name}.partial")
    try:
        write_through(partial, data)
        if real.exists():
            shutil.copymode(real, partial)
        partial.replace(real)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def write_through(path: Path, data: bytes) -> None:
    """Return only when the data is on the drive, not in the system's cache."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_generated(folder: Path, files: dict[str, bytes]) -> None:
    """Write files into a folder. If that would overwrite a file that a person wrote or edited,
    write none of them and raise InputError.

    A hidden file in the folder lists the checksum of every file that this tool has written there.
    That is how an outdated file is told from an edited one.
    """
    record = folder / _RECORD_FILE
    known = set(record.read_bytes().splitlines()) if record.exists() else set()
    known |= {_record_line(name, data) for name, data in files.items()}
    edited = [
        str(folder / name)
        for name in files
        if (folder / name).exists()
        and _record_line(name, (folder / name).read_bytes()) not in known
    ]
    if edited:
        more = f" and {len(edited) - 3} more" if len(edited) > 3 else ""
        raise InputError(
            f"Nothing was written, so as not to lose your changes in {', '.join(edited[:3])}{more}. "
            "Move or delete what you do not need, or name another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(record, b"".join(line + b"\n" for line in sorted(known)))
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, data)


def quoted(path: Path | str) -> str:
    """A path as it must be typed in a command."""
    if os.name != "nt":
        return shlex.quote(str(path))
    return str(path) if re.fullmatch(r"[\w.:/\\-]+", str(path)) else f'"{path}"'


def _record_line(name: str, data: bytes) -> bytes:
    # Git on Windows changes line ends, and that must not count as an edit.
    checksum = sha256(data.replace(b"\r\n", b"\n")).hexdigest()
    return f"{checksum}  {name}".encode()
