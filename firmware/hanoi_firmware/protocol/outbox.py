"""Text on its way to the host. It leaves a byte at a time, so a host that stops reading only
fills this queue; what does not fit is dropped whole."""

from micropython import const

from ..core.counts import COUNT_BYTES, copy_bytes, divide_by_ten
from ..core.moves import disk_of, source_of, target_of
from .checksum import append_crc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Port

_CAPACITY = const(2560)
_EVENT_BACKLOG = const(128)  # events yield, so that a reply always has room and a short wait
_BYTES_PER_TURN = const(8)
_LINE_END_BYTES = const(12)
_HEX_DIGITS = b"0123456789abcdef"


class Outbox:
    def __init__(self, port: "Port") -> None:
        self.end = 0
        self._port = port
        self._text = bytearray(_CAPACITY)
        self._sent = 0
        self._line_start = 0
        self._crc = bytearray(4)

    def drain(self) -> bool:
        """Send a little. False if there is nothing to send or the host is not reading."""
        for _ in range(_BYTES_PER_TURN):
            if self._sent == self.end:
                self._sent = self.end = self._line_start = 0
                return False
            if not self._port.writable():
                return False
            self._port.write(self._text, self._sent, 1)
            self._sent += 1
        return True

    def line(self, text: str, checksummed: bool) -> None:
        """Queue a whole line. This allocates."""
        data = text.encode()
        if self.end + len(data) + _LINE_END_BYTES <= _CAPACITY:
            self._text[self.end : self.end + len(data)] = data
            self.end += len(data)
            self.end_line(checksummed)

    def put(self, byte: int) -> None:
        self._text[self.end] = byte
        self.end += 1

    def put_all(self, data: bytes) -> None:
        for byte in data:
            self.put(byte)

    def end_line(self, checksummed: bool) -> None:
        if checksummed:
            append_crc(self._text, self._line_start, self.end)
            for index in range(4):
                self._crc[3 - index] = self._text[self.end + index]
            self.put_all(b" ~")
            for byte in self._crc:
                self.put(_HEX_DIGITS[byte >> 4])
                self.put(_HEX_DIGITS[byte & 15])
        self.put_all(b"\r\n")
        self._line_start = self.end


class Events:
    """Lines that start with `*`, written without allocating."""

    def __init__(self, outbox: Outbox) -> None:
        self.wanted = True
        self.muted = False
        self._outbox = outbox
        self._count = bytearray(COUNT_BYTES)
        self._zero = bytearray(COUNT_BYTES)
        self._digits = bytearray(20)

    def plain(self, name: bytes) -> None:
        if self._begin(name):
            self._outbox.end_line(True)

    def peg(self, name: bytes, peg: int) -> None:
        if self._begin(name):
            self._outbox.put_all(b" ")
            self._put_peg(peg)
            self._outbox.end_line(True)

    def move(self, name: bytes, number: bytearray, move: int) -> None:
        if not self._begin(name):
            return
        copy_bytes(self._count, number, COUNT_BYTES)
        self._put_count()
        self._count[0] = disk_of(move) + 1
        self._put_count()
        self._outbox.put_all(b":")
        self._put_peg(source_of(move))
        self._outbox.put_all(b"->")
        self._put_peg(target_of(move))
        self._outbox.end_line(True)

    def _begin(self, name: bytes) -> bool:
        if self.muted or not self.wanted or self._outbox.end > _EVENT_BACKLOG:
            return False
        self._outbox.put_all(b"* ")
        self._outbox.put_all(name)
        return True

    def _put_peg(self, peg: int) -> None:
        self._outbox.put(b"ABC"[peg])

    def _put_count(self) -> None:
        """Write a space and `_count` in decimal, which leaves it zero."""
        self._outbox.put_all(b" ")
        length = 0
        while length == 0 or self._count != self._zero:
            self._digits[length] = divide_by_ten(self._count)
            length += 1
        while length:
            length -= 1
            self._outbox.put(_HEX_DIGITS[self._digits[length]])
