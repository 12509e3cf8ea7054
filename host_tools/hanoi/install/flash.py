"""The `flash` command's work: reach the board, give it MicroPython if it has none, and install."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from hanoi.board import discovery, names
from hanoi.board.connect import emulate, open_link
from hanoi.config.schema import Config
from hanoi.errors import InputError, LinkError
from hanoi.files import write_through
from hanoi.image import micropython
from hanoi.image.boards import CHIPS, MODELS
from hanoi.install.dialogue import Dialogue
from hanoi.install.settings import with_own_calibration
from hanoi.install.stopped_board import Installed, StoppedBoard
from hanoi.protocol.link import Link

Say = Callable[[str], None]
ChooseModel = Callable[[list[str]], str]

_REAPPEAR_S = 30
# A new board is recognised as the serial port that appears, so two must not appear together.
_one_drive_at_a_time = threading.Lock()


def reach(
    port: str | None, uf2: Path | None, model: str | None, ask: ChooseModel, say: Say
) -> Link:
    """A link to MicroPython on the board. If `port` is the drive of a board in BOOTSEL mode,
    MicroPython is installed first: the file `uf2`, or else the official one for `model`."""
    if port == "emulated":
        return emulate({}, real_time=False, micropython_uf2=uf2)
    chosen = names.port_for(port) if port else discovery.only_pico(discovery.picos())
    if drive := discovery.boot_drive_at(chosen):
        with _one_drive_at_a_time:
            return _install_micropython(drive, _micropython_for(drive, uf2, model, ask), say)
    if chosen != "virtual" and Path(chosen).is_dir():
        raise InputError(
            f"{chosen} is not a Pico's BOOTSEL drive: it has no INFO_UF2.TXT that says so. "
            "Hold BOOTSEL while you plug the board in, and mount its drive."
        )
    if uf2:
        raise InputError(
            "--micropython installs MicroPython, so the Pico must be in BOOTSEL mode. "
            "Hold its button while you plug it in, or leave the option out."
        )
    return open_link(chosen, real_time=False)


def flash(
    link: Link,
    firmware: dict[str, bytes],
    config: Config | None,
    dialogue: Dialogue,
    is_one_of_several: bool,
) -> Installed:
    """Install the firmware. With no config, the board keeps its own."""
    with StoppedBoard(link) as board:
        if config and is_one_of_several:
            if config.servos.pegs_us:
                dialogue.say("Not copying the config's calibration: each board keeps its own")
            config = with_own_calibration(config, board.settings())
        return board.install(firmware, config, dialogue)


def _micropython_for(
    drive: discovery.BootDrive, uf2: Path | None, name: str | None, ask: ChooseModel
) -> Path:
    """The MicroPython file to install. The drive does not say which model the board is, and the
    wrong model's MicroPython would erase its files. So the model comes from --board, or from the
    file that --micropython names, or else the user is asked."""
    possible = [key for key, model in MODELS.items() if CHIPS[model.family] == drive.chip]
    model = micropython.read(uf2)[1] if uf2 and not name else MODELS[name or ask(possible)]
    if CHIPS[model.family] != drive.chip:
        raise InputError(
            f"This board has an {drive.chip}, so it is no {model.title}. "
            f"Use --board {' or '.join(possible)}, or its maker's MicroPython."
        )
    return micropython.choose(model, uf2)[0]


def _install_micropython(drive: discovery.BootDrive, path: Path, say: Say) -> Link:
    ports_before = {*discovery.micropython_ports(), *discovery.other_usb_ports()}
    say(f"Installing {path.name} on {drive.path}")
    failure = None
    try:
        write_through(drive.path / "micropython.uf2", path.read_bytes())
    except OSError as error:
        if error.filename:  # `filename` is set only if the file could not even be opened.
            raise InputError(
                f"Cannot write to {drive.path}: {error.strerror}. Allow this program to write to "
                "that drive. On Linux, mount it as yourself, with `udisksctl mount`."
            ) from error
        # The drive vanishes as soon as it has the last block, so a good copy can end in an
        # error too. On Windows that is a PermissionError. Whether the board restarts will tell.
        failure = error
    deadline_s = time.monotonic() + _REAPPEAR_S
    while time.monotonic() < deadline_s:
        time.sleep(0.5)
        if new_ports := sorted(set(discovery.micropython_ports()) - ports_before):
            time.sleep(1)  # the system sets the new port's permissions just after it appears
            return open_link(discovery.only_pico(new_ports))
        others = discovery.other_usb_ports().items()
        if new_others := {name: about for name, about in others if name not in ports_before}:
            raise LinkError(
                "MicroPython is copied, but no Pico has appeared. Run `hanoi flash` again, "
                f"without --micropython. {discovery.suggest_ports(new_others)}"
            )
    cause = f" ({failure.strerror})" if failure else ""
    raise LinkError(f"The Pico did not restart with MicroPython{cause}. Replug it and try again.")
