"""Reading a board's config, and taking the firmware off a board."""

import json

from hanoi.config import stored
from hanoi.errors import InputError, LinkError, Run
from hanoi.image.manifest import MAIN_FILE, MANIFEST_FILE, PACKAGE_FOLDER
from hanoi.install import set_aside, settings
from hanoi.install.backup import from_files
from hanoi.install.dialogue import Dialogue
from hanoi.install.file_system import FileSystem
from hanoi.install.plan import LIBRARY_PLACES, SHADOWING_PACKAGES, Inventory
from hanoi.install.repl import BOOT_FILE
from hanoi.install.stopped_board import StoppedBoard
from hanoi.protocol.exchange import Exchange
from hanoi.protocol.link import Link
from hanoi_firmware import CONFIG_FILE, FAULT_FILE, STATE_FOLDER


def read_config(link: Link) -> stored.Settings:
    config_json = _running_config(link)
    if config_json is None:
        with StoppedBoard(link) as board:
            config_json = board.files.read(CONFIG_FILE)
    if config_json is None:
        raise InputError("The board holds no config.", Run("flash", "To give it one, {}."))
    if (found := stored.decode(config_json)) is None:
        raise InputError(
            f"The board's {CONFIG_FILE} is damaged.",
            Run("flash", "To save a copy of it and replace it, {}."),
        )
    return found


def uninstall(link: Link, files: dict[str, bytes], dialogue: Dialogue) -> None:
    """Back up the board, delete the firmware, and give the user's renamed files their names back.

    `files` are this version's firmware files. If this is interrupted, it can be run again.
    """
    with StoppedBoard(link) as board:
        board_files = board.files
        found = Inventory.take(board_files, files)
        config_json = board_files.read(CONFIG_FILE)
        state = [path for path in board_files.survey([STATE_FOLDER]) if _is_our_state(path)]
        to_restore = _backups_to_restore(board_files, found)
        if not (found.ours or config_json or state):
            raise InputError("The firmware is not on this board, so there is nothing to remove.")
        put_back = "".join(f", put back {path}" for path in to_restore)
        dialogue.require_yes(
            f"Save the config and progress{put_back}, and remove the firmware?",
            "The firmware is still on the board.",
        )
        to_keep = {path: board_files.read(path) or b"" for path in state}
        if config_json is not None:
            to_keep |= settings.as_files(config_json) | {CONFIG_FILE: config_json}
        if whole := from_files(board):
            to_keep[whole.file_name] = whole.encode()
        if to_keep:
            dialogue.say(f"Saved the config and progress in {dialogue.keep(to_keep)}")

        # The manifest is deleted last, because a second run needs it to recognise our files.
        board_files.remove([path for path in found.ours if path != MANIFEST_FILE])
        board_files.remove([path for path in to_keep if path in (CONFIG_FILE, *state)])
        for path, backup in to_restore.items():
            board_files.rename(backup, path)
            dialogue.say(f"Put back {path}")
        board_files.remove([path for path in found.ours if path == MANIFEST_FILE])
        if MAIN_FILE in found.theirs:
            dialogue.say(f"Left {MAIN_FILE}, which is not the one that this tool wrote")


def _running_config(link: Link) -> bytes | None:
    """Ask the firmware for its config, which does not stop the show. None if it cannot answer."""
    try:
        return json.dumps(Exchange(link, timeout_s=1).config()).encode()
    except LinkError:
        return None


def _is_our_state(path: str) -> bool:
    return path.endswith(".bin") or path == f"{STATE_FOLDER}/{FAULT_FILE}"


def _backups_to_restore(board_files: FileSystem, found: Inventory) -> dict[str, str]:
    """For each path whose file was set aside, the newest such file. A path at which the user has
    since put another file is left out."""
    names = board_files.names()
    if "lib" in names:
        names += [f"lib/{name}" for name in board_files.names("lib")]
    in_package = {set_aside.within(path) for path in found.theirs}
    candidates = [
        (parsed, backup) for backup in {*names, *in_package} if (parsed := set_aside.parse(backup))
    ]
    taken = {*names, *found.theirs} - found.ours.keys()
    newest = {}
    for (path, _), backup in sorted(candidates):
        places = MAIN_FILE, BOOT_FILE, *SHADOWING_PACKAGES, *LIBRARY_PLACES
        could_be_ours = path in places or PACKAGE_FOLDER in path
        # An edited copy of the firmware's own main.py is no use without the firmware.
        is_useless = path == MAIN_FILE and b"hanoi_firmware" in (board_files.read(backup) or b"")
        if could_be_ours and path not in taken and not is_useless:
            newest[path] = backup
    return newest
