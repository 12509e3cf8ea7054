"""The USB serial port, shared with the REPL so that Ctrl-C keeps working.

MicroPython queues 256 bytes for the host. A write that does not fit waits: for half a second if the
host has stopped reading, and before 1.26.1 for ever if it is asleep or unplugged. `poll` cannot say
how much fits, so this driver works it out, by watching packets leave in the USB controller's
registers. It only reads them, and they are the same on both chips.

USB time is divided into frames of a millisecond. A packet that is made late in a frame is held back
until the next one starts, and does not show in the registers until then.
"""
# Viper's annotation for any Python value is `object`, which the type checker would complain of.
# pyright: reportArgumentType=false

import select
import sys

import micropython
from micropython import const

from ..protocol.checksum import TABLE
from .crc import add_to_crc

_FRAME_NUMBER = const(0x50110048)  # counts milliseconds, while the host is awake
_PACKET = const(0x50100090)  # describes the latest packet to the host, in these bits:
_LENGTH = const(0x3FF)
_WAITING = const(0x400)  # the host has not taken it yet
_ALTERNATE = const(0x2000)  # flips from each packet to the next
_NEW_PACKET_BITS = const(_ALTERNATE | _LENGTH)
_FULL_PACKET_BYTES = const(64)

_QUEUE_BYTES = const(256)
_CHUNK_BYTES = const(128)
_WAIT_TURNS = const(2000)  # turns of a busy loop to wait for the host: half a millisecond
_POLL_TURNS = const(60)  # one poll takes about as long as this many turns

# _send keeps these between calls. Each is the index of a 32-bit word in `_memory`.
_MOST_QUEUED = const(0)  # the most bytes that can still be in the queue
_LAST_PACKET = const(1)
_LAST_FRAME = const(2)
_PACKETS_SINCE_WRITE = const(3)
# How many more turns of the busy loop `_send` may wait. At 0, it does not wait again until the host
# has taken a packet.
_TURNS_LEFT = const(4)
_memory = bytearray(5 * 4)

_input = sys.stdin.buffer
_write = sys.stdout.buffer.write
_readable = select.poll()
_readable.register(sys.stdin, select.POLLIN)
_poll = _readable.ipoll  # polling also runs the USB stack, which starts the next packet
_poll(0)  # the first call makes the tuple that later ones reuse


@micropython.viper
def _send(data: object, at: int, end: int, crc_at: int) -> int:
    """Queue data[at:end] for as long as the host makes room, and return where that stopped.

    The CRC of the bytes before `crc_at` is worked out on the way, while the cable is busy.
    """
    memory, packet, frame_number = ptr32(_memory), ptr32(_PACKET), ptr32(_FRAME_NUMBER)
    queued, last_packet, last_frame = (
        memory[_MOST_QUEUED],
        memory[_LAST_PACKET],
        memory[_LAST_FRAME],
    )
    packets_since_write, turns_left = memory[_PACKETS_SINCE_WRITE], memory[_TURNS_LEFT]
    address = int(ptr32(data))
    poll, write = _poll, _write  # as locals, since looking up a global takes 1.4 µs
    add, table = add_to_crc, TABLE
    if at < crc_at:
        for index in range(4):
            ptr8(data)[crc_at + index] = 0
    while at < end:
        frame = frame_number[0]
        before = packet[0] & 0xFFFF
        if before & _WAITING == 0:
            poll(0)
            turns_left -= _POLL_TURNS
        now = packet[0] & 0xFFFF
        changes, awake = now ^ last_packet, now & _WAITING
        if changes:
            turns_left = _WAIT_TURNS
        if changes & _NEW_PACKET_BITS:
            packets_since_write += 1
        # A short packet that was made after the last write has emptied the queue.
        short = now & _LENGTH < _FULL_PACKET_BYTES
        if changes & _ALTERNATE:
            queued = 0 if short and packets_since_write > 0 else queued - (now & _LENGTH)
        elif short and now == before and now & _WAITING == 0:
            # No packet follows this short one.
            if packets_since_write > 0:
                queued = 0
            elif frame != last_frame:
                # A new frame would have released a held packet. But a chunk that was written
                # while the host slept may still be queued, until the next write sends it.
                queued = _CHUNK_BYTES if queued > _CHUNK_BYTES else queued
                awake = 1
        if queued < 0:
            queued = 0
        last_packet, last_frame = now, frame
        # A sleeping host is sent nothing, so a second chunk needs a sign that it is awake.
        if queued == 0 or (queued <= _QUEUE_BYTES - _CHUNK_BYTES and awake):
            count = end - at if end - at < _CHUNK_BYTES else _CHUNK_BYTES
            if at < crc_at:
                summed = crc_at - at if crc_at - at < count else count
                add(address + at, summed, table, address + crc_at)
            write(data, at, count)
            packets_since_write = 1 if (packet[0] ^ now) & _NEW_PACKET_BITS else 0
            # USB always follows a full packet with another, even an empty one. If the registers do
            # not show that next packet yet, it is being held until the next USB frame. It was made
            # before this write, so it must not count in `packets_since_write`. Simulators such as
            # Wokwi hold nothing back, and leave the frame number at 0.
            if frame != 0 and not short and now & _WAITING == 0:
                packets_since_write = -1
            at += count
            queued += count
        elif turns_left <= 0:
            break
        else:
            while packet[0] & _WAITING and turns_left > 0:
                turns_left -= 1
    if at < crc_at:
        add(address + at, crc_at - at, table, address + crc_at)
    memory[_MOST_QUEUED] = queued
    memory[_LAST_PACKET] = last_packet
    memory[_LAST_FRAME] = last_frame
    memory[_PACKETS_SINCE_WRITE] = packets_since_write
    memory[_TURNS_LEFT] = turns_left if turns_left > 0 else 0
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
