"""The USB serial port, shared with the REPL so that Ctrl-C keeps working."""

import select
import sys


class Port:
    def __init__(self) -> None:
        self._input = sys.stdin.buffer
        self._output = sys.stdout.buffer
        self._readable = select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable = select.poll()
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        # The first ipoll makes the tuple that later ones reuse.
        self._readable.ipoll(0)
        self._writable.ipoll(0)

    def read_byte(self) -> int:
        for _ in self._readable.ipoll(0):
            self._input.readinto(self._byte)
            return self._byte[0]
        return -1

    def writable(self) -> bool:
        for _ in self._writable.ipoll(0):
            return True
        return False

    def write(self, data: bytearray, offset: int, count: int) -> None:
        self._output.write(data, offset, count)
