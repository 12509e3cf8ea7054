"""Sends binary blocks to the host: one in answer to a command, or a stream of moves.

In a stream the host asks for each block by sending a `+`, called a *credit*, so the board is never
far ahead of it. If the host does not take a whole block at once, the rest stays in the buffer and
is sent later.
"""

import micropython
from micropython import const

from .. import TICKS_MASK
from ..core.bulk import RUN_MOVES
from ..core.counts import COUNT_BYTES, copy_bytes, to_count
from .jobs import BLOCK_BYTES, Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.bulk import BulkSolver
    from ..hardware import Port
    from .inbox import Inbox
    from .outbox import Outbox

HEADER_BYTES = const(16)
# As many whole runs of moves (see core/bulk.py) as fit in one block.
BLOCK_MOVES = 7 * RUN_MOVES
_MAGIC = const(0xC3F5)
_MOVES = const(0x4D)  # M
_END = const(0x45)  # E
_LONGEST_PAYLOAD = const(BLOCK_BYTES - HEADER_BYTES - 4)  # the CRC takes four
_MOST_CREDIT = const(8)
_STREAM_TIMEOUT_MS = const(3000)  # a stream ends after this long with no credit
_NUMBER_AT = const(8)


@micropython.viper
def _label(block: object, sequence_and_kind: int, tag: int, length: int) -> object:
    """Write the first eight bytes of the header."""
    words = ptr32(block)
    words[0] = sequence_and_kind << 16 | _MAGIC
    words[1] = length << 16 | tag


@micropython.viper
def _stamp(block: ptr8, number: ptr8, moves: int) -> object:
    """Copy the count `number` into the header, and then add `moves` to `number`."""
    for index in range(HEADER_BYTES - _NUMBER_AT):
        block[_NUMBER_AT + index] = number[index]
        moves += number[index]
        number[index] = moves & 255
        moves >>= 8


class BlockSender(Job):
    name = "blocks"

    def __init__(
        self, port: "Port", inbox: "Inbox", outbox: "Outbox", buffer: bytearray | None
    ) -> None:
        # the solver that makes the stream's moves; None if there is no stream
        self.solver: BulkSolver | None = None
        self.block = buffer or bytearray(BLOCK_BYTES)
        self.unsent = 0  # bytes of `block` that have yet to leave
        self._port, self._inbox, self._outbox = port, inbox, outbox
        self._end = 0
        self._number = bytearray(COUNT_BYTES)
        self._tag = 0
        self._sequence = 0
        self._credit = 0
        self._moves_left = 0
        self._waited_ms = 0
        inbox.sender = self

    def close(self) -> None:
        self._inbox.sender = None
        self._outbox.muted = False

    def is_midway(self) -> bool:
        return bool(self.unsent or self.solver)

    def start_stream(self, tag: int, solver: "BulkSolver", moves: int) -> None:
        self.solver = solver
        self._tag = tag
        self._moves_left = moves
        self._sequence = self._credit = self._waited_ms = 0
        copy_bytes(self._number, solver.made(), COUNT_BYTES)

    def grant(self) -> None:
        if self._credit < _MOST_CREDIT:
            self._credit += 1

    def frame_begins(self, before_ms: int, now_ms: int) -> None:
        if self.solver:
            self.unused_ms = 0
            self._waited_ms += now_ms - before_ms & TICKS_MASK
            if self._waited_ms >= _STREAM_TIMEOUT_MS:
                self.solver = None
        self._outbox.muted = self.solver is not None

    def send_next(self) -> bool:
        """Send the rest of a block, or the next if the host has asked. False if nothing went."""
        if self.unsent:
            unsent, end = self.unsent, self._end
            self.unsent = end - self._port.write(self.block, end - unsent, end)
            return self.unsent < unsent
        solver, block, left = self.solver, self.block, self._moves_left
        if not (self._credit and solver):
            return False
        self._credit -= 1
        self._waited_ms = 0
        limit = left if left < BLOCK_MOVES else BLOCK_MOVES
        moves = solver.fill(block, HEADER_BYTES, limit)
        if moves:
            self._moves_left = left - moves
            _stamp(block, self._number, moves)
            self._send(_MOVES, self._tag, moves, moves + 1 >> 1)
        else:
            _stamp(block, solver.made(), 0)
            for disk in range(solver.disks):
                block[HEADER_BYTES + disk] = b"ABC"[solver.pegs[disk]]
            self._send(_END, self._tag, solver.disks, solver.disks)
            self.solver = None
        self._sequence = self._sequence + 1 & 255
        return True

    def free_payload(self) -> memoryview | None:
        """The block's payload area, in which a caller may build its data for `send_data`. None if
        the previous block is still being sent."""
        return None if self.unsent else memoryview(self.block)[HEADER_BYTES:-4]

    def send_data(self, kind: bytes, tag: int, data: bytes | memoryview, number: int = 0) -> None:
        """Answer a command with as much of `data` as one block holds. This allocates."""
        if not self.unsent:
            length = min(len(data), _LONGEST_PAYLOAD)
            _stamp(self.block, to_count(number), 0)
            self.block[HEADER_BYTES : HEADER_BYTES + length] = memoryview(data)[:length]
            self._send(kind[0], tag, length, length)

    def _send(self, kind: int, tag: int, length: int, payload_bytes: int) -> None:
        _label(self.block, self._sequence << 8 | kind, tag, length)
        self._end = end = HEADER_BYTES + payload_bytes + 4
        self.unsent = end - self._port.write_with_crc(self.block, end - 4)
