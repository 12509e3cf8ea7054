"""Binary blocks, board to host: the move stream and views of the LEDs.

A block is written in one go, which could wait for a host that has stopped reading. So the host
asks for each one, and all that it may ask for fits its operating system's receive buffer.
"""

from struct import pack_into

from micropython import const

from ..core.counts import COUNT_BYTES
from ..core.solver import Solver
from .checksum import append_crc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..hardware import Port

HEADER_BYTES = const(16)
BLOCK_MOVES = const(3968)  # whole runs of the solver's, and two blocks fit in 4 KiB
_MOVES = const(0x4D)  # M
_END = const(0x45)  # E
_LONGEST_PAYLOAD = const(4000)
_MOST_CREDIT = const(2)
_PATIENCE_MS = const(3000)


class Stream:
    """Sends a window of a solution from a solver of its own, so the show goes on undisturbed."""

    def __init__(self, port: "Port") -> None:
        self.solver = Solver()
        self.block = bytearray(HEADER_BYTES + _LONGEST_PAYLOAD + 4)
        self.active = False
        self._port = port
        self._tag = 0
        self._sequence = 0
        self._credit = 0
        self._moves_left = 0
        self._waited_ms = 0

    def start(self, tag: int, moves: int) -> None:
        self.active = True
        self._tag = tag
        self._moves_left = moves
        self._sequence = self._credit = self._waited_ms = 0

    def grant(self) -> None:
        self._credit = min(self._credit + 1, _MOST_CREDIT)

    def advance(self, elapsed_ms: int) -> None:
        if self.active:
            self._waited_ms += elapsed_ms
            self.active = self._waited_ms < _PATIENCE_MS

    def send_next(self) -> bool:
        """Send one block if the host is ready for it."""
        if not (self.active and self._credit and self._port.writable()):
            return False
        self._credit -= 1
        self._waited_ms = 0
        solver = self.solver
        self._stamp_number()
        moves = solver.fill(self.block, HEADER_BYTES, min(self._moves_left, BLOCK_MOVES))
        if moves:
            self._moves_left -= moves
            self._send(_MOVES, self._tag, moves, (moves + 1) // 2)
        else:
            for disk in range(solver.disks):
                self.block[HEADER_BYTES + disk] = b"ABC"[solver.pegs[disk]]
            self._send(_END, self._tag, solver.disks, solver.disks)
            self.active = False
        self._sequence = self._sequence + 1 & 255
        return True

    def send_data(self, kind: bytes, tag: int, data: bytes | bytearray, number: int = 0) -> None:
        """Answer a command with as much of `data` as one block holds. This allocates."""
        if self._port.writable():
            length = min(len(data), _LONGEST_PAYLOAD)
            pack_into("<Q", self.block, HEADER_BYTES - COUNT_BYTES, number)
            self.block[HEADER_BYTES : HEADER_BYTES + length] = memoryview(data)[:length]
            self._send(kind[0], tag, length, length)

    def _stamp_number(self) -> None:
        made = self.solver.made()
        for index in range(COUNT_BYTES):
            self.block[HEADER_BYTES - COUNT_BYTES + index] = made[index]

    def _send(self, kind: int, tag: int, length: int, payload_bytes: int) -> None:
        pack_into("<BBBBHH", self.block, 0, 0xF5, 0xC3, kind, self._sequence, tag, length)
        append_crc(self.block, 0, HEADER_BYTES + payload_bytes)
        self._port.write(self.block, 0, HEADER_BYTES + payload_bytes + 4)
