"""Putting the firmware on a board. Every step can be interrupted and run again."""

import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from hanoi.board.client import Board
from hanoi.board.repl import FileSystem, Repl, VirtualFileSystem
from hanoi.config.schema import Config
from hanoi.errors import FirmwareStoppedError, InputError, LinkError
from hanoi.image import firmware, micropython
from hanoi.image.boards import MODELS, RP2040_FAMILY
from hanoi.operations.connect import emulate, open_link
from hanoi.operations.verify import Verdict, Window, verify
from hanoi.puzzle.moves import Task
from hanoi.transports import discovery
from hanoi.transports.link import Link
from hanoi.transports.virtual import VirtualBoard
from hanoi_firmware import CONFIG_FILE

Say = Callable[[str], None]
ChooseModel = Callable[[list[str]], str]

_CHECK = Window.of(Task("A" * 10, "C"))
_START_TIMEOUT_S = 90  # an emulated board behind a pty starts slowly
_REAPPEAR_S = 30
_PARTIAL_FILE = "hanoi.partial"


def reach(
    port: str | None, uf2: Path | None, model: str | None, ask: ChooseModel, say: Say
) -> Link:
    """A link to MicroPython on the Pico that is meant, installing MicroPython if need be."""
    if port == "emulated":
        return emulate({}, real_time=False, micropython_uf2=uf2)
    drives = {str(drive.path): drive for drive in discovery.boot_drives()}
    chosen = port or discovery.only_pico(discovery.micropython_ports() + list(drives))
    if drive := drives.get(str(Path(chosen))):
        return _install_micropython(drive, _micropython_for(drive, uf2, model, ask), say)
    if uf2:
        raise InputError(
            "--micropython installs MicroPython, so the Pico must be in BOOTSEL mode. "
            "Hold its button while you plug it in, or leave the option out."
        )
    return open_link(chosen)


def flash(link: Link, config: Config | None, say: Say) -> Verdict:
    """With no config, the board keeps its own."""
    files = firmware.compiled()
    if isinstance(link, VirtualBoard):
        file_system = VirtualFileSystem(link)
    else:
        _refuse_served_virtual_board(link)
        file_system = Repl(link)
        if problem := file_system.runtime().problem():
            raise LinkError(problem)
    install(file_system, files, config, say)
    say("Restarting the board")
    file_system.restart()
    board = Board(link, _START_TIMEOUT_S)
    try:
        board.hello()
    except FirmwareStoppedError as error:
        raise LinkError("The firmware is copied but does not start. Run `hanoi doctor`.") from error
    return verify(board, _CHECK)


def _refuse_served_virtual_board(link: Link) -> None:
    board = Board(link, timeout_s=1)
    with suppress(LinkError):
        board.hello()
    if board.info.get("platform", "").startswith("cpython"):
        raise InputError(
            "This is a virtual board, which has no MicroPython to flash. Give `hanoi sim` your "
            "--config, or rehearse on `hanoi sim --port emulated`."
        )


def install(
    file_system: FileSystem, files: dict[str, bytes], config: Config | None, say: Say
) -> None:
    main_file, main_script = firmware.MAIN_FILE, firmware.main_script()
    present = file_system.hashes([firmware.PACKAGE_FOLDER, main_file])
    # main.py goes first and returns last, so a half-updated firmware never drives anything.
    main_hash = present.pop(main_file, None)
    if main_hash == _hash(main_script):
        file_system.remove(main_file)
    elif main_hash:
        names = (f"main.backup{number}.py" for number in count(1))
        backup = next(name for name in names if not file_system.exists(name))
        file_system.rename(main_file, backup)
        say(f"Kept the board's own main.py as {backup}")
    for path in present.keys() - files.keys():
        file_system.remove(path)
    changed = {path: data for path, data in files.items() if present.get(path) != _hash(data)}
    say(f"Copying {len(changed)} of {len(files)} firmware files")
    for path, data in changed.items():
        file_system.write(path, data)
    _check_copies(file_system, changed)
    if config or not file_system.exists(CONFIG_FILE):
        _replace(file_system, CONFIG_FILE, (config or Config()).for_board())
        say("Wrote your config" if config else "Wrote the default config")
    else:
        say("Kept the board's config")
    _replace(file_system, main_file, main_script)


def _replace(file_system: FileSystem, path: str, data: bytes) -> None:
    file_system.write(_PARTIAL_FILE, data)
    _check_copies(file_system, {_PARTIAL_FILE: data})
    file_system.rename(_PARTIAL_FILE, path)


def _check_copies(file_system: FileSystem, files: dict[str, bytes]) -> None:
    found = file_system.hashes(list(files))
    for path, data in files.items():
        if found.get(path) != _hash(data):
            raise LinkError(f"The board's copy of {path} is damaged. Run `hanoi flash` again.")


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()


def _micropython_for(
    drive: discovery.BootDrive, uf2: Path | None, name: str | None, ask: ChooseModel
) -> Path:
    """The drive does not say whether it is a W, and the wrong MicroPython would erase its files.
    So the user says, with --board, an answer, or the file that --micropython names."""
    is_rp2040 = drive.chip == "RP2040"
    names = [key for key, model in MODELS.items() if (model.family == RP2040_FAMILY) == is_rp2040]
    model = micropython.read(uf2)[1] if uf2 and not name else MODELS[name or ask(names)]
    if model not in [MODELS[key] for key in names]:
        raise InputError(
            f"This board has an {drive.chip}, so it is no {model.title}. Use --board {' or '.join(names)}."
        )
    path = micropython.obtain(model, uf2)
    micropython.read_for(model, path)
    return path


def _install_micropython(drive: discovery.BootDrive, path: Path, say: Say) -> Link:
    ports_before = set(discovery.micropython_ports())
    say(f"Installing {path.name} on {drive.path}")
    failure = None
    try:
        (drive.path / "micropython.uf2").write_bytes(path.read_bytes())
    except OSError as error:
        # Also raised when all is well, as the drive vanishes at the last block.
        failure = error
    deadline_s = time.monotonic() + _REAPPEAR_S
    while time.monotonic() < deadline_s:
        time.sleep(0.5)
        if new_ports := sorted(set(discovery.micropython_ports()) - ports_before):
            time.sleep(1)  # the system sets the new port's permissions just after it appears
            return open_link(discovery.only_pico(new_ports))
    cause = f" ({failure.strerror})" if failure else ""
    raise LinkError(f"The Pico did not restart with MicroPython{cause}. Replug it and try again.")
