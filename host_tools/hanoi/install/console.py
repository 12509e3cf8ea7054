"""A client for MicroPython's raw REPL, the prompt through which a program runs Python on a board.

mpremote has such a client too, but it needs a serial port of the operating system. This one works
over any Link, including a browser's, and it returns what the board prints as it starts.
"""

import re

from hanoi.errors import INSTALL_MICROPYTHON, LinkError, Run
from hanoi.protocol.link import Link

SILENCE_TIMEOUT_S = 20
BOOT_TIMEOUT_S = 15  # a boot.py may wait for Wi-Fi

_RAW_MODE, _ORDINARY_MODE, _INTERRUPT, _END, _PASTE = b"\1", b"\2", b"\3", b"\4", b"\5A\1"
_SEND_MORE = b"\1"
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_REBOOTED = b"soft reboot\r\n"
_LONGEST_KEPT_BYTES = 1_000_000


class ScriptError(LinkError):
    """Code raised an exception on the board."""

    def __init__(self, traceback: str) -> None:
        super().__init__(f"MicroPython on the board failed: {traceback.splitlines()[-1]}.")
        self.traceback = traceback


class Console:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._unread = b""

    def interrupt(self) -> None:
        """Stop whatever is running, and go to the raw prompt."""
        for _ in range(3):
            self._link.write(_INTERRUPT + b"\r" + _RAW_MODE)
            if self._read_until(_RAW_PROMPT, SILENCE_TIMEOUT_S / 2) is not None:
                return
        raise LinkError("MicroPython does not answer on this port.", INSTALL_MICROPYTHON)

    def reset(self) -> tuple[str, bool]:
        """Start MicroPython afresh, which runs boot.py but not main.py.

        Returns what boot.py printed, and whether it ended without being interrupted.
        """
        self._link.write(_END)
        self._expect(_REBOOTED)
        if (printed := self._read_until(_RAW_PROMPT, BOOT_TIMEOUT_S)) is not None:
            return _as_text(printed), True
        for _ in range(10):
            self._link.write(_INTERRUPT)
            if (printed := self._read_until(_RAW_PROMPT, 1)) is not None:
                return _as_text(printed), False
        raise LinkError(
            "The board's boot.py never ends, and ignores Ctrl-C.",
            Run("image", "For a file that replaces all the board's files from BOOTSEL mode, {}."),
        )

    def run(self, code: str) -> str:
        """Run code on the board, and return what it prints. Raises ScriptError if it fails."""
        self._paste(code.encode())
        printed, traceback = self._expect(_END), self._expect(_END)
        self._expect(b">")
        if traceback:
            raise ScriptError(_as_text(traceback))
        return printed.decode(errors="replace")

    def start(self, code: str) -> None:
        """Start some code without waiting for its end. `read` then gives what it prints."""
        self._paste(code.encode())

    def read(self, wait_s: float) -> bytes:
        data, self._unread = self._unread or self._link.read(wait_s), b""
        return data

    def restart(self) -> None:
        """A soft reset from the ordinary prompt, which runs main.py and keeps USB connected."""
        self._link.write(b"\r" + _ORDINARY_MODE + _END)
        self._expect(_REBOOTED)

    def _paste(self, code: bytes) -> None:
        """Send code in "raw paste" mode. The board says how many bytes it can take at a time, and
        sends _SEND_MORE whenever it has room for that many again."""
        self._link.write(_PASTE)
        self._expect(b"R\1")
        window = room = int.from_bytes(self._take(2), "little")
        while code:
            if not room:
                if self._take(1) != _SEND_MORE:  # the board has aborted; its error follows
                    self._link.write(_END)
                    return
                room = window
            self._link.write(code[:room])
            code, room = code[room:], 0
        self._link.write(_END)
        self._expect(_END)

    def _take(self, count: int) -> bytes:
        while len(self._unread) < count:
            if not (data := self._link.read(SILENCE_TIMEOUT_S)):
                raise _no_answer()
            self._unread += data
        taken, self._unread = self._unread[:count], self._unread[count:]
        return taken

    def _expect(self, ending: bytes) -> bytes:
        """What comes before `ending`. There is no time limit while the board keeps printing."""
        while True:
            size_before = len(self._unread)
            if (data := self._read_until(ending, SILENCE_TIMEOUT_S)) is not None:
                return data
            if len(self._unread) == size_before:
                raise _no_answer()

    def _read_until(self, ending: bytes, timeout_s: float) -> bytes | None:
        """What comes before `ending`, or None if that does not come in time."""
        deadline_s = self._link.now_s() + timeout_s
        while ending not in self._unread:
            if (left_s := deadline_s - self._link.now_s()) <= 0:
                return None
            self._unread = (self._unread + self._link.read(left_s))[-_LONGEST_KEPT_BYTES:]
        data, _, self._unread = self._unread.partition(ending)
        return data


def last_traceback(printed: str) -> str | None:
    """The last Python traceback in a board's output, indented for quoting."""
    found = re.findall(r"Traceback \(most recent call last\):\r?\n(?:  .*\n)*.*", printed)
    return "\n".join(f"  {line}" for line in found[-1].splitlines()) if found else None


def _as_text(printed: bytes) -> str:
    return printed.decode(errors="replace").strip()


def _no_answer() -> LinkError:
    return LinkError("The board stopped answering. Plug it in again and repeat the command.")
