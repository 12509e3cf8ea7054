"""Gathers bytes from the host into lines.

It reads even when it has no use for the bytes, because MicroPython stops seeing Ctrl-C once its
receive buffer is full.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Port
    from .blocks import BlockSender

LONGEST_LINE = const(160)
_BYTES_PER_TURN = const(16)
_CREDIT = const(0x2B)  # a "+", called a credit, with which the host asks for one more block
_ERASE_LINE = const(0x15)  # Ctrl-U


class Inbox:
    def __init__(self, port: "Port") -> None:
        self.complete = False  # a line is waiting for its answer
        self.sender: BlockSender | None = None  # is told of each "+" from the host
        self._port = port
        self._line = bytearray(LONGEST_LINE)
        self._length = 0
        self._spoiled = False  # the line is too long, or is not text

    def receive(self) -> bool:
        """Read a few bytes, stopping at the end of a line or at a "+" that asks for a block. False
        if nothing more is waiting."""
        for _ in range(_BYTES_PER_TURN):
            byte = self._port.read_byte()
            if byte < 0:
                return False
            # A + or a NUL is dropped only between lines, or `2+3` would turn into 23.
            between_lines = self._length == 0 and not self._spoiled
            if byte == _CREDIT and between_lines:
                if self.sender:
                    self.sender.grant()
                return True
            if byte == 0 and between_lines:
                continue  # telnet ends a line with CR NUL
            if byte == 10 or byte == 13:
                self.complete = self._spoiled or self._length > 0
                return True
            self._edit(byte)
        return True

    def line(self) -> str | None:
        """The completed line, or None if it was too long or not text. This allocates."""
        return None if self._spoiled else str(self._line[: self._length], "ascii")

    def clear(self) -> None:
        self._edit(_ERASE_LINE)
        self.complete = False

    def _edit(self, byte: int) -> None:
        if byte == _ERASE_LINE:
            self._length = 0
            self._spoiled = False
        elif byte in (8, 127):
            self._length = max(self._length - 1, 0)
        elif (32 <= byte < 127 or byte == 9) and self._length < LONGEST_LINE:
            self._line[self._length] = byte
            self._length += 1
        else:
            self._spoiled = True
