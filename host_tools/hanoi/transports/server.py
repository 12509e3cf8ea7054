"""Offers a simulated board to other programs, on a pty or a loopback TCP port."""

import os
import select
import socket
import threading
from contextlib import closing, suppress

from hanoi.errors import InputError
from hanoi.transports.link import Link

_TURN_S = 0.002


class Pty:
    def __init__(self) -> None:
        if os.name == "nt":
            raise InputError("Windows has no ptys. Add --tcp 0.")
        import tty

        # Holding the other end open lets programs come and go.
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self._theirs)

    def receive(self) -> bytes:
        return os.read(self._ours, 4096) if select.select([self._ours], [], [], 0)[0] else b""

    def send(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # as on a Pico, output that nobody reads is lost
            os.write(self._ours, data)

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)


class Tcp:
    """One client at a time, like a serial port."""

    def __init__(self, port: int) -> None:
        try:
            self._listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Cannot listen on port {port}: it is taken. Try --tcp 0.") from error
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def receive(self) -> bytes:
        if not select.select([self._client or self._listener], [], [], 0)[0]:
            return b""
        if self._client is None:
            self._client = self._listener.accept()[0]
            self._client.setblocking(False)
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return b""
        with suppress(ConnectionError):
            if data := self._client.recv(4096):
                return data
        self._client.close()
        self._client = None
        return b""

    def send(self, data: bytes) -> None:
        if self._client:
            with suppress(BlockingIOError, ConnectionError):
                self._client.send(data)

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._listener.close()


def serve(board: Link, end: Pty | Tcp, stop: threading.Event) -> None:
    with closing(end):
        while not stop.is_set():
            board.write(end.receive())
            if data := board.read(_TURN_S):
                end.send(data)
