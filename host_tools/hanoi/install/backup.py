"""Backing up a board, and restoring the backup on any board. The web page uses this too."""

import json
import struct
import time
from contextlib import suppress
from pathlib import Path

from hanoi import shim  # noqa: F401
from hanoi.board.client import Board
from hanoi.board.clock import set_module
from hanoi.config import stored
from hanoi.config.file import parse
from hanoi.config.schema import Config
from hanoi.errors import FirmwareStoppedError, InputError, RefusedError, Run
from hanoi.install.backup_file import Backup
from hanoi.install.dialogue import Dialogue
from hanoi.install.plan import replace_files
from hanoi.install.starting import START_TIMEOUT_S
from hanoi.install.stopped_board import Installed, StoppedBoard
from hanoi.protocol.link import Link
from hanoi.simulators.virtual import StateFolder, VirtualBoard

# isort: split
from hanoi_firmware import STATE_FOLDER
from hanoi_firmware.modes.clock import Clock
from hanoi_firmware.saving.faults import Faults
from hanoi_firmware.saving.record import Record, pack_body, seal
from hanoi_firmware.saving.slots import Slots

# The saved record holds a board's progress, in sections that are each named by a letter. The board
# keeps two copies of it, in these files. See docs/saved-format.md.
_RECORD_FILES = (f"{STATE_FOLDER}/a.bin", f"{STATE_FOLDER}/b.bin")
_CLOCK, _SCORES, _SERVOS = b"C", b"G", b"M"
_CLOCK_COUNT_BYTES = 43  # any further bytes hold the clock module's time at move 0
_STOPPED_POINTER = bytes(6)


def back_up(link: Link) -> Backup:
    """Make a backup. If the board's firmware is running, it is not interrupted."""
    board = Board(link)
    try:
        board.hello()
    except FirmwareStoppedError:
        with StoppedBoard(link) as stopped:
            if backup := from_files(stopped):
                return backup
            raise InputError(
                "The board holds no config that can be read, so there is nothing to back up.",
                Run("flash", "To give it one, {}."),
            ) from None
    settings = stored.decode(json.dumps(board.exchange.config()).encode())
    assert settings is not None
    sections = Record(board.exchange.fetch("record").payload).sections
    return Backup(time.time(), settings, sections)


def from_files(board: StoppedBoard) -> Backup | None:
    """None if the board has no config that can be read."""
    if (settings := board.settings()) is None:
        return None
    copies = StateFolder({path: board.files.read(path) or b"" for path in _RECORD_FILES})
    record = Slots(copies, Faults(copies)).load()
    return Backup(time.time(), settings, record.sections if record else {})


def config_of(backup: Backup) -> Config:
    """Raises InputError if this version of the tool cannot send it to a board."""
    config = parse(stored.as_toml(backup.settings), Path("The backup's config"))
    config.for_board()
    return config


def restore(
    link: Link, firmware: dict[str, bytes], backup: Backup, dialogue: Dialogue
) -> Installed:
    """Install the firmware with the backup's config and progress. No servo is started."""
    config = config_of(backup)
    if _CLOCK in backup.sections and backup.made_unix_s > time.time() + 60:
        dialogue.require_yes(
            "The backup was made later than the time that this computer shows, so the clock "
            "cannot make up the time since. Restore its count as it was then?",
            "Set this computer's date and time.",
        )
    record_files = _record_files(backup, config)
    with StoppedBoard(link, resumes_servos=False) as stopped:
        _keep_what_is_there(stopped, dialogue)
        installed = stopped.copy_and_start(firmware, config, dialogue, record_files)
    board = Board(link, START_TIMEOUT_S)
    module_is_set = False
    if config.clock.rtc_pins:
        with suppress(InputError, RefusedError):  # the module's fault is reported below
            set_module(board)
            module_is_set = True
    if _CLOCK in backup.sections:
        # The questions and the copying have taken time, so the count is brought up to date again.
        with StoppedBoard(link, resumes_servos=False) as stopped:
            replace_files(stopped.files, _record_files(backup, config, module_is_set))
        board.hello()
        board.wait(0.1)  # The board needs a few frames to read its clock module.
    stopped.say_what_needs_attention(dialogue)
    return installed


def _keep_what_is_there(board: StoppedBoard, dialogue: Dialogue) -> None:
    old = from_files(board)
    if old and (_CLOCK in old.sections or any(old.sections.get(_SCORES, b""))):
        dialogue.require_yes(
            "This board has a clock or scores of its own. Replace them with the backup's?",
            "Check that this is the board that you meant.",
        )
    if old and old.sections:
        place = dialogue.keep({old.file_name: old.encode()})
        dialogue.say(f"Kept a backup of what the board held in {place}")


def _record_files(backup: Backup, config: Config, module_is_set: bool = False) -> dict[str, bytes]:
    """The two files of saved progress for a restored board, brought up to the present time."""
    sections = dict(backup.sections)
    # The positions of the servos and the real disks are now unknown. So a pointer is saved as
    # stopped, and an arm gets no saved state, which makes it wait for `confirm`.
    sections[_SERVOS] = _STOPPED_POINTER if config.servos.kind == "pointer" else b""
    if clock := sections.get(_CLOCK):
        count, module_time = clock[:_CLOCK_COUNT_BYTES], clock[_CLOCK_COUNT_BYTES:]
        sections[_CLOCK] = _advanced(count, config, max(time.time() - backup.made_unix_s, 0))
        # `module_time` is what the DS3231 clock module read at move 0, and the firmware corrects
        # the move count from it. It is valid on this board only if it equals the clock's real
        # starting date, and only after this board's module has been set. Otherwise it is left out,
        # since it would make the count jump.
        since_ms = struct.pack("<q", struct.unpack_from("<q", count)[0] * 1000)
        if module_is_set and module_time.startswith(since_ms):
            sections[_CLOCK] += module_time
    return dict.fromkeys(_RECORD_FILES, seal(pack_body(sections), 0))


def _advanced(count: bytes, config: Config, elapsed_s: float) -> bytes:
    """A clock's saved count after a further `elapsed_s`, worked out by the firmware's own code."""
    files = StateFolder({_RECORD_FILES[0]: seal(pack_body({_CLOCK: count}), 0)})
    clock = VirtualBoard(config.for_board(), False, files).device.director.find(Clock)
    clock.keep_time(0)
    clock.keep_time(round(elapsed_s * 1000))
    return clock.save()[:_CLOCK_COUNT_BYTES]
