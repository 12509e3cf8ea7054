"""The USB serial port, shared with the REPL so that Ctrl-C keeps working.

MicroPython queues 256 bytes for the host. A write that does not fit waits: for half a second if the
host has stopped reading, and before 1.26.1 for ever if it is asleep or unplugged. `poll` cannot say
how much fits, so this driver works it out, by watching packets leave in the USB controller's
registers. It only reads them, and they are the same on both chips.
"""
# Viper calls every Python value `object`.
# pyright: reportArgumentType=false

import select
import sys

import micropython
from micropython import const

from ..protocol.checksum import TABLE
from .crc import add_to_crc

_FRAME_NUMBER = const(0x50110048)  # counts milliseconds, while the host is awake
_PACKET = const(0x50100090)  # describes the serial port's latest packet to the host:
_LENGTH = const(0x3FF)
_WAITING = const(0x400)  # the host has not taken it yet
_ALTERNATE = const(0x2000)  # flips from each packet to the next
_FULL_PACKET_BYTES = const(64)

_QUEUE_BYTES = const(256)
_CHUNK_BYTES = const(128)
_PATIENCE_TURNS = const(2000)  # about half a millisecond
_POLL_TURNS = const(60)

# What _send remembers, by word
_MOST_QUEUED = const(0)
_SEEN = const(1)  # the packet and the frame number
_STIRRED = const(2)  # whether either has changed since the last write, so the host is awake
_PATIENCE = const(3)  # it runs out once for a silent host, and is renewed by the next packet
_memory = bytearray(4 * 4)

_input = sys.stdin.buffer
_write = sys.stdout.buffer.write
_readable = select.poll()
_readable.register(sys.stdin, select.POLLIN)
_poll = _readable.ipoll  # it also runs the USB stack, which starts the next packet
_poll(0)  # the first call makes the tuple that later ones reuse


@micropython.viper
def _send(data: object, at: int, end: int, crc_at: int) -> int:
    """Queue data[at:end] for as long as the host makes room, and return where that stopped.

    The CRC of the bytes before `crc_at` is worked out on the way, while the cable is busy.
    """
    memory, packet, frame_number = ptr32(_memory), ptr32(_PACKET), ptr32(_FRAME_NUMBER)
    queued, seen = memory[_MOST_QUEUED], memory[_SEEN]
    stirred, patience = memory[_STIRRED], memory[_PATIENCE]
    address = int(ptr32(data))
    poll, write = _poll, _write  # a global takes 1.4 µs to find
    add, table = add_to_crc, TABLE
    if at < crc_at:
        for index in range(4):
            ptr8(data)[crc_at + index] = 0
    while at < end:
        before = packet[0] & 0xFFFF
        if before & _WAITING == 0:
            poll(0)
            patience -= _POLL_TURNS
        now = packet[0] & 0xFFFF
        if (now ^ seen) & 0xFFFF:
            patience = _PATIENCE_TURNS
        short = now & _LENGTH < _FULL_PACKET_BYTES  # only the end of the queue makes one
        if (now ^ seen) & _ALTERNATE:
            queued = 0 if short else queued - _FULL_PACKET_BYTES
        at_rest = now == before and now & _WAITING == 0
        now |= frame_number[0] << 16
        stirred |= now ^ seen
        seen = now
        if queued < 0 or (short and at_rest and stirred):
            queued = 0
        # A sleeping host is sent nothing, so a second chunk needs a sign that the first has gone.
        if queued == 0 or (queued <= _QUEUE_BYTES - _CHUNK_BYTES and now & _WAITING):
            count = end - at if end - at < _CHUNK_BYTES else _CHUNK_BYTES
            if at < crc_at:
                summed = crc_at - at if crc_at - at < count else count
                add(address + at, summed, table, address + crc_at)
            write(data, at, count)
            stirred = (packet[0] ^ now) & 0xFFFF
            at += count
            queued += count
        elif patience <= 0:
            break
        else:
            while packet[0] & _WAITING and patience > 0:
                patience -= 1
    if at < crc_at:
        add(address + at, crc_at - at, table, address + crc_at)
    memory[_MOST_QUEUED] = queued
    memory[_SEEN] = seen
    memory[_STIRRED] = stirred
    memory[_PATIENCE] = patience if patience > 0 else 0
    return at


class Port:
    def __init__(self) -> None:
        self._byte = bytearray(1)

    def read_byte(self) -> int:
        for _ in _poll(0):
            _input.readinto(self._byte)
            return self._byte[0]
        return -1

    def write(self, data: bytearray, start: int, end: int) -> int:
        return _send(data, start, end, 0)

    def write_with_crc(self, data: bytearray, end: int) -> int:
        return _send(data, 0, end + 4, end)
