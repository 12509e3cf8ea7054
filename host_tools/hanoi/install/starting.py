"""Stopping a board's program to reach its files, and checking that the firmware starts again."""

from contextlib import suppress

from hanoi.board.client import Board
from hanoi.errors import InputError, LinkError, RefusedError, Run
from hanoi.install.console import last_traceback
from hanoi.install.file_system import FileSystem, VirtualFileSystem
from hanoi.install.repl import Repl
from hanoi.protocol.link import Link
from hanoi.simulators.virtual import VirtualBoard
from hanoi.verify.stages import verify_after_flashing
from hanoi.verify.verdict import Verdict
from hanoi_firmware import FAULT_FILE, STATE_FOLDER

# The wait before verifying a new installation, chosen so that the check sees the show's first move.
_HEAD_START_S = 0.5
START_TIMEOUT_S = 90  # an emulated board on a busy computer starts slowly
_KEPT_BYTES = 8000
_LONGEST_ARM_MOVE_S = 120  # at the lowest speed_us_per_s


class RecordingLink(Link):
    """A link that keeps the board's latest output, so that a crash's traceback can be shown."""

    def __init__(self, link: Link) -> None:
        self.wrapped = link
        self.recent_output = b""

    def write(self, data: bytes) -> None:
        self.wrapped.write(data)

    def read(self, wait_s: float) -> bytes:
        data = self.wrapped.read(wait_s)
        self.recent_output = (self.recent_output + data)[-_KEPT_BYTES:]
        return data

    def now_s(self) -> float:
        return self.wrapped.now_s()


def stop(link: RecordingLink) -> tuple[FileSystem, bool]:
    """Stop the board's program. Returns its files, and whether its servos were running."""
    if isinstance(link.wrapped, VirtualBoard):
        return VirtualFileSystem(link.wrapped), False
    board = Board(link, timeout_s=1)
    with suppress(LinkError):
        board.hello()
    if board.info.get("platform", "").startswith("cpython"):
        raise InputError(
            "This is a virtual board, which has no MicroPython to install on. It gets its config "
            "when it is started.",
            Run("sim --port emulated", "To practise installing, {}."),
        )
    if board.info and board.exchange.repeats:
        # The request had to be sent several times, so the board may still be answering the copies.
        # Firmware before 0.3.0 does not save its progress if Ctrl-C arrives during an answer. To be
        # sure that it is idle, send one more request, with a timeout so long that it is not sent
        # again, and wait for the answer.
        Board(link, START_TIMEOUT_S).send("info")
    servos_were_running = False
    if board.info.get("servos", "none") != "none":
        with suppress(LinkError, RefusedError):
            servos_were_running = _bring_servos_to_rest(board)
    return Repl(link), servos_were_running


def _bring_servos_to_rest(board: Board) -> bool:
    """Let the servos finish their move, and return whether they were running. An arm that was
    interrupted would no longer know where its disks are.

    The board may have any earlier firmware, so this reads the raw fields of `status`.
    """
    status = board.send("status")
    were_running = (
        status["servos"] in ("idle", "moving")
        and status["state"] != "paused"
        and status.get("power", "on") == "on"
        and "why" not in status
    )
    if were_running:
        board.send("pause")
    deadline_s = board.link.now_s() + _LONGEST_ARM_MOVE_S
    while board.send("status")["servos"] == "moving" and board.link.now_s() < deadline_s:
        board.wait(0.1)
    return were_running


def resume_servos(link: RecordingLink) -> bool:
    """Undo the pause that `stop` made. Returns False, and leaves the servos still, if there is
    now some other reason for them to wait."""
    board = Board(link, START_TIMEOUT_S)
    with suppress(LinkError, RefusedError):  # the firmware may just have been uninstalled
        status = board.send("status")
        if status.get("why") == "restarted" and status["power"] == "on":
            board.send("run")
            return True
    return False


def start_and_verify(link: RecordingLink, board_files: FileSystem, build: str) -> Verdict:
    """Restart the board. `build` is the id of the firmware that it should then be running."""
    link.recent_output = b""
    board_files.restart()
    board = Board(link, START_TIMEOUT_S)
    try:
        # `hello` is not used, because it could advise the user to flash, which has just been done.
        board.info = board.send("info")
        running = board.info.get("build", board.info["firmware"])
        # A virtual board runs this tool's own source, whatever files it holds.
        if running == build or isinstance(board_files, VirtualFileSystem):
            board.wait(_HEAD_START_S)
            return verify_after_flashing(board.exchange, board.info)
    except LinkError as error:
        if reason := _why_it_stopped(link):
            raise LinkError(f"The firmware is copied, but {reason}") from error
        raise LinkError(
            "The firmware is copied, but the board went silent or reset itself as it started. A "
            "crash does that, and so do LEDs or servos that draw too much.",
            Run("doctor", "Plug it in again, and {}."),
        ) from error
    raise LinkError(
        f"Build {build} of the firmware is copied, but the board runs {running}. It finds another "
        "hanoi_firmware first: see whether its boot.py changes sys.path or the folder, or its "
        "MicroPython has one built in."
    )


def recorded_faults(board_files: FileSystem) -> list[str]:
    log = board_files.read(f"{STATE_FOLDER}/{FAULT_FILE}") or b""
    return log.decode(errors="replace").splitlines()


def _why_it_stopped(link: RecordingLink) -> str:
    if traceback := last_traceback(link.recent_output.decode(errors="replace")):
        return f"it stops as it starts:\n{traceback}"
    # After a crash the firmware notes the error and resets the chip, which drops USB.
    with suppress(LinkError):
        link.wrapped.reconnect()
        if faults := dict.fromkeys(recorded_faults(Repl(link.wrapped))):
            return "it does not keep running. The board's last faults:\n  " + "\n  ".join(faults)
    return ""
