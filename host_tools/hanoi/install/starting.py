"""Stopping a board to reach its files, and proving that it starts again."""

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

_HEAD_START_S = 0.5  # so that the show's first disk lands while the check looks on
START_TIMEOUT_S = 90  # an emulated board behind a pty starts slowly
_KEPT_BYTES = 8000
_LONGEST_ARM_MOVE_S = 120  # at the lowest speed_us_per_s


class Transcript(Link):
    """A link that remembers the last of what the board printed."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.heard = b""

    def write(self, data: bytes) -> None:
        self.link.write(data)

    def read(self, wait_s: float) -> bytes:
        data = self.link.read(wait_s)
        self.heard = (self.heard + data)[-_KEPT_BYTES:]
        return data

    def now_s(self) -> float:
        return self.link.now_s()


def stop(transcript: Transcript) -> tuple[FileSystem, bool]:
    """The stopped board's files, and whether its servos were running until now."""
    if isinstance(transcript.link, VirtualBoard):
        return VirtualFileSystem(transcript.link), False
    board = Board(transcript, timeout_s=1)
    with suppress(LinkError):
        board.hello()
    if board.info.get("platform", "").startswith("cpython"):
        raise InputError(
            "This is a virtual board, which has no MicroPython to flash. Give `hanoi sim` your "
            "--config, or rehearse on `hanoi sim --port emulated`."
        )
    servos_were_running = False
    if board.info.get("servos", "none") != "none":
        with suppress(LinkError, RefusedError):
            servos_were_running = _bring_servos_to_rest(board)
    return Repl(transcript), servos_were_running


def _bring_servos_to_rest(board: Board) -> bool:
    """An arm that was interrupted in a move would need confirming. True if the servos were running.

    The board may have an older firmware, so this reads the words of its replies.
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


def resume_servos(transcript: Transcript) -> bool:
    """Undo the pause that `stop` made. False if something else now holds the servos."""
    board = Board(transcript, START_TIMEOUT_S)
    with suppress(LinkError, RefusedError):  # there may be no firmware any more
        status = board.send("status")
        if status.get("why") == "restarted" and status["power"] == "on":
            board.send("run")
            return True
    return False


def start_and_verify(transcript: Transcript, board_files: FileSystem, build: str) -> Verdict:
    transcript.heard = b""
    board_files.restart()
    board = Board(transcript, START_TIMEOUT_S)
    try:
        board.info = board.send("info")  # not `hello`, whose advice would be to flash
        running = board.info.get("build", board.info["firmware"])
        # A virtual board runs this tool's own source, whatever files it holds.
        if running == build or isinstance(board_files, VirtualFileSystem):
            board.wait(_HEAD_START_S)
            return verify_after_flashing(board.exchange, board.info)
    except LinkError as error:
        if reason := _why_it_stopped(transcript):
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


def _why_it_stopped(transcript: Transcript) -> str:
    if traceback := last_traceback(transcript.heard.decode(errors="replace")):
        return f"it stops as it starts:\n{traceback}"
    # After a crash the firmware notes the error and resets the chip, which drops USB.
    with suppress(LinkError):
        transcript.link.reconnect()
        if faults := dict.fromkeys(recorded_faults(Repl(transcript.link))):
            return "it does not keep running. The board's last faults:\n  " + "\n  ".join(faults)
    return ""
